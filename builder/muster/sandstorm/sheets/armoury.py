"""The weapon table and the ammunition boxes, for sheets and cards alike."""

from collections.abc import Iterator

from muster.core.text.language import joined, t
from muster.paper.blocks import Column, Table, paragraph
from muster.paper.marks import Pip, Strip, Text, beside, gap, stack
from muster.paper.style import PIP, SMALL, SMALL_STRONG, STRONG, TINY
from muster.paper.trackers import Piece, flow, pips, word
from muster.sandstorm.rules.catalog import SandstormCatalog, Weapon
from muster.sandstorm.rules.damage import Damage
from muster.sandstorm.rules.design import location_code
from muster.sandstorm.rules.machines import Machine, Mounted

_ONE_BOX_EACH = 99
_ROUNDS_PER_BOX = 5
_MOST_BOXES = 50


def dice_mark(catalog: SandstormCatalog, family: str, x: float = 0, y: float = 0) -> Pip:
    """Each colour has its own shape, which survives a black-and-white printer."""
    shape = catalog.dice[family].shape
    return Pip(x, y, shape, PIP - 0.3, marked=shape != "triangle")


def dice_legend(catalog: SandstormCatalog) -> Iterator[Piece]:
    for family, dice in catalog.dice.items():
        yield Piece(PIP - 0.3, [dice_mark(catalog, family, y=0.15)], 0.8)
        yield word(
            t("sandstorm-sheet.dice-legend", colour=dice.colour, n=dice.critical_every)[:60], TINY, 2.2
        )


def dice_cell(weapon: Weapon, catalog: SandstormCatalog) -> Strip:
    dice = Text(PIP + 0.4, -0.25, str(weapon.dice or "–"), STRONG)
    return Strip(SMALL.leading, [dice_mark(catalog, weapon.family, y=0.2), dice])


def range_cells(weapon: Weapon) -> list[object]:
    return [weapon.minimum_range or "–", *weapon.ranges, *["–"] * (3 - len(weapon.ranges))]


def weapon_table(width: float, catalog: SandstormCatalog, *, located: bool) -> Table:
    columns = [Column("", 4.4), Column(t("sandstorm-sheet.weapon"))]
    columns += [Column(t("sandstorm-sheet.location"), 11, "centre")] if located else []
    columns += [Column(t("sandstorm-sheet.dice"), 10)]
    columns += [Column(t("sandstorm-sheet.heat-short"), 7, "centre", SMALL_STRONG)] if located else []
    bands = (("min", "minimum-range"), ("short", None), ("medium", "medium-range"), ("long", "long-range"))
    for band, modifier in bands:
        change = t("sandstorm-sheet.signed", n=catalog.modifiers[modifier].dice if modifier else 0)
        columns.append(Column(f"{t(f'sandstorm-sheet.band-{band}')} {change}", 6.6, "centre"))
    return Table(columns, width, padding=0.35)


def weapon_rows(machine: Machine, damage: Damage, width: float) -> list[Strip]:
    table = weapon_table(width, machine.catalog, located=machine.chassis is None)
    rows = []
    for each in machine.weapons:
        out = Strip(PIP, [Pip(0, 0.15, "square", PIP - 0.2, bool(damage.criticals[each.id]))])
        dice = dice_cell(each.weapon, machine.catalog)
        place = joined(
            [location_code(each.at) if each.at else "?", *([t("sandstorm-sheet.rear")] if each.rear else [])],
            " ",
        )
        middle = [dice] if machine.chassis else [place, dice, each.weapon.heat]
        rows.append([out, each.item.name, *middle, *range_cells(each.weapon)])
    return table.rows(rows)


def ammunition_rows(machine: Machine, damage: Damage, width: float) -> list[Strip]:
    return [
        _ammunition_row(each, damage.spent[each.id], width) for each in machine.mounted if each.item.rounds
    ]


def _ammunition_row(each: Mounted, spent: int, width: float) -> Strip:
    rounds = each.item.rounds
    per_box = 1 if rounds <= _ONE_BOX_EACH else max(_ROUNDS_PER_BOX, -(-rounds // _MOST_BOXES))
    count = t("sandstorm-sheet.rounds-grouped", n=rounds, per_box=per_box) if per_box > 1 else str(rounds)
    left = [t("sandstorm-sheet.rounds-left", n=max(0, rounds - spent))] if spent else []
    words = joined([each.weapon.name, *([location_code(each.at)] if each.at else []), count, *left], " · ")
    indent = width - min(width * 0.62, 57.5)
    boxes = flow(pips(-(-rounds // per_box), "square", spent // per_box), width - indent, PIP + 0.6)
    return stack(
        [
            beside((0, stack([gap(0.3), *paragraph(words, indent - 1.5, TINY)])), (indent, stack(boxes))),
            gap(0.7),
        ]
    )
