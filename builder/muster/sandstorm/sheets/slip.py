"""One force's half of a result slip."""

from muster.core.text.language import t
from muster.paper.blocks import Column, Table
from muster.paper.marks import Strip, gap
from muster.paper.style import SMALL_STRONG
from muster.sandstorm.rules.force import Force

_BLANK_ROWS = 6
_ROW_HEIGHT = 11.0


def result_slip(force: Force | None, width: float) -> list[Strip]:
    harms = [
        Column(t(f"sandstorm-campaign.layer-{layer}"))
        for layer in ("armour", "structure", "criticals", "spent")
    ]
    counts = [
        Column(t(key), 17)
        for key in ("sandstorm-campaign.wreck-or-soldiers", "sandstorm-campaign.column-kills")
    ]
    table = Table([Column(t("paper.unit"), 34, style=SMALL_STRONG), *harms, *counts], width, 1.0)
    names = (
        [t("common.name-and-id", name=m.name, id=m.id) for m in force.machines]
        if force
        else [""] * _BLANK_ROWS
    )
    return table.rows((name, gap(_ROW_HEIGHT)) for name in names)
