"""A list as typed on a forum or in a message: its markup comes off, and its game is found."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from muster.core import limits
from muster.core.model.findings import refusal
from muster.core.model.game import game_names
from muster.core.model.lists import ListFile
from muster.core.text.amounts import AmountError, read_amount
from muster.core.text.names import fold
from muster.exchange.formats import Claim, Formats, every_formats, formats_of
from muster.exchange.import_report import ImportReport, Role
from muster.exchange.labels import split_label

_BBCODE = re.compile(
    r"\[/?(?:b|i|u|s|size|color|colour|font|center|left|right|list|quote|code|spoiler|url|h\d|\*)(?:=[^\]]*)?\]",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"(?<!\\)(?:\*\*|__|~~|`+)|^\s*(?:#{1,4} |>+ ?)|\\(?=[^\w\s])")
_STRUCK = re.compile(r"~~[^~]+~~|\[s\].*?\[/s\]", re.IGNORECASE)
_PART_MARK = re.compile(r"--- \d+/\d+ ---")
_BULLET = re.compile(r"^(?:\s*(?:[-–—•*·+>▪◦●○►]|\d{1,2}[.)](?=\s)))*\s*")
_AMOUNT = r"\d{1,3}(?: \d{3})+(?![\d/])|\d{1,7}(?:[.,]\d{1,12}| \d{1,6}/\d{1,6})?"
_PRICE = re.compile(
    rf"[(\[]?(?<![\w.,/])({_AMOUNT}) ?(?:pts?|points?)\b\.?[)\]]?|(?:[:=] ?|\[)({_AMOUNT})\]?$",
    re.IGNORECASE | re.ASCII,
)
_ID = re.compile(r" \{([^{}]{1,200})\}")
_LINES_JUDGED = 15


def read_typed(raw: Sequence[str], name: str, report: ImportReport) -> ListFile:
    for number, line in enumerate(raw, 1):
        if len(line) > limits.LINE_LENGTH * 10:
            raise refusal("exchange.line-too-long", name, line=number, most=limits.LINE_LENGTH * 10)
    raw = [" ".join(report.answers.get(number, line).split()) for number, line in enumerate(raw, 1)]
    for number, line in enumerate(raw, 1):
        if line:
            report.add(number, _plain(line), Role.NOISE)
    raw = list(filter(None, raw))
    # Our own plain export has no markup, so what looks like markup in it is part of a name.
    ours = any((split_label(line) or "  ")[0] == "game" for line in raw) and not raw[0].startswith(
        ("**", "[b]")
    )
    lines = [line for line in (raw if ours else _unmarked(raw, report)) if fold(line)]
    told = next((fold(pair[1]) for line in lines if (pair := split_label(line)) and pair[0] == "game"), "")
    formats = _named_formats(told, name) if told else _likeliest_formats(lines[:_LINES_JUDGED], report)
    choices = formats.read_lines(lines, report, exported=bool(told))
    if not choices.units and not told and not any(line.readings for line in report.lines):
        raise refusal("exchange.nothing-matched", name, lines=[line.shown for line in report.doubtful[:5]])
    return choices


def read_passage(text: str, game: str, report: ImportReport) -> ListFile:
    """One line that adds to a list of a known game."""
    report.add(1, text)
    choices = formats_of(game).read_lines(["Total: 0", text] if text else [], report, exported=False)
    return choices.changed(unsettled=report.unsettled())


def _named_formats(told: str, name: str) -> Formats:
    for game, formats in every_formats().items():
        title = game_names()[game]
        if any(word in told for word in (fold(game), fold(title.en), fold(title.fr), *formats.nicknames)):
            return formats
    raise refusal("exchange.other-game", name, game=told)


def _likeliest_formats(lines: Sequence[str], report: ImportReport) -> Formats:
    """Once a game is sure, the others' catalogs need not be loaded."""
    claims = []
    for formats in every_formats().values():
        if (claim := formats.claim(lines, report)) is Claim.SURE:
            return formats
        claims.append((claim, formats))
    return max(claims, key=lambda pair: pair[0])[1]


def _unmarked(lines: Sequence[str], report: ImportReport) -> Iterator[str]:
    for line in lines:
        for struck in _STRUCK.findall(line):
            report.guess(line, "exchange.left-out", typed=_plain(struck))
        if not _PART_MARK.fullmatch(line):
            yield from map(_plain, _STRUCK.sub(" ", line).split("[*]"))


def _plain(line: str) -> str:
    line = _MARKDOWN.sub("", _BBCODE.sub(" ", line)).replace("\u200b", "")
    return _BULLET.sub("", " ".join(line.split())).strip("*_ ")


def take_price(line: str) -> tuple[str, Fraction | None]:
    """The line without its prices, and the last of them: its total, where several are given."""
    found = list(_PRICE.finditer(line))
    if not found:
        return line, None
    return _PRICE.sub(" ", line).strip(" :=-–—"), number_in(found[-1][1] or found[-1][2])


def take_last_price(line: str) -> tuple[str, Fraction | None]:
    """For our own lines, whose names may hold anything."""
    found = re.search(rf" ?: ({_AMOUNT}) (?:pts?)$", line)
    return (line[: found.start()], number_in(found[1])) if found else (line, None)


def take_id(line: str) -> tuple[str, str | None]:
    last = list(_ID.finditer(line))[-1:]
    return (line[: last[0].start()], last[0][1]) if last and last[0].end() == len(line) else (line, None)


def number_in(text: str) -> Fraction | None:
    found = re.search(_AMOUNT, text, re.ASCII)
    try:
        # Three digits after the mark are thousands, unless they are eighths of a point.
        text = re.sub(r"([.,](?:125|375|625|875))$", r"\g<1>0", found[0]) if found else ""
        number = read_amount(re.sub(r"^([1-9]\d{0,2})[.,](\d{3})$", r"\1\2", text)) if found else None
    except AmountError:
        return None
    return number if number is None or number <= limits.NUMBER else None


def read_common(label: str, value: str, keys: dict[str, object], line: str, report: ImportReport) -> bool:
    """The labelled lines that mean the same in every game."""
    if label == "list":
        keys["name"] = value[: limits.NAME_LENGTH]
    elif label == "limit" and (limit := number_in(value)) is not None:
        keys["limit"] = limit
    elif label == "club":
        if report.club is None:
            report.lose(line, "exchange.club-needed")
    elif label not in ("game", "fee", "error", "warning", "verdict"):
        return False
    return True
