"""The match-up: the joint order of initiative, and each unit's average impacts by range."""

from collections.abc import Iterator
from fractions import Fraction

from muster.core.text.amounts import round_half_up
from muster.core.text.language import amount, t
from muster.paper.blocks import Column, Table, heading, paragraph
from muster.paper.marks import Strip, stack, together
from muster.paper.style import ASIDE, SMALL_STRONG
from muster.sandstorm.rules.force import Force, initiative, initiative_order, pilot_words, type_words
from muster.sandstorm.rules.heat import average_impacts

_HEXES = (1, 2, 3, 5, 6, 7, 9, 12, 15, 18, 21, 24)


def match_up(force: Force, opponent: Force, width: float) -> list[Strip]:
    columns = [
        Column("", 8, "right", SMALL_STRONG),
        Column(t("paper.unit"), style=SMALL_STRONG),
        Column(t("sandstorm-sheet.force")),
        Column(t("sandstorm-sheet.pilot")),
        Column(t("sandstorm-sheet.bite"), 22, "centre"),
    ]
    sides = sorted(
        ((m, side.name) for side in (force, opponent) for m in side.machines),
        key=lambda pair: initiative(pair[0]),
        reverse=True,
    )
    rows = [
        (place, f"{m.name} ({type_words(m)})", side, pilot_words(m), m.bite)
        for (place, m), (_, side) in zip(initiative_order([m for m, _ in sides]), sides, strict=True)
    ]
    strips = [*heading(t("sandstorm.initiative-order"), width, space=1), *Table(columns, width).rows(rows)]
    for mine, theirs in ((force, opponent), (opponent, force)):
        strips += [
            *heading(t("sandstorm-sheet.average-impacts", name=mine.name), width),
            *_impacts(mine, theirs, width),
        ]
    return [*strips, *paragraph(t("sandstorm-sheet.average-key"), width, ASIDE)]


def _impacts(force: Force, targets: Force, width: float) -> Iterator[Strip]:
    table = Table(
        [
            Column(t("paper.unit")),
            Column(t("sandstorm-sheet.target-needs"), 24, "centre"),
            *(Column(n, 9.5, "centre") for n in _HEXES),
        ],
        width,
        0.3,
    )
    yield from table.head()
    bites = sorted({1, max((target.bite for target in targets.machines), default=1)})
    for machine in force.machines:
        name = stack(paragraph(machine.name, table.room(0), SMALL_STRONG))
        rows = [
            (name if bite == 1 else "", bite, *(_tenths(average_impacts(machine, n, bite)) for n in _HEXES))
            for bite in bites
        ]
        yield from together([table.row(*row) for row in rows])


def _tenths(average: Fraction) -> str:
    return amount(Fraction(round_half_up(average * 10), 10)) if average else "–"
