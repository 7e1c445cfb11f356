"""The roster's table of the army as it deploys: each group's profiles, with the boxes that are ticked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.parts import ModelPart
from muster.games.middle_earth.rules.phrases import profile_notes, spell_phrases
from muster.games.middle_earth.rules.wording import can_use, hero_rule_keys
from muster.games.middle_earth.sheets.rows import PROFILE, SHAPES, kit_of, long_name, stat_cell, trackers
from muster.lists.assessment import ArmyGroup
from muster.paper.blocks import Column, RuledTable, paragraph, paragraphs, rich
from muster.paper.fonts import displayed
from muster.paper.marks import Strip, beside, gap, rule, stack, together
from muster.paper.style import ASIDE, BODY, FIGURE, RULE, SMALL, STRONG, Paper
from muster.paper.trackers import flow, pips
from muster.text.language import counted, dot_joined, joined, t

_MOVE, _FIGURE = 15.5, 12.3  # Wide enough for the characteristics' whole names.
_FIGURES = _MOVE + len(PROFILE) * _FIGURE
_TOTAL = 22.0
_BLANK_HEROES, _BLANK_TROOPS = 4, 6


def deployment(army: Army, paper: Paper) -> list[Strip]:
    table = _table(paper)
    strips = table.head()
    for group in army.groups:
        lines = [(model, unit.count) for unit in group.units if (model := army.model(unit.id))]
        if group.title:
            strips.append(_group_heading(group, table, paper))
        for model, count in lines:
            strips += together(list(_model_rows(model, count, army, table, paper.units)))
    needed = {
        "middle-earth-sheet.profile-key": True,
        "middle-earth-sheet.spell-key": any(model.spells for model in army.models),
        "middle-earth-sheet.starred": any(model.profile.starred for model in army.models),
    }
    legend = joined((t(key) for key in needed if needed[key]), " ")
    return [*strips, gap(0.6), *paragraph(legend, paper.width, ASIDE)]


def blank_deployment(paper: Paper) -> list[Strip]:
    table = _table(paper)
    hero = [piece for name, shape in SHAPES.items() for piece in pips(5, shape, title=long_name(name))]
    troop = pips(20, "square", title=t("middle-earth-sheet.losses"))
    rows = [
        table.row(beside((table.spans[0], [gap(5), *flow(boxes, _FIGURES)])))
        for boxes in [hero] * _BLANK_HEROES + [troop] * _BLANK_TROOPS
    ]
    return [*table.head(), *rows]


def _table(paper: Paper) -> RuledTable:
    figures = [Column(long_name(name), _FIGURE, "centre") for name in PROFILE]
    columns = [Column(t("paper.unit")), Column(long_name("move"), _MOVE, "centre", BODY), *figures]
    return RuledTable(columns, paper.width, padding=0.6)


def _group_heading(group: ArmyGroup, table: RuledTable, paper: Paper) -> Strip:
    note = dot_joined(group.note, group.hint)
    style = displayed(FIGURE, paper.game, group.title)
    title = rich([(f"{group.title}  ", style), (note, SMALL)], table.width - _TOTAL)
    total = paragraph(t("common.pts", n=group.total), _TOTAL - 0.7, STRONG, "right")
    line = beside((0.7, title), (table.width - _TOTAL, [gap(0.4), *total]))
    strip = stack([gap(1.6), line, Strip(0.4, [rule(0, 0.2, table.width, RULE)])])
    return replace(strip, keep=True, header=table.header)


def _model_rows(model: Model, count: int, army: Army, table: RuledTable, units: str) -> Iterator[Strip]:
    """Yield the rows of `count` models of a line: theirs, then those of their mounts and crews."""
    for_heroes = hero_rule_keys(model, army)
    first, *others = (
        replace(row, special_rules=(*row.special_rules, *for_heroes)) if row.is_hero else row
        for row in model.rows
    )
    title = str(counted(model.full_name, count))
    if model.profile.first_part:
        title += f"\n› {first.name}"
    width = table.room(0)
    notes = [
        dot_joined(joined(model.roles), _describe(first, model, units)),
        dot_joined(*profile_notes(model)),
    ]
    name = [*paragraph(title, width, STRONG), *paragraphs(notes, width, ASIDE)]
    spells = joined(spell_phrases(model, units))
    yield _row(name, first, count, table, units, paragraph(spells, _FIGURES - 1, ASIDE))
    for row in others:
        name = paragraph(f"› {counted(row.name, row.count * count)}", width, BODY)
        yield _row(name + paragraph(_describe(row, model, units), width, ASIDE), row, count, table, units)


def _row(
    name: list[Strip], row: ModelPart, count: int, table: RuledTable, units: str, below: Sequence[Strip] = ()
) -> Strip:
    """Return one row: its name and notes at the left, and its boxes under its figures."""
    cells = [
        (_MOVE + n * _FIGURE, stat_cell(row.stats.shown(key), table.room(2))) for n, key in enumerate(PROFILE)
    ]
    move = paragraph(row.stats.shown_move(units), table.room(1), BODY, "centre")
    figures = [beside((0, move), *cells), *trackers(row, count, _FIGURES - 1), *below]
    return table.row(beside((0, name), (table.spans[0], figures)))


def _describe(row: ModelPart, model: Model, units: str) -> str:
    """Name a row's gear, then its rules, less those that only change a price or that it cannot use."""
    rules = [model.catalog.reference[key] for key in row.special_rules]
    names = [rule.name for rule in rules if rule.scope != "price" and can_use(model, rule)]
    return dot_joined(joined(kit_of(row, model, units)), joined(names))
