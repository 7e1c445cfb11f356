"""The sheets of units that are not mechs. They share pages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import UnitProfile
from muster.games.sandstorm.combat.rulebook import Rulebook, thirds_lost
from muster.games.sandstorm.rules.catalog import Chassis
from muster.games.sandstorm.rules.design import HULL
from muster.games.sandstorm.sheets.turn_strip import MOVE_ROWS, evasion_key, turn_strip
from muster.games.sandstorm.sheets.units import PrintedUnit, markers
from muster.games.sandstorm.sheets.weapons import (
    ammunition_rows,
    dice_table,
    modifier_lines,
    weapon_reminders,
    weapon_rows,
    weapon_table,
)
from muster.games.sandstorm.sheets.wording import adjustment_words
from muster.paper.blocks import paragraph, rich, run_in, side_by_side
from muster.paper.fonts import displayed
from muster.paper.marks import Strip, beside, gap, rule, stack
from muster.paper.pages import Section, titled
from muster.paper.style import BODY, FIGURE, RULE, SMALL, SMALL_STRONG, TINY, Paper
from muster.paper.trackers import flow, glued, pips, word
from muster.text.language import dot_joined, t

_PRICE_WIDTH = 25.0
_WRITING_ROW = 4.2


def other_units(units: list[PrintedUnit], paper: Paper) -> list[Section]:
    """Return a block for each of these units, under a key that is repeated on each page."""
    blocks = [unit_block(unit, paper) for unit in units]
    return [_under_a_key(blocks, units[0].fighter.rules, paper)] if units else []


def _under_a_key(blocks: list[Strip], rules: Rulebook, paper: Paper) -> Section:
    steps = modifier_lines(rules, ("firer-ran", "crew-lost"), t("sandstorm-sheet.its-losses"), paper.column)
    critical = t("sandstorm-sheet.hull-critical", n=rules.figures["hull-critical"])
    steps += run_in(t("sandstorm-sheet.critical"), critical, paper.column)
    key = stack(
        [side_by_side(steps, dice_table(rules.catalog.dice.values(), paper.column), paper), _divider(paper)]
    )
    strips = [replace(key, keep=True), *(replace(block, header=key) for block in blocks)]
    return titled(t("sandstorm-sheet.other-units"), paper, strips)


def unit_block(unit: PrintedUnit, paper: Paper) -> Strip:
    chassis, fighter, width = unit.machine.chassis, unit.fighter, paper.column
    assert chassis
    room = paper.width - _PRICE_WIDTH
    title = rich([(f"{unit.name}  ", displayed(FIGURE, paper.game, unit.name)), (unit.status, SMALL)], room)
    head = beside((0, title), (room, paragraph(unit.price, _PRICE_WIDTH, FIGURE, "right")))
    target = [
        *paragraph(_profile_line(fighter.profile, chassis), width, SMALL_STRONG),
        gap(0.5),
        *_boxes(fighter, chassis, width),
        *markers(width, flies=fighter.profile.flies),
        *ammunition_rows(fighter, width),
    ]
    body = side_by_side(target, [*weapon_rows(fighter, width), *weapon_reminders(fighter, width)], paper)
    return stack([head, body, *_turns(fighter.rules, unit.machine.run, paper)])


def _turns(rules: Rulebook, run: int, paper: Paper) -> list[Strip]:
    strip = turn_strip(rules, MOVE_ROWS, paper.width, _WRITING_ROW)
    return [gap(0.6), strip, *evasion_key(rules, run, 0, paper.width), _divider(paper)]


def _divider(paper: Paper) -> Strip:
    return Strip(2.6, [rule(0, 1.2, paper.width, RULE)])


def _profile_line(profile: UnitProfile, chassis: Chassis) -> str:
    return dot_joined(
        t("sandstorm-sheet.cruise" if chassis.charge else "sandstorm-sheet.points-of-move", n=chassis.move),
        chassis.charge and t("sandstorm-sheet.charge", n=chassis.charge),
        chassis.crew and t("sandstorm-sheet.crew", n=chassis.crew),
        chassis.hold and t("sandstorm-sheet.hold", n=chassis.hold),
        f"{t('sandstorm-sheet.bite')} {profile.defence.threshold}",
        chassis.heat_limit is not None and t("sandstorm-sheet.heat-limit", n=chassis.heat_limit),
    )


def _boxes(fighter: Fighter, chassis: Chassis, width: float) -> Iterator[Strip]:
    if fighter.profile.is_troops:
        yield from _troop_boxes(fighter, chassis, width)
        return
    layers = (
        ("sandstorm.armour", "circle", chassis.armour, fighter.armour[HULL]),
        ("sandstorm.structure", "square", chassis.structure, fighter.structure[HULL]),
    )
    for title, shape, count, left in layers:
        yield from flow(pips(count, shape, count - left, title=f"{t(title)} {count}"), width)
    if chassis.crew > 1:
        yield from flow(pips(chassis.crew - 1, "square", title=t("sandstorm-sheet.crew-killed")), width)
    if chassis.cooling:
        yield from flow(pips(chassis.cooling, "diamond", title=t("sandstorm-sheet.cooling")), width)


def _troop_boxes(fighter: Fighter, chassis: Chassis, width: float) -> Iterator[Strip]:
    """Yield a row for each third of the unit, with the steps of its fire while that row is being ticked."""
    for thirds, row in groupby(range(chassis.strength), lambda lost: thirds_lost(lost, chassis.strength)):
        numbers = list(row)
        first, last = numbers[0], numbers[-1] + 1
        lost = max(0, chassis.strength - fighter.strength - first)
        if chassis.armour + chassis.structure == 1:
            members = pips(last - first, "square", lost)
        else:
            members = [
                piece
                for n in range(last - first)
                for piece in (
                    *pips(chassis.armour, "circle", chassis.armour * (n < lost), space=0.8),
                    *pips(chassis.structure, "square", chassis.structure * (n < lost)),
                )
            ]
        band = word(f"{chassis.strength - first:02}–{chassis.strength - last + 1:02}", space=1.5)
        fire = t(
            "sandstorm-sheet.band-fire",
            steps=adjustment_words(fighter.rules.for_losses(first, chassis.strength)),
        )
        yield from flow([band, *members, *([word(fire, TINY)] if thirds else [])], width)


def blank_other_units(rules: Rulebook, paper: Paper) -> Section:
    suits = [glued(*pips(5, "circle", space=0.8), *pips(1, "square")) for _ in range(6)]
    hull = [
        *flow(pips(60, title=t("sandstorm.armour")), paper.column),
        *flow(pips(20, "square", title=t("sandstorm.structure")), paper.column),
    ]
    kinds = [
        ("sandstorm.kind-infantry", flow(pips(30, "square"), paper.column)),
        ("sandstorm.kind-battle-armour", flow(suits, paper.column)),
        ("sandstorm-sheet.blank-machine", hull),
    ]
    weapons = weapon_table(paper.column, rules, located=False).rows([[gap(4.6)]] * 4)
    blocks = [
        stack(
            [
                *paragraph(t(title), paper.width, BODY),
                side_by_side([gap(1), *boxes, *markers(paper.column)], weapons, paper),
                *_turns(rules, rules.speed_bands[-1], paper),
            ]
        )
        for title, boxes in kinds
    ]
    return _under_a_key(blocks, rules, paper)
