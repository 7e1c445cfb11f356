"""Finds the lines that only count other lines' models, such as "24 gobelins :" over their breakdown."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import inf

from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.lines import gear_heading
from muster.games.middle_earth.importing.words.candidates import WARRIOR
from muster.games.middle_earth.importing.words.tokens import has_word, tokenize, word_set
from muster.games.middle_earth.importing.words.vocabulary import FOOT_NOUNS, GEAR_NOUNS, is_worded_as
from muster.importing.report import Role

_SMALLEST_ARMY = 12  # Models.
_MOST_MODELS = 50  # A larger bare number is a price.
_MOST_LINES = 12  # That one head count covers.


def take_head_counts(parsed: ParsedList) -> None:
    """Drop the lines that plainly head others. Leave out, with a question, those that likely count others."""
    typed = [each for each in parsed.mentions if each.is_listed and not (each.exact or each.from_program)]
    headings = [line.number for line in parsed.report.lines if line.role is Role.HEADING]
    sums = {each.line for each in (*parsed.totals, *parsed.model_counts)} - {each.line for each in typed}
    last_sum = max((line.number for line in sums), default=0)
    for at, mention in ((at, each) for at, each in enumerate(typed) if not each.name.persons):
        end = next((number for number in headings if number > mention.line.number), inf)
        below = [
            each for each in typed[at + 1 : at + _MOST_LINES] if mention.line.number < each.line.number < end
        ]
        is_alone = all(each.line is not mention.line for each in typed[:at][-1:])
        members = _members(mention, below) if mention.is_bare and is_alone else []
        if members and _plainly_heads(mention, members):
            parsed.mentions.remove(mention)
            mention.line.role = Role.HEADING
            for member in members:
                _make_part_of(member, mention)
            members[0].is_gear_above_sure = True
        elif not mention.is_troop:
            continue
        elif _heads(mention, members) or _counts_all(mention, typed[:at], below, parsed):
            mention.is_left_out = mention.may_be_no_unit = True
            mention.doubt("head-count")
        elif _restates(mention, typed, last_sum):
            mention.is_left_out = True
            mention.doubt("head-count")
        elif _opens_breakdown(mention) and below and _may_be_among(below[0], mention):
            below[0].doubt("units-within")


def _plainly_heads(head: Mention, members: Sequence[Mention]) -> bool:
    """Say whether it is like "24 gobelins :" over their breakdown, or "Orques" over "12 orques lance"."""
    if not _opens_breakdown(head):
        is_uncounted = head.name.is_plural and not head.has_figure
        return is_uncounted and word_set(head.name.words) <= word_set(members[0].name.words)
    is_adjacent = not head.count or (head.count > 1 and members[0].line.number == head.line.number + 1)
    return is_adjacent and not head.prices and not any(map(_opens_breakdown, members))


def _may_be_among(member: Mention, head: Mention) -> bool:
    """Say whether a line may give some of the models that the line above left undescribed."""
    left = 0 if head.phrases else head.size - sum(each.count for each in head.subgroups)
    return member.size <= left and member.name.likeliest is head.name.likeliest


def _opens_breakdown(mention: Mention) -> bool:
    return is_worded_as("opens-breakdown", mention.line.text)


def _members(head: Mention, below: Sequence[Mention]) -> Sequence[Mention]:
    """Return the next lines whose models add up to a line's count; with no count, those that may be it."""
    if head.name.is_hero and not head.has_figure and below and below[0].name.persons:
        return below[:1]  # "Capitaine :", over Faramir
    if not head.count and not (head.numbers and head.size < _MOST_MODELS):
        others = (at for at, each in enumerate(below) if not (each.count and _is_kind_of(each, head)))
        return below[: next(others, None)] if head.name.is_plural or not head.name.is_firm else []
    sums = list(accumulate(each.size for each in below))
    members = below[: sums.index(head.size) + 1] if head.size in sums else []
    return members if all(each.name.is_hero == head.name.is_hero for each in members) else []


def _is_kind_of(member: Mention, head: Mention) -> bool:
    return head.name.may_be(member.name) or member.name.may_be(head.name)


def _make_part_of(member: Mention, head: Mention) -> None:
    """Take "6 orques" under "12 orques du Morannon :" for Morannon orcs."""
    member.doubts = [each for each in member.doubts if not each.key.endswith(".units-within")]
    member.gear_above = gear_heading(head.name.words, head.name.lexicon)
    if word_set(member.name.words) <= word_set(head.name.words) | WARRIOR | FOOT_NOUNS:
        gears = {each.profile: each.gear for each in member.name.candidates}
        shared = (each for each in head.name.candidates if each.profile in gears)
        if narrowed := tuple(each._replace(gear=gears[each.profile]) for each in shared):
            member.name = replace(head.name, candidates=narrowed)


def _heads(head: Mention, members: Sequence[Mention]) -> bool:
    """Say whether a line is like "Cavaliers (6)" over "6 cavaliers du Rohan", or alone has their price."""
    words = word_set(head.name.words)
    is_vaguer = all(words < word_set(each.name.words) or words <= GEAR_NOUNS.keys() for each in members)
    is_vaguer &= head.count is None and not head.name.is_firm and all(each.count for each in members)
    is_paying = head.prices and len(members) > 1 and not any(each.prices or each.numbers for each in members)
    return bool(members) and bool(is_vaguer or is_paying) and all(_is_kind_of(each, head) for each in members)


def _counts_all(
    mention: Mention, above: Sequence[Mention], below: Sequence[Mention], parsed: ParsedList
) -> bool:
    """Say whether it is like "34 nains" under 34 models, or "Warriors (30)" over 30."""
    if not mention.is_bare or mention.size < _SMALLEST_ARMY:
        return False
    line = mention.line
    is_heading = word_set(mention.name.words) == WARRIOR or has_word(tokenize(line.text)[:1], "warbands")
    before = (each for each in parsed.report.lines if each.number == line.number - 1)
    follows_heroes = any(is_worded_as("counts-heroes", each.text) for each in before)
    runs = [below[:n] for n in range(2, len(below) + 1) if is_heading]
    runs += [above] if (follows_heroes or line.text[0] in "=(") and not below else []
    runs += [[each for each in run if not each.name.is_hero] for run in runs]
    runs += [above] if len(above) > 2 and mention is parsed.mentions[-1] else []
    return any(sum(each.size for each in run) == mention.size for run in runs if len(run) > 1)


def _restates(mention: Mention, typed: Sequence[Mention], last: int) -> bool:
    """Say whether a line only counts again some of the models above the sum on the line numbered `last`."""
    is_plain = (mention.is_bare or mention.has_gear_on_all) and not (mention.prices or mention.numbers)
    if not (is_plain and 0 < last < mention.line.number):
        return False
    above, below = ([each for each in typed if (each.line.number > last) is side] for side in (False, True))
    meant = {each.profile for each in mention.name.likely if each.gear != "mounted"}
    alike = sum(each.size for each in above if any(other.profile in meant for other in each.name.likely))
    return mention.size <= alike and not any(each.name.is_hero for each in below)
