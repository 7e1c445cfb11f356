"""One army's half of a result slip."""

from muster.core.text.language import t
from muster.middle_earth.rules.army import Army
from muster.paper.blocks import Column, Table
from muster.paper.marks import Strip, gap, stack
from muster.paper.trackers import flow, pips

_BLANK_ROWS = 9


def result_slip(army: Army | None, width: float) -> list[Strip]:
    table = Table(
        [Column(t("paper.unit")), Column(t("middle-earth-sheet.losses"), 85), Column(t("common.total"), 16)],
        width,
        1.0,
    )
    lines = (
        [(f"{unit.description} [{unit.id}]", unit.count) for unit in army.units]
        if army
        else [("", 20)] * _BLANK_ROWS
    )
    rows = [(words, stack(flow(pips(count, "square"), table.room(1)))) for words, count in lines]
    return [
        *table.rows(rows),
        gap(1.5),
        *flow(pips(3, "square", title=t("middle-earth-campaign.banners-taken")), width),
    ]
