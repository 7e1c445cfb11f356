"""Settles what one line leaves open, by the other lines of its post."""

from fractions import Fraction

from muster.games.middle_earth.importing.parsed import Mention
from muster.games.middle_earth.importing.words.names import CHEAP_HERO

_MOST_MODELS = 24  # On a line that is surely no price.


def follow_habits(mentions: list[Mention]) -> None:
    """Use the fact that an author writes all his lines alike: with their counts, and prices in one place."""
    _order_columns(mentions)
    _place_prices(mentions)
    heroes = [each for each in mentions if each.name.is_hero and not each.name.is_plural]
    is_unpriced = heroes and not any(each.prices or max(each.numbers, default=0) > 1 for each in heroes)
    for mention in mentions:  # An author who prices no hero prices no warrior either.
        mention.is_unpriced = bool(is_unpriced) and max(mention.numbers, default=0) <= _MOST_MODELS
    is_counting = any((each.count or 0) > 1 for each in mentions)
    for mention in (each for each in mentions if not each.name.is_plural):
        is_place = not mention.name.lexicon.beyond_factions(mention.name.words)  # It may be a heading's.
        may_be_many = (mention.is_bare or is_place) and "banner" not in mention.gear_words
        if is_counting and mention.name.is_cheap and may_be_many and not mention.has_figure:
            mention.doubt("count-missing")


def _place_prices(mentions: list[Mention]) -> None:
    """Tell prices from counts, where several lines have their price before the name, or several after it."""
    both = [each for each in mentions if each.count and each.numbers and each.numbers[0] != each.count]
    before = sum(each.line.text.startswith(f"{each.numbers[0]} ") for each in both)
    after = len(both) - before
    after += sum(bool(both and each.name.is_hero and each.numbers and not each.count) for each in mentions)
    for each in (each for each in mentions if each.name.is_known and each.count):
        is_dear = each.name.likeliest.points >= CHEAP_HERO
        before += each.size > 9 if each.name.persons else is_dear and each.size >= CHEAP_HERO
    _drop_ordinals([each for each in mentions if each.numbers and not (each.count or each.name.is_plural)])
    are_counted = any(each.name.is_plural and each.count and not each.is_priced for each in mentions)
    for mention in mentions:
        is_single, numbers = not mention.name.is_plural, mention.numbers
        are_prices = sum(numbers) in mention.prices if mention.prices else len(numbers) == 1
        keeps_count = mention.is_priced or (are_counted and mention.is_troop)
        if is_single and before > 1 and mention.count and not keeps_count:
            mention.prices, mention.count = [Fraction(mention.count)], None
        elif is_single and after > 1 and are_prices and not (mention.count or mention.subgroups):
            mention.prices, mention.numbers = [*mention.prices, *numbers], []
        elif before > 1 and mention.count and numbers and mention.count > numbers[0]:  # "48 - Rangers (6)"
            mention.count, numbers[0] = int(numbers[0]), Fraction(mention.count)


def _order_columns(mentions: list[Mention]) -> None:
    """Find a table's column of counts by its heroes' rows, where that is a 1."""
    rows = [each for each in mentions if len(each.numbers) > 1]
    heroes = [each for each in rows if each.name.persons]
    if heroes and all(each.count and each.numbers[0] == 1 for each in heroes):
        for row in rows:  # What stood before the name was its warband's number.
            row.count = None
    elif heroes and all(each.numbers[0] > 1 == each.numbers[1] for each in heroes):
        for row in rows:
            row.numbers[:2] = row.numbers[1::-1]


def _drop_ordinals(numbered: list[Mention]) -> None:
    """Take "Troll 1" and "Troll 2" for one troll each."""
    for name in {str(each.name) for each in numbered}:
        alike = [each for each in numbered if str(each.name) == name]
        if len(alike) > 1 and all(f"{name} {n}" in each.line.text for n, each in enumerate(alike, 1)):
            for each in alike:
                each.count, each.numbers = 1, each.numbers[1:]
