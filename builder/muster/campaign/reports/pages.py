"""The campaign's report, to pin up: standings, the chart, the heroes, and the story by round."""

from collections.abc import Iterator

from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.dates_and_scores import shown_date
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.notices import CampaignNotice, notices
from muster.campaign.reports.chart import chart_strips
from muster.campaign.reports.event_words import describe_result
from muster.campaign.reports.story import Deeds, StoryChapter, chart, story
from muster.campaign.reports.summary import (
    StandingsColumn,
    ranking_rule,
    sides_line,
    standings_columns,
    subtitle,
)
from muster.campaign.standings import standings
from muster.campaign.state import Campaign
from muster.paper.blocks import Column, RuledTable, flagged, heading, paragraph, paragraphs, rich, run_in
from muster.paper.booklet import Booklet
from muster.paper.fonts import text_width
from muster.paper.marks import Strip, beside, gap, together
from muster.paper.pages import Section, set_text
from muster.paper.roster import masthead
from muster.paper.style import ASIDE, BODY, FIGURE, LABEL, SECTION, SMALL, SMALL_STRONG, STRONG, Paper
from muster.text.language import dot_joined, joined, t

_WIDEST_WORDS = 26.0
_INDENT = 3.0


def report_booklet(campaign: Campaign, paper: Paper) -> Booklet:
    sections = [Section(t("campaign.standings"), _front(campaign, paper.width))]
    if campaign.battles:
        title = t("campaign.chart")
        drawing = chart_strips(chart(campaign), paper, strengths=not campaign.tournament)
        sections.append(Section(title, [*heading(title, paper.width, SECTION, 0), *drawing], unbroken=True))
    if heroes := _heroes(campaign, paper.width):
        title = str(campaign_words(campaign.game.id, "heroes"))
        sections.append(Section(title, [*heading(title, paper.width, SECTION, 0), *heroes]))
    if told := [strip for chapter in story(campaign) for strip in _chapter(campaign, chapter, paper.column)]:
        title = t("campaign.story")
        sections.append(Section(title, heading(title, paper.width, SECTION, 0), told))
    return Booklet(campaign.name, set_text(sections, paper), campaign.game)


def _front(campaign: Campaign, width: float) -> list[Strip]:
    count = campaign.battle_count
    strips = masthead(campaign.name, str(count), t("campaign.battles-unit", n=count), width, campaign.game.id)
    days = sorted({fought.battle.date for fought in campaign.battles.values()})
    span = joined(map(shown_date, dict.fromkeys(days[:1] + days[-1:])), " – ")
    strips += paragraph(subtitle(campaign, span), width)
    strips += heading(t("campaign.standings"), width, SECTION)
    columns = standings_columns(campaign)
    table = RuledTable([_column(each) for each in columns], width, 0.8)
    strips += [*table.rows(zip(*(each.cells for each in columns), strict=True)), gap(1)]
    strips += paragraph(ranking_rule(campaign), width, ASIDE)
    if score := sides_line(campaign):
        strips += [gap(2), *paragraph(score, width, FIGURE, "centre")]
    return [*strips, *_notices(notices(campaign), width)]


def _column(column: StandingsColumn) -> Column:
    if column.key == "army":
        return Column(column.title, style=STRONG)
    style = BODY if column.is_figure or column.key == "player" else SMALL
    needs = [text_width(cell, style) for cell in column.cells]
    needs += [text_width(word, LABEL) for word in column.title.split()]
    span = max(4.0, min(max(needs, default=0), _WIDEST_WORDS)) + 2.5
    return Column(column.title, span, "left" if column.key in ("player", "side") else "right", style)


def _notices(found: list[CampaignNotice], width: float) -> list[Strip]:
    warnings = paragraphs((each.public for each in found if each.is_warning), width - 3)
    strips = [gap(3), *flagged(warnings)] if warnings else []
    status: Deeds = {}
    for each in found:
        if each.army and not each.is_warning:
            status.setdefault(each.army.label, []).append(each.words)
    return [*strips, *heading(t("campaign.before-next"), width), *_deeds(status, width)] if status else strips


def _heroes(campaign: Campaign, width: float) -> list[Strip]:
    def title(key: str) -> str:
        return str(campaign_words(campaign.game.id, f"column-{key}"))

    counts = [Column(title(key), 14, "right", BODY) for key in ("battles", "victories", "fell")]
    names = [Column(title("army"), 40), Column(title("hero"), style=STRONG)]
    table = RuledTable([*names, *counts, Column(width=2), Column(title("honours"), 44)], width)
    strips = []
    for army in (row.army for row in standings(campaign)):
        rows: list[Strip] = []
        for hero in (each for each in army.hero_records() if each.battles):
            rows.append(
                table.row("" if rows else army.label, hero.name, *hero.figures, "", joined(hero.honours))
            )
        strips += together(rows)
    return [*table.head(), *strips] if strips else []


def _chapter(campaign: Campaign, chapter: StoryChapter, width: float) -> Iterator[Strip]:
    yield from heading(dot_joined(chapter.title, chapter.scenario), width, space=2)
    for fought, deeds in chapter.battles:
        yield from together(_battle(campaign, fought, deeds, chapter.scenario, width))
    yield from paragraphs(chapter.unplayed, width, SMALL)
    if chapter.afterwards and chapter.number:
        yield from together([gap(1), *paragraph(t("campaign.afterwards"), width, LABEL), gap(0)])[:-1]
    yield from _deeds(chapter.afterwards, width, _INDENT)


def _battle(
    campaign: Campaign, fought: RecordedBattle, deeds: Deeds, scenario: str, width: float
) -> list[Strip]:
    return [
        *rich([(f"{fought.battle.name}  ", SMALL_STRONG), (fought.details(scenario), ASIDE)], width),
        *paragraph(describe_result(campaign, fought.battle), width),
        *_deeds(deeds, width, _INDENT),
        gap(1.5),
    ]


def _deeds(deeds: Deeds, width: float, indent: float = 0) -> list[Strip]:
    """Return a paragraph for each army."""
    told = (run_in(army, joined(words, " "), width - indent) for army, words in deeds.items())
    return [beside((indent, strip)) if indent else strip for strips in told for strip in strips]
