"""Checks that a post names nothing that is neither in the list nor in a question.

However a line was classified and parsed, each name in it must have been read, or only restate the list, or
be an army's. A name that is refused, wondered about or of the other side gets a note instead.
"""

from collections import Counter, defaultdict
from functools import cache

from muster.games.middle_earth.importing.gear import GearPhrase
from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.clauses import Clause
from muster.games.middle_earth.importing.posts.lines import PostLine
from muster.games.middle_earth.importing.posts.sentences import Sentence
from muster.games.middle_earth.importing.words.candidates import WARRIOR
from muster.games.middle_earth.importing.words.names import TypedName, matched_name
from muster.games.middle_earth.importing.words.tokens import (
    Token,
    TokenKind,
    has_word,
    tokenize,
    typed_text,
    word_set,
)
from muster.games.middle_earth.importing.words.vocabulary import is_worded_as
from muster.importing.report import SourceLine

_SHORT = 12  # Words. A longer sentence about "all" the units tells of tactics, and not of their gear.


class ListedUnits:
    """What the list holds so far, against which the other words of the post are checked."""

    def __init__(self, parsed: ParsedList) -> None:
        self.parsed, self.lexicon, self.profiles = parsed, parsed.lexicon, parsed.catalog.profiles
        self.mentions = [each for each in parsed.mentions if each.is_listed]
        self.is_list, self.persons = len(self.mentions) > 1, parsed.persons
        firm = [each.name.likeliest for each in self.mentions if each.name.is_firm]
        self._factions = {key for profile in firm for key in profile.factions}.union(parsed.factions)
        self._size = sum(each.size for each in self.mentions)
        self._sides = {profile.side for profile in firm}
        self._counts, self._may_buy = Counter[str](), cache(self._find_buyer)
        for mention in self.mentions:
            meant = [each.profile for each in mention.name.likely]
            self._counts.update(dict.fromkeys([*filter(self._is_ally, meant)] or meant, mention.size))
        self._by_line = defaultdict[SourceLine, list[Mention]](list)
        for mention in parsed.mentions:
            for line in mention.lines:
                self._by_line[line].append(mention)

    def check(self, line: PostLine) -> None:
        """Doubt a line that has a name, a count or some gear that nothing explains."""
        source, own = line.typed.source, self._by_line[line.typed.source]
        if source.doubts or any(each.doubts or not each.is_listed for each in own) or line.kind == "byline":
            return
        for clause in (each for each in line.clauses if each.words):
            is_aside = line.kind in ("prose", "sums") and not own
            if is_aside and (self._changes_gear(clause, line) or self._takes_out(clause, line)):
                source.doubt("middle-earth-formats.sentence-unread")
            words = clause.words if self._is_missing(clause, line) else self._stranger(clause, line)
            if words and self._is_only_talked_of(clause, line):
                source.note("middle-earth-formats.talked-of", typed=typed_text(words))
            elif words and clause.name:
                source.doubt("middle-earth-formats.unlisted", typed=typed_text(words))
            elif words:  # It is offered a stand-in, like any unknown name.
                name = matched_name(words, self.lexicon, clause.number or None)
                mention = self.parsed.add(Mention(source, name, clause.number or None, is_left_out=True))
                mention.may_be_no_unit = not (clause.number or has_word(words, "lacking"))
                source.doubt("middle-earth-formats.in-a-sentence")

    def lacks(self, clause: Clause, line: PostLine) -> bool:
        """Say whether a clause names some unit or hero that the list may be missing."""
        return self._is_missing(clause, line) and not self._is_only_talked_of(clause, line)

    def _is_missing(self, clause: Clause, line: PostLine) -> bool:
        is_firm = clause.name and clause.name.is_firm and not clause.name.persons  # Not "2 Will".
        name = clause.name if clause.number and is_firm else clause.unit
        if name is None or self._is_read(clause, line):
            return False
        sentence = Sentence(line, clause.words)
        is_counted = clause.number and not (clause.count and clause.count.filler and self.is_list)  # "Les 6"
        is_other = clause.follows(TokenKind.MORE) or (line.kind == "prose" and sentence.follows("another"))
        is_new = is_counted or is_other or (clause.count and sentence.adds)
        if not self._is_name(name, line, is_new=bool(is_new) and (name.is_firm or line.kind != "sums")):
            return False
        if name.persons:
            return self.persons.isdisjoint(self.profiles[each.profile].character for each in name.candidates)
        listed = sum(self._counts[each.profile] for each in name.candidates)
        words = word_set(name.words)
        listed = listed or sum(n for key, n in self._counts.items() if words <= self.lexicon.words_of(key))
        restating = {"sums": range(listed + 1), "heading": [listed]}.get(line.kind, ())
        return not (listed and (not is_new or clause.number in (*restating, self._size)))

    def _is_read(self, clause: Clause, line: PostLine) -> bool:
        """Say whether these very words made a unit of the list, or its gear, its crew or its title."""
        words, is_plural = word_set(clause.words), clause.name and clause.name.is_plural
        is_noun = has_word(clause.words, "gear-nouns")  # "dont 4 archers"
        for mention in self._by_line[line.typed.source]:
            if is_noun or words <= word_set(mention.name.words) | mention.epithet:
                return True
            for gear in self.parsed.likely_gear(mention):
                are_his_troops = is_plural and mention.name.is_hero and words <= gear.words | WARRIOR
                is_taken = words <= gear.words | WARRIOR or gear.takes(clause.run) >= len(words)
                if is_taken and not are_his_troops:
                    return True
        return False

    def _is_name(self, name: TypedName, line: PostLine, *, is_new: bool) -> bool:
        """Say whether words name a unit, and not an army, a people or something in ordinary speech."""
        if name.is_initials or (name.is_corrected and len(name.words) == 1):
            return is_new and line.kind == "prose" and (name.is_firm or len(str(name)) > 3)
        if is_new and not name.persons:
            return True
        if not self.lexicon.beyond_factions(name.words):
            return False
        if name.persons:  # Not the "bill" of a sentence.
            return str(name)[:1].isupper() or len(str(name)) > 4
        words = word_set(name.words)
        armies = self.lexicon.factions_in(words)
        is_whole_line = len(name.words) == len(line.words)
        if line.kind == "heading" and name.is_plural and name.words[0].filler and armies:
            return False  # "The Riders of Rohan"
        is_people = words <= self.lexicon.homeland_words and (name.is_plural or not name.is_hero)
        if is_people and not (is_whole_line or line.kind == "units"):
            return False
        is_plain = all(word.is_everyday for word in name.words)
        allies = (each.profile for each in name.likely if self._is_ally(each.profile))
        is_part = not is_plain and any(self.lexicon.nouns(key) & words for key in allies)
        return name.is_firm or (is_part and (is_whole_line or line.kind != "heading"))

    def _is_ally(self, key: str) -> bool:
        return not self._factions.isdisjoint(self.profiles[key].factions)

    def _is_only_talked_of(self, clause: Clause, line: PostLine) -> bool:
        """Say whether the post refuses a unit, only wonders about it, or tells of the other side's."""
        if clause.follows(TokenKind.WITHOUT):
            return True
        if line.kind == "units" or not self.is_list:
            return False
        name = clause.name if clause.name and clause.name.is_firm else clause.unit
        sides = {self.profiles[each.profile].side for each in name.candidates} if name else None
        sentence = Sentence(line, clause.words)
        is_enemy = sides and self._sides and sides.isdisjoint(self._sides) and not sentence.adds
        return bool(is_enemy) or sentence.wonders

    def _stranger(self, clause: Clause, line: PostLine) -> list[Token]:
        """Return words that the catalog lacks, where a sentence sets them as it would a unit's name."""
        strays = self.lexicon.strays(clause.words)
        if clause.name or not strays or line.kind not in ("prose", "sums"):
            return []
        if has_word(strays, "lacking") and (clause.count or strays[0].text.istitle()):
            return strays
        is_counted = clause.number and strays[0] is clause.words[0] and not strays[0].is_in("occasions")
        sentence = Sentence(line, clause.words)
        is_placed = sentence.adds or sentence.follows("fielding")
        if is_counted and strays[0].is_plural and is_placed:  # "Je complète avec 6 frondeurs"
            return strays
        return [word for word in strays if word.text.istitle() and Sentence(line, [word]).fields_a_hero]

    def _takes_out(self, clause: Clause, line: PostLine) -> bool:
        """Say whether a sentence below the list removes some of its units: "Edit: dropped Balin"."""
        is_below = self.mentions and self.mentions[-1].line.number < line.typed.source.number
        if not (clause.unit and is_below and Sentence(line, clause.words).follows("removing")):
            return False
        return any(clause.unit.may_be(each.name) for each in self.mentions)

    def _changes_gear(self, clause: Clause, line: PostLine) -> bool:
        """Say whether a sentence hands out some gear, or tells of some that a unit may buy and none has."""
        if not clause.is_gear or self._is_only_talked_of(clause, line) or has_word(line.tokens, "wishes"):
            return False
        numbers = [each.value for each in (clause.count, *clause.figures[:1]) if each]
        if line.kind == "sums":  # "Arcs : 3" may be no sum at all.
            is_given, is_told = False, any(numbers) and len(line.figures) == 1
            is_told &= not has_word(line.tokens, "limits")
        else:
            is_sweeping = is_worded_as("sweeping", line.typed.text) or has_word(line.tokens, "giving")
            is_given = Sentence(line, clause.words).adds or (is_sweeping and len(line.words) < _SHORT)
            is_some = any(numbers) or clause.follows(TokenKind.WITH) or clause.words[0].follows_of
            is_told = is_given or is_some or len(line.words) == 1
        return is_told and self._may_buy(tuple(clause.run[: clause.gear]), is_given)

    def _find_buyer(self, tokens: tuple[Token, ...], is_given: bool) -> bool:
        """Say whether a listed unit may buy this gear; and, unless it is handed out, none has it yet."""
        words, is_open = list(tokens), False
        for mention in self.mentions:
            gears = self.parsed.likely_gear(mention)
            gear = next((each for each in gears if self._is_ally(each.key)), gears[0])
            named = gear.choose([GearPhrase(mention.line, words)])
            implied = GearPhrase(mention.line, tokenize(mention.name.candidates[0].gear))
            held = gear.choose([implied, *mention.all_phrases]).options
            is_owned = named.owned and (mention.is_troop or not words[0].is_plural)
            if not is_given and (is_owned or named.options.keys() & held.keys()):
                return False
            is_open |= gear.has_own(words) and not (named.owned or gear.is_counted(words))
        return is_open
