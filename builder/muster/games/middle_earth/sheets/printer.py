"""Middle-earth's `Printer`, which names the function that lays out each part of a PDF."""

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.sheets.cards import army_cards
from muster.games.middle_earth.sheets.deployment import deployment
from muster.games.middle_earth.sheets.match_up import match_up
from muster.games.middle_earth.sheets.record_sheet import (
    blank_sheets,
    record_sheet,
    record_sheet_alone,
    result_slip,
)
from muster.games.middle_earth.sheets.reference import army_reference, whole_reference
from muster.games.middle_earth.sheets.worked_turn import worked_turn
from muster.paper.printer import FirstGame, Printer
from muster.paper.roster import roster_head
from muster.text.language import Message

PRINTER = Printer[MiddleEarthCatalog, Army](
    footnote=Message("middle-earth-sheet.footnote"),
    usual_scenario="pitched-battle",
    first_game=FirstGame(("rohan", "isengard"), Message("middle-earth-sheet.first-game-needs"), worked_turn),
    roster=lambda army, paper: [*roster_head(army, paper.width), *deployment(army, paper)],
    sheets=record_sheet,
    sheets_alone=record_sheet_alone,
    match_up=match_up,
    reference=army_reference,
    cards=army_cards,
    whole_reference=whole_reference,
    blank_sheets=blank_sheets,
    result_slip=result_slip,
)
