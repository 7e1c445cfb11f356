"""A mech's record sheet: the firer's half on the left, the target's on the right and below.

Its blocks keep their places, and what overflows one continues on a second page.
"""

from collections import deque
from collections.abc import Iterator

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.rulebook import Move, Rulebook
from muster.games.sandstorm.drawing import HEIGHT, WIDTH
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.construction import spread_armour
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.heat import move_heat
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.sheets.silhouette import silhouette
from muster.games.sandstorm.sheets.slots import critical_slots
from muster.games.sandstorm.sheets.turn_strip import MECH_ROWS, evasion_key, heat_scale, turn_strip
from muster.games.sandstorm.sheets.units import PrintedUnit, markers
from muster.games.sandstorm.sheets.weapons import (
    ammunition_rows,
    dice_table,
    modifier_lines,
    weapon_reminders,
    weapon_rows,
    weapon_table,
)
from muster.paper.blocks import Column, RuledTable, heading, label, paragraph, run_in
from muster.paper.fonts import displayed, shortened, text_width
from muster.paper.marks import Group, Mark, Strip, Text, gap, rule, total_height
from muster.paper.pages import Page, fill, paginate, titled
from muster.paper.style import BODY, FIGURE, MARGIN, RULE, SMALL, STRONG, TINY, TITLE, TOP, Paper
from muster.paper.trackers import flow, pips
from muster.text.language import t

_HEAD = 9.4
_GAP = 4.0
_FIGURES = (
    "sandstorm-sheet.walk",
    "sandstorm-sheet.run",
    "sandstorm-sheet.jump",
    "sandstorm-sheet.sinks",
    "sandstorm-sheet.bite",
)
_STRIP_ROWS = (4.6, 7.0)  # The least and the greatest height of a box to write in.


def mech_pages(unit: PrintedUnit, paper: Paper) -> list[Page]:
    """Return a mech's sheet. It goes without its weapons' reminders if that saves a second page."""
    fighter, width = unit.fighter, paper.width - WIDTH - _GAP
    head = unit.name, unit.status, unit.price
    weapons = [
        *_movement(fighter, width),
        *paragraph(_pilotage_test(fighter), width, SMALL),
        *markers(width),
        gap(1),
        *weapon_rows(fighter, width),
    ]
    rest = _shooting(fighter.rules, width, jumps=fighter.condition.jump > 0)
    if ammunition := ammunition_rows(fighter, width):
        rest += [*heading(t("sandstorm-sheet.ammunition"), width, space=1), *ammunition]
    pages = _pages(fighter, head, [*weapons, *weapon_reminders(fighter, width), *rest], paper)
    if len(pages) > 1 and len(shorter := _pages(fighter, head, [*weapons, *rest], paper)) == 1:
        return shorter
    return pages


def blank_mech_page(catalog: SandstormCatalog, paper: Paper) -> Page:
    """Return a sheet to fill in. It has the heaviest mech's pips: the player inks out the spare ones."""
    unit = SandstormUnit(tons=max(map(int, catalog.structure)), walk=9, heat_sinks=0)
    bare = Machine(unit, "", "mech", None, catalog)
    armoured = Machine(unit.changed(armour=spread_armour(bare, bare.tons)), "", "mech", None, catalog)
    fighter, width = Fighter.of(armoured), paper.width - WIDTH - _GAP
    firer = [
        *_movement(None, width),
        *markers(width),
        *weapon_table(width, fighter.rules, located=True).rows([[gap(4)]] * 11),
        *_shooting(fighter.rules, width, jumps=True),
        *heading(t("sandstorm-sheet.ammunition"), width, space=1),
        *(strip for _ in range(5) for strip in flow(pips(20, "square"), width, 5)),
    ]
    head = t("sandstorm.kind-mech"), t("sandstorm-sheet.blank-line"), ""
    return _pages(fighter, head, firer, paper, is_blank=True)[0]


def _pages(
    fighter: Fighter, head: tuple[str, str, str], firer: list[Strip], paper: Paper, *, is_blank: bool = False
) -> list[Page]:
    marks, long_words = _head(*head, paper)
    waiting = deque([*long_words, *firer])
    upper = _HEAD + max(HEIGHT, total_height(waiting))
    waiting_below = deque(_lower_half(fighter, paper.width, paper.height - upper, is_blank=is_blank))
    below = fill(waiting_below, paper.height - _HEAD - HEIGHT)
    top_of_below = paper.height - below.height
    drawn, layers = silhouette(fighter, numbered=not is_blank)
    marks += [
        Group(0, _HEAD, fill(waiting, top_of_below - _HEAD).marks),
        Group(paper.width - WIDTH, (_HEAD + top_of_below - HEIGHT) / 2, drawn),
        Group(0, top_of_below, below.marks),
    ]
    table_head = waiting[0].header if waiting else None
    overflow = [*filter(None, [table_head]), *waiting, *waiting_below]
    for layer in layers:
        overflow += [
            *heading(layer.name, paper.width),
            *flow(pips(layer.count, layer.shape, layer.lost), paper.width),
        ]
    page = Page([Group(MARGIN, TOP, marks)], [(head[0], 0)])
    if not any(strip.marks for strip in overflow):
        return [page]
    return [page, *paginate([titled(t("sandstorm-sheet.continued", name=head[0]), paper, overflow)], paper)]


def _head(name: str, status: str, price: str, paper: Paper) -> tuple[list[Mark], list[Strip]]:
    """Return the line at the top of the sheet, and the words too long for it, which open the left column."""
    width, style = paper.width, displayed(TITLE, paper.game, name)
    room, column = width - text_width(price, FIGURE) - 3, width - WIDTH - _GAP
    title = shortened(name, style, room)
    marks: list[Mark] = [
        Text(0, 0, title, style),
        label(width, style.baseline - FIGURE.baseline, price, FIGURE, "right"),
        rule(0, _HEAD - 1.3, width, RULE * 2),
    ]
    indent = text_width(title, style) + 3
    if indent + text_width(status, BODY) <= room:
        return [*marks, Text(indent, style.baseline - BODY.baseline, status, BODY)], []
    whole_name = paragraph(name, column, STRONG) if title != name else []
    return marks, [*whole_name, *paragraph(status, column), gap(0.6)]


def _lower_half(fighter: Fighter, width: float, room: float, *, is_blank: bool) -> list[Strip]:
    """Return the slots, the strip of turns and the heat scale. The strip takes what room the rest leaves."""
    rules = fighter.rules
    above = [
        Strip(1.0, [rule(0, 0, width, RULE)]),
        *run_in(t("sandstorm-sheet.damage"), t("sandstorm-sheet.damage-key"), width),
        *run_in(t("sandstorm-sheet.critical"), t("sandstorm-sheet.critical-key"), width),
        *critical_slots(fighter, width),
        gap(1.6),
    ]
    jump = 1 if is_blank else fighter.condition.jump
    below = [*evasion_key(rules, fighter.profile.run, jump, width), gap(1.4), *heat_scale(rules, width)]
    spare = room - total_height([*above, turn_strip(rules, (), width, 0), *below]) - 1
    least, most = _STRIP_ROWS
    row = max(least, min(most, spare / len(MECH_ROWS)))
    return [*above, turn_strip(rules, MECH_ROWS, width, row), *below]


def _shooting(rules: Rulebook, width: float, *, jumps: bool) -> list[Strip]:
    """Return the steps that choose a weapon's column, and what its dice then give."""
    own = ["firer-ran", *(["firer-jumped", "bad-landing"] if jumps else [])]
    lines = modifier_lines(rules, own, t("sandstorm-sheet.its-heat"), width)
    return [gap(1), *lines, gap(1), *dice_table(rules.catalog.dice.values(), width)]


def _movement(fighter: Fighter | None, width: float) -> list[Strip]:
    table = RuledTable([Column(t(title), None, "centre") for title in _FIGURES], width, padding=0.3)
    cells: list[object] = [gap(FIGURE.leading + 2)]
    if fighter:
        cells = [[(big, FIGURE), *((note, TINY) for note in notes)] for big, notes in _figures(fighter)]
    return [*table.rows([cells]), gap(0.6)]


def _figures(fighter: Fighter) -> Iterator[tuple[str, list[str]]]:
    """Yield its MP, sinks and threshold, each with notes such as its value when undamaged."""
    now, new = fighter.condition, fighter.profile

    def was(today: int, undamaged: int) -> list[str]:
        return [t("sandstorm-sheet.undamaged", n=undamaged)] if today != undamaged else []

    run = now.run if now.run > now.walk else 0
    for move, speed, full in (
        (Move.WALK, now.walk, new.walk),
        (Move.RUN, run, new.run),
        (Move.JUMP, now.jump, new.jump),
    ):
        words = "sandstorm-sheet.jump-heat" if move is Move.JUMP else "sandstorm-sheet.move-heat"
        heat = [t(words, n=move_heat(new.machine, move, 1))] if speed else []
        yield t("sandstorm-sheet.points-of-move", n=speed) if speed else "–", [*heat, *was(speed, full)]
    leak = [t("sandstorm-sheet.engine-heat", n=now.engine_heat)] if now.engine_heat else []
    yield str(now.sinks), [*leak, *was(now.sinks, new.sinks)]
    yield str(new.defence.threshold), [t("sandstorm-sheet.to-harm-it")]


def _pilotage_test(fighter: Fighter) -> str:
    return t(
        "sandstorm-sheet.jumper-test" if fighter.condition.jump else "sandstorm-sheet.piloting-test",
        piloting=fighter.profile.piloting,
        target=fighter.pilotage_target(),
        jump=fighter.pilotage_target(jumping=True),
    )
