"""The sheets of units that are not mechs. They share pages."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from muster.core.text.language import joined, t
from muster.paper.blocks import paragraph, rich, writing_lines
from muster.paper.marks import Strip, beside, gap, rule, stack
from muster.paper.style import ASIDE, BODY, FIGURE, GUTTER, RULE, SMALL, TINY, Paper
from muster.paper.trackers import flow, glued, pips, word
from muster.sandstorm.rules.catalog import Chassis
from muster.sandstorm.rules.damage import HULL, Damage
from muster.sandstorm.rules.force import Force
from muster.sandstorm.rules.machines import Machine
from muster.sandstorm.sheets.armoury import ammunition_rows, dice_legend, weapon_rows
from muster.sandstorm.sheets.mech import markers, status_line

_THIRDS = 3
_PRICE_WIDTH = 25.0


def unit_block(machine: Machine, force: Force, paper: Paper) -> list[Strip]:
    chassis, damage, width = machine.chassis, force.damage(machine), paper.column
    assert chassis
    name = rich(
        [(f"{machine.name}  ", FIGURE), (status_line(machine, force), SMALL)], paper.width - _PRICE_WIDTH
    )
    price = paragraph(t("common.pts", n=force.priced(machine).total), _PRICE_WIDTH, FIGURE, "right")
    left = [
        *paragraph(profile_line(machine, chassis), width, SMALL),
        gap(0.8),
        *_boxes(machine, chassis, damage, width),
        *markers(width),
        gap(0.5),
        *ammunition_rows(machine, damage, width),
    ]
    right = [
        *weapon_rows(machine, damage, width),
        gap(0.5),
        *flow(dice_legend(machine.catalog), width),
    ]
    head = beside((0, stack(name)), (paper.width - _PRICE_WIDTH, stack(price)))
    return [
        stack(
            [
                gap(1),
                head,
                gap(0.6),
                beside((0, stack(left)), (width + GUTTER, stack(right))),
                _divider(paper),
            ]
        )
    ]


def _divider(paper: Paper) -> Strip:
    return Strip(2, [rule(0, 1.4, paper.width, RULE)])


def profile_line(machine: Machine, chassis: Chassis) -> str:
    parts = [
        t("sandstorm-sheet.cruise" if chassis.charge else "sandstorm-sheet.move", n=chassis.move),
        chassis.charge and t("sandstorm-sheet.charge", n=chassis.charge, cooling=chassis.cooling),
        chassis.crew and t("sandstorm-sheet.crew", n=chassis.crew),
        chassis.hold and t("sandstorm-sheet.hold", n=chassis.hold),
        f"{t('sandstorm-sheet.bite')} {machine.bite}",
    ]
    return joined(filter(None, parts), " · ")


def _boxes(machine: Machine, chassis: Chassis, damage: Damage, width: float) -> Iterator[Strip]:
    if chassis.strength == 1:
        yield from flow(
            pips(
                chassis.armour,
                "circle",
                damage.armour[HULL],
                title=f"{t('sandstorm.armour')} {chassis.armour}",
            ),
            width,
        )
        yield from flow(
            pips(
                chassis.structure,
                "square",
                damage.structure[HULL],
                title=f"{t('sandstorm.structure')} {chassis.structure}",
            ),
            width,
        )
        if chassis.cooling:
            yield from flow(pips(chassis.cooling, "diamond", title=t("sandstorm-sheet.cooling")), width)
        return
    for third in range(_THIRDS):
        first, last = (chassis.strength * n // _THIRDS for n in (third, third + 1))
        lost = max(0, damage.soldiers - first)
        if chassis.armour + chassis.structure == 1:
            members = pips(last - first, "square", lost)
        else:
            members = [
                p
                for n in range(last - first)
                for p in (
                    *pips(chassis.armour, "circle", chassis.armour * (n < lost), space=0.8),
                    *pips(chassis.structure, "square", chassis.structure * (n < lost)),
                )
            ]
        dice = joined(
            (
                ceil(each.weapon.dice * Fraction(_THIRDS - third, _THIRDS))
                for each in machine.weapons[:8]
                if each.weapon.dice
            ),
            "/",
        )
        band = word(f"{chassis.strength - first:02}–{chassis.strength - last + 1:02}", space=1.5)
        yield from flow([band, *members, word(t("sandstorm-sheet.band-dice", dice=dice or "–"), TINY)], width)


def blank_unit_blocks(paper: Paper) -> list[Strip]:
    suits = [glued(*pips(5, "circle", space=0.8), *pips(1, "square")) for _ in range(6)]
    hull = [
        *flow(pips(60, title=t("sandstorm.armour")), paper.column),
        *flow(pips(20, "square", title=t("sandstorm.structure")), paper.column),
    ]
    kinds = [
        ("infantry", flow(pips(30, "square"), paper.column)),
        ("battle-armour", flow(suits, paper.column)),
        ("vehicle", hull),
        ("vehicle", hull),
    ]
    return [
        stack(
            [
                gap(1),
                *paragraph(
                    t("sandstorm-sheet.blank-machine" if kind == "vehicle" else f"sandstorm.kind-{kind}"),
                    paper.width,
                    BODY,
                ),
                beside(
                    (0, stack([gap(1), *boxes, *markers(paper.column)])),
                    (
                        paper.column + GUTTER,
                        stack(
                            [
                                *paragraph(t("sandstorm-sheet.weapons"), paper.column, ASIDE),
                                *writing_lines(3, paper.column, 5),
                            ]
                        ),
                    ),
                ),
                _divider(paper),
            ]
        )
        for kind, boxes in kinds
    ]
