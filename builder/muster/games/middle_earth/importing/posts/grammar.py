"""Reads a line's clauses as units and gear: "5 cavaliers du Rohan dont 2 avec javelots et 1 bannière".

line = gear* unit*
unit = (own name | honorific | prefix)? name (tail | title)* gear*

words/rules.toml says which of these a clause is. Gear with a count starts a subgroup, and gear before any
unit goes to the unit on the lines above.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from muster.games.middle_earth.importing.gear import GearPhrase
from muster.games.middle_earth.importing.parsed import CountScope, Mention, ParsedList, StatedSum, Subgroup
from muster.games.middle_earth.importing.posts.clauses import MOST_COUNTED, Clause
from muster.games.middle_earth.importing.words.names import TypedName, matched_name, name_at, name_facts
from muster.games.middle_earth.importing.words.tokens import Token, has_word, typed_text, word_set
from muster.games.middle_earth.importing.words.tokens import TokenKind as Kind
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS, first_rule
from muster.importing.report import SourceLine

_DASHES = ("-", "–", "—")
_SHARES = (Kind.HALF, Kind.REST, Kind.MORE)
_DARK_LORD = {"seigneur", "tenebre"}  # Both Sauron's title and a role that any hero may buy.
_BANNER = 25  # Points, without its bearer.


def _count_shares(clauses: Sequence[Clause]) -> None:
    """Make counts of numbers that add up to the unit's, as in "12 orcs: shields (6), bows (6)"."""
    shared = [each for each in clauses[1:] if each.gear and each.figures and not each.count]
    if len(shared) < 2 or any(each.figures[0].kind is not Kind.NUMBER for each in shared):
        return
    sizes = [clauses[0].number, *(each.value for each in clauses[0].figures[:1])]
    if sum(each.figures[0].value for each in shared) in sizes:
        for clause in shared:
            clause.figures[0] = clause.figures[0]._replace(kind=Kind.TIMES)


class UnitParser:
    """Reads one line. With `is_under`, it is laid out as a part of the unit `above`."""

    def __init__(
        self, parsed: ParsedList, line: SourceLine, above: Mention | None = None, *, is_under: bool = False
    ) -> None:
        self.parsed, self.lexicon, self.line = parsed, parsed.lexicon, line
        self.mentions: list[Mention] = []
        self.unit = None if above and above.exact else above  # Our own words are whole, and take no gear.
        self._clauses: Sequence[Clause] = ()
        self._subgroup: Subgroup | None = None  # Where gear goes, if not to the whole unit.
        self._is_under = is_under
        self._opening = ""  # The "dont", colon or bracket after which counts are of the unit's own models.

    def read(self, clauses: Sequence[Clause]) -> list[Mention]:
        """Return the units that the line names."""
        self._clauses, prefix = clauses, None
        _count_shares(clauses)
        for clause, following in pairwise([*clauses, Clause()]):
            if clause.follows(Kind.OR) and not any(each.follows(Kind.WITHOUT) for each in clauses):
                self.line.doubt("middle-earth-formats.alternative")
                break
            self._follow_marks(clause)
            if not clause.words:
                continue
            facts = self._clause_facts(clause, following) | self._unit_facts(clause)
            role, *questions = first_rule("clauses", facts | {"prefixed": prefix is not None})
            if role in ("prefix", "honorific"):
                prefix = clause.words if role == "prefix" else []
                following.count, following.marks = clause.count, clause.marks
                following.figures += clause.figures
                continue
            self._take(role, clause, prefix or [], facts)
            prefix = None
            for question in questions:
                self.line.doubt(f"middle-earth-formats.{question}", typed=typed_text(clause.words))
            for figure in clause.figures:
                self._add_figure(figure)
        self._share_ending()
        return self.mentions

    def _follow_marks(self, clause: Clause) -> None:
        """Open or close what the marks before a clause do, and turn "half" or "the rest" into a count."""
        unit, is_led = self.unit, any(each.name.is_hero for each in self.mentions[:1])
        for mark in clause.marks:
            if mark.kind in (Kind.CLOSE, Kind.STOP, Kind.LEADING) or (mark.text == ";" and clause.unit):
                self._opening = ""
            elif mark.kind is Kind.AMONG or (mark.kind in (Kind.OPEN, Kind.COLON) and self.mentions):
                self._opening = self._opening or mark.text
            elif unit and mark.kind is Kind.EACH and self._subgroup and self._subgroup.count == 1:
                unit.phrases += unit.subgroups.pop().phrases  # "1 cheval chacun"
            elif unit and mark.kind is Kind.EACH and unit.is_troop and is_led:
                unit.count = (unit.count or 1) * (self.mentions[0].count or 1)  # "2 chefs et 6 orques chacun"
            elif mark.kind in _SHARES and clause.words and not (clause.count or clause.unit):
                clause.count, self._opening = Token(Kind.NUMBER, value=self._share(mark)), mark.text
            is_listing = self._subgroup and (self._subgroup.is_worn or not self.mentions)
            joins_gear = mark.kind in (Kind.AND, Kind.WITH, Kind.WITHOUT) or mark.text == "/"
            if not (joins_gear or (is_listing and mark.kind is Kind.COMMA)):
                self._subgroup = None

    def _share(self, mark: Token) -> Fraction:
        """Return how many models "half" or "the rest" are."""
        count = (self.unit and self.unit.count) or 0
        left = count - sum(each.count for each in self.unit.subgroups) if self.unit else 0
        share = min((count + 1) // 2, left or count) if mark.kind is Kind.HALF else left
        if share < 1:
            self.line.doubt("middle-earth-formats.stray-number", n=mark.text)
        return Fraction(max(share, 1))

    def _clause_facts(self, clause: Clause, following: Clause) -> dict[str, object]:
        """Return what the clause says, and where it stands."""
        words, first, count = clause.words, clause.words[0], clause.count
        is_glued = clause.is_glued and clause is not self._clauses[0]
        is_inside = bool(self._opening) or self._is_under
        runs_into_name = following.is_glued and not any(each.filler for each in following.words[:1])
        name = following.unit if runs_into_name else None
        facts = {
            **{token.kind.value: True for token in (*clause.marks, *clause.joiners)},
            **{each: has_word(words, each) for each in ("ranks", "honorifics", "lacking")},
            "gear": clause.gear >= len(words) if clause.name else clause.gear,
            "place": clause.name and not self.lexicon.beyond_factions(words),
            "gear-noun": word_set(words) <= GEAR_NOUNS.keys(),
            "warriors": word_set(words) == {"warrior"},
            "banner": first.stem == "banner",
            "bearer": (count and first.is_in("musicians")) or word_set(words) == {"bannerbearer"},
            "chieftain": first.text.lower() == "chieftain",  # French "chef" also marks the leader.
            "king": first.stem == "king",
            "drum": first.stem in ("drum", "tambour"),
            "everyday": first.is_everyday,
            "single": len(words) == 1,
            "plural-word": words[-1].is_plural,
            "owner": first.is_owner,
            "of": first.follows_of,
            "article": first.filler,
            "count": count,
            "number": count and not count.is_article,
            "definite": count and count.filler,
            "french": count and count.text.lower().startswith("u"),
            "times": any(each.kind is Kind.TIMES for each in clause.figures),
            "many": clause.number > 1,
            "over-four": clause.number > 4,
            "figures": clause.figures,
            "first": not self.mentions,
            "more-words": any(each.words and each.is_gear for each in self._clauses[1:]),
            "opens-line": clause is self._clauses[0],
            "listing-line": sum(bool(each.unit and each.marks) for each in self._clauses) > 1,
            "glued": is_glued,
            "inside": is_inside,
            "apart": clause.follows(Kind.AND, Kind.LEADING, Kind.STOP),
            "with-before": any(each.kind is Kind.WITH for each in clause.marks),
            "worn": any(each.kind is Kind.WITH for each in clause.joiners),
            "free": not (is_glued or is_inside or clause.follows(Kind.WITH)),
            "before-name": name and (name.is_firm or self.lexicon.beyond_factions(name.words)),
            "before-person": name and name.persons,
            "before-word": clause.run[len(words) :],
            "before-of": any(each.follows_of for each in clause.run[len(words) : len(words) + 1]),
            "before-stray": self.lexicon.strays(clause.run[1:2]),
        }
        return name_facts(clause.name) | facts

    def _unit_facts(self, clause: Clause) -> dict[str, object]:
        """Return what the unit before the clause is, and what the clause may be to it."""
        unit, name, words = self.unit, clause.name, clause.words
        if unit is None:
            return {"no-unit": True, "either": name and not clause.unit}
        gears, profiles = self.parsed.likely_gear(unit), self.parsed.catalog.profiles
        offered = max((gear.takes(clause.run) for gear in gears), default=0)
        meant = name.candidates if name and not (name.is_plural or name.persons) else ()
        others = (profiles[each.profile] for each in meant)
        kin = next((each for each in others if each.people == unit.name.likeliest.people), None)
        is_lone_stranger = unit.is_bare and (unit.count or 1) == 1 and not unit.name.is_known
        price = max((each.value for each in clause.figures), default=0)
        is_joined = clause.count or clause.follows(Kind.WITH, Kind.AND, Kind.LEADING, Kind.STOP)
        return name_facts(unit.name, "after-") | {
            "offered": offered,
            "longer-gear": offered > len(words),
            "either": name and len(words) <= max(clause.gear, offered),
            "own": any(gear.has_own(clause.run) for gear in gears),
            "repeats": any(gear.is_counted(clause.run) for gear in gears),
            "own-words": any(word_set(words) <= gear.words for gear in gears),
            "dark-lord": word_set(words) == _DARK_LORD and "sauron" in unit.name.persons,
            "tells-version": [word_set(words) <= gear.words for gear in gears[:2]] == [False, True],
            "crew-words": any(word_set(words) <= gear.crew_words for gear in gears),
            "same-people": name and name.likeliest.people == unit.name.likeliest.people,
            "same-person": name and name.persons & unit.name.persons,
            "describes": self.mentions and unit.name.persons and unit.is_bare and not is_joined,
            "listed": name and self.parsed.has_person(name),
            "crew": (self.mentions or (self._is_under and not unit.name.is_hero))
            and not (name and name.is_hero)
            and 0 < clause.number <= unit.name.likeliest.part_count,
            "whole-crew": unit.name.has_parts
            and abs(unit.name.likeliest.part_count - clause.number) <= 2
            and any(word_set(words) & gear.crew_words for gear in gears),
            "kin": kin,
            "rank-and-file": kin and kin.kind == "warrior" and any(word.filler for word in words[1:]),
            "dashed": self._opening in _DASHES
            and sum(each.number for each in self._clauses[1:]) != unit.count,
            "all-of-them": self._opening in _DASHES and clause.number == unit.count,
            "too-many": clause.number > (unit.count or 1),
            "paid": price > _BANNER * (clause.number or 1) if price else not unit.is_bare,
            "after-parts": unit.name.has_parts,
            "after-wraith": unit.name.likeliest.people == "nazgul",
            "after-troop": unit.is_troop,
            "after-one": unit.count == 1 if unit.count else not unit.name.is_plural,
            "after-count": unit.count or clause.count,
            "after-figure": unit.prices or unit.numbers,
            "after-bare": unit.is_bare,
            "after-details": unit.lines != [unit.line],
            "after-gear": any(each.line is self.line for each in (self._subgroup or unit).phrases),
            "after-title": unit.epithet and clause.is_glued,
            "after-long-name": unit.name.is_firm and len(unit.name.words) > 1,
            "after-lacking": has_word(unit.name.words, "lacking"),
            "after-nickname": self.mentions and is_lone_stranger and str(unit.name)[:1].isupper(),
        }

    def _take(self, role: str, clause: Clause, prefix: list[Token], facts: dict[str, object]) -> None:
        unit, words = self.unit, clause.words
        count = int(clause.count.value) if clause.count else None
        if role == "unit":
            self._add_unit(clause, clause.name or matched_name(words, self.lexicon, count), prefix)
        elif role == "bearers":  # A banner "of Minas Tirith" is then no hero's.
            bearers = self._add_unit(clause, self._bearers(clause), words[:1] if facts["banner"] else words)
            bearers.gear_above = self._mount_of(unit) if unit and unit.name is bearers.name else []
            bearers.is_gear_above_sure = not clause.figures  # A price may be a footman's.
            bearers.count, bearers.has_gear_on_all = count or (None if facts["plural-word"] else 1), True
        elif unit is None:
            self.line.doubt("middle-earth-formats.gear-without-unit", typed=typed_text(words))
        elif role == "profile" and clause.name:
            unit.name, unit.own_name = clause.name, str(unit.name)
            unit.is_left_out = bool(facts["after-lacking"])
        elif role == "person" and clause.name:
            unit.name, unit.epithet = clause.name, word_set(unit.name.words)
        elif role == "tail":
            unit.name = matched_name([*unit.name.tokens, *words], self.lexicon, unit.count)
        elif role == "remark":
            self.line.note("middle-earth-formats.remark", typed=typed_text(words))
        elif role == "title":
            unit.epithet |= word_set(words)
            unit.title = f"{unit.title}{words[0].gap}{typed_text(words)}".strip()
            self.line.note("middle-earth-formats.epithet", typed=typed_text(words))
        else:
            self._add_gear(unit, clause, facts)

    def _bearers(self, clause: Clause) -> TypedName:
        """Return the last warriors named who may carry some gear, or else the army's plain ones."""
        named = (*self.parsed.mentions, *self.mentions)
        troops = [each for each in named if each.is_troop and not each.name.candidates[0].gear]
        near = [each for each in troops if each is self.unit or not clause.words[0].stem.startswith("banner")]
        able = [
            each for each in near if any(gear.has_own(clause.run) for gear in self.parsed.likely_gear(each))
        ]
        warriors = [clause.words[0]._replace(stem="warrior")]
        return able[-1].name if able else matched_name(warriors, self.lexicon, None)

    def _mount_of(self, unit: Mention) -> list[Token]:
        gear = self.parsed.likely_gear(unit)[0]
        return next((each.words for each in unit.phrases if gear.gives_mount([each])), [])

    def _add_unit(self, clause: Clause, name: TypedName, gear: list[Token]) -> Mention:
        mention, last = Mention(self.line, name, int(clause.count.value) if clause.count else None), self.unit
        mention.phrases += [GearPhrase(self.line, gear)] if gear else []
        if self.mentions and last and (last.count or 1) > 1:
            only_parts_them = self._opening in ("", *_DASHES) or (self._opening == ":" and last.phrases)
            if not only_parts_them:  # "12 orcs (4 trackers)"
                mention.doubt("units-within")
        if self.mentions and last and last.is_bare and not last.has_figure and clause.follows(Kind.AND):
            are_two_heroes = last.name.is_hero and name.is_hero and not name.may_be(last.name)
            mention.companions = [last] if are_two_heroes else []
        joints = (at for at, each in enumerate(name.tokens, 1) if each.kind is Kind.AND)
        seconds = (name_at(name.tokens, at, self.lexicon) for at in joints)
        if any(each and each.persons and each.likeliest is not name.likeliest for each in seconds):
            mention.doubt("pair-or-two")
        if clause.follows(Kind.WITHOUT):
            self.line.note("exchange.left-out", typed=str(name))
        else:
            self.mentions.append(mention)
        self.unit, self._subgroup, self._opening, self._is_under = mention, None, "", False
        return mention

    def _add_gear(self, unit: Mention, clause: Clause, facts: dict[str, object]) -> None:
        (role,), phrases = first_rule("gear", facts), (self._subgroup or unit).phrases
        words = [word._replace(stem=GEAR_NOUNS.get(word.stem, word.stem)) for word in clause.words]
        is_nor = clause.follows(Kind.OR) and any(each.is_refused for each in phrases[-1:])
        phrase = GearPhrase(self.line, words, is_refused=clause.follows(Kind.WITHOUT) or is_nor)
        count = clause.count.value if clause.count else Fraction()
        if role == "same-phrase":
            phrases[-1].words += words
            return
        is_told_whose = clause.follows(Kind.EACH) or clause.number or facts["banner"]
        is_loose = role == "all" and clause.is_gear and not is_told_whose
        if is_loose and not self._subgroup and any(each.line is self.line for each in unit.subgroups):
            unit.doubt("numbers-unclear")  # It may be for all, or for those just counted.
        if role == "repeats":
            phrase.number, phrase.is_added = int(count), any(mark.text == "+" for mark in clause.marks)
        elif role == "all-or-one":
            phrase.is_single = not any(each.follows(Kind.EACH) for each in self._clauses)
        elif role == "price":
            unit.numbers += [count] if self.mentions else []
        elif role == "subgroup":
            self._subgroup = Subgroup(self.line, int(count), self._scope(clause), is_worn=bool(facts["worn"]))
            unit.subgroups.append(self._subgroup)
        (self._subgroup or unit).phrases.append(phrase)

    def _scope(self, clause: Clause) -> CountScope:
        if any(each.kind is Kind.MORE for each in clause.joiners):
            return CountScope.MORE
        if self._opening or self._is_under or has_word(clause.joiners, "giving"):  # "et 6 ont une lance"
            return CountScope.WITHIN
        is_after_and = clause.follows(Kind.AND) and clause.joiners
        return CountScope.APART if is_after_and or not self.mentions else CountScope.SAME_LINE

    def _add_figure(self, figure: Token) -> None:
        """Apply what follows some words: a name, a price, or the count of "Orcs x12" or "shields x4"."""
        if (unit := self.unit) is None:
            return
        number, phrases = int(figure.value), [each for each in unit.phrases if each.line is self.line]
        counts = sum(each.kind is Kind.TIMES for clause in self._clauses for each in clause.figures)
        last = phrases[-1].words if phrases and phrases[-1].number is None else []
        lacks_number = any(gear.is_counted(last) for gear in self.parsed.likely_gear(unit))
        if figure.kind is Kind.QUOTED:
            unit.own_name = figure.text
        elif figure.kind is Kind.PRICE:
            unit.prices.append(figure.value)
            if unit.is_troop and unit.count and not self.mentions:
                self._check_price_below(unit, phrases, number)
            elif lacks_number and not self.mentions and number != self._price_of(phrases[-1:], unit):
                self.line.doubt("middle-earth-formats.count-missing")  # "Volonté (25 pts)" is several points.
        elif figure.kind is Kind.NUMBER and self.mentions:
            unit.numbers.append(figure.value)
            is_few = number < (unit.count or 0) and number < unit.name.likeliest.points and len(phrases) > 1
            if is_few and unit.is_troop and number > self._price_of(phrases[-1:], unit):  # "..., spears (6)"
                unit.doubt("stray-number", n=number)
        elif figure.kind is Kind.NUMBER:
            if phrases and unit.is_troop and not self._subgroup:
                self._count_or_price(unit, phrases, number)
        elif figure.kind is Kind.MODELS and unit.name.is_hero and not unit.name.is_plural:
            self.parsed.model_counts.append(StatedSum(self.line, figure.value))  # That of his warband.
        elif lacks_number:
            phrases[-1].number = number
        elif self.mentions and unit.count is None and (unit.is_bare or counts <= len(self.mentions)):
            unit.count = number
            if unit.name.has_parts and phrases:  # It may count its extra crew.
                unit.doubt("numbers-unclear")
        elif phrases and figure.kind is Kind.TIMES:
            # Only on the unit's own line can earlier gear be meant for all its models.
            phrases = phrases[-1:] if self.mentions and unit.count and not unit.subgroups else phrases
            unit.give_to_some(Subgroup(self.line, number, self._scope(Clause()), phrases))
        elif figure.kind is Kind.TIMES and number != unit.count:
            unit.doubt("stray-number", n=number)
        elif figure.kind is Kind.MODELS and number != unit.count:
            self.parsed.model_counts.append(StatedSum(self.line, figure.value))

    def _price_of(self, phrases: list[GearPhrase], unit: Mention) -> Fraction:
        """Return what some gear costs for one of a unit's models."""
        gear = self.parsed.likely_gear(unit)[0]
        return gear.price(gear.choose(phrases).options) - gear.profile.points

    def _check_price_below(self, unit: Mention, phrases: list[GearPhrase], price: int) -> None:
        """Use a price on a line of gear: it may pay for whole models, or for only some to have the gear."""
        if some := self._subgroup:
            if price >= some.count * (self._price_of(some.phrases, unit) + unit.name.likeliest.points / 2):
                some.scope = CountScope.APART  # The prices will tell whether they are more.
        elif 2 * (each := self._price_of(phrases, unit)) < price < each * unit.size:
            self.line.doubt("middle-earth-formats.stray-number", n=price)

    def _count_or_price(self, unit: Mention, phrases: list[GearPhrase], number: int) -> None:
        """Read the number of "Arcs : 3", below a unit: it is a count, unless it may be the gear's price."""
        if number >= (unit.count or min(unit.numbers, default=MOST_COUNTED * unit.name.is_plural)):
            return
        is_its_price, points = self._price_of(phrases, unit) == number, unit.name.likeliest.points
        prices_each_model = bool(unit.count) and any(each < 2 * points for each in unit.numbers)
        if not unit.subgroups and is_its_price != prices_each_model:
            self.line.doubt("middle-earth-formats.stray-number", n=number)
        if unit.subgroups or not is_its_price:
            unit.give_to_some(Subgroup(self.line, number, CountScope.WITHIN, phrases))

    def _share_ending(self) -> None:
        """Share what ends a line among its units, as in "Elladan and Elrohir on horses"."""
        if len(self.mentions) < 2:
            return
        *others, last = self.mentions
        if not any(each.prices or each.numbers for each in others):
            last.prices = []  # It is the whole line's. So is a bare number, unless it may count them.
            last.numbers = last.numbers if last.name.is_plural and not last.count else []
        is_for_all = any(each.follows(Kind.EACH) for each in self._clauses) and not last.subgroups
        is_alike = all(each.name.is_hero == last.name.is_hero for each in others)
        is_joined = any(each.follows(Kind.AND) for each in self._clauses)
        is_group = is_alike and is_joined and (last.name.is_hero or len(others) == 1)
        ending = [word for each in last.phrases for word in each.words]
        are_named_alone = all(each.name.is_hero and each.is_bare and not each.has_figure for each in others)
        may_be_for_all = any(each.is_plural or each.stem == "horse" for each in ending)
        if are_named_alone and last.name.is_hero and may_be_for_all and not (is_joined or is_for_all):
            last.doubt("gear-for-whom")
        if is_group or (is_for_all and (is_alike or (others[0].count or 1) == 1)):
            named_only = (each for each in others if each.is_bare and not (each.prices or each.numbers))
            last.companions = [each for each in named_only if is_for_all or not each.name.may_be(last.name)]
            last.shares_its_gear = is_for_all
