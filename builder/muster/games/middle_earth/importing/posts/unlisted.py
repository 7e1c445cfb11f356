"""Checks that a post names nothing that is neither in the list nor in a question.

However a line was classified and parsed, each name in it must have been read, or only restate the list, or
be an army's. A name that is refused, wondered about or of the other side gets a note instead.
"""

from collections import Counter, defaultdict

from muster.games.middle_earth.importing.gear import GearPhrase
from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.clauses import Clause
from muster.games.middle_earth.importing.posts.lines import PostLine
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
        self._sides = {profile.side for profile in firm}
        self._counts = Counter[str]()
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
        for clause in line.clauses:
            if not (
                words := clause.words if self._is_missing(clause, line) else self._stranger(clause, line)
            ):
                continue
            if self._is_only_talked_of(clause, line):
                source.note("middle-earth-formats.talked-of", typed=typed_text(words))
            elif clause.name:
                source.doubt("middle-earth-formats.unlisted", typed=typed_text(words))
            else:  # It is offered a stand-in, like any unknown name.
                name = matched_name(words, self.lexicon, clause.number or None)
                self.parsed.add(Mention(source, name, clause.number or None, is_left_out=True))
                source.doubt("middle-earth-formats.in-a-sentence")
        if (
            line.kind in ("prose", "sums")
            and not own
            and any(self._changes_gear(each, line) for each in line.clauses)
        ):
            source.doubt("middle-earth-formats.sentence-unread")

    def lacks(self, clause: Clause, line: PostLine) -> bool:
        """Say whether a clause names some unit or hero that the list may be missing."""
        return self._is_missing(clause, line) and not self._is_only_talked_of(clause, line)

    def _is_missing(self, clause: Clause, line: PostLine) -> bool:
        name = clause.name if clause.number and clause.name and clause.name.is_firm else clause.unit
        name = None if name and name.persons and not clause.unit else name  # "2 Will"
        if name is None or self._is_read(clause, line):
            return False
        is_counted = clause.number and not (clause.count and clause.count.filler and self.is_list)  # "Les 6"
        is_new = is_counted or clause.follows(TokenKind.MORE) or (clause.count and line.adds(clause))
        if not self._is_name(name, line, is_new=bool(is_new) and (name.is_firm or line.kind != "sums")):
            return False
        if name.persons:
            return self.persons.isdisjoint(self.profiles[each.profile].character for each in name.candidates)
        listed = sum(self._counts[each.profile] for each in name.candidates)
        words = word_set(name.words)
        listed = listed or sum(n for key, n in self._counts.items() if words <= self.lexicon.words_of(key))
        return not listed or bool(
            is_new and (line.kind != "sums" or clause.number > listed)
        )  # Sums count again.

    def _is_read(self, clause: Clause, line: PostLine) -> bool:
        """Say whether these very words made a unit of the list, or its gear, its crew or its title."""
        words, is_plural = word_set(clause.words), clause.name and clause.name.is_plural
        for mention in self._by_line[line.typed.source]:
            if words <= word_set(mention.name.words) | mention.epithet or has_word(
                clause.words, "gear-nouns"
            ):
                return True
            for gear in self.parsed.likely_gear(mention):
                describes_it = words <= gear.words | {"warrior"} and not (is_plural and mention.name.is_hero)
                if describes_it or (
                    gear.takes(clause.run) >= len(words) and not (is_plural and words <= gear.words)
                ):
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
        is_whole_line = len(name.words) == len(line.words)
        if line.kind == "heading" and name.is_plural and name.words[0].filler:  # "The Riders of Rohan"
            return False
        if word_set(name.words) <= self.lexicon.homeland_words and not (
            is_whole_line or line.kind == "units"
        ):
            return False
        is_plain = all(word.is_everyday or word.stem == "warrior" for word in name.words)
        allies = (each.profile for each in name.likely if self._is_ally(each.profile))
        is_part = not is_plain and any(self.lexicon.nouns(key) & word_set(name.words) for key in allies)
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
        is_enemy = sides and self._sides and sides.isdisjoint(self._sides) and not line.adds(clause)
        return bool(is_enemy) or line.wonders_about(clause)

    def _stranger(self, clause: Clause, line: PostLine) -> list[Token]:
        """Return words that the catalog lacks, where a sentence sets them as it would a unit's name."""
        strays = self.lexicon.strays(clause.words) if line.kind == "prose" and not clause.name else []
        if not strays:
            return []
        if has_word(strays, "lacking") and (clause.count or strays[0].text.istitle()):
            return strays
        is_counted = clause.number and strays[0] is clause.words[0] and not strays[0].is_in("occasions")
        if is_counted and strays[0].is_plural and line.adds(clause):  # "Je complète avec 6 frondeurs"
            return strays
        return [word for word in strays if word.text.istitle() and line.fields(word)]

    def _changes_gear(self, clause: Clause, line: PostLine) -> bool:
        """Say whether a sentence hands out some gear, or tells of some that a unit may buy and none has."""
        if not clause.is_gear or self._is_only_talked_of(clause, line) or has_word(line.tokens, "wishes"):
            return False
        is_sweeping = is_worded_as("sweeping", line.typed.text) or has_word(line.tokens, "giving")
        is_given = line.kind == "prose" and (line.adds(clause) or (is_sweeping and len(line.words) < _SHORT))
        numbers = [each.value for each in (clause.count, *clause.figures[:1]) if each]
        if line.kind == "sums" and (
            len(line.figures) > 1 or not any(numbers) or has_word(line.tokens, "limits")
        ):
            return False
        is_some = any(numbers) or clause.follows(TokenKind.WITH) or clause.words[0].follows_of
        words, is_open = clause.run[: clause.gear], False
        for mention in self.mentions if is_given or is_some or len(line.words) == 1 else ():
            gear = self.parsed.likely_gear(mention)[0]
            named = gear.choose([GearPhrase(mention.line, words)])
            implied = GearPhrase(mention.line, tokenize(mention.name.candidates[0].gear))
            held = gear.choose([implied, *mention.all_phrases]).options
            if not is_given and (named.owned or named.options.keys() & held.keys()):
                return False
            is_open |= gear.has_own(words) and not (named.owned or gear.is_counted(words))
        return is_open
