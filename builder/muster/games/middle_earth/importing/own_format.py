"""Reads lines that Muster wrote, which mean exactly what they say: its exports, and the keys of readings."""

import re
from collections import Counter
from collections.abc import Sequence

from muster import limits
from muster.exporting.labels import split_label
from muster.exporting.post import unit_line
from muster.games.middle_earth.importing.gear import ROLES
from muster.games.middle_earth.importing.parsed import ListLine, Mention, ParsedList, StatedSum
from muster.games.middle_earth.importing.words.candidates import Candidate, NameFit
from muster.games.middle_earth.importing.words.names import TypedName
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import hero_rules, optional_rules
from muster.games.middle_earth.rules.options import find_option, format_options, split_count
from muster.games.middle_earth.rules.rulings import RULINGS, other_reading, ruling_words
from muster.importing.report import Role, SourceLine
from muster.importing.typed import number_in, read_common, take_id, take_last_price
from muster.text.language import all_translations
from muster.text.names import fold, slug

_UNIT = re.compile(r"(\d{1,4}) × (.+)")
_NAMED_HERO = re.compile(r"[“«](.+)[”»], (.+)")
_NUMBERED = re.compile(r" (?:n° ?|#)\d{1,4}$")  # What tells apart the lines that share a name.
_FORMATION = re.compile(r"[^;]+;(?:.*;)? ?[1-9]\d{0,3} × .+")
_BETWEEN_UNITS = " ;; "


def key_of(groups: Sequence[ListLine]) -> str:
    """Return the text that stands for a reading. It is in ids, so the same in every language."""
    lines = []
    for group in groups:
        details = [
            f"king: {group.people}" if each == "king" and group.people else each
            for each in format_options(group.kit)
        ]
        name = f"“{group.name}”, {group.profile}" if group.name else group.profile
        lines.append(unit_line(group.count, name, ", ".join(details), group.id or ""))
    return _BETWEEN_UNITS.join(lines)


def exact_mentions(text: str, line: SourceLine, parsed: ParsedList) -> list[Mention]:
    """Return the units of a text in Muster's own format; or none, if any part is not."""
    for parts in ([text], text.split(_BETWEEN_UNITS)):
        mentions = [_exact_mention(part, line, parsed) for part in parts]
        if all(mentions):
            return list(filter(None, mentions))
    return []


def _profile(name: str, catalog: MiddleEarthCatalog) -> str | None:
    """Find a profile by a name from which an export may have left out the article."""
    found = (catalog.find("profiles", article + name) for article in ("", "le ", "la ", "l’", "les ", "the "))
    return next(filter(None, found), None)


def _exact_mention(text: str, line: SourceLine, parsed: ParsedList) -> Mention | None:
    catalog = parsed.catalog
    text, price = take_last_price(text)
    text, unit_id = take_id(text)
    if (found := _UNIT.fullmatch(text)) is None or not 1 <= int(found[1]) <= limits.COUNT:
        return None
    named = _NAMED_HERO.fullmatch(found[2])
    own_name, name, details = (named[1].strip(), named[2], "") if named else ("", found[2], "")
    if _profile(name, catalog) is None and name.endswith(")") and " (" in name:
        name, details = name[:-1].rsplit(" (", 1)
    if (profile := _profile(name, catalog) or _profile(_NUMBERED.sub("", name), catalog)) is None:
        return None
    kit: Counter[str] = Counter()
    people = None
    for detail in filter(None, details.split(", ")):
        typed, count = split_count(detail)
        if (key := _detail(typed, profile, catalog)) is None:
            return None
        kit[key] += count
        people = catalog.find("peoples", typed.partition(":")[2].strip()) if key == "king" else people
    own_name, own_id = own_name[: limits.NAME_LENGTH], slug(unit_id or "") or None
    group = ListLine(profile, int(found[1]), tuple(kit.items()), own_name, own_id, people)
    title = Token(TokenKind.WORD, found[2].removesuffix(f" ({details})"), profile)
    typed_name = TypedName((title,), (Candidate(profile, NameFit.NAME, 0),), parsed.lexicon)
    return Mention(line, typed_name, group.count, prices=[] if price is None else [price], exact=(group,))


def _detail(typed: str, profile: str, catalog: MiddleEarthCatalog) -> str | None:
    """Return the role, option or hero rule that one detail in the brackets names."""
    role = fold(typed.partition(":")[0])
    if role in map(fold, all_translations("middle-earth.dark-lord")):
        return "king"
    for key in ROLES:
        if role in map(fold, (key, *all_translations(f"middle-earth.{key}"))):
            return key
    if typed in catalog.options:
        return typed
    rule = catalog.find("reference", typed)
    return rule if rule in hero_rules() else find_option(typed, catalog.profiles[profile], catalog)


def read_labelled(text: str, line: SourceLine, parsed: ParsedList) -> bool:
    """Read a line such as "Limit: 500", and say whether it was one."""
    label, value = split_label(text) or ("", "")
    if label == "total":
        total = number_in(value)
        parsed.totals += [StatedSum(line, total)] if total else []
    elif label in ("rules", "hero-rules"):
        _read_rules(value, line, parsed)
    elif label == "rulings":
        _read_rulings(value, line, parsed)
    elif label == "formation":
        if not _FORMATION.fullmatch(value):
            return False
        parsed.exported_formations.append((line, value))
    elif not read_common(label, value, parsed.keys, line, parsed.report):
        return False
    if label == "list":
        parsed.head(value)
    line.role = Role.UNREAD if line.doubts else Role.HEADING
    return True


def _read_rules(value: str, line: SourceLine, parsed: ParsedList) -> None:
    for typed in re.split("[,;+/]", value):
        key = parsed.catalog.find("reference", typed.strip())
        if key and key in (*optional_rules(), *hero_rules()):
            parsed.add_rule(key)
        elif fold(typed) not in ("", *map(fold, all_translations("middle-earth.no-rules"))):
            line.doubt("middle-earth-formats.unknown-rule", typed=typed.strip())


def _read_rulings(value: str, line: SourceLine, parsed: ParsedList) -> None:
    known = {fold(words): key for key in RULINGS for words in all_translations(ruling_words(key).key)}
    rulings = parsed.keys.setdefault("rulings", {})
    for typed in value.split(","):
        if key := known.get(fold(typed)):
            rulings[key] = other_reading(key)
        else:
            line.doubt("middle-earth-formats.unknown-rule", typed=typed.strip())
