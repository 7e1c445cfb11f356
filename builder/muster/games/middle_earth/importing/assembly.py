"""Makes the list from what was parsed, and reports what became of each line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from muster.files.validation import dotted, validate
from muster.game import find_game
from muster.games.middle_earth.importing import totals
from muster.games.middle_earth.importing.answers import apply_answers
from muster.games.middle_earth.importing.formations import with_exported_formations, with_named_formations
from muster.games.middle_earth.importing.gear import ROLES
from muster.games.middle_earth.importing.interpretations import Interpretation
from muster.games.middle_earth.importing.own_format import key_of
from muster.games.middle_earth.importing.parsed import ListLine, Mention, ParsedList
from muster.games.middle_earth.importing.posts.repeats import take_out_repeats
from muster.games.middle_earth.importing.scoring import MOST_OFFERED, RankedReadings, price_gap, rank_readings
from muster.games.middle_earth.importing.words.candidates import NameFit
from muster.games.middle_earth.importing.words.vocabulary import WEIGHTS
from muster.games.middle_earth.rules.army import assess
from muster.games.middle_earth.rules.catalog import GAME_ID
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.games.middle_earth.rules.options import format_options
from muster.importing.report import Reading, Role
from muster.lists.assessment import PricedUnit
from muster.text.amounts import add_up
from muster.text.language import Message, Words, counted
from muster.text.names import NameIndex


def assemble_list(parsed: ParsedList) -> MiddleEarthList:
    """Return the list that the best readings make, with the answers applied and the sums checked."""
    take_out_repeats(parsed)
    apply_answers(parsed)
    rankings = rank_readings(parsed)
    taken = [(mention, group) for mention, each in rankings.items() if each.is_taken for group in each.groups]
    unit_tables = [_unit(group, parsed) for _, group in taken]
    data = {"format": 1, "game": GAME_ID, **parsed.keys, "units": unit_tables}
    choices = find_game(GAME_ID).assign_unit_ids(validate(MiddleEarthList, data, dotted), parsed.context)
    army, owners = assess(choices, parsed.context), [mention for mention, _ in taken]
    units: dict[Mention, list[PricedUnit]] = {mention: [] for mention in rankings}
    for mention, unit in zip(owners, army.units, strict=True):
        units[mention].append(unit)
    for mention, ranking in rankings.items():
        _add_messages(mention, ranking, add_up(unit.total for unit in units[mention]), parsed)
    _check_characters(taken, parsed)
    for _, mentions in groupby(rankings, key=lambda mention: mention.line):
        passage = {mention: rankings[mention] for mention in mentions}
        _report_passage(passage, [unit for mention in passage for unit in units[mention]], parsed)
    totals.check_stated_sums(parsed, owners, army)
    choices = with_exported_formations(choices, [str(mention.name) for mention in owners], parsed)
    return with_named_formations(choices, army, [mention.line for mention in owners], parsed)


def _unit(group: ListLine, parsed: ParsedList) -> dict[str, object]:
    held, rules = dict(group.kit), parsed.lexicon.hero_rules
    return {
        "id": group.id,
        "profile": group.profile,
        "name": group.name,
        "count": group.count,
        "options": format_options((key, n) for key, n in group.kit if key not in (*ROLES, *rules)),
        "hero_rules": [key for key in held if key in rules],
        "people": group.people if "king" in held else None,
        **{role: role in held for role in ROLES},
    }


def _add_messages(mention: Mention, ranking: RankedReadings, ours: Fraction, parsed: ParsedList) -> None:
    """Put a mention's doubts and notes on their lines, and compare its typed price with ours."""
    for line, doubt in ranking.doubts:
        line.doubts.append(doubt)
    if not ranking.is_taken:
        return
    best, name, line = ranking.readings[0], mention.name, mention.line
    for key in best.rare:
        line.note("middle-earth-formats.one-bearer", typed=parsed.catalog.name_of("options", key))
    for phrase, note in (each for chosen in best.chosen_gears for each in chosen.notes):
        phrase.line.notes.append(note)
    if not ranking.doubts and (name.is_corrected or best.candidate.fit is NameFit.PART):
        line.note("middle-earth-formats.read-as", typed=str(name), name=best.gear.profile.name)
    if not (gap := price_gap(best.prices, ours, best.count)):
        return
    # Editions differ, so a gap is only noted, unless it is so large that something was misread.
    if _is_far(gap, mention, best) and mention.is_typed:
        line.doubt("middle-earth-formats.price-far", typed=max(best.prices), ours=ours)
    elif parsed.report.host is None:
        line.note("exchange.price-differs", typed=max(best.prices), ours=ours)


def _is_far(gap: Fraction, mention: Mention, best: Interpretation) -> bool:
    name = mention.name
    if best.gear.profile.character:  # The wrong version of him, or a title that was a second unit.
        is_version = len(name.candidates) > 1 and best.candidate.fit is NameFit.PERSON
        is_other_version = is_version and abs(gap) > WEIGHTS["far-for-version"]
        return is_other_version or (bool(mention.epithet) and gap > WEIGHTS["far-for-title"])
    if name.is_firm and best.count == 1 and not name.is_plural:
        return gap > WEIGHTS["far-for-whole-name"]
    is_whole_each = name.is_firm and max(best.prices) % best.count == 0  # So more surely another edition's.
    return not WEIGHTS["far-below"] < gap < WEIGHTS["far-for-whole-name" if is_whole_each else "far-above"]


def _check_characters(taken: Sequence[tuple[Mention, ListLine]], parsed: ParsedList) -> None:
    """Doubt each named character who comes twice."""
    seen = set[str]()
    for mention, group in taken:
        profile = parsed.catalog.profiles[group.profile]
        if not mention.exact and (profile.characters & seen or (profile.character and group.count > 1)):
            mention.line.doubt("middle-earth-formats.character-again", name=profile.name)
        seen |= profile.characters


def _report_passage(
    passage: dict[Mention, RankedReadings], units: list[PricedUnit], parsed: ParsedList
) -> None:
    """Give the lines about some units their roles, and the doubtful ones their readings."""
    head, lines = next(iter(passage)).line, dict.fromkeys(line for each in passage for line in each.lines)
    head.meaning = Message("common.words", words=[unit.description for unit in units]) if units else ""
    for line in lines:
        line.role = Role.UNREAD if not units else Role.UNIT if line is head else Role.GEAR
        line.units = tuple(unit.id for unit in units)
        if line.doubts:
            line.passage = ", ".join(part.text for part in lines)
            readings = {key_of(groups): groups for groups in _alternatives(passage, parsed) if groups}
            line.readings = [Reading(key, _label(groups, parsed)) for key, groups in readings.items()]
            del line.readings[MOST_OFFERED:]


def _alternatives(passage: dict[Mention, RankedReadings], parsed: ParsedList) -> Iterator[list[ListLine]]:
    """Yield what the list holds for a passage, then the same with one mention read otherwise."""
    held = {mention: each.groups if each.is_taken else () for mention, each in passage.items()}
    yield [group for groups in held.values() for group in groups]
    yield [group for mention, each in passage.items() if mention.name.is_known for group in each.groups]
    for mention, ranking in passage.items():
        others = [*_with_other_gear(ranking), *(each.groups for each in ranking.readings)]
        for other in others if ranking.doubts or len(passage) == 1 else ():
            yield [group for groups in (held | {mention: other}).values() for group in groups]


def _with_other_gear(ranking: RankedReadings) -> Iterator[tuple[ListLine, ...]]:
    """Yield the unit without its assumed gear, and with each option that is spelled like an unknown word."""
    if not ranking.is_taken or len(ranking.groups) != 1:
        return
    (group,), best = ranking.groups, ranking.readings[0]
    yield (replace(group, kit=tuple(each for each in group.kit if each[0] not in best.assumed)),)
    own = NameIndex({key: best.gear.catalog.options[key].spellings for key in best.gear.profile.options})
    for _, typed in (each for chosen in best.chosen_gears for each in chosen.unknown):
        for key in own.nearest(typed):
            if key not in dict(group.kit):
                yield (replace(group, kit=(*group.kit, (key, 1))),)


def _label(groups: Sequence[ListLine], parsed: ParsedList) -> Words:
    def detail(key: str, count: int) -> Words:
        if key in ROLES:
            return Message(f"middle-earth.{key}")
        table = "reference" if key in parsed.lexicon.hero_rules else "options"
        return counted(parsed.catalog.name_of(table, key), count)

    labels = []
    for group in groups:
        title = counted(parsed.catalog.profiles[group.profile].name, group.count)
        title = Message("common.pair", label=group.name, value=title) if group.name else title
        details = [detail(key, count) for key, count in group.kit]
        labels.append(Message("common.bracketed", main=title, aside=details) if details else title)
    return Message("common.words", words=labels)
