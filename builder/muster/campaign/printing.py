"""The campaign report and the result slip."""

from collections.abc import Sequence
from fractions import Fraction

from muster.campaign.company import AnyCompany
from muster.campaign.state import Campaign
from muster.campaign.summary import notices, standings_table
from muster.core.text.language import amount, t
from muster.paper.blocks import Column, Table, heading, label, paragraph, writing_lines
from muster.paper.booklet import Booklet, printer_of
from muster.paper.fonts import shortened
from muster.paper.marks import Mark, Shape, Strip, Text, beside, box, gap, rule
from muster.paper.pages import Section, paginate
from muster.paper.roster import listing, masthead
from muster.paper.style import ASIDE, BODY, FAINT, FOOTER, GUTTER, RULE, SMALL_STRONG, STRONG, Paper
from muster.paper.trackers import flow, pips

_CHARTS_ACROSS = 3
_CHART_HEIGHT = 26.0
_AXIS = 11.0
_MOST_DOTS = 25


def report_booklet(campaign: Campaign, paper: Paper) -> Booklet:
    titles, *rows = standings_table(campaign)
    widths: list[float | None] = [7, None, *[9.0] * 3, *[21.0] * (len(titles) - 5)]
    columns = [
        Column(title, width, "right" if width else "left", BODY if width else STRONG)
        for title, width in zip(titles, widths, strict=True)
    ]
    strips = masthead(
        campaign.name,
        str(len(campaign.battles)),
        t("campaign.battles-unit", n=len(campaign.battles)),
        paper.width,
    )
    strips += [*heading(t("campaign.standings"), paper.width), *Table(columns, paper.width, 0.8).rows(rows)]
    strips += listing(t("campaign.before-next"), list(notices(campaign)), paper.width)
    strips += [*heading(t("campaign.chart"), paper.width), *_charts(campaign.standings(), paper.width)]
    strips += paragraph(t("campaign.chart-key"), paper.width, ASIDE)
    battles = [
        (n, f.battle.date, campaign.describe(f.battle)) for n, f in enumerate(campaign.battles.values(), 1)
    ]
    if battles:
        table = Table([Column(width=9, align="right"), Column(width=20), Column()], paper.width)
        strips += [*heading(t("campaign.battles"), paper.width), *table.rows(battles)]
    return Booklet(
        campaign.name,
        paginate([Section(t("campaign.standings"), strips)], paper),
        printer_of(campaign.game.id).footnote(),
    )


def _charts(armies: Sequence[AnyCompany], width: float) -> list[Strip]:
    """One small chart for each army, all to one scale: twelve lines on one chart need colour."""
    values = [value for army in armies for pair in army.strengths for value in pair if value is not None]
    low, high = min(values, default=Fraction()) * 9 // 10, -(-max(values, default=Fraction()) * 21 // 20) or 1
    longest = max([1, *(len(army.strengths) - 1 for army in armies)])
    across = max(1, min(_CHARTS_ACROSS, len(armies)))
    span = (width + GUTTER) / across
    charts = [_chart(army, (low, high), longest, span - GUTTER) for army in armies]
    return [
        beside(*((n * span, chart) for n, chart in enumerate(charts[start : start + across])))
        for start in range(0, len(charts), across)
    ]


def _chart(army: AnyCompany, scale: tuple[int, int], longest: int, width: float) -> Strip:
    (low, high), top, plot = scale, 6.0, width - _AXIS - 1

    def points(column: int) -> tuple[tuple[float, float], ...]:
        values = [pair[column] for pair in army.strengths]
        return tuple(
            (plot * n / longest, _CHART_HEIGHT * float((high - v) / (high - low)))
            for n, v in enumerate(values)
            if v is not None
        )

    title = f"{shortened(army.name, SMALL_STRONG, width - 20)} · {amount(round(army.strengths[-1][0]))}"
    marks: list[Mark] = [
        Text(0, 1, title, SMALL_STRONG),
        rule(_AXIS, top, plot, grey=FAINT),
        rule(_AXIS, top + _CHART_HEIGHT, plot),
    ]
    marks += [
        label(_AXIS - 1.5, top + y - 1.4, str(value), FOOTER, "right")
        for y, value in ((0, high), (_CHART_HEIGHT, low))
    ]
    marks += [
        label(_AXIS + x, top + _CHART_HEIGHT + 1, str(n), FOOTER, "centre")
        for x, n in ((0, 0), (plot - 1, longest))
    ]
    if limit := points(1):
        marks.append(Shape(_AXIS, top, limit, RULE * 0.6, dashed=True))
    marks.append(Shape(_AXIS, top, points(0), RULE * 1.3))
    if longest <= _MOST_DOTS:
        marks += [box(_AXIS + x - 0.5, top + y - 0.5, 1, 1, fill=0.0) for x, y in points(0)]
    return Strip(top + _CHART_HEIGHT + 6, marks)


def slip_booklet(campaign: Campaign, armies: Sequence[AnyCompany], paper: Paper) -> Booklet:
    """For two named armies, or blank for any two."""
    printer = printer_of(campaign.game.id)
    strips = masthead(t("campaign.slip"), "", shortened(campaign.name, BODY, 60), paper.width)
    strips += [
        gap(2),
        *paragraph(t("campaign.slip-battle"), paper.width, STRONG),
        *writing_lines(1, paper.width),
    ]
    for army in [*armies, None, None][: max(2, len(armies))]:
        strips += heading(
            t("common.name-and-id", name=army.name, id=army.id) if army else t("campaign.slip-army"),
            paper.width,
            space=5,
        )
        outcomes = [
            piece
            for key in ("won", "drawn", "lost")
            for piece in pips(1, "square", title=t(f"campaign.slip-{key}"), space=5)
        ]
        strips += [
            *flow(outcomes, paper.width),
            gap(1.5),
            *printer.result_slip(army.assessed() if army else None, paper.width),
        ]
    return Booklet(
        campaign.name,
        paginate([Section(t("campaign.slip"), strips)], paper),
        printer.footnote(),
    )
