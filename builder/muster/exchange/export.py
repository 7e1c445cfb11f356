"""A list as plain text, Markdown, BBCode or CSV. A name stays text in each."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from muster.core.model.assessment import Assessment, PricedUnit
from muster.core.model.document import Document
from muster.core.model.game import game_names
from muster.core.text.language import amount, joined, t
from muster.core.text.names import one_line
from muster.exchange.labels import labelled
from muster.exchange.sheets import write_csv

DISCORD_LIMIT = 2000
_BREAK = "\u200b"  # Invisible, and enough to keep a tag, a mention or a link from being recognised.
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]")


@dataclass
class _Entry:
    unit: PricedUnit
    details: str
    shown_id: str
    lines: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        aside = f" ({self.details})" * bool(self.details) + f" {{{self.shown_id}}}" * bool(self.shown_id)
        return t(
            "common.pair",
            label=f"{self.unit.count} × {self.unit.name}{aside}",
            value=t("common.pts", n=self.unit.total),
        )


@dataclass
class _Post:
    head: list[str]
    entries: list[_Entry]
    foot: list[str]


def export(document: Document, style: str) -> str:
    return FORMATS[style](_post(document))


def _post(document: Document) -> _Post:
    army: Any = document.assess()
    choices: Any = document.choices
    head = [labelled("list", army.name), labelled("game", game_names()[army.game])]
    head += [
        labelled(key, value)
        for key, value in (("limit", army.limit), ("club", army.club))
        if value is not None
    ]
    # An id is shown where a formation names it, or where reading the text back would not give it anyway.
    usual = document.game.identified(
        choices.changed(units=tuple(u.changed(id=None) for u in choices.units), retired_ids=()),
        document.context.catalog,
    )
    named = {key for each in getattr(choices, "formations", ()) for key in (each.officer, *each.members)}
    plain = [unit.id for unit in usual.units] == [unit.id for unit in choices.units]
    entries = [
        _Entry(unit, joined(unit.details), unit.id if unit.id in named or not plain else "")
        for unit in army.units
    ]
    foot = [labelled("fee", f"{fee.label} = {t('common.pts', n=fee.amount)}") for fee in army.fees]
    if army.game == "sandstorm":
        from muster.sandstorm.formats import text as storm

        head += storm.term_lines(choices, army)
        for entry, unit in zip(entries, choices.units, strict=True):
            entry.details, entry.lines = "", list(storm.unit_lines(unit, army.catalog))
    else:
        from muster.middle_earth.formats import text as earth

        head += earth.term_lines(army)
        foot += earth.formation_lines(choices, army)
    return _Post(head, entries, [*foot, *_verdict(army)])


def _verdict(army: Assessment) -> Iterator[str]:
    yield labelled("total", army.score)
    yield labelled("verdict", joined([army.verdict, *army.facts], " · "))
    yield from (labelled(finding.severity, finding.words) for finding in (*army.errors, *army.warnings))


def _as_text(post: _Post) -> str:
    body = [
        line for entry in post.entries for line in (entry.headline, *(f"    {line}" for line in entry.lines))
    ]
    return "\n".join(map(one_line, [*post.head, "", *body, "", *post.foot])) + "\n"


def _inert(text: str) -> str:
    return re.sub(r"@|:(?=//|\w+:)|\bwww(?=\.)", lambda found: found[0] + _BREAK, one_line(text))


def _as_markdown(post: _Post) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _inert(text))

    blocks = [f"**{escaped(post.head[0])}**", *map(escaped, post.head[1:]), ""]
    blocks += [
        "\n".join([f"- {escaped(entry.headline)}", *(f"  - {escaped(line)}" for line in entry.lines)])
        for entry in post.entries
    ]
    blocks += ["", *map(escaped, post.foot)]
    room, parts = DISCORD_LIMIT - 40, [""]
    for block in blocks:
        for piece in (
            [block] if len(block) < room else re.findall(rf"(?:\\.|[^\\\n]){{1,{room // 2 - 1}}}", block)
        ):
            if len((parts[-1] + piece).encode("utf-16-le")) // 2 >= room:
                parts.append("")
            parts[-1] += piece + "\n"
    if len(parts) == 1:
        return parts[0]
    return "\n".join(
        f"{part.strip()}\n\n--- {number}/{len(parts)} ---\n" for number, part in enumerate(parts, 1)
    )


def _as_bbcode(post: _Post) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\[<]", lambda found: found[0] + _BREAK, _inert(text))

    body = [
        "\n".join([f"[*]{escaped(entry.headline)}", *map(escaped, entry.lines)]) for entry in post.entries
    ]
    return (
        "\n".join(
            [
                f"[b]{escaped(post.head[0])}[/b]",
                *map(escaped, post.head[1:]),
                "[list]",
                *body,
                "[/list]",
                *map(escaped, post.foot),
            ]
        )
        + "\n"
    )


def _as_csv(post: _Post) -> str:
    def cells(lines: list[str]) -> list[list[str]]:
        return [[part.strip() for part in one_line(line).split(":", 1)] for line in lines]

    titles = [
        t(key)
        for key in (
            "exchange.column-count",
            "paper.unit",
            "exchange.column-options",
            "paper.each",
            "common.total",
        )
    ]
    rows = [
        [
            e.unit.count,
            one_line(str(e.unit.name)),
            "\n".join(map(one_line, e.lines or [e.details])),
            amount(e.unit.each),
            amount(e.unit.total),
            e.unit.id,
        ]
        for e in post.entries
    ]
    return write_csv([[*titles, "id"], *rows, [], *cells(post.head), *cells(post.foot)])


FORMATS: dict[str, Callable[[_Post], str]] = {
    "text": _as_text,
    "markdown": _as_markdown,
    "bbcode": _as_bbcode,
    "csv": _as_csv,
}
