"""The roster, which an opponent can check in a minute. It is the same for every game."""

from collections.abc import Sequence

from muster.lists.assessment import Assessment, Line
from muster.paper.blocks import Column, RuledTable, badge, flagged, paragraph, paragraphs, rich, run_in
from muster.paper.fonts import displayed, text_width
from muster.paper.marks import Strip, beside, gap, rule, stack, together
from muster.paper.pages import Section
from muster.paper.style import ASIDE, BODY, FIGURE, HEADING, RULE, SMALL, SMALL_STRONG, STRONG, TITLE, Paper
from muster.text.language import amount, dot_joined, joined, t

_MARKS = {"house": " †", "club": " ‡"}
_BADGE = 16.0


def masthead(title: str, figure: str, unit: str, width: float, game: str = "") -> list[Strip]:
    """Return a page's title, in a game's face, with its figure and the figure's unit at the right."""
    room = min(width * 0.6, text_width(figure, TITLE) + text_width(f" {unit}", BODY) + 1)
    name = paragraph(title, width - room - 5, displayed(TITLE, game, title))
    name = name if len(name) < 3 else paragraph(title, width - room - 5, FIGURE)
    total = rich([(figure, TITLE), (f" {unit}", BODY)], room, "right")
    return [beside((0, name), (width - room, total)), Strip(2, [rule(0, 0.5, width, RULE * 2)])]


def roster_head(army: Assessment, width: float) -> list[Strip]:
    """Return a list's emblem, name and total, its verdict and terms, and all that is wrong with it."""
    inner = width - _BADGE - 3
    unit = t("paper.points") if army.limit is None else t("paper.of-limit", limit=army.limit)
    strips = masthead(army.name or t("paper.roster"), amount(army.total), unit, inner, army.game)
    player = t("common.pair", label=t("common.player"), value=army.player) if army.player else ""
    facts = dot_joined(player, *army.facts)
    strips += rich([(f"{army.verdict}  ", STRONG), (facts, BODY)], inner)
    terms = [
        *army.term_lines(),
        t("common.pair", label=t("common.club"), value=army.club or t("common.none")),
        f"{t('common.catalog')} {army.catalog_version}",
    ]
    strips += paragraph(joined(terms, " · "), inner, SMALL)
    emblem = Strip(_BADGE, [badge(0, 0.5, _BADGE, army.emblem)])
    warnings = [strip for each in army.warnings for strip in run_in(t("common.warning"), each.words, width)]
    return [beside((0, emblem), (width - inner, strips)), *errors(army, width), *warnings, gap(2.5)]


def errors(army: Assessment, width: float) -> list[Strip]:
    """Return the verdict and the errors of an illegal list, behind a heavy bar."""
    if army.legal:
        return []
    lines = paragraphs((finding.words for finding in army.errors), width - 3)
    return [gap(2), *flagged([*paragraph(army.verdict.upper(), width - 3, HEADING), *lines])]


def receipts(army: Assessment, paper: Paper) -> list[Strip]:
    """Return each line's sum, and the total."""
    width, table = paper.width, _roster_table(paper.width)
    rows: list[tuple[object, ...]] = []
    for unit in army.units:
        name = stack(rich([(f"{unit.name}  ", SMALL_STRONG), (joined(unit.details), SMALL)], table.room(1)))
        receipt = _receipt(unit.full_receipt, table.room(2))
        rows.append((unit.count, name, receipt, amount(unit.each), amount(unit.total)))
    rows += [("", _marked(fee), "", "", amount(fee.amount)) for fee in army.fees]
    left = "" if army.limit is None or army.total > army.limit else t("paper.left", n=army.limit - army.total)
    total = [(f"{left}      ", ASIDE), (f"{t('common.total')}   {amount(army.total)}", FIGURE)]
    lines = [*army.fees, *(line for unit in army.units for line in unit.full_receipt)]
    origins = [key for key in _MARKS if any(line.origin == key for line in lines)]
    legend = [f"{_MARKS[key].strip()} {t(f'common.origin-{key}')}" for key in origins]
    *above, last = table.rows(rows)
    return [
        *above,
        *together([last, Strip(1.2, [rule(0, 0, width, RULE)], keep=True)]),
        *rich(total, width - 0.7, "right"),
        *paragraph("   ".join(legend), width, ASIDE),
    ]


def _roster_table(width: float) -> RuledTable:
    columns = [
        Column(t("paper.count"), 9, "right", STRONG),
        Column(t("paper.unit"), 62, style=BODY),
        Column(t("paper.receipt")),
        Column(t("paper.each"), 16, "right", BODY),
        Column(t("common.total"), 17, "right", STRONG),
    ]
    return RuledTable(columns, width)


def _marked(line: Line) -> str:
    return f"{line.label}{_MARKS.get(line.origin, '')}"


def _receipt(lines: Sequence[Line], width: float) -> Strip:
    """Return a price's terms, run on. Their amounts are bold, since a label may end in a figure too."""
    runs = []
    for number, line in enumerate(lines):
        runs.append((f"{'  ' * bool(number)}{_marked(line)} ", SMALL))
        runs.append((f"{amount(line.amount, signed=number > 0)} ", SMALL_STRONG))
    return stack(rich(runs, width) if runs else [])


def blank_roster(title: object, paper: Paper, rows: int) -> Section:
    head = masthead(str(title), "", t("paper.blank-total"), paper.width, paper.game)
    return Section(t("paper.roster"), [*head, gap(1), *_roster_table(paper.width).rows([[gap(6)]] * rows)])
