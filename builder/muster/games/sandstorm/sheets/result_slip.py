"""One force's half of a result slip. Its boxes follow the line that the organiser will type."""

from collections.abc import Sequence

from muster.games.sandstorm.rules.design import FACINGS, location_code
from muster.games.sandstorm.rules.force import Force
from muster.games.sandstorm.sheets.units import printed_units
from muster.paper.blocks import Column, RuledTable
from muster.paper.marks import Strip, box, gap
from muster.paper.style import FAINT, SMALL_STRONG, TINY
from muster.text.language import t

_BLANK_MECHS, _BLANK_OTHERS = 4, 2
_ROW_HEIGHT = 8.0
_NAME, _FACING, _FIGURE = 27.0, 8.0, 11.0


def result_slip(force: Force | None, width: float) -> list[Strip]:
    mechs: list[object] = [] if force else [""] * _BLANK_MECHS
    others: list[object] = [] if force else [""] * _BLANK_OTHERS
    for unit in printed_units(force) if force else ():
        if not unit.force.damage(machine := unit.machine).wrecked:
            name = [(unit.name, SMALL_STRONG), (machine.unit.pilot.name, TINY)]
            (others if machine.chassis else mechs).append(name)
    by_location = [Column(location_code(at), _FACING, "centre") for at in FACINGS]
    in_all = [Column(t("sandstorm-campaign.slip-damage-or-losses"), _FACING * 3, "centre")]
    return [
        *_table(t("sandstorm-campaign.slip-mech"), mechs, by_location, width),
        *_table(t("sandstorm-campaign.slip-other"), others, in_all, width),
    ]


def _table(title: str, names: Sequence[object], damage: Sequence[Column], width: float) -> list[Strip]:
    columns = [
        Column(title, _NAME),
        *damage,
        Column(t("sandstorm-campaign.slip-criticals-and-rounds")),
        Column(t("sandstorm-campaign.wrecked"), _FIGURE, "centre"),
        Column(t("sandstorm-campaign.column-kills"), _FIGURE, "centre"),
    ]
    table = RuledTable(columns, width, 0.7)
    boxes = [
        Strip(_ROW_HEIGHT, [box(0, 0, table.room(n), _ROW_HEIGHT, grey=FAINT)])
        for n in range(1, len(columns))
    ]
    return [*table.rows((name, *boxes) for name in names), gap(1.5)] if names else []
