"""The quick reference: an ordinary turn on a page of its own, then the rarer rules and a list's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from muster.catalog.distances import distance
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import FormationKind, MiddleEarthCatalog, Option, ReferenceRule
from muster.games.middle_earth.rules.duels import roll_to_wound
from muster.games.middle_earth.rules.parts import Shot, shot_of
from muster.games.middle_earth.rules.phrases import casting_words
from muster.games.middle_earth.rules.wording import (
    RARER_GROUPS,
    TURN_GROUPS,
    WordedRule,
    all_rules,
    army_rules,
    merged,
    rate_words,
)
from muster.games.middle_earth.sheets.rule_entries import rule_entry, sources_note, who_has
from muster.paper.blocks import Column, RuledTable, paragraph
from muster.paper.marks import Strip, gap, together
from muster.paper.pages import Section, set_text, titled
from muster.paper.reference import rule_group
from muster.paper.style import ASIDE, BODY, CARD, SMALL, SMALL_STRONG, Paper, TextStyle
from muster.text.language import Name, amount, joined, t
from muster.text.names import fold

AnnotatedRule = tuple[WordedRule, str]  # A rule, and what stands in brackets after its name.
_USUAL_CHART = 10
_LARGEST_CHART = 14


def army_reference(army: Army, opponent: Army | None, paper: Paper) -> list[Section]:
    """Return a list's reference. An opponent adds to the rules of the game; his own are on the match-up."""
    catalog, rules = army.catalog, army_rules(army)
    general = [rule for rule in rules if rule.runs_the_game]
    if opponent:
        settled = {rule.rule.name for rule in general}
        general += [rule for rule in army_rules(opponent) if _adds_to(rule, settled)]
    entries = [(rule, "") for rule in _in_catalog_order(merged(general), catalog)]
    entries += [(rule, who_has(rule, paper.units)) for rule in rules if not rule.runs_the_game]

    models = [*army.models, *(opponent.models if opponent else ())]
    highest = max((row.stats.number("defence") for model in models for row in model.rows), default=0)
    shots = [shot for model in models for shot in model.shots]
    tables = {
        "combat": _wound_chart(catalog, highest, paper.column),
        "archery": _missile_table(catalog, shots, paper, archery="archery" in army.agreed.rules),
    }
    return _sections(entries, tables, catalog, paper)


def _adds_to(rule: WordedRule, settled: set[Name]) -> bool:
    """Tell whether an opponent's rule of the game belongs here. This list settles the optional rules."""
    is_agreed = any(kind in ("rule", "without") for kind, _ in _conditions(rule))
    return rule.runs_the_game and rule.rule.name not in settled and not is_agreed


def _conditions(rule: WordedRule) -> list[tuple[str, str]]:
    """Return the kind and the id of each topic that calls for a rule."""
    topics = (topic.partition(":") for needs in rule.rule.when for topic in needs.split())
    return [(kind, key) for kind, _, key in topics]


def _in_catalog_order(rules: list[WordedRule], catalog: MiddleEarthCatalog) -> list[WordedRule]:
    places = {rule.name: place for place, rule in enumerate(catalog.reference.values()) if rule.group}
    return sorted(rules, key=lambda each: places.get(each.rule.name, len(catalog.reference)))


def whole_reference(catalog: MiddleEarthCatalog, paper: Paper) -> list[Section]:
    entries = [
        (rule, joined(profiles) or _catalog_aside(rule, catalog, paper.units))
        for rule, profiles in all_rules(catalog)
        if not rule.rule.later_edition
    ]
    shots = [shot_of(key, catalog, frozenset(["archery"])) for key in catalog.missiles]
    tables = {
        "combat": _wound_chart(catalog, _LARGEST_CHART, paper.column),
        "archery": _missile_table(catalog, shots, paper, archery=True),
    }
    return _sections(entries, tables, catalog, paper)


def _catalog_aside(each: WordedRule, catalog: MiddleEarthCatalog, units: str) -> str:
    """Return a spell's range and numbers, or the optional rule that a rule of the game depends on."""
    rule = each.rule
    if isinstance(rule, Option):
        others = [
            f"{catalog.name_of('profiles', key)} {casting_words(None, cast, units)}"
            for key, cast in rule.cast_for.items()
        ]
        return joined(filter(None, [casting_words(rule.range, rule.cast, units), *others]))
    if isinstance(rule, ReferenceRule) and rule.group == "optional":
        return t("middle-earth-sheet.if-agreed")
    return joined(
        t(f"middle-earth-sheet.if-{kind}", name=catalog.name_of("reference", key))
        for kind, key in _conditions(each)
        if kind in ("rule", "without") and each.runs_the_game
    )


def _group_of(rule: WordedRule) -> str | None:
    if rule.runs_the_game:
        return rule.group
    if rule.scope != "play":
        return None if rule.scope == "profile" else "prices"
    return "spells" if rule.is_spell else "special"


def _sections(
    entries: Sequence[AnnotatedRule],
    tables: Mapping[str, list[Strip]],
    catalog: MiddleEarthCatalog,
    paper: Paper,
) -> list[Section]:
    """Lay the rules out by group: those of the game in the order given, and the others by title."""
    entries = sorted(entries, key=lambda entry: "" if entry[0].runs_the_game else fold(entry[0].title))

    def columns(groups: Iterable[str], style: TextStyle) -> Iterator[Strip]:
        for group in groups:
            strips: list[Strip] = []
            for rule, aside in (entry for entry in entries if _group_of(entry[0]) == group):
                strips += rule_entry(rule, paper.column, paper.units, aside, _closing(rule, catalog), style)
            strips += tables.get(group, []) if strips else []
            yield from rule_group(t(f"middle-earth-sheet.group-{group}"), strips, paper)

    rarer = [
        *columns(["special", "spells", *RARER_GROUPS, "prices"], SMALL),
        *sources_note((rule for rule, _ in entries if _group_of(rule)), paper.column),
    ]
    for style in (CARD, BODY, SMALL):  # The largest that keeps the turn on one side.
        strips = list(columns(TURN_GROUPS, style))
        turn = titled(t("middle-earth-sheet.a-turn"), paper, columns=strips, new_page=True)
        if len(set_text([turn], paper)) == 1:
            break
    return [turn, titled(t("middle-earth-sheet.rarer-rules"), paper, columns=rarer)]


def _closing(rule: WordedRule, catalog: MiddleEarthCatalog) -> str:
    """Return the figures that follow a rule's text: a formation's sizes, or else its rates."""
    if isinstance(kind := rule.rule, FormationKind):
        sizes, courage = (joined(figures, " / ") for figures in (kind.sizes, kind.courage))
        return t("middle-earth-sheet.sizes", sizes=sizes, courage=courage)
    return rate_words(rule.rule, catalog)


def _wound_chart(catalog: MiddleEarthCatalog, highest: int, width: float) -> list[Strip]:
    """Return the rolls to wound. Defence runs down the side, since the widest rolls need the columns."""
    defences = range(1, min(max(highest, _USUAL_CHART), _LARGEST_CHART) + 1)
    strengths = range(1, _USUAL_CHART + 1)
    columns = [
        Column(t("middle-earth.stat-strength"), 16.5, style=SMALL_STRONG),
        *(Column(n, None, "centre") for n in strengths),
    ]
    defence = t("middle-earth.stat-defence")
    rows = [[f"{defence} {d}", *(roll_to_wound(s, d, catalog) or "–" for s in strengths)] for d in defences]
    title = paragraph(t("middle-earth-sheet.wound-chart"), width, SMALL_STRONG)
    note = paragraph(t("middle-earth-sheet.chart-note"), width, ASIDE)
    return together([*title, gap(0.4), *RuledTable(columns, width, 0.0).rows(rows), gap(0.6), *note])


def _missile_table(
    catalog: MiddleEarthCatalog, shots: Iterable[Shot], paper: Paper, *, archery: bool
) -> list[Strip]:
    columns = [
        Column(t("middle-earth-sheet.weapon")),
        Column(t("middle-earth-sheet.range"), 14, "centre"),
        Column(t("middle-earth.stat-strength"), 12, "centre"),
    ]
    if archery:
        columns += [
            Column(t("middle-earth-sheet.move-lost"), 23, "centre"),
            Column(t("middle-earth-sheet.surcharge"), 12, "centre"),
        ]
    rows = []
    for shot in dict.fromkeys(shots):
        house = catalog.missiles[shot.key].archery
        price = amount(house.points, signed=True) if house and house.points else "–"
        figures = distance(shot.range, paper.units), shot.strength, _share(shot.move_lost), price
        rows.append((catalog.options[shot.key].name, *figures))
    return together(RuledTable(columns, paper.column, 0.2).rows(rows)) if rows else []


def _share(share: Fraction | None) -> str:
    if share is None:
        return "–"
    if share in (0, 1):
        return t("middle-earth-sheet.move-all" if share else "middle-earth-sheet.move-none")
    return str(share)
