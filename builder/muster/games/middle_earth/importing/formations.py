"""Reads formations: as Muster exports them, or named in words, as in "Formation en carré de 16"."""

import re
from collections.abc import Mapping, Sequence

from muster.files.validation import dotted, validate
from muster.games.middle_earth.importing.parsed import NamedFormation, ParsedList
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.files import Formation, MiddleEarthList, MiddleEarthUnit
from muster.importing.report import Role, SourceLine
from muster.text.names import fold


def take_named_formation(tokens: list[Token], line: SourceLine, parsed: ParsedList) -> list[Token] | None:
    """Record the formation that a line names, and return its other tokens; or None if it names none."""
    words = [fold(token.text).removesuffix("s") for token in tokens]
    for at, token in enumerate(tokens):
        start = at
        while start and words[start - 1] in ("formation", "en", ""):
            start -= 1
        is_named = token.filler == "in" or any(words[start:at]) or words[at + 1 : at + 2] == ["formation"]
        kind = parsed.catalog.find("formations", token.text) if is_named else None
        if kind and token.kind is TokenKind.WORD:
            rest = [each for each in tokens[at + 1 :] if each.stem != "formation"]
            size = int(rest.pop(0).value) if rest and rest[0].kind is TokenKind.NUMBER else None
            parsed.named_formations.append(NamedFormation(line, kind, size))
            line.role = Role.HEADING
            return [*tokens[:start], *rest]
    return None


def with_named_formations(
    choices: MiddleEarthList, army: Army, lines: Sequence[SourceLine], parsed: ParsedList
) -> MiddleEarthList:
    """Add each formation that was named in words. `lines` has the line of each unit.

    It takes the warriors of its own line, or those just above or below that make up its size.
    """
    officers = [unit.key for unit in choices.units if unit.officer]
    free = [(line, model) for line, model in zip(lines, army.models, strict=True) if not model.is_hero]
    for line, kind, size in parsed.named_formations:
        own = [model for place, model in free if place is line]
        above = [model for place, model in reversed(free) if place.number < line.number]
        below = [model for place, model in free if place.number > line.number]
        runs = [own] if own else [side[:n] for side in (above, below) for n in range(1, len(side) + 1)]
        fitting = [run for run in runs if sum(model.count for model in run) == size or (own and size is None)]
        if len(fitting) != 1:
            line.doubt("middle-earth-formats.formation-by-hand")
            continue
        members = {model.id: model.count for _, model in free if model in fitting[0]}
        formation = Formation(kind=kind, officer=officers.pop(0) if officers else None, members=members)
        choices = choices.changed(formations=(*choices.formations, formation))
        free = [(place, model) for place, model in free if model.id not in members]
    return choices


def with_exported_formations(
    choices: MiddleEarthList, names: Sequence[str], parsed: ParsedList
) -> MiddleEarthList:
    """Add each formation that Muster exported: "Square of 9 ; Officer: Háma ; 1 × Háma + 8 × Rider of Rohan".

    `names` has each unit's name as its own line gives it. A unit may also be given by its id, in braces.
    """
    if not parsed.exported_formations:
        return choices
    ids = {name: unit.key for name, unit in reversed(list(zip(names, choices.units, strict=True)))}
    # A hero's own name may hold any sign, so the line is searched for the names, and not split.
    unit = "|".join([*map(re.escape, sorted(ids, key=len, reverse=True)), r"\{[^{}]*\w[^{}]*\}"])
    member = rf"([1-9]\d{{0,3}}) × ({unit})(?: \+ |, |$)"
    whole = re.compile(rf"(?P<kind>[^;]+?)(?: (?:de|of) \d+)? ;(?: \w+ ?:? (?P<officer>{unit}) ;| ;)? ")
    formations = []
    for line, text in parsed.exported_formations:
        head = whole.match(text)
        if head is None or re.sub(member, "", text[head.end() :]):
            line.doubt("middle-earth-formats.formation-by-hand")
            continue
        keys = {
            "kind": parsed.catalog.find("formations", head["kind"]) or head["kind"],
            "officer": ids.get(head["officer"], head["officer"]),
            "members": {ids.get(name, name): count for count, name in re.findall(member, text[head.end() :])},
        }
        formations.append(validate(Formation, keys, dotted))
    return _rejoined(choices.changed(formations=tuple(formations)), names, ids)


def _rejoined(choices: MiddleEarthList, names: Sequence[str], ids: Mapping[str, str]) -> MiddleEarthList:
    """Make one line again of those that an export spread over its groups.

    They have one name, which a formation uses. Other lines that share such a name are numbered.
    """
    formed = {key for each in choices.formations for key in (each.officer, *each.members)}
    lines: dict[str, MiddleEarthUnit] = {}
    for name, unit in zip(names, choices.units, strict=True):
        whole = lines.get(ids[name])
        if whole and whole.key in formed and whole.changed(id=unit.id, count=unit.count) == unit:
            lines[whole.key] = whole.changed(count=whole.count + unit.count)
        else:
            lines[unit.key] = unit
    return choices.changed(units=tuple(lines.values()))
