"""Applies the numbers that follow some words: a price, or the count of "Orcs x12" or "shields x4"."""

from collections.abc import Sequence
from fractions import Fraction

from muster.games.middle_earth.importing.gear import GearPhrase
from muster.games.middle_earth.importing.parsed import CountScope, Mention, StatedSum, Subgroup
from muster.games.middle_earth.importing.posts.clause_facts import LineSoFar
from muster.games.middle_earth.importing.posts.clauses import MOST_COUNTED, Clause
from muster.games.middle_earth.importing.words.tokens import Token, has_word
from muster.games.middle_earth.importing.words.tokens import TokenKind as Kind


def count_shares(clauses: Sequence[Clause]) -> None:
    """Make counts of numbers that add up to the unit's, as in "12 orcs: shields (6), bows (6)"."""
    shared = [each for each in clauses[1:] if each.gear and each.figures and not each.count]
    are_bare = all(each.figures[0].kind is Kind.NUMBER for each in shared)
    if len(shared) > 1 and are_bare and not any(each.unit for each in clauses[1:]):
        sizes = [clauses[0].number, *(each.value for each in clauses[0].figures[:1])]
        for clause in shared if sum(each.figures[0].value for each in shared) in sizes else ():
            clause.figures[0] = clause.figures[0]._replace(kind=Kind.TIMES)


def scope_of(clause: Clause, line: LineSoFar) -> CountScope:
    """Return whether the models that a clause of gear counts are among the unit's, as far as it says."""
    if any(each.kind is Kind.MORE for each in clause.joiners):
        return CountScope.MORE
    if line.opening or line.is_under or has_word(clause.joiners, "giving"):  # "et 6 ont une lance"
        return CountScope.WITHIN
    is_after_and = clause.follows(Kind.AND) and clause.joiners
    return CountScope.APART if is_after_and or not line.mentions else CountScope.SAME_LINE


def apply_figure(figure: Token, line: LineSoFar) -> None:
    if (unit := line.unit) is None:
        return
    number, phrases = int(figure.value), [each for each in unit.phrases if each.line is line.source]
    if figure.kind is Kind.QUOTED:
        unit.own_name = figure.text
    elif figure.kind is Kind.PRICE:
        unit.prices.append(figure.value)
        if not line.mentions:
            _check_price_below(unit, phrases, number, line)
    elif figure.kind is not Kind.NUMBER:
        _apply_count(unit, phrases, figure, line)
    elif line.mentions:
        unit.numbers.append(figure.value)
        is_few = unit.is_troop and number < (unit.count or 0) and number < unit.name.likeliest.points
        if is_few and len(phrases) > 1 and number > _price_of(phrases[-1:], unit, line):  # "..., spears (6)"
            unit.doubt("stray-number", n=number)
    elif phrases and unit.is_troop and not line.subgroup:
        _count_or_price(unit, phrases, number, line)
    elif phrases and unit.name.is_hero and 1 < number < 10 and number != _price_of(phrases[-1:], unit, line):
        line.source.doubt("middle-earth-formats.stray-number", n=number)  # "Chars (3)" may be a unit.


def _apply_count(unit: Mention, phrases: list[GearPhrase], figure: Token, line: LineSoFar) -> None:
    """Apply "x4" or "12 models" to what it counts: a hero's Will, the unit, some of it, or a warband."""
    number = int(figure.value)
    counts = sum(each.kind is Kind.TIMES for clause in line.clauses for each in clause.figures)
    units = max(len(line.mentions), sum(bool(each.unit and each.unit.is_firm) for each in line.clauses))
    if figure.kind is Kind.MODELS and unit.name.is_hero and not unit.name.is_plural:
        line.parsed.model_counts.append(StatedSum(line.source, figure.value))
    elif _lacks_number(phrases, unit, line):
        phrases[-1].number = number
    elif line.mentions and unit.count is None and (unit.is_bare or counts <= units):
        unit.count = number
        if unit.name.has_parts and phrases:  # It may count its extra crew.
            unit.doubt("numbers-unclear")
    elif phrases and figure.kind is Kind.TIMES:
        # Only on the unit's own line can earlier gear be meant for all its models.
        phrases = phrases[-1:] if line.mentions and unit.count and not unit.subgroups else phrases
        unit.give_to_some(Subgroup(line.source, number, scope_of(Clause(), line), phrases))
    elif number != unit.count and figure.kind is Kind.TIMES:
        unit.doubt("stray-number", n=number)
    elif number != unit.count:
        line.parsed.model_counts.append(StatedSum(line.source, figure.value))


def _lacks_number(phrases: list[GearPhrase], unit: Mention, line: LineSoFar) -> bool:
    """Say whether the last gear is bought by the point, as Will is, and has no number yet."""
    words = phrases[-1].words if phrases and phrases[-1].number is None else []
    return any(gear.is_counted(words) for gear in line.parsed.likely_gear(unit))


def _price_of(phrases: list[GearPhrase], unit: Mention, line: LineSoFar) -> Fraction:
    """Return what some gear costs for one of a unit's models."""
    gear = line.parsed.likely_gear(unit)[0]
    return gear.price(gear.choose(phrases).options) - gear.profile.points


def _check_price_below(unit: Mention, phrases: list[GearPhrase], price: int, line: LineSoFar) -> None:
    """Use a price on a line of gear: it may pay for whole models, for only some, or for several points."""
    if not (unit.is_troop and unit.count):
        if _lacks_number(phrases, unit, line) and price != _price_of(phrases[-1:], unit, line):
            line.source.doubt("middle-earth-formats.count-missing")  # "Volonté (25 pts)"
    elif some := line.subgroup:
        if price >= some.count * (_price_of(some.phrases, unit, line) + unit.name.likeliest.points / 2):
            some.scope = CountScope.APART  # The prices will tell whether they are more.
    elif 2 * (each := _price_of(phrases, unit, line)) < price < each * unit.size:
        line.source.doubt("middle-earth-formats.stray-number", n=price)


def _count_or_price(unit: Mention, phrases: list[GearPhrase], number: int, line: LineSoFar) -> None:
    """Read the number of "Arcs : 3", below a unit: it is a count, unless it may be the gear's price."""
    if number >= (unit.count or min(unit.numbers, default=MOST_COUNTED * unit.name.is_plural)):
        return
    is_its_price, points = _price_of(phrases, unit, line) == number, unit.name.likeliest.points
    prices_each_model = bool(unit.count) and any(each < 2 * points for each in unit.numbers)
    if not unit.subgroups and is_its_price != prices_each_model:
        line.source.doubt("middle-earth-formats.stray-number", n=number)
    if unit.subgroups or not is_its_price:
        unit.give_to_some(Subgroup(line.source, number, CountScope.WITHIN, phrases))
