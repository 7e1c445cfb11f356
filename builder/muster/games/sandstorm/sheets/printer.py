"""Sandstorm's `Printer`, which names the function that lays out each part of a PDF."""

from muster.game import game_names
from muster.games.sandstorm.combat.rulebook import rulebook_of
from muster.games.sandstorm.rules.catalog import GAME_ID, SandstormCatalog
from muster.games.sandstorm.rules.force import Force
from muster.games.sandstorm.sheets.counters import counter_pages
from muster.games.sandstorm.sheets.hex_map import map_pages, ready_ground
from muster.games.sandstorm.sheets.match_up import match_up
from muster.games.sandstorm.sheets.mech_sheet import blank_mech_page, mech_pages
from muster.games.sandstorm.sheets.other_units import blank_other_units, other_units
from muster.games.sandstorm.sheets.reference import force_reference, whole_reference, worked_example
from muster.games.sandstorm.sheets.result_slip import result_slip
from muster.games.sandstorm.sheets.roster import force_roster, force_sums
from muster.games.sandstorm.sheets.units import as_deployed, printed_units
from muster.paper.pages import BookletPart
from muster.paper.printer import FirstGame, Printer
from muster.paper.roster import blank_roster
from muster.paper.style import Paper
from muster.text.language import Message

_USUAL_SCENARIO = "the-well"


def _record_sheets(force: Force, paper: Paper) -> list[BookletPart]:
    units = printed_units(force)
    pages = [page for unit in units if not unit.machine.chassis for page in mech_pages(unit, paper)]
    return [*other_units([unit for unit in as_deployed(units) if unit.machine.chassis], paper), *pages]


def _blank_sheets(catalog: SandstormCatalog, paper: Paper) -> list[BookletPart]:
    return [
        blank_roster(game_names()[GAME_ID], paper, rows=8),
        blank_other_units(rulebook_of(catalog), paper),
        blank_mech_page(catalog, paper),
        *map_pages(paper, {}),
    ]


def _first_game_sheets(first: Force, _: Force, paper: Paper) -> list[BookletPart]:
    objectives = first.catalog.scenarios[_USUAL_SCENARIO].markers.values()
    ground = ready_ground([(int(marker.x), int(marker.y)) for marker in objectives])
    return [worked_example(first.catalog, paper), *map_pages(paper, ground)]


PRINTER = Printer[SandstormCatalog, Force](
    footnote=Message("sandstorm-sheet.footnote"),
    usual_scenario=_USUAL_SCENARIO,
    first_game=FirstGame(
        ("wardens", "raiders"), Message("sandstorm-sheet.first-game-needs"), _first_game_sheets
    ),
    roster=force_roster,
    sheets=_record_sheets,
    sums=force_sums,
    match_up=match_up,
    reference=force_reference,
    counters=counter_pages,
    whole_reference=whole_reference,
    blank_sheets=_blank_sheets,
    result_slip=result_slip,
)
