"""A round's pairings, and the result slips."""

from collections.abc import Sequence

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.records import RESULTS
from muster.campaign.rounds.description import RoundSheet, Seating
from muster.campaign.state import Campaign
from muster.paper.blocks import Column, RuledTable, heading, paragraph, paragraphs
from muster.paper.booklet import Booklet
from muster.paper.fonts import shortened, text_width
from muster.paper.marks import Shape, Strip, Text, beside, gap, rule, stack, together
from muster.paper.pages import Section, set_text
from muster.paper.roster import masthead
from muster.paper.scenario import scenario_strips
from muster.paper.style import ASIDE, BODY, FAINT, FIGURE, HAIRLINE, LABEL, SECTION, SMALL, STRONG, Paper
from muster.paper.trackers import flow, pips
from muster.text.language import dot_joined, joined, t
from muster.text.names import fold

_INDEX_FROM = 7  # With this many tables, a player needs help to find his own.
_BLANK_HEIGHT = 7.5


def pairings_booklet(campaign: Campaign, sheet: RoundSheet, paper: Paper) -> Booklet:
    title, width = t("campaign.round", n=sheet.round.number), paper.width
    strips = masthead(title, "", shortened(campaign.name, BODY, 90), width, campaign.game.id)
    strips += paragraph(sheet.details, width, FIGURE)
    strips += paragraphs(sheet.season_lines, width)
    columns = [
        Column(t("campaign.table"), 13, "centre", SECTION),
        Column(t("campaign.column-army")),
        Column(t("campaign.opponent")),
        Column(width=26, style=ASIDE),
    ]
    table = RuledTable(columns, width, 1.3)
    rows = [
        (each.number, *(_entrant(army, table.room(1)) for army in each.armies), joined(each.remarks))
        for each in sheet.tables
    ]
    strips += [gap(2), *table.rows(rows)]
    strips += [strip for line in sheet.idle_lines for strip in (gap(2), *paragraph(line, width, FIGURE))]
    sections = [Section(title, strips)]
    if len(sheet.tables) >= _INDEX_FROM:
        sections.append(_index(campaign, sheet, paper))
    return Booklet(campaign.name, set_text(sections, paper), campaign.game)


def _entrant(army: AnyCampaignArmy, width: float) -> Strip:
    aside = dot_joined(army.label if army.player else "", army.side.name if army.side else "")
    return stack([*paragraph(army.short_title, width, FIGURE), *paragraph(aside, width, SMALL)])


def _index(campaign: Campaign, sheet: RoundSheet, paper: Paper) -> Section:
    """Return the players in alphabetical order, each with his table."""
    seats = [(army.short_title, str(each.number)) for each in sheet.tables for army in each.armies]
    seats += [(campaign.armies[sheet.round.bye].short_title, "–")] if sheet.round.bye else []
    table = RuledTable([Column(style=BODY), Column(width=12, align="right", style=STRONG)], paper.column)
    title = t("campaign.find-your-table")
    return Section(
        title, heading(title, paper.width, space=0), table.rows(sorted(seats, key=lambda s: fold(s[0])))
    )


def table_slips_booklet(campaign: Campaign, sheet: RoundSheet, paper: Paper) -> Booklet:
    """Return a result slip for each table still to play. Short ones share a page, to be cut apart."""
    slips = (_table_slip(campaign, sheet, table, paper) for table in sheet.tables if table.waiting)
    return _booklet(campaign, [strip for slip in slips for strip in slip], paper)


def _table_slip(campaign: Campaign, sheet: RoundSheet, table: Seating, paper: Paper) -> list[Strip]:
    title, width = t("campaign.table-battle", n=sheet.round.number, table=table.number), paper.width
    aside = dot_joined(t("campaign.slip"), campaign.name, sheet.details)
    strips = [*heading(title, width, SECTION, 1), *paragraph(aside, width, SMALL)]
    if sheet.briefing:
        scorers = [shortened(army.short_title, LABEL, 24) for army in table.armies]
        strips += scenario_strips(sheet.briefing, width, paper.units, scorers)
    cut = Strip(7, [Shape(0, 4, ((0, 0), (width, 0)), HAIRLINE, dashed=True)])
    return together([*strips, *_army_parts(campaign, table.armies, width), cut])


def slip_booklet(campaign: Campaign, armies: Sequence[AnyCampaignArmy], paper: Paper) -> Booklet:
    """Return a result slip for these armies, or a blank one for any two."""
    width, named = paper.width, [*armies, None, None][: max(2, len(armies))]
    strips = masthead(t("campaign.slip"), "", shortened(campaign.name, BODY, 60), width, campaign.game.id)
    blanks = _blanks([t(f"campaign.slip-{key}") for key in ("battle", "date", "scenario")], width)
    return _booklet(campaign, [*strips, blanks, *_army_parts(campaign, named, width)], paper)


def _booklet(campaign: Campaign, strips: list[Strip], paper: Paper) -> Booklet:
    pages = set_text([Section(t("campaign.slip"), strips)], paper)
    return Booklet(campaign.name, pages, campaign.game)


def _army_parts(campaign: Campaign, armies: Sequence[AnyCampaignArmy | None], width: float) -> list[Strip]:
    """Return each army's part of a slip: its result, its signature and its losses."""
    printer, strips = campaign.game.printer, []
    wanted = any(army.takes_reports for army in campaign.armies.values())
    for army in armies:
        strips += heading(army.title if army else t("campaign.slip-army"), width, space=3)
        titles = (t(f"campaign.slip-{key}") for key in RESULTS)
        results = [piece for title in titles for piece in pips(1, "square", title=title, space=5)]
        boxes = stack([gap(3), *flow(results, width)])
        blanks = _blanks([t("campaign.slip-score"), t("campaign.slip-signature")], width * 0.6)
        strips += [beside((0, boxes), (width * 0.4, blanks)), gap(1)]
        strips += (
            printer.result_slip(army.fielded_document().assess() if army else None, width) if wanted else []
        )
    return strips


def _blanks(titles: Sequence[str], width: float) -> Strip:
    """Return lines to write on, side by side."""
    span, strip = width / len(titles), Strip(_BLANK_HEIGHT)
    for number, title in enumerate(titles):
        x, used = number * span, text_width(title, LABEL) + 1
        strip.marks.append(Text(x, _BLANK_HEIGHT - 1 - LABEL.leading, title, LABEL))
        strip.marks.append(rule(x + used, _BLANK_HEIGHT - 1, span - used - 3, grey=FAINT))
    return strip
