"""What is ticked for the whole army: its losses and the turns, and its half of a result slip."""

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.wording import reminders
from muster.games.middle_earth.sheets.deployment import blank_deployment, deployment
from muster.paper.blocks import Column, RuledTable, paragraph, run_in
from muster.paper.marks import Strip, gap, stack, together
from muster.paper.pages import Section, titled
from muster.paper.roster import blank_roster
from muster.paper.style import FOOTER, STRONG, Paper
from muster.paper.trackers import flow, numbered_track, pips
from muster.text.language import t

_TURNS = 12
_BLANK_ROWS = 9
_BLANK_BOXES = 20
_BLANK_LOSSES = 60


def record_sheet(army: Army, paper: Paper) -> list[Section]:
    return [Section(t("paper.record-sheet"), _tracks(army, paper))]


def record_sheet_alone(army: Army, paper: Paper) -> list[Section]:
    """Return the record sheet with the profiles and their boxes, which are otherwise on the roster."""
    return [titled(t("paper.record-sheet"), paper, [*deployment(army, paper), gap(3), *_tracks(army, paper)])]


def _tracks(army: Army, paper: Paper) -> list[Strip]:
    counts, width = army.counts, paper.width
    losses = t("middle-earth-sheet.casualties", bodies=counts.bodies, half=counts.half)
    burdened = any("dwarf-ring" in model.held for model in army.models)
    turns = t("middle-earth-sheet.turns-ring" if burdened else "middle-earth-sheet.turns")
    strips = [
        *_track(losses, counts.bodies, width, {counts.half: t("middle-earth-sheet.broken")}),
        *_track(turns, _TURNS, width, dict.fromkeys(range(2, _TURNS + 1, 2), "") if burdened else {}),
    ]
    for name, text in reminders(army, paper.units):
        strips += run_in(name, text, width)
    return strips


def blank_sheets(_: MiddleEarthCatalog, paper: Paper) -> list[Section]:
    record = [
        *blank_deployment(paper),
        gap(3),
        *_track(t("middle-earth-sheet.losses"), _BLANK_LOSSES, paper.width, {}),
        *_track(t("middle-earth-sheet.turns"), _TURNS, paper.width, {}),
    ]
    return [blank_roster(t("paper.roster"), paper, rows=10), titled(t("paper.record-sheet"), paper, record)]


def _track(title: str, count: int, width: float, notes: dict[int, str]) -> list[Strip]:
    first, *others = numbered_track(count, width, notes) or [gap(0)]
    return [*together([*paragraph(title, width, STRONG), first]), *others, gap(1)]


def result_slip(army: Army | None, width: float) -> list[Strip]:
    """Return the slip. Its lines are numbered as on the roster, which tells two that read alike apart."""
    columns = [
        Column(width=8, style=FOOTER),
        Column(t("paper.unit")),
        Column(t("middle-earth-sheet.losses"), 85),
        Column(t("common.total"), 16),
    ]
    table = RuledTable(columns, width, 0.8)
    blank = [("", _BLANK_BOXES)] * _BLANK_ROWS
    lines = [(unit.description, unit.count) for unit in army.units] if army else blank
    rows = [
        (f"{number}.", words, stack(flow(pips(count, "square"), table.room(2))))
        for number, (words, count) in enumerate(lines, 1)
    ]
    return [
        *table.rows(rows),
        gap(1.5),
        *flow(pips(3, "square", title=t("middle-earth-campaign.banners-taken")), width),
    ]
