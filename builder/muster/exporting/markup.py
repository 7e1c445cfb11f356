"""Exports a list as plain text, Markdown, BBCode or CSV. A name stays text in each."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from muster.exporting.post import Post, post_of
from muster.files.spreadsheets import write_csv
from muster.files.writing import write_file
from muster.lists.document import Document
from muster.text.language import amount, t
from muster.text.names import one_line

SUFFIXES = {"text": ".txt", "markdown": ".md", "bbcode": ".txt", "csv": ".csv"}  # By style.
_DISCORD_LIMIT = 2000
_BREAK = "\u200b"  # Invisible, and enough to keep a tag, a mention or a link from being recognised.


class _Markup(NamedTuple):
    """How a style escapes a text, and what it puts around each kind of line."""

    escape: Callable[[str], str]
    title: str
    entry: str
    detail: str
    after_head: tuple[str, ...] = ("",)
    before_entries: tuple[str, ...] = ()
    after_entries: str = ""


def _inert(text: str) -> str:
    """Return text in which a forum or a chat finds no mention, emoji code or link."""
    return re.sub(r"@|:(?=//|\w+:)|\bwww(?=\.)", lambda found: found[0] + _BREAK, one_line(text))


def _in_markdown(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", _inert(text))


def _in_bbcode(text: str) -> str:
    return re.sub(r"[\[<]", lambda found: found[0] + _BREAK, _inert(text))


_MARKUPS = {
    "text": _Markup(one_line, "{}", "{}", "    {}"),
    "markdown": _Markup(_in_markdown, "**{}**", "- {}", "  - {}"),
    "bbcode": _Markup(_in_bbcode, "[b]{}[/b]", "[*]{}", "{}", (), ("[list]",), "[/list]"),
}


def export_parts(document: Document, style: str) -> list[str]:
    """Return the list as messages to post: one, unless it is Markdown and too long for Discord."""
    post = post_of(document)
    if style == "csv":
        return [_as_csv(post)]
    blocks = list(_blocks(post, _MARKUPS[style]))
    return _discord_messages(blocks) if style == "markdown" else ["\n".join(blocks) + "\n"]


def export_text(document: Document, style: str) -> str:
    return "\n".join(export_parts(document, style))


def file_bytes(text: str, style: str) -> bytes:
    """Encode an export for a file. Excel reads CSV as UTF-8 only after a byte-order mark."""
    return text.encode("utf-8-sig" if style == "csv" else "utf-8")


def write_export(path: Path, text: str, style: str, *, overwrite: bool) -> None:
    write_file(path, file_bytes(text, style), overwrite=overwrite)


def _blocks(post: Post, markup: _Markup) -> Iterator[str]:
    """Yield the lines of a post. Those of one unit come together, so that no message ends among them."""
    name, *head = map(markup.escape, post.head)
    yield from (markup.title.format(name), *head, *markup.after_head)
    for heading, entries in post.sections():
        if heading:
            yield markup.title.format(markup.escape(heading))
        yield from markup.before_entries
        for entry in entries:
            headline, *details = map(markup.escape, [entry.headline, *entry.lines])
            yield "\n".join([markup.entry.format(headline), *map(markup.detail.format, details)])
        yield markup.after_entries
    yield from map(markup.escape, post.foot)


def _discord_messages(blocks: list[str]) -> list[str]:
    """Share blocks of Markdown among numbered messages. A long one is cut, but never in an escape."""
    room, parts = _DISCORD_LIMIT - 40, [""]
    short_run = re.compile(rf"(?:\\.|[^\\\n]){{1,{room // 2 - 1}}}")
    for block in blocks:
        for piece in [block] if len(block) < room else short_run.findall(block):
            if len((parts[-1] + piece).encode("utf-16-le")) // 2 >= room:
                parts.append("")
            parts[-1] += piece + "\n"
    if len(parts) == 1:
        return parts
    return [f"{part.strip()}\n\n--- {number}/{len(parts)} ---\n" for number, part in enumerate(parts, 1)]


def _as_csv(post: Post) -> str:
    """Keep one row for each line of the list, to sort and to sum. The groups' subtotals follow the rows."""

    def cells(lines: list[str]) -> list[list[str]]:
        return [[part.strip() for part in one_line(line).split(":", 1)] for line in lines]

    titles = ("exchange.column-count", "paper.unit", "exchange.column-options", "paper.each", "common.total")
    rows = [
        [
            entry.unit.count,
            one_line(entry.name),
            "\n".join(map(one_line, entry.lines or [entry.details])),
            amount(entry.unit.each),
            amount(entry.unit.total),
            entry.unit.id,
        ]
        for entry in post.entries
    ]
    notes = [*post.head, *(heading for heading, _ in post.sections() if heading), *post.foot]
    return write_csv([[*map(t, titles), "id"], *rows, [], *cells(notes)])
