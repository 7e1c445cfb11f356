"""Puts the parts that a game lays out in order: a list's booklet, and those that need no list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from muster import limits
from muster.game import AnyGame, find_game
from muster.lists.assessment import Assessment
from muster.lists.briefing import Briefing, briefing_named, every_briefing
from muster.lists.document import Club, context_for
from muster.lists.loading import open_list
from muster.look import Emblem
from muster.paper.blocks import flagged, paragraph, paragraphs
from muster.paper.cards import Card, card_pages
from muster.paper.marks import gap
from muster.paper.pages import BookletPart, Page, Section, paginate, titled
from muster.paper.printer import Printer
from muster.paper.qr import qr_strips
from muster.paper.roster import errors, masthead
from muster.paper.scenario import scenario_section, scenario_strips
from muster.paper.style import STRONG, Paper
from muster.resources import starters
from muster.text.codes import PaperCode
from muster.text.findings import Finding, refusal, warning
from muster.text.language import t

PARTS = ("roster", "sheets", "reference", "cards")


@dataclass
class Booklet:
    """The pages of one list, or of one reference, with what heads each of them."""

    title: str
    pages: list[Page]
    game: AnyGame
    emblem: Emblem | None = None
    cautions: Sequence[Finding] = ()  # About its list: errors, moved prices, an opponent's other rules.


def army_booklet(
    army: Assessment,
    paper: Paper,
    parts: Sequence[str] = PARTS,
    opponent: Assessment | None = None,
    link: str | None = None,
    scenario: Briefing | None = None,
    more_cards: Sequence[Card] = (),
) -> Booklet:
    """Lay out the chosen parts of a list, with its match-up and its scenario if it has them."""
    _require_printable(army, parts, opponent)
    game, paper = find_game(army.game), replace(paper, game=army.game)
    printer, differing = game.printer, _differences(army, opponent) if opponent else []
    content = _roster_and_sheets(printer, army, paper, parts, link)
    if opponent:
        title = t("paper.versus", mine=army.name, theirs=opponent.name)
        warnings = flagged(paragraphs(differing, paper.width - 3, STRONG))
        content.append(titled(title, paper, [*warnings, gap(1), *printer.match_up(army, opponent, paper)]))
    if "reference" in parts:
        content += printer.reference(army, opponent, paper)
    if scenario:
        content.append(scenario_section(scenario, paper))
    if "cards" in parts:
        deck = [*printer.cards(army, paper), *more_cards]
        content += [*printer.counters(army, paper), *card_pages(deck, paper, army.emblem)]
    if not (pages := paginate(content, paper)):
        raise refusal("paper.nothing-in-parts", army.name)
    return Booklet(army.name or t("paper.roster"), pages, game, army.emblem, [*army.cautions, *differing])


def _roster_and_sheets(
    printer: Printer[Any, Any], army: Assessment, paper: Paper, parts: Sequence[str], link: str | None
) -> list[BookletPart]:
    """Return the roster around the record sheets that run on from it. It ends with the list's QR code."""
    if "roster" not in parts:  # An illegal list never prints clean.
        verdict = [] if army.legal else [Section(army.verdict, errors(army, paper.width))]
        sheets = (printer.sheets_alone or printer.sheets)(army, paper) if "sheets" in parts else ()
        return [*verdict, *sheets]
    sums = [*printer.sums(army, paper), *(qr_strips(link, paper.width) if link else ())]
    return [
        Section(t("paper.roster"), printer.roster(army, paper)),
        *(printer.sheets(army, paper) if "sheets" in parts else ()),
        titled(t("paper.receipts"), paper, sums),
    ]


def _require_printable(army: Assessment, parts: Sequence[str], opponent: Assessment | None) -> None:
    if opponent and opponent.game != army.game:
        raise refusal(PaperCode.OTHER_GAME, mine=army.name, theirs=opponent.name)
    if not parts and not opponent:
        raise refusal("paper.no-part")
    for each in (army, opponent) if opponent else ():
        if len(each.units) > limits.MATCHED_UNITS:
            raise refusal("paper.too-long-to-match", each.name, n=len(each.units), most=limits.MATCHED_UNITS)
    if len(army.units) > limits.PRINTED_UNITS and set(parts) & {"sheets", "cards"}:
        raise refusal("paper.too-long-to-print", army.name, n=len(army.units), most=limits.PRINTED_UNITS)


def _differences(army: Assessment, opponent: Assessment) -> list[Finding]:
    """Return a warning for each rule, ruling, club or limit that two lists do not share."""
    mine, theirs = army.agreement(), opponent.agreement()
    absent = t("common.none")
    return [
        warning(PaperCode.RULES_DIFFER, what=key, mine=mine.get(key, absent), theirs=theirs.get(key, absent))
        for key in mine | theirs
        if mine.get(key) != theirs.get(key)
    ]


def game_booklets(kind: str, game: AnyGame, club: Club | None, paper: Paper) -> list[Booklet]:
    """Return a game's "first-game", its whole "reference" with its scenarios, or its "blank" sheets."""
    printer, paper = game.printer, replace(paper, game=game.id)
    if kind == "first-game":
        return _first_game(game, paper)
    catalog = context_for(game, club).catalog
    if kind == "blank":
        return [Booklet(t("paper.blank"), paginate(printer.blank_sheets(catalog, paper), paper), game)]
    scenarios = [scenario_section(each, paper) for each in every_briefing(catalog)]
    pages = paginate([*printer.whole_reference(catalog, paper), *scenarios], paper)
    return [Booklet(t("paper.reference"), pages, game)]


def _first_game(game: AnyGame, paper: Paper) -> list[Booklet]:
    """Return a scenario and a worked turn to read together, then each player's own pages.

    They follow no club, since the worked turn tells of the starters as they come.
    """
    if (first_game := game.printer.first_game) is None:
        raise refusal("paper.no-first-game", game=game.name)
    first, second = (open_list(starters()[key]).assess() for key in first_game.starters)
    briefing = briefing_named(game.catalog(), game.printer.usual_scenario)
    title, names = t("paper.first-game"), [first.name, second.name]
    contents = t("paper.first-game-contents", first=first.name, second=second.name)
    opening = [
        *masthead(title, "", "", paper.width, game.id),
        *paragraph(f"{first_game.needs} {contents}", paper.width),
        gap(4),
        *(scenario_strips(briefing, paper.width, paper.units, names, game.id) if briefing else ()),
    ]
    pages = paginate([Section(title, opening), *first_game.sheets(first, second, paper)], paper)
    return [Booklet(title, pages, game), army_booklet(first, paper), army_booklet(second, paper)]
