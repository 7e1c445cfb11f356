"""Adds units as other programs give them: a whole name, then its gear item by item."""

import re
from fractions import Fraction
from itertools import groupby

from muster.games.middle_earth.importing.gear import GearPhrase
from muster.games.middle_earth.importing.parsed import CountScope, Mention, ParsedList, Subgroup
from muster.games.middle_earth.importing.words.names import program_name
from muster.games.middle_earth.importing.words.spelling import read_tokens
from muster.games.middle_earth.importing.words.tokens import TokenKind
from muster.importing.report import Role, SourceLine

_EXCHANGE = re.compile(r"(?i)^(?:exchange|swap|replace) .* (?:for|with) |^upgrade to (?:an? )?")
_WITH = re.compile(r"(?i) (?:w/ ?|with )")
_BRACKETED = re.compile(r"\s*\([^)]*\)")


def add_unit(parsed: ParsedList, line: SourceLine, text: str, count: int | None) -> Mention:
    """Add a unit by its name, which may end in gear: "Warrior of Dale w/ Shield"."""
    name, (bare, gear) = program_name(text, parsed.lexicon, count), split_gear(text)
    shorter = name if name.is_firm else program_name(_BRACKETED.sub("", bare), parsed.lexicon, count)
    line.role = Role.UNIT
    chosen = shorter if shorter.is_firm else name
    unit = parsed.add(Mention(line, chosen, count, from_program=True, has_gear_on_all=True))
    for number in (each for each in chosen.tokens if each.kind in (TokenKind.NUMBER, TokenKind.TIMES)):
        unit.doubt("stray-number", n=number.value)  # The player has edited the export.
    if gear and chosen is not name:
        add_gear(parsed, unit, line, gear, is_on_all=True)
    return unit


def split_gear(name: str) -> tuple[str, str]:
    bare, *gear = _WITH.split(name, maxsplit=1)
    return bare, "".join(gear)


def add_gear(
    parsed: ParsedList,
    unit: Mention,
    line: SourceLine,
    name: str,
    number: int | None = None,
    cost: Fraction | None = None,
    *,
    is_on_all: bool = False,
) -> None:
    """Add one item to a unit.

    `number` counts the models that have it, or what each has of Might and the like. An item with no
    `cost` may be basic gear, which programs list too. With `is_on_all`, it was chosen for the whole unit.
    """
    count, own_number = unit.count or 1, None
    tokens = read_tokens(_BRACKETED.sub("", _EXCHANGE.sub("", name)), parsed.lexicon)
    for is_words, run in groupby(tokens, key=lambda token: token.kind is TokenKind.WORD):
        words = list(run)
        if not is_words:  # The number in "2 Will" is for the words that follow.
            is_number = words[-1].kind is TokenKind.NUMBER and not words[-1].is_article
            own_number = int(words[-1].value) if is_number else None
            continue
        phrase = GearPhrase(line, words, is_free=cost == 0, is_listed=cost is None and not is_on_all)
        bearers = own_number or number or 1
        if any(gear.is_counted(words) for gear in parsed.likely_gear(unit)[:1]):
            phrase.number, bearers = own_number or number, count
        elif bearers == 1 and own_number is None and not _is_on_one(parsed, unit, phrase, cost):
            bearers = count
        if is_on_all or bearers >= count:
            unit.phrases.append(phrase)
        else:
            unit.subgroups.append(Subgroup(line, bearers, CountScope.WITHIN, [phrase]))


def _is_on_one(parsed: ParsedList, unit: Mention, phrase: GearPhrase, cost: Fraction | None) -> bool:
    """Say whether an item numbered 1 is on one model, and not on all.

    BattleScribe gives a spear for six orcs the number 1, and six times the cost.
    """
    if not (unit.name.is_known and unit.count):
        return False
    gear = parsed.likely_gear(unit)[0]
    options = gear.choose([phrase]).options
    if any(map(gear.has_one_bearer, options)):
        return cost != (gear.price(options) - gear.profile.points) * unit.count
    return cost is not None and cost % unit.count != 0
