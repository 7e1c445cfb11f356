"""The quick reference: the rules that concern one army, or all of them."""

from collections.abc import Iterator, Sequence

from muster.core.model.distances import WHOLE_TABLE, distance, with_distances
from muster.core.text.language import joined, t
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.catalog import (
    FormationKind,
    MiddleEarthCatalog,
    Option,
    Reference,
    TableRule,
    shipped_catalog,
)
from muster.middle_earth.rules.duels import roll_to_wound
from muster.middle_earth.rules.explanation import cast_roll
from muster.middle_earth.rules.shots import shot_of
from muster.middle_earth.rules.topics import rules_in_play, topics
from muster.paper.blocks import Column, Table, heading, paragraph, run_in, writing_lines
from muster.paper.marks import Strip, gap, together
from muster.paper.style import ASIDE, SMALL_STRONG, TINY, Paper

PAGE_GROUPS = ("combat", "formations", "walls", "archery", "cavalry", "flyers", "campaign")
_CARD_GROUPS = ("optional", "heroes", "special", "rings")
_USUAL_CHART = 10
_LARGEST_CHART = 14


def army_reference(army: Army, opponent: Army | None, paper: Paper) -> list[Strip]:
    armies = [army, *filter(None, [opponent])]
    rules = [rule for each in armies for rule, _ in rules_in_play(each)]
    profiles = [stats for each in armies for m in each.models for stats in (m.stats, m.mount_stats) if stats]
    highest = max(
        [_USUAL_CHART, *(stats.number(name) for stats in profiles for name in ("strength", "defence"))]
    )
    held = {key for each in armies for model in each.models for key in model.held}
    missiles = [key for key in army.catalog.missiles if key in held]
    kinds = [army.catalog.formations[key] for key in dict.fromkeys(ranks.key for ranks in army.formations)]
    groups = PAGE_GROUPS if "officer" in topics(army) else tuple(g for g in PAGE_GROUPS if g != "formations")
    extras = {
        "combat": _wound_chart(army.catalog, min(highest, _LARGEST_CHART), paper.column),
        "formations": [strip for kind in kinds for strip in rule_entry(kind, paper.column, paper.units)],
        "archery": _missile_table(army.catalog, missiles, army.agreed.rules, paper),
    }
    return list(_groups(army.catalog, groups, rules, extras, paper))


def whole_reference(catalog: MiddleEarthCatalog, paper: Paper) -> list[Strip]:
    def entries(rules: Sequence[TableRule]) -> list[Strip]:
        return [strip for rule in rules for strip in rule_entry(rule, paper.column, paper.units)]

    worded = [option for option in catalog.options.values() if option.text]
    extras = {
        "combat": _wound_chart(catalog, _LARGEST_CHART - 1, paper.column),
        "formations": entries(list(catalog.formations.values())),
        "archery": _missile_table(catalog, list(catalog.missiles), frozenset(["archery"]), paper),
        "rings": entries([option for option in worded if option.kind != "spell"]),
        "spells": entries([option for option in worded if option.kind == "spell"]),
    }
    rules = [rule for rule in catalog.reference.values() if rule.text or rule.rows or rule.origin == "text"]
    return list(_groups(catalog, (*PAGE_GROUPS, *_CARD_GROUPS, "spells"), rules, extras, paper))


def _groups(
    catalog: MiddleEarthCatalog,
    groups: Sequence[str],
    rules: Sequence[Reference],
    extras: dict[str, list[Strip]],
    paper: Paper,
) -> Iterator[Strip]:
    for group in groups:
        chosen = [rule for rule in catalog.reference.values() if rule.group == group and rule in rules]
        strips = [strip for rule in chosen for strip in rule_entry(rule, paper.column, paper.units)]
        if strips := strips + extras.get(group, []):
            yield from (*heading(t(f"middle-earth-sheet.group-{group}"), paper.column, space=2), *strips)


def rule_entry(rule: TableRule, width: float, units: str, owners: Sequence[object] = ()) -> list[Strip]:
    text = with_distances(rule.text or "", units)
    if isinstance(rule, Option) and rule.kind == "spell":
        text = f"({_casting(rule, units)}) {text}"
    if isinstance(rule, FormationKind):
        text += " " + t(
            "middle-earth-sheet.sizes", sizes=joined(rule.sizes, "/"), courage=joined(rule.courage, "/")
        )
    strips = run_in(f"{rule.name} ({joined(owners)})" if owners else rule.name, text, width)
    rows = rule.rows if isinstance(rule, Reference) else {}
    table = Table([Column(width=8, align="centre", style=SMALL_STRONG), Column()], width, padding=0.3)
    strips += table.rows(
        (roll.replace("-", "–"), with_distances(result, units)) for roll, result in rows.items()
    )
    if lacks_wording(rule):
        strips += writing_lines(1, width, 5)
    return [*together(strips), gap(1.2)]


def lacks_wording(rule: TableRule) -> bool:
    if isinstance(rule, Reference):
        return not (rule.text or rule.rows) or (rule.unfinished and not rule.corrected)
    return not rule.text


def _casting(spell: Option, units: str) -> str:
    others = [
        f"{shipped_catalog().name_of('profiles', key)} {cast_roll(cast)}"
        for key, cast in spell.cast_for.items()
    ]
    return joined([distance(spell.range or WHOLE_TABLE, units), cast_roll(spell.cast), *others])


def _wound_chart(catalog: MiddleEarthCatalog, highest: int, width: float) -> list[Strip]:
    """Defence runs down the side, since the widest rolls need the columns."""
    values = range(1, highest + 1)
    strengths = range(1, min(highest, _USUAL_CHART) + 1)
    columns = [
        Column(t("middle-earth-sheet.chart-corner"), 9, "centre", SMALL_STRONG),
        *(Column(n, None, "centre", TINY) for n in strengths),
    ]
    rows = [[defence, *(roll_to_wound(s, defence, catalog) or "–" for s in strengths)] for defence in values]
    note = paragraph(t("middle-earth-sheet.chart-note"), width, ASIDE)
    return together(
        [
            *heading(t("middle-earth-sheet.wound-chart"), width, space=1),
            *Table(columns, width, 0.25).rows(rows),
            gap(0.6),
            *note,
        ]
    )


def _missile_table(
    catalog: MiddleEarthCatalog, keys: list[str], rules: frozenset[str], paper: Paper
) -> list[Strip]:
    columns = [
        Column(t("middle-earth-sheet.weapon")),
        Column(t("middle-earth-sheet.range"), 15, "centre"),
        Column(t("middle-earth.stat-strength"), 13, "centre"),
    ]
    columns += [Column(t("middle-earth-sheet.move-lost"), 24, "centre")] if "archery" in rules else []
    shots = [shot_of(key, catalog, rules) for key in keys]
    rows = [
        (
            catalog.options[s.key].name,
            distance(s.range, paper.units),
            s.strength,
            "–" if s.move_lost is None else _share(s.move_lost),
        )
        for s in shots
    ]
    return together(Table(columns, paper.column, 0.3).rows(rows)) if rows else []


def _share(share: object) -> str:
    return (
        t("middle-earth-sheet.move-none")
        if share == 0
        else t("middle-earth-sheet.move-all")
        if share == 1
        else str(share)
    )
