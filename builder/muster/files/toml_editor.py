"""Carries changes into a TOML text, and keeps the comments and the layout that were typed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import tomli
import tomlkit
from tomlkit.items import InlineTable

from muster.files.toml_reader import HEADER
from muster.files.toml_writer import write_key, write_table, write_value
from muster.resources import Table
from muster.text.names import slug

KeyNames = tuple[str, ...]
_STRING_OR_COMMENT = re.compile(r'(?s)""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|(#[^\n]*)')


def apply_changes(
    text: str,
    before: Table,
    after: Table,
    *,
    headers: Mapping[str, int] | None = None,
    arrays: Mapping[str, str] | None = None,
) -> str:
    """Return `text`, which is valid TOML, with the difference between `before` and `after` carried into it.

    Keys are matched whatever their case and accents. One that is in neither table stays as it was typed.
    `headers` gives, by top-level key, the depth at which a new table gets a `[header]` of its own. `arrays`
    names the `[[arrays]]`, each with the key that tells its tables apart: these may be added, removed or
    reordered, and each keeps its comments.
    """
    sections, arrays = _split(text), arrays or {}
    depths = {_folded(key): depth for key, depth in (headers or {}).items()}
    was, now = ({key: value for key, value in each.items() if key not in arrays} for each in (before, after))
    sections += _change_table(sections, sections[0], (), was, now, depths)
    for name, identity in arrays.items():
        _change_array(sections, name, identity, before.get(name, []), after.get(name))
    if arrays:
        order = {_folded(key): place for place, key in enumerate(after)}
        sections[1:] = sorted(sections[1:], key=lambda each: order.get(_folded(each.keys[0]), len(order)))
    return "".join(map(str, sections))


@dataclass(eq=False)
class _Section:
    """A header and its keys. tomlkit would give the comments above a header to the table before it."""

    keys: KeyNames  # Of its header, as typed. The top of the file has none.
    above: str = ""  # The blank lines and comments just above its header.
    header: str = ""
    body: str = ""
    below: str = ""  # Comments that a blank line parts from the next header.

    def __str__(self) -> str:
        return self.above + self.header + self.body + self.below

    def holds(self, keys: KeyNames) -> bool:
        """Tell whether its own lines give this key, whose path starts at the top of the file."""
        table: Any = _parsed(self.body)
        for key in keys[len(self.keys) :]:
            if not isinstance(table, dict) or (key := _as_typed(key, table)) not in table:
                return False
            table = table[key]
        return True

    def change(self, keys: KeyNames, was: Table, now: Table) -> None:
        """Edit the table at `keys`, in its own lines. The comments of a value that goes move above it."""
        for key in reversed(keys[len(self.keys) :]):
            was, now = {key: was}, {key: now}
        document, held = tomlkit.parse(self.body), _parsed(self.body)
        for difference in _differences(was, now):
            _change_key(document, held, *difference)
        body = document.as_string()
        kept = _comments(body)
        self.above += "".join(f"{comment}\n" for comment in _comments(self.body) if comment not in kept)
        self.body = body

    def remove(self) -> None:
        """Take away its header and its keys, and leave its comments where they stood."""
        comments = _comments(self.above + self.header + self.body)
        self.above = "".join(f"{line}\n" for line in ["", *comments]) if comments else ""
        self.header = self.body = ""


def _split(text: str) -> list[_Section]:
    sections, lines = [_Section(())], list[str]()
    for line in (f"{line}\n" for line in text.removesuffix("\n").split("\n") if text):
        if HEADER.match(line) and _is_complete("".join(lines)):
            above = _take_last(lines, comments=True)
            above = _take_last(lines, blanks=True) + above
            _fill(sections[-1], lines)
            sections.append(_Section(_keys_of(line), above, line))
            lines = []
        else:
            lines.append(line)
    _fill(sections[-1], lines)
    return sections


def _fill(section: _Section, lines: list[str]) -> None:
    section.below = _take_last(lines, comments=True, blanks=True)
    section.body = "".join(lines)


def _take_last(lines: list[str], *, comments: bool = False, blanks: bool = False) -> str:
    """Remove the comments or blank lines that end `lines`, and return them."""
    taken = []
    while lines and (
        (blanks and not lines[-1].strip())
        or (comments and lines[-1].lstrip().startswith("#") and not re.search("\"\"\"|'''", lines[-1]))
    ):
        taken.append(lines.pop())
    return "".join(reversed(taken))


def _is_complete(text: str) -> bool:
    """Tell whether a text ends outside every string and array, within which a line may look like a header."""
    try:
        _parsed(text)
    except tomli.TOMLDecodeError:
        return False
    return True


def _keys_of(header: str) -> KeyNames:
    keys: KeyNames = ()
    table: object = _parsed(header)
    while isinstance(table, dict) and table:
        ((key, table),) = table.items()
        keys += (key,)
    return keys


def _change_table(
    sections: list[_Section],
    holder: _Section,
    keys: KeyNames,
    was: object,
    now: Table,
    headers: Mapping[str, int],
) -> list[_Section]:
    """Edit the table at `keys`, and return the sections to add.

    `sections` are those of that table and of the tables within it. `holder` is the nearest one around it.
    """
    added: list[_Section] = []
    own_was: Table = {}  # The keys that belong on the table's own lines.
    own_now: Table = {}
    inner_sections = defaultdict(list)
    for section in sections:
        if len(section.keys) == len(keys):
            holder = section
        else:
            inner_sections[_folded(section.keys[len(keys)])].append(section)
    for key, inner_was, inner_now in _differences(was, now):
        within = inner_sections[_folded(key)]
        path = within[0].keys[: len(keys) + 1] if within else (*keys, key)
        is_table = isinstance(inner_now, dict) and not isinstance(inner_was, list)
        levels_to_header = headers.get(_folded(path[0]), 0) - len(path)
        is_new = not within and levels_to_header >= 0 and not holder.holds(path)
        if is_table and is_new and not levels_to_header:
            added.append(_new_section(path, inner_now))
        elif is_table and (within or is_new):
            added += _change_table(within, holder, path, inner_was, inner_now, headers)
        else:
            own_was[key], own_now[key] = inner_was, inner_now
            for section in within:
                section.remove()
    if own_now and holder.holds(keys):
        holder.change(keys, own_was, own_now)
    elif given := {key: value for key, value in own_now.items() if value is not None}:
        added.append(_new_section(keys, given))  # The table was only implied by the headers within it.
    return added


def _change_array(
    sections: list[_Section], name: str, identity: str, before: list[Table], after: list[Table] | None
) -> None:
    """Put the array's tables, as they now are, at the end of `sections`."""
    groups: list[list[_Section]] = []  # Each table of the array, with the tables within it.
    for section in [each for each in sections[1:] if _folded(each.keys[0]) == _folded(name)]:
        sections.remove(section)
        if len(section.keys) == 1:
            groups.append([])
        groups[-1].append(section)
    if after == []:
        sections[0].change((), {}, {name: []})
    elif sections[0].holds((name,)):  # An array that was empty, or typed in line, becomes tables.
        sections[0].change((), {name: before}, {})
    spelled = groups[0][0].keys[0] if groups else name
    typed = list(zip(groups, before, strict=False))
    for now in after or ():
        match = next((pair for pair in typed if pair[1].get(identity) == now.get(identity)), None)
        if match is None:
            sections.append(_Section((name,), "\n", f"[[{write_key(spelled)}]]\n", write_table(now)))
            continue
        typed.remove(match)
        group, was = match
        if not group[0].holds((name, identity)):  # It was only implied, as an id is by a profile.
            was = was | {identity: None}
        sections += group + _change_table(group, group[0], group[0].keys, was, now, {})
    sections[-1].below += "".join(section.below for group, _ in typed for section in group)


def _new_section(keys: KeyNames, table: Table) -> _Section:
    return _Section(keys, "\n", f"[{'.'.join(map(write_key, keys))}]\n", write_table(table))


def _change_key(items: Any, held: Table, key: str, was: object, now: object) -> None:
    """Edit one key of tomlkit's `items`, whose plain values are `held`."""
    key = _as_typed(key, held)
    value = _changed(held.get(key), was, now)
    is_dotted = isinstance(held.get(key), dict) and not isinstance(items[key], InlineTable)
    if is_dotted and isinstance(now, dict) and value:
        for inner in _differences(was, now):
            _change_key(items[key], held[key], *inner)
        return
    if key in held and (value is None or is_dotted):
        del items[key]
    if is_dotted and value == {}:  # A header may go on with a dotted table, but not with one in line.
        return
    if value is not None:  # Written whole: tomlkit misplaces the commas of an inline table that it edits.
        items[key] = tomlkit.value(write_value(value))


def _differences(before: object, after: Table) -> Iterator[tuple[str, Any, Any]]:
    """Yield each key whose value differs, with both values. None stands for a key that is absent."""
    old = before if isinstance(before, dict) else {}
    return ((key, old.get(key), after.get(key)) for key in old | after if old.get(key) != after.get(key))


def _changed(held: object, was: object, now: object) -> object:
    """Return the value that a file holds, with a change carried into it."""
    if not isinstance(now, dict):
        return now
    table = dict(held) if isinstance(held, dict) else {}
    for key, inner_was, inner_now in _differences(was if isinstance(held, dict) else None, now):
        typed = _as_typed(key, table)
        table[typed] = _changed(table.get(typed), inner_was, inner_now)
    return {key: value for key, value in table.items() if value is not None}


def _as_typed(key: str, table: Table) -> str:
    return key if key in table else next((each for each in table if _folded(each) == _folded(key)), key)


def _folded(key: str) -> str:
    return slug(key) or key


def _parsed(text: str) -> Table:
    return tomli.loads(text, parse_float=Decimal)


def _comments(text: str) -> list[str]:
    return [found.rstrip() for found in _STRING_OR_COMMENT.findall(text) if found]
