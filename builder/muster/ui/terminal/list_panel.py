"""Draws the list being edited, its total and its findings, which stay in view above every question."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from muster.lists.assessment import Assessment
from muster.text.language import amount, dot_joined, t
from muster.ui.terminal.prompts.question import StyledText
from muster.ui.terminal.prompts.screen import fit, spread, wrapped

_FINDING_LINES = 3


def list_panel(
    army: Assessment, focus: str | None, notes: Sequence[str], width: int, height: int, *, unsaved: bool
) -> list[StyledText]:
    """Return at most `height` rows. `focus` is the line being edited, and `notes` go under the lines."""
    left = army.limit is not None and army.total <= army.limit and t("paper.left", n=army.limit - army.total)
    name = army.name or t("ask.unnamed")
    title = f"{name} *" if unsaved else name
    rows: list[StyledText] = [("title", spread(title, dot_joined(army.score, left), width))]
    warnings = [t("ask.warnings", n=len(army.warnings))] if army.warnings else []
    if not army.units and army.legal:
        return rows
    rows.append(
        (
            "faint" if army.legal else "error",
            fit(dot_joined(army.verdict, *warnings, *army.facts), width),
        )
    )
    noted: list[StyledText] = [("notice", line) for text in notes for line in wrapped(text, width)]
    noted = noted[: max(0, height - len(rows) - 2)]
    findings = _findings(army, focus, width)
    room = height - len(rows) - len(noted)
    findings = findings[: max(1, min(_FINDING_LINES, room - (len(army.units) + 1) // 2))]
    return [*rows, *_lines(army, focus, width, room - len(findings)), *noted, *findings][: max(2, height)]


def _findings(army: Assessment, focus: str | None, width: int) -> list[StyledText]:
    """Return the first few findings: errors first, and among them those of the line being edited."""
    ordered = sorted(army.findings, key=lambda each: (not each.is_error, focus is None or each.unit != focus))
    return [
        (each.severity, line)
        for each in ordered[:_FINDING_LINES]
        for line in wrapped(f"{'!' if each.is_error else '?'} {each.words}", width)
    ]


def _entries(army: Assessment, focus: str | None) -> Iterator[tuple[str, str, Fraction]]:
    """Yield the margin, the text and the amount of each group's heading, each line and each fee."""
    for group in army.groups:
        if (group.title and len(army.groups) > 1) or group.note:
            yield "", dot_joined(group.title, group.hint or group.note), group.total
        yield from (("›" if unit.id == focus else " ", unit.description, unit.total) for unit in group.units)
    yield from ((" ", str(fee.label), fee.amount) for fee in army.fees)


def _lines(army: Assessment, focus: str | None, width: int, room: int) -> list[StyledText]:
    """Return the lines in one column if they fit, else in two. Of a longer list, those around the focus."""
    if room < 1:
        return []
    entries = list(_entries(army, focus))
    if len(entries) <= room:
        return [
            ("" if mark else "title", spread(mark + text, amount(total), width))
            for mark, text, total in entries
        ]
    span = (width - 3) // 2
    shown = len(entries) if len(entries) <= 2 * room else 2 * room - 1
    at = next((n for n, entry in enumerate(entries) if entry[0] == "›"), len(entries))
    first = max(0, min(at - shown // 2, len(entries) - shown))
    cells = [spread(mark + text, amount(total), span) for mark, text, total in entries[first : first + shown]]
    if shown < len(entries):
        cells.append(fit(" " + t("ask.more-lines", n=len(entries) - shown), span))
    half = (len(cells) + 1) // 2
    return [("", " │ ".join(cells[row::half])) for row in range(half)]
