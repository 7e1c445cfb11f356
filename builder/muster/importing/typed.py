"""Reads a list as typed on a forum or in a message: takes off its markup, and finds its game."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from muster import limits
from muster.exporting.labels import split_label
from muster.game import game_names
from muster.importing.importer import Confidence, Importer, every_importer, importer_of
from muster.importing.report import ImportReport, Role, SourceLine, TextLine
from muster.lists.choices import ListFile
from muster.text.amounts import AmountError, read_amount
from muster.text.codes import REFUSED
from muster.text.findings import Finding, MusterError, refusal
from muster.text.language import Message, all_translations
from muster.text.names import fold

_BBCODE = re.compile(
    r"\[/?(?:b|i|u|s|size|colou?r|font|center|left|right|align|list|quote|code|spoiler|url|h[\dr]|table|t[rdh]|\*)"
    r"(?:=[^\]]*|:\w{8})?\]"  # An old forum adds the post's id.
    r"|</?(?:b|i|u|p|br|li|ul|em|strong) ?/?>",
    re.IGNORECASE,
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MARKDOWN = re.compile(r"(?<!\\)(?:\*\*|__|~~|`+|\*(?=\([^*]*\)\*)|(?<=\))\*(?= |$))|^\s*>+ ?|\\(?=[^\w\s])")
_STRUCK = re.compile(r"~~[^~]+~~|\[s\].*?\[/s\]", re.IGNORECASE)
_PART_MARK = re.compile(r"--- \d+/\d+ ---")
_BULLET = re.compile(
    r"(?:\s*(?:[-–—•*·+>~▪◦●○►➤→✓]|[.o](?=\s)|#{1,4}(?=\s)|(?:\d{1,2}°?|[a-l]|[IV]{1,4})[.)](?=\s)"
    r"|[1-9]\.\d(?= [^\W\d])))*\s*"
)
_SIGNATURE_RULE = re.compile(r"_{5,}|--")
_COUNT = re.compile(r"(?:^|[-+,])\s*\d+ (?!pts?\b|points?\b)[^\W\d]")
_ONE_NAME = re.compile(r"[A-ZÉ]\w*[^\Wsx]\b")
_RANK = re.compile(r"^\s*(\d{1,2}) ?[-–—/:] ")
_AMOUNT = r"\d{1,3}(?: \d{3})+(?![\d/])|\d{1,7}(?:[.,]\d{1,12}| \d{1,6}/\d{1,6})?"
_PRICE = re.compile(
    rf"[(\[]?(?<![\w.,/])({_AMOUNT}) ?(?:pts?|points?)\b\.?[)\]]?|(?:[:=] ?|\[)({_AMOUNT})\]?$",
    re.IGNORECASE | re.ASCII,
)
_ID = re.compile(r" \{([^{}]{1,200})\}")
_LINES_JUDGED = 15


def text_lines(raw: Iterable[tuple[int, str]], name: str, report: ImportReport) -> list[TextLine]:
    """Return numbered lines without their markup. Each that is not blank enters the report."""
    numbered = _without_ranks([(number, _TERMINAL_COLOUR.sub("", line)) for number, line in raw])
    for number, line in numbered:
        if len(line) > limits.LINE_LENGTH * 10:
            raise refusal("exchange.line-too-long", name, line=number, most=limits.LINE_LENGTH * 10)
    filled = [line.strip() for _, line in numbered if line.strip()]
    # Our own plain export has no markup, so what looks like markup in it is part of a name.
    is_plain = any(_game_named(line) for line in filled) and not filled[0].startswith(("**", "[b]"))
    lines: list[TextLine] = []
    sources: dict[int, SourceLine] = {}
    # A page that is copied often comes with a blank line after each, which then parts nothing.
    gaps = [b - a for a, b in pairwise(number for number, line in numbered if line.strip())]
    spacing, blanks = 2 if len(gaps) > 3 and min(gaps) > 1 else 1, 0
    is_ruled = False
    for number, line in numbered:
        if line.strip():
            source = sources[number] = sources.get(number) or report.add(
                number, " ".join(line.split()), Role.NOISE
            )
            parts = [TextLine(source, " ".join(line.split()))] if is_plain else list(_unmarked(line, source))
            source.text = parts[0].text if len(parts) == 1 and not source.notes else source.text
            parts = [replace(part, follows_signature_rule=is_ruled) for part in parts]
            lines += [replace(part, follows_blank=blanks >= spacing) for part in parts if fold(part.text)]
            is_ruled = bool(_SIGNATURE_RULE.fullmatch(line.strip()))
        blanks = 0 if fold(line) else blanks + (spacing if line.strip() else 1)
    return lines


def _without_ranks(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Turn "1 -", "2 -", "3 -" at the start of lines into bullets: they number lines, not models."""
    ranks = [int(found[1]) for _, line in lines if (found := _RANK.match(line))]
    bare = [_RANK.sub("", line) for _, line in lines]
    # Two such lines may as well count models, unless each names just one and the counts are elsewhere.
    are_single = all(_ONE_NAME.match(_RANK.sub("", line)) for _, line in lines if _RANK.match(line))
    if len(ranks) < (2 if are_single and any(map(_COUNT.search, bare)) else 3) or ranks != list(
        range(1, len(ranks) + 1)
    ):
        return lines
    return [(number, _RANK.sub("- ", line)) for number, line in lines]


def read_typed(lines: Sequence[TextLine], name: str, report: ImportReport) -> ListFile:
    """Read lines with the reader of the game that they name, or that they seem to be about."""
    if sum(len(line.text) for line in lines) > limits.TEXT_LENGTH:
        raise refusal("exchange.text-too-long", name, most=limits.TEXT_LENGTH)
    told = next(filter(None, (_game_named(line.text) for line in lines)), "")
    importer = _named_importer(told, name) if told else _likeliest_importer(lines, report)
    unread_rows = report.doubtful[:5]  # Of a spreadsheet, whose reader has already said why.
    choices = importer.read_lines(lines, report, exported=bool(told))
    if not choices.units and not told and not any(line.readings for line in report.lines):
        if unread_rows := [row for row in unread_rows if row.doubts]:
            raise MusterError(
                Finding("error", REFUSED, row.doubts[0]).at(Message("file.line", file=name, line=row.number))
                for row in unread_rows
            )
        raise refusal("exchange.nothing-matched", name, lines=[line.shown for line in report.doubtful[:5]])
    return choices


def read_passage(text: str, game: str, report: ImportReport) -> ListFile:
    """Read one line for a list of a known game. It is read as an answer, so it may be a reading's key."""
    report.answers = {1: text}
    choices = importer_of(game).read_lines([TextLine(report.add(1, text), "")], report, exported=False)
    return choices.changed(unsettled=report.unsettled())


def _game_named(line: str) -> str:
    label, value = split_label(line) or ("", "")
    return fold(value) if label == "game" else ""


def _named_importer(told: str, name: str) -> Importer:
    for game, importer in every_importer().items():
        title = game_names()[game]
        if any(word in told for word in (fold(game), fold(title.en), fold(title.fr), *importer.nicknames)):
            return importer
    raise refusal("exchange.other-game", name, game=told)


def _likeliest_importer(lines: Sequence[TextLine], report: ImportReport) -> Importer:
    """Return the surest game's importer. Once one is sure, the others' catalogs are not loaded."""
    guesses, texts = [], [line.text for line in lines[:_LINES_JUDGED]]
    for importer in every_importer().values():
        if (confidence := importer.confidence(texts, report)) is Confidence.SURE:
            return importer
        guesses.append((confidence, importer))
    return max(guesses, key=lambda pair: pair[0])[1]


def _unmarked(line: str, source: SourceLine) -> Iterator[TextLine]:
    """Yield a line's items without BBCode, Markdown or bullets. What is struck out is left out."""
    for struck in _STRUCK.findall(line):
        source.note("exchange.left-out", typed=" ".join(_MARKDOWN.sub("", _BBCODE.sub("", struck)).split()))
    if _PART_MARK.fullmatch(line.strip()):
        return
    for part in _STRUCK.sub(" ", line if "\\" in line else html.unescape(line)).split("[*]"):
        untagged = _BBCODE.sub("", part.replace("[/td]", " "))  # A table's cells stay apart.
        bare = _MARKDOWN.sub("", untagged).replace("\u200b", "").expandtabs(4)
        lead = _BULLET.match(bare)
        prefix = lead[0] if lead else ""
        text = " ".join(bare[len(prefix) :].split()).strip("*_ ")
        depth = len(prefix) if prefix.lstrip().startswith((".", "·")) else len(prefix) - len(prefix.lstrip())
        if text:
            yield TextLine(
                source, text, re.sub(r"[a-l]|[IV]+", "a", re.sub(r"\d+", "1", prefix.strip())), depth
            )


def take_price(line: str) -> tuple[str, Fraction | None]:
    """Return the line without its prices, and the last of them, which is its total."""
    found = list(_PRICE.finditer(line))
    if not found:
        return line, None
    return _PRICE.sub(" ", line).strip(" :=-–—"), number_in(found[-1][1] or found[-1][2])


def take_last_price(line: str) -> tuple[str, Fraction | None]:
    """Split off the price that ends one of Muster's own lines, whose names may hold anything."""
    found = re.search(rf" ?: ({_AMOUNT}) (?:pts?)$", line)
    return (line[: found.start()], number_in(found[1])) if found else (line, None)


def take_id(line: str) -> tuple[str, str | None]:
    """Split off the `{id}` that ends a line."""
    last = list(_ID.finditer(line))[-1:]
    return (line[: last[0].start()], last[0][1]) if last and last[0].end() == len(line) else (line, None)


@lru_cache(maxsize=1024)
def number_in(text: str) -> Fraction | None:
    """Return the first amount in a text, if it is within Muster's limits."""
    found = re.search(_AMOUNT, text, re.ASCII)
    try:
        # Three digits after the mark are thousands, unless they are eighths of a point.
        text = re.sub(r"([.,](?:125|375|625|875))$", r"\g<1>0", found[0]) if found else ""
        number = read_amount(re.sub(r"^([1-9]\d{0,2})[.,](\d{3})$", r"\1\2", text)) if found else None
    except AmountError:
        return None
    return number if number is None or number <= limits.NUMBER else None


def _unsettled_in(warning: str) -> str | None:
    """Return the line that an export warns of, so that a trip through a forum does not settle it."""
    for template in all_translations("common.unsettled-line"):
        before, _, rest = " ".join(template.split()).partition("{text}")
        if warning.startswith(before):
            return warning.removeprefix(before).rpartition(rest.partition("{")[0])[0] or None
    return None


def read_common(
    label: str, value: str, keys: dict[str, object], line: SourceLine, report: ImportReport
) -> bool:
    """Read a labelled line that means the same in every game, and say whether it was one."""
    if label == "list":
        keys["name"] = value[: limits.NAME_LENGTH]
    elif label == "player":
        keys["player"] = value[: limits.NAME_LENGTH]
    elif label == "limit" and (limit := number_in(value)) is not None:
        keys["limit"] = limit
    elif label == "club":
        if report.club is None:
            line.doubt("exchange.club-needed")
    elif label == "warning" and (unsettled := _unsettled_in(value)):
        line.text = unsettled
        line.doubt("exchange.was-unsettled")
    elif label == "group":  # An export's heading. A player's own may name a unit.
        return bool(re.search(r" = [\d,./ ]+ pts?$", value))
    elif label not in ("game", "fee", "error", "warning", "verdict"):
        return False
    return True
