"""Finds the lines that only count other lines' models, such as "24 gobelins :" over their breakdown."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.lines import gear_heading
from muster.games.middle_earth.importing.words.candidates import WARRIOR
from muster.games.middle_earth.importing.words.tokens import word_set
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS, is_worded_as
from muster.importing.report import Role

_SMALLEST_ARMY = 12  # Models.
_MOST_MODELS = 50  # A larger bare number is a price.
_MOST_LINES = 12  # That one head count covers.


def take_head_counts(parsed: ParsedList) -> None:
    """Drop the lines that plainly head others. Leave out, with a question, those that likely count others."""
    typed = [each for each in parsed.mentions if each.is_listed and not (each.exact or each.from_program)]
    for at, mention in enumerate(typed):
        if not (mention.is_bare or mention.has_gear_on_all) or mention.name.persons:
            continue
        above, below = typed[:at], typed[at + 1 : at + _MOST_LINES]
        members = _members(mention, below)
        is_uncounted = mention.name.is_plural and not mention.has_figure
        if members and (is_uncounted or is_worded_as("opens-breakdown", mention.line.text)):
            parsed.mentions.remove(mention)
            mention.line.role = Role.HEADING
            for member in members:
                _make_part_of(member, mention)
        elif mention.is_troop and (
            _heads(mention, members)
            or _counts_all(mention, above, below)
            or _restates(mention, typed, parsed)
        ):
            mention.is_left_out = mention.may_be_no_unit = True
            mention.doubt("head-count")


def _members(head: Mention, below: Sequence[Mention]) -> Sequence[Mention]:
    """Return the next lines whose models add up to a line's count; with no count, those that may be it."""
    below = [each for each in below if each.line is not head.line]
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
    member.heading_gear = gear_heading(head.name.words, head.name.lexicon)
    if word_set(member.name.words) <= word_set(head.name.words) | WARRIOR | (GEAR_NOUNS.keys() - {"rider"}):
        gears = {each.profile: each.gear for each in member.name.candidates}
        shared = (each for each in head.name.candidates if each.profile in gears)
        if narrowed := tuple(each._replace(gear=gears[each.profile]) for each in shared):
            member.name = replace(head.name, candidates=narrowed)


def _heads(head: Mention, members: Sequence[Mention]) -> bool:
    """Say whether a line is like "Cavaliers (6)" over "6 cavaliers du Rohan", or alone has their price."""
    words = word_set(head.name.words)
    is_vaguer = all(words < word_set(each.name.words) or words <= GEAR_NOUNS.keys() for each in members)
    is_vaguer &= head.count is None and not head.name.is_firm
    is_paying = head.prices and len(members) > 1 and not any(each.prices or each.numbers for each in members)
    return bool(members) and bool(is_vaguer or is_paying) and all(_is_kind_of(each, head) for each in members)


def _counts_all(mention: Mention, above: Sequence[Mention], below: Sequence[Mention]) -> bool:
    """Say whether it is like "34 nains" under 34 models, or "Warriors (30)" over 30."""
    is_unnamed = word_set(mention.name.words) == WARRIOR
    runs = [above] if len(above) > 2 and not below else []
    runs += [below[:n] for n in range(2, len(below) + 1) if is_unnamed]
    runs += [
        [each for each in run if not each.name.is_hero]
        for run in runs
        if is_unnamed or all(_is_kind_of(each, mention) or each.name.is_hero for each in run)
    ]
    sizes = {sum(each.size for each in run) for run in runs if len(run) > 1}
    return mention.size >= _SMALLEST_ARMY and mention.size in sizes


def _restates(mention: Mention, typed: Sequence[Mention], parsed: ParsedList) -> bool:
    """Say whether a line below the last sum only counts again some of the models above that sum."""
    sums = {each.line for each in (*parsed.totals, *parsed.model_counts)} - {each.line for each in typed}
    last = max((line.number for line in sums), default=0)
    if not 0 < last < mention.line.number or mention.prices or mention.numbers:
        return False
    above, below = ([each for each in typed if (each.line.number > last) is side] for side in (False, True))
    alike = sum(each.size for each in above if each.is_troop and _is_kind_of(each, mention))
    return mention.size <= alike and not any(each.name.is_hero for each in below)
