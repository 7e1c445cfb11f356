"""Finds the lines that name a unit and add no model: its heading, a count of other lines, or a signature."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, dropwhile, takewhile, zip_longest
from math import inf

from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.lines import gear_heading
from muster.games.middle_earth.importing.words.candidates import WARRIOR
from muster.games.middle_earth.importing.words.tokens import word_set
from muster.games.middle_earth.importing.words.vocabulary import FOOT_NOUNS, GEAR_NOUNS, is_worded_as
from muster.games.middle_earth.rules.catalog import Profile
from muster.importing.report import Role

_SMALLEST_ARMY = 12  # Models.
_FEW_MODELS = 15  # One line often has as many as so few above it.
_MOST_LINES = 12  # That one heading covers.


def take_out_repeats(parsed: ParsedList) -> None:
    """Drop the lines that plainly head others. Leave out and doubt those that likely repeat others."""
    typed = [each for each in parsed.mentions if each.is_typed]
    _check_ending(typed, _end_of_list(typed, parsed.endings))
    listed = [each for each in typed if each.is_listed]
    _check_references(listed)
    _check_last_might(listed)
    headings = [line.number for line in parsed.report.lines if line.role is Role.HEADING]
    for at, mention in enumerate(listed):
        start = mention.line.number
        end = next((number for number in headings if number > start), inf)
        below = [each for each in listed[at + 1 : at + _MOST_LINES] if start < each.line.number < end]
        is_alone = mention.is_bare and all(each.line is not mention.line for each in listed[:at][-1:])
        members = _members(mention, below) if is_alone else []
        if members and _plainly_heads(mention, members):
            parsed.mentions.remove(mention)
            _make_heading(mention, members)
        elif pair := _pair_with(mention, listed):  # "Sharkey", then "Worm", who are one profile.
            parsed.mentions.remove(mention)
            mention.line.role = Role.NOISE
            mention.line.note("middle-earth-formats.read-as", typed=str(mention.name), name=pair.name)
        elif not mention.is_troop:
            continue
        elif (members and _likely_heads(mention, members)) or _counts_all(mention, listed[:at], below):
            _leave_out(mention, "head-count")
        elif mention.is_bare and mention.count == sum(each.size for each in listed[:at]) > _FEW_MODELS:
            mention.doubt("head-count")  # Of another kind than those above, so it is taken for now.
        elif below and _may_be_among(below[0], mention):
            below[0].doubt("units-within")


def _leave_out(mention: Mention, question: str) -> None:
    mention.is_left_out = mention.may_be_no_unit = True
    mention.doubt(question, typed=str(mention.name))


def _pair_with(mention: Mention, listed: Sequence[Mention]) -> Profile | None:
    """Return the profile of two heroes that another line gives, if this one is a bare hero of the two."""
    persons = mention.name.persons if mention.is_bare else set()
    return next((each.name.likeliest for each in listed if set() < persons < each.name.persons), None)


def _end_of_list(typed: Sequence[Mention], endings: Sequence[int]) -> int:
    """Return the number of the line that seems to end the list: sums, a goodbye, or the last price."""
    last_counted = max((each.line.number for each in typed if each.count), default=inf)
    if len(typed) > 2 and all(each.is_priced for each in typed[:-1]) and not typed[-1].is_priced:
        return typed[-2].line.number  # An author who prices every unit has no more.
    return next((number for number in endings if number > last_counted), max(endings, default=0))


def _check_ending(typed: Sequence[Mention], end: int) -> None:
    """Doubt the bare names and counts that follow the list's end, unless they make a warband."""
    above = [each for each in typed if each.line.number <= end]
    ending = typed[len(above) :]
    if not above or (any(each.name.is_hero for each in ending) and any(each.count for each in ending)):
        return
    totals = {sum(each.size for each in above), sum(each.size for each in above if each.is_troop)} - {1}
    for each in (each for each in ending if not (each.is_left_out or each.line.doubts)):
        is_plain = (each.is_bare or each.has_gear_on_all) and not each.is_priced
        is_unsure = each.name.is_corrected or not each.name.is_firm
        alike = sum(other.size for other in above if each.name.may_well_be(other.name))
        if (is_plain and 0 < (each.count or 0) <= alike) or (each.is_bare and each.size in totals):
            each.is_left_out = True
            each.doubt("head-count")
        elif is_worded_as("handle", each.line.text) or (is_plain and is_unsure and not each.count):
            _leave_out(each, "signature")
        elif is_plain and not each.count:
            each.doubt("signature")


def _check_last_might(listed: Sequence[Mention]) -> None:
    """Doubt "Puissance 3" below a wraith who ends the list: it may be his, or the whole army's."""
    if not any(each.name.is_hero for each in listed[:-1]) or not (last := listed[-1]).phrases:
        return
    phrase, may_buy = last.phrases[-1], "extra-might" in last.name.likeliest.options
    is_alone = word_set(phrase.words) == {"might"} and last.gear_words.isdisjoint(("will", "fate"))
    if may_buy and is_alone and phrase.line is not last.line:
        phrase.line.doubt("middle-earth-formats.his-or-the-armys")


def _check_references(listed: Sequence[Mention]) -> None:
    """Leave out "le troll" below a troll, and "Général : capitaine" below a captain."""
    seen, unled = set[str](), set[str]()  # The last has the heroes who stand over no warriors.
    for mention, following in zip_longest(listed, listed[1:]):
        name, leads_troops = mention.name, following is not None and following.is_troop
        is_definite = name.words[0].filler in ("le", "la", "l", "the") and not name.is_plural
        is_labelled = name.is_hero and mention.is_bare and is_worded_as("leads", mention.line.text)
        earlier = unled if is_labelled and leads_troops else seen
        is_repeated = any(each.profile in earlier for each in name.likely) and not name.persons
        if is_repeated and (is_definite or is_labelled) and not mention.has_figure:
            _leave_out(mention, "named-again")
        if not is_labelled:
            seen.add(name.candidates[0].profile)
            unled |= set() if leads_troops else {name.candidates[0].profile}


def _members(head: Mention, below: Sequence[Mention]) -> Sequence[Mention]:
    """Return the next lines whose models add up to a line's count; with no count, those that may be it."""
    if head.count or (head.numbers and head.is_troop):
        sums = list(accumulate(each.size for each in below))
        members = below[: sums.index(head.size) + 1] if head.size in sums else []
        return members if all(each.name.is_hero == head.name.is_hero for each in members) else []
    if not head.name.is_plural and (head.name.is_hero or head.has_warband_label):
        return [each for each in below[:1] if each.is_troop == head.is_troop]
    troops = dropwhile(lambda each: each.name.persons, below)  # A people's name heads its heroes too.
    return list(takewhile(lambda each: each.count and _is_kind_of(each, head), troops))


def _is_kind_of(member: Mention, head: Mention) -> bool:
    return head.name.may_be(member.name) or member.name.may_be(head.name)


def _opens_breakdown(mention: Mention) -> bool:
    return is_worded_as("opens-breakdown", mention.line.text)


def _plainly_heads(head: Mention, members: Sequence[Mention]) -> bool:
    """Say whether a line is surely no more than the heading of these others."""
    first = members[0]
    if not head.count and head.name.may_well_be(first.name):
        is_label = head.has_warband_label and not (first.has_warband_label or head.name.is_cheap)
        if (first.is_indented and first.count) or (is_label and (first.has_figure or not first.is_bare)):
            return True  # "Orcs" over "  4x Orc", and "Warband 2: Fimbul" over "Fimbul (50)".
    if _opens_breakdown(head) and not head.name.persons:  # "24 gobelins :", and "Capitaine :" over Faramir.
        is_adjacent = not head.count or (head.count > 1 and first.line.number == head.line.number + 1)
        is_his_rank = first.name.persons or head.has_figure or head.name.is_plural or head.is_troop
        return is_adjacent and bool(is_his_rank) and not any(map(_opens_breakdown, members))
    is_uncounted = head.name.is_plural and not head.has_figure  # "Orques", over "12 orques lance".
    return is_uncounted and word_set(head.name.words) <= word_set(first.name.words)


def _make_heading(head: Mention, members: Sequence[Mention]) -> None:
    """Turn a unit's line into a heading: "6 orques" under "12 orques du Morannon :" are Morannon orcs."""
    head.line.role, members[0].is_gear_above_sure = Role.HEADING, True
    for member in members:
        member.is_indented, member.gear_above = False, gear_heading(head.name.words, head.name.lexicon)
        if word_set(member.name.words) <= word_set(head.name.words) | WARRIOR | FOOT_NOUNS:
            gears = {each.profile: each.gear for each in member.name.candidates}
            shared = (each for each in head.name.candidates if each.profile in gears)
            if narrowed := tuple(each._replace(gear=gears[each.profile]) for each in shared):
                member.name = replace(head.name, candidates=narrowed)


def _likely_heads(head: Mention, members: Sequence[Mention]) -> bool:
    """Say whether a line is like "Cavaliers (6)" over "6 cavaliers du Rohan", or alone has their price."""
    words = word_set(head.name.words)
    is_vaguer = all(words < word_set(each.name.words) or words <= GEAR_NOUNS.keys() for each in members)
    is_paying = head.prices and len(members) > 1 and not any(each.is_priced for each in members)
    is_vaguer &= head.count is None and not head.name.is_firm and all(each.count for each in members)
    return bool(is_paying or is_vaguer)


def _counts_all(mention: Mention, above: Sequence[Mention], below: Sequence[Mention]) -> bool:
    """Say whether it is like "34 nains" under 34 models, or "Warriors (30)" over 30."""
    is_heading = word_set(mention.name.words) == WARRIOR or mention.has_warband_label
    runs = [below[:n] for n in range(2, len(below) + 1) if is_heading]
    runs += [above] if not below and mention.line.text[0] in "=(" else []
    runs += [[each for each in run if not each.name.is_hero] for run in runs]
    runs += [above] if not below and len(above) > 2 else []
    is_sum = any(sum(each.size for each in run) == mention.size for run in runs if len(run) > 1)
    is_alike = is_heading or not mention.name.is_firm or any(_is_kind_of(each, mention) for each in above)
    is_plain = mention.is_bare and not (mention.count and mention.numbers)
    return is_sum and is_alike and is_plain and mention.size >= _SMALLEST_ARMY


def _may_be_among(member: Mention, head: Mention) -> bool:
    """Say whether a line may give some of the models of the line above, and not more."""
    left = 0 if head.phrases else head.size - sum(each.count for each in head.subgroups)
    is_left = _opens_breakdown(head) and member.size <= left and member.name.likeliest is head.name.likeliest
    return is_left or (member.is_indented and member.is_troop and (head.count or 0) > 1)
