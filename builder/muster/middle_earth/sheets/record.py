"""The record sheet: each profile with its trackers beside it."""

from collections.abc import Iterator

from muster.core.model.distances import distance, with_distances
from muster.core.text.language import Name, joined, t
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.explanation import profile_notes, shot_phrases, spell_phrases
from muster.middle_earth.rules.models import Model, counted
from muster.middle_earth.rules.stats import Stats, short_name
from muster.middle_earth.rules.topics import reminders
from muster.paper.blocks import Column, Table, heading, paragraph, rich, run_in
from muster.paper.fonts import text_width
from muster.paper.marks import Group, Strip, beside, stack, together
from muster.paper.style import ASIDE, BODY, FIGURE, SMALL, STRONG, TINY, Paper
from muster.paper.trackers import Piece, flow, glued, numbered_track, pips, word

PROFILE = ("fight", "shoot", "strength", "defence", "attacks", "wounds", "courage")
STORES = ("might", "will", "fate")
_SHAPES = {"wounds": "square", "might": "circle", "will": "circle", "fate": "diamond"}
_TURNS = 12
_TRACKERS = len(PROFILE) + 2


def _table(paper: Paper) -> Table:
    stats = [Column(short_name(name), 8.8, "centre") for name in PROFILE]
    columns = [Column(t("paper.unit")), Column(short_name("move"), 11.5, "centre", BODY), *stats]
    return Table([*columns, Column(t("middle-earth-sheet.trackers"), 68)], paper.width, padding=0.9)


def record_sheet(army: Army, paper: Paper) -> list[Strip]:
    table = _table(paper)
    strips = table.head()
    for model in sorted(army.models, key=lambda model: not model.is_hero):
        strips += together(list(_model_rows(model, army, table, paper.units)))
    starred = any(model.profile.starred for model in army.models)
    strips += paragraph(t("middle-earth-sheet.starred") if starred else "", paper.width, ASIDE)
    strips += heading(
        t("middle-earth-sheet.casualties", bodies=army.tally.bodies, half=army.tally.half), paper.width
    )
    strips += numbered_track(army.tally.bodies, paper.width, {army.tally.half: t("common.percent", n=50)})
    burdened = any("dwarf-ring" in model.held for model in army.models)
    strips += heading(
        t("middle-earth-sheet.turns-ring" if burdened else "middle-earth-sheet.turns"), paper.width
    )
    strips += numbered_track(
        _TURNS, paper.width, dict.fromkeys(range(2, _TURNS + 1, 2), "") if burdened else {}
    )
    notes = [run_in(name, with_distances(text, paper.units), paper.width) for name, text in reminders(army)]
    return (
        strips
        + (heading(t("middle-earth.reminders"), paper.width) if notes else [])
        + [s for note in notes for s in note]
    )


def _model_rows(model: Model, army: Army, table: Table, units: str) -> Iterator[Strip]:
    name = stack(paragraph(counted(model.profile.name, model.count), table.room(0), STRONG))
    top = table.row(name, *_stat_cells(model.stats, table, units))
    notes = [
        strip
        for line in describe(model, army, units)
        for strip in paragraph(line, sum(table.spans[:_TRACKERS]) - 3, ASIDE)
    ]
    left = stack(
        [Strip(top.height - 2 * table.padding, [Group(-0.7, -table.padding, top.marks[1:])]), *notes]
    )
    tracked = stack(
        trackers(model.stats, model.count, table.room(_TRACKERS), model if model.is_hero else None)
    )
    yield table.row(beside((0, left), (sum(table.spans[:_TRACKERS]), tracked)))
    if model.mount_key and (stats := model.mount_stats):
        mount = stack(
            rich(
                [("› ", BODY), (str(counted(army.catalog.options[model.mount_key].name, model.count)), BODY)],
                table.room(0),
            )
        )
        yield table.row(
            mount,
            *_stat_cells(stats, table, units),
            stack(trackers(stats, model.count, table.room(_TRACKERS))),
        )


def _stat_cells(stats: Stats, table: Table, units: str) -> list[object]:
    return [distance(stats.move, units), *(stat_cell(stats.shown(name), table.room(2)) for name in PROFILE)]


def stat_cell(value: str, width: float) -> Strip:
    if text_width(value, FIGURE) <= width:
        return Strip(
            FIGURE.leading - 0.6, [Group(0, -0.6, stack(paragraph(value, width, FIGURE, "centre")).marks)]
        )
    words = stack(paragraph(value, width + 1.2, TINY, "centre"))  # "Spécial" borrows the cell's margins.
    return Strip(words.height + 0.5, [Group(-0.6, 0.5, words.marks)])


def describe(model: Model, army: Army, units: str) -> list[str]:
    catalog = model.catalog
    gear = plain_gear(model)
    rules = [catalog.reference[key].name for key in own_rules(model, army)]
    first = joined(
        filter(None, [joined(model.roles), joined([*gear, *shot_phrases(model, units)]), joined(rules)]),
        " · ",
    )
    return [
        line
        for line in (first, joined(spell_phrases(model, units)), joined(profile_notes(model), " · "))
        if line
    ]


def plain_gear(model: Model) -> list[Name]:
    """All but mounts, spells and missile weapons, which are printed with their figures."""
    items = [model.catalog.options[key] for key in model.held if key not in model.catalog.missiles]
    return [item.name for item in items if item.kind not in ("mount", "spell")]


def own_rules(model: Model, army: Army) -> list[str]:
    return [*model.special_rules, *(key for key, heroes in army.hero_rules.items() if model in heroes)]


def trackers(stats: Stats, count: int, width: float, hero: Model | None = None) -> list[Strip]:
    """A row for each hero; a box for each warrior or mount, or a group where one has more to lose."""
    if hero:
        rows = [
            [*([word(f"{n}.", SMALL)] if count > 1 else []), *_hero_pieces(stats, hero)]
            for n in range(1, count + 1)
        ]
        return [strip for row in rows for strip in flow(row, width)]
    wounds, stores = max(1, stats.number("wounds")), [name for name in STORES if stats.number(name)]
    if wounds == 1 and not stores:
        return flow(
            pips(
                count, "square", title=short_name("wounds") if count == 1 else t("middle-earth-sheet.losses")
            ),
            width,
        )
    group = pips(wounds, "square", title=short_name("wounds"), space=1.0)
    group += [
        p
        for name in stores
        for p in pips(stats.number(name), _SHAPES[name], title=short_name(name), space=1.0)
    ]
    whole = glued(*group)
    one = [Piece(whole.width, whole.marks, 3.0)] if whole.width <= width else group
    return flow(one * count, width)


def _hero_pieces(stats: Stats, hero: Model) -> Iterator[Piece]:
    for name in ("wounds", *STORES):
        title = f"{short_name(name)}*" if name in hero.profile.starred else short_name(name)
        if number := stats.number(name):
            yield from pips(number, _SHAPES[name], title=f"{title} {number}")
        else:
            yield word(f"{title} {stats.shown(name)}", space=2.4)


def blank_record(paper: Paper) -> list[Strip]:
    table = _table(paper)
    hero = [piece for name in ("wounds", *STORES) for piece in pips(5, _SHAPES[name], title=short_name(name))]
    kinds = [(hero, 4), (pips(30, "square"), 7)]
    rows = [
        table.row(*[""] * _TRACKERS, stack(flow(pieces, table.room(_TRACKERS))))
        for pieces, count in kinds
        for _ in range(count)
    ]
    return [
        *table.head(),
        *rows,
        *heading(t("middle-earth-sheet.losses"), paper.width),
        *numbered_track(60, paper.width, {}),
    ]
