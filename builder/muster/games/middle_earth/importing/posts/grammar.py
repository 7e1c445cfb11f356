"""Reads a line's clauses as units and gear: "5 cavaliers du Rohan dont 2 avec javelots et 1 bannière".

line = gear* unit*
unit = (own name | honorific | prefix)? name (tail | title)* gear*

words/rules.toml says which of these a clause is. Gear with a count starts a subgroup, and gear before any
unit goes to the unit on the lines above.
"""

from fractions import Fraction
from itertools import pairwise

from muster.games.middle_earth.importing.gear import GearPhrase
from muster.games.middle_earth.importing.parsed import Mention, Subgroup
from muster.games.middle_earth.importing.posts.clause_facts import DASHES, LineSoFar, clause_facts
from muster.games.middle_earth.importing.posts.clauses import Clause
from muster.games.middle_earth.importing.posts.figures import apply_figure, count_shares, scope_of
from muster.games.middle_earth.importing.words.names import TypedName, matched_name, name_at
from muster.games.middle_earth.importing.words.tokens import Token, typed_text, word_set
from muster.games.middle_earth.importing.words.tokens import TokenKind as Kind
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS, first_rule


def read_units(line: LineSoFar) -> list[Mention]:
    """Return the units that a line names. Its other gear goes to the unit above."""
    count_shares(line.clauses)
    prefix = None
    for clause, following in pairwise([*line.clauses, Clause()]):
        if clause.follows(Kind.OR) and not any(each.follows(Kind.WITHOUT) for each in line.clauses):
            line.source.doubt("middle-earth-formats.alternative")
            break
        _follow_marks(clause, line)
        if not clause.words:
            continue
        facts = clause_facts(clause, following, line) | {"prefixed": prefix is not None}
        role, *questions = first_rule("clauses", facts)
        if role in ("prefix", "honorific"):
            prefix = clause.words if role == "prefix" else []
            following.count, following.marks = clause.count, clause.marks
            following.figures += clause.figures
            continue
        _take(role, clause, prefix or [], facts, line)
        prefix = None
        for question in questions:
            line.source.doubt(f"middle-earth-formats.{question}", typed=typed_text(clause.words))
        for figure in clause.figures:
            apply_figure(figure, line)
    if len(line.mentions) > 1:
        *others, last = line.mentions
        last.shares_its_gear = line.says_each and not last.subgroups
        if not any(each.is_priced for each in others):  # Then the last price is the whole line's.
            last.prices, last.numbers = [], last.numbers if last.name.is_plural and not last.count else []
    return line.mentions


def _follow_marks(clause: Clause, line: LineSoFar) -> None:
    """Open or close what the marks before a clause do, and turn "half" or "the rest" into a count."""
    unit, is_led = line.unit, any(each.name.is_hero for each in line.mentions[:1])
    for mark in clause.marks:
        if mark.kind in (Kind.CLOSE, Kind.STOP, Kind.LEADING) or (mark.text == ";" and clause.unit):
            line.opening = ""
        elif mark.kind is Kind.AMONG or (mark.kind in (Kind.OPEN, Kind.COLON) and line.mentions):
            line.opening = line.opening or mark.text
        elif unit and mark.kind is Kind.EACH and line.subgroup and line.subgroup.count == 1:
            unit.phrases += unit.subgroups.pop().phrases  # "1 cheval chacun"
        elif unit and mark.kind is Kind.EACH and unit.is_troop and is_led:
            unit.count = (unit.count or 1) * (line.mentions[0].count or 1)  # "2 chefs et 6 orques chacun"
        elif unit and mark.kind in (Kind.HALF, Kind.REST, Kind.MORE) and not (clause.count or clause.unit):
            left = (unit.count or 0) - sum(each.count for each in unit.subgroups)
            share = min((unit.size + 1) // 2, left) if mark.kind is Kind.HALF else left
            clause.count, line.opening = Token(Kind.NUMBER, value=Fraction(max(share, 1))), mark.text
            if share < 1 and clause.words:
                line.source.doubt("middle-earth-formats.stray-number", n=mark.text)
        is_listing = line.subgroup and (line.subgroup.is_worn or not line.mentions)
        joins_gear = mark.kind in (Kind.AND, Kind.WITH, Kind.WITHOUT) or mark.text == "/"
        if not (joins_gear or (is_listing and mark.kind is Kind.COMMA)):
            line.subgroup = None


def _take(role: str, clause: Clause, prefix: list[Token], facts: dict[str, object], line: LineSoFar) -> None:
    unit, words, lexicon = line.unit, clause.words, line.parsed.lexicon
    count = int(clause.count.value) if clause.count else None
    if role == "unit":
        _add_unit(clause, clause.name or matched_name(words, lexicon, count), prefix, line)
    elif role == "bearers":  # A banner "of Minas Tirith" is then no hero's.
        bearers = _add_unit(clause, _bearers(clause, line), words[:1] if facts["banner"] else words, line)
        if unit and unit.name is bearers.name:  # They ride as the others do, unless a price is a footman's.
            gear, bearers.is_gear_above_sure = line.parsed.likely_gear(unit)[0], not clause.figures
            bearers.gear_above = next((each.words for each in unit.phrases if gear.gives_mount([each])), [])
        may_be_several = facts["plural-word"] or facts["times"]  # Then a figure after it counts them.
        bearers.count, bearers.has_gear_on_all = count or (None if may_be_several else 1), True
    elif unit is None:
        line.source.doubt("middle-earth-formats.gear-without-unit", typed=typed_text(words))
    elif role == "profile" and clause.name:
        unit.name, unit.own_name, unit.is_left_out = clause.name, str(unit.name), bool(facts["after-lacking"])
    elif role == "person" and clause.name:
        unit.name, unit.epithet = clause.name, word_set(unit.name.words)
    elif role == "tail":
        unit.name = matched_name([*unit.name.tokens, *words], lexicon, unit.count)
    elif role == "remark":
        line.source.note("middle-earth-formats.remark", typed=typed_text(words))
    elif role == "title":
        unit.epithet |= word_set(words)
        unit.title = f"{unit.title}{words[0].gap}{typed_text(words)}".strip()
        line.source.note("middle-earth-formats.epithet", typed=typed_text(words))
    else:
        _add_gear(unit, clause, facts, line)


def _bearers(clause: Clause, line: LineSoFar) -> TypedName:
    """Return the last warriors named who may carry some gear, or else the army's plain ones."""
    parsed, first = line.parsed, clause.words[0]
    troops = [each for each in (*parsed.mentions, *line.mentions) if each.is_troop]
    if first.stem.startswith("banner"):  # Below footmen and then riders, its bearer more likely walks.
        last_three = map(parsed.likely_gear, troops[-3:])
        rides = [any("horse" in gear.profile.wargear for gear in gears) for gears in last_three]
        troops = [each for each in troops[-1:] if each is line.unit and (all(rides) or not rides[-1])]
    for each in reversed(troops):
        may_carry = any(gear.has_own(clause.run) for gear in parsed.likely_gear(each))
        if may_carry and not each.name.candidates[0].gear:
            return each.name
    return matched_name([first._replace(stem="warrior")], parsed.lexicon, None)


def _add_unit(clause: Clause, name: TypedName, gear: list[Token], line: LineSoFar) -> Mention:
    count = int(clause.count.value) if clause.count else None
    mention = Mention(line.source, name, count, follows_and=clause.follows(Kind.AND))
    mention.phrases += [GearPhrase(line.source, gear)] if gear else []
    if line.mentions and (line.mentions[-1].count or 1) > 1 and line.opening not in ("", *DASHES):
        mention.doubt("units-within")  # "12 orcs (4 trackers)"
    ands = [at for at, token in enumerate(name.tokens) if token.kind is Kind.AND]
    halves = [half for at in ands for half in (name.tokens[:at], name.tokens[at + 1 :])]
    names = [name_at(half, 0, name.lexicon) for half in halves]
    if names and all(each and each.persons and each.likeliest is not name.likeliest for each in names):
        mention.doubt("pair-or-two")
    if clause.follows(Kind.WITHOUT):
        line.source.note("exchange.left-out", typed=str(name))
    else:
        line.mentions.append(mention)
    line.unit, line.subgroup, line.opening, line.is_under = mention, None, "", False
    return mention


def _add_gear(unit: Mention, clause: Clause, facts: dict[str, object], line: LineSoFar) -> None:
    (role,), count = first_rule("gear", facts), int(clause.count.value) if clause.count else 0
    words = [word._replace(stem=GEAR_NOUNS.get(word.stem, word.stem)) for word in clause.words]
    phrase = GearPhrase(line.source, words, is_refused=clause.follows(Kind.WITHOUT, Kind.OR))
    follows_counted = not line.subgroup and any(each.line is line.source for each in unit.subgroups)
    if role == "same-phrase":
        (line.subgroup or unit).phrases[-1].words += words
        return
    unit.has_gear_on_all |= bool(facts["bearer"] and facts["glued"])  # "2 orc banner bearers"
    if role == "repeats":
        phrase.number, phrase.is_added = count, any(mark.text == "+" for mark in clause.marks)
    elif role == "all-or-one":
        phrase.is_single = not line.says_each
    elif role == "price":
        unit.numbers += [Fraction(count)] if line.mentions else []
    elif role == "subgroup":
        line.subgroup = Subgroup(line.source, count, scope_of(clause, line), is_worn=bool(facts["worn"]))
        unit.subgroups.append(line.subgroup)
    elif follows_counted and clause.is_gear and not (clause.number or facts.get("each") or facts["banner"]):
        unit.doubt("numbers-unclear")  # It may be for all, or for those just counted.
    (line.subgroup or unit).phrases.append(phrase)
