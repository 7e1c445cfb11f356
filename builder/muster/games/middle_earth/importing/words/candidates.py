"""Finds the profiles that some words may mean, and how loose each match is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from muster.games.middle_earth.importing.words.lexicon import Lexicon
from muster.games.middle_earth.importing.words.spelling import alike_words
from muster.games.middle_earth.importing.words.tokens import (
    Token,
    WordSet,
    has_word,
    typed_text,
    word_set,
    word_set_of,
)
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS, WEIGHTS, weigh, words_of_class
from muster.text.names import fold

WARRIOR = WordSet(["warrior"])
_MOST_NEAR = 12
_MOST_INITIALS = 7


class NameFit(IntEnum):
    """How the words that were typed match a profile's name."""

    NAME = auto()  # The profile's own name, whole.
    ALIAS = auto()
    PERSON = auto()  # A character's name, without the title that tells his versions apart.
    PART = auto()  # Every word typed is the profile's, but some of its own are missing.
    LOOSE = auto()  # It explains every word that the catalog knows. This is taken, and asked about.
    NEAR = auto()  # It shares some words. This and the next are offered, and never taken.
    STAND_IN = auto()


class Candidate(NamedTuple):
    """A profile that some words may mean. The looser the match, the higher its `cost`."""

    profile: str
    fit: NameFit
    cost: float
    gear: str = ""  # What the name implies, as "archers" does.

    @property
    def is_part(self) -> bool:
        """Whether what was typed is less than a whole name or a person's."""
        return self.fit not in (NameFit.NAME, NameFit.ALIAS, NameFit.PERSON)


class ProfileMatcher:
    """Matches sets of words with the catalog's profiles."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.catalog = lexicon, lexicon.catalog
        self.candidates = lru_cache(maxsize=4096)(self._candidates)

    def _candidates(self, words: WordSet) -> tuple[Candidate, ...]:
        """Return the profiles that explain every one of these words, the likeliest first."""
        if words <= words_of_class("no-names"):
            return ()
        if equipped := self.lexicon.equipped.get(words):
            return (Candidate(equipped[0], NameFit.ALIAS, 0, equipped[1]),)
        found = [*self._by_name(words), *self._by_gear_noun(words)]
        for name, (key, gear) in self.lexicon.equipped.items():  # "Marauders", without their people.
            if gear and words == name - self.lexicon.homelands[key]:
                found.append(Candidate(key, NameFit.PART, weigh({"part": 1, "place-left-out": 1}), gear))
        if not found and len(words) > 2 and words > WARRIOR:  # "Hunter Orc Warriors"
            found = [each for each in self._warriors(words - WARRIOR) if not each.is_part]
        named = {each.profile for each in found if not each.gear}
        is_open = not named or words == WARRIOR or "man" in words  # "Men of Númenor" are its warriors.
        found += [each for each in self._by_faction(words) if is_open or each.profile in named]
        found += [other for each in found if each.fit is NameFit.NAME for other in self._on_other_side(each)]
        best = {each.profile: each for each in sorted(found, key=lambda each: -each.cost)}
        return tuple(sorted(best.values(), key=lambda each: (each.cost, each.profile)))

    def _by_name(self, words: WordSet) -> Iterator[Candidate]:
        lexicon = self.lexicon
        keys = {key for key in lexicon.profiles_with(words) if words <= lexicon.words_of(key)}
        for key in keys:
            if words in lexicon.names[key]:
                is_own = words in lexicon.full_names(key)
                yield Candidate(key, NameFit.NAME if is_own else NameFit.ALIAS, 0)
            elif self.catalog.profiles[key].character:
                yield from self._as_person(words, key, keys)
            else:
                yield from self._as_part(words, key)

    def _as_part(self, words: WordSet, key: str) -> Iterator[Candidate]:
        lexicon, homeland = self.lexicon, self.lexicon.homelands[key]
        for name in lexicon.names[key]:
            own = name - words - homeland - WARRIOR
            evidence = {
                "part": 1,
                "place-left-out": bool(name & homeland - words),
                "word-left-out": bool(own),
                "each-left-out": len(name - words - homeland),
                "rank-left-out": bool(own & words_of_class("ranks")),
                "anothers-name": bool(own) and words in lexicon.whole_names,
                "other-name": name in lexicon.other_names,
            }
            if (cost := weigh(evidence)) < WEIGHTS["offered-within"]:
                yield Candidate(key, NameFit.PART, cost)

    def _as_person(self, words: WordSet, key: str, rivals: set[str]) -> Iterator[Candidate]:
        profile, names = self.catalog.profiles[key], self.lexicon.names[key]
        shorts = [word_set_of(re.split("[,(]", name)[0]) for name in (profile.name.en, profile.name.fr)]
        named = [self.catalog.profiles[other] for other in rivals if words in self.lexicon.names[other]]
        has_his_name = any(self.lexicon.is_own_name_of(word, key) for word in words)
        is_his = has_his_name or any(name < words for name in names)
        if words in shorts and any(other.character != profile.character for other in named):
            yield Candidate(key, NameFit.PERSON, WEIGHTS["namesake"])
        elif words in shorts or is_his:
            evidence = {
                "person": 1,
                "not-short-name": words not in shorts,
                "later-version": self.catalog.is_added_since_first_release("profiles", key),
                "anothers-full-name": bool(named) and len(words) > 1 and words not in shorts,
            }
            yield Candidate(key, NameFit.PERSON, weigh(evidence))
        elif len(words) > 1 and any(words == name - shorts[0] for name in names):
            yield Candidate(key, NameFit.PART, WEIGHTS["title-alone"])

    def _on_other_side(self, named: Candidate) -> Iterator[Candidate]:
        """Yield a character's versions of the other side: Saruman is "the White" in Isengard too."""
        profile = self.catalog.profiles[named.profile]
        for key in self.lexicon.profiles_by_word.get(profile.character or "", ()):
            other = self.catalog.profiles[key]
            if other.character == profile.character and other.side != profile.side:
                yield Candidate(key, NameFit.PERSON, WEIGHTS["title-alone"])

    def _by_gear_noun(self, words: WordSet) -> Iterator[Candidate]:
        nouns = (words - {"rider"}) & GEAR_NOUNS.keys() or words & {"rider"}
        if len(nouns) != 1 or words in self.lexicon.whole_names:
            return
        rest, gear = words - nouns, GEAR_NOUNS[min(nouns)]
        cost = WEIGHTS["rider-as-mounted" if gear == "mounted" else "gear-noun"]
        if gear == "pike" and not rest:  # Some pikemen are not their army's basic warriors.
            able = (key for key, each in self.catalog.profiles.items() if gear in each.options)
            yield from (Candidate(key, NameFit.PART, cost, gear) for key in able)
        for each in self._warriors(rest or WARRIOR):
            yield Candidate(each.profile, NameFit.PART, each.cost + cost, gear)

    def _warriors(self, words: WordSet) -> list[Candidate]:
        return [each for each in self.candidates(words) if self.catalog.profiles[each.profile].kind != "hero"]

    def _by_faction(self, words: WordSet) -> Iterator[Candidate]:
        """Yield the basic warrior of each faction that the words name; of all, for a bare "warriors"."""
        place = words - WARRIOR - {"man"}
        for faction in self.catalog.factions if words == WARRIOR else self.lexicon.factions.get(place, ()):
            if warrior := self.catalog.factions[faction].warrior:
                yield Candidate(warrior, NameFit.PART, WEIGHTS["basic-warrior"] * bool(place))

    def by_initials(self, token: Token) -> tuple[Candidate, ...]:
        """Return the profiles that "WoMT" or "RRG" may mean. Two capitals may be a name's first two."""
        letters, capitals = fold(token.text.removesuffix("s")), "".join(filter(str.isupper, token.text))
        shortest = 3 if set(letters).isdisjoint("aeiouy") else 4  # In small letters.
        is_word = self.lexicon.knows(token) or (token.is_everyday and capitals != token.text)  # Not "HE".
        if is_word or len(letters) > _MOST_INITIALS or (len(capitals) < 2 and len(letters) < shortest):
            return ()
        keys = self._initials.get(letters, set())
        if not keys and len(capitals) > 2:
            keys = self._initials.get(capitals.lower(), set())
        return tuple(Candidate(key, NameFit.PART, WEIGHTS["initials"]) for key in sorted(keys))

    @cached_property
    def _initials(self) -> dict[str, set[str]]:
        initials = defaultdict(set)
        for name, key in self.lexicon.spellings:
            words = fold(name).split()
            telling = [word for word in words if word not in words_of_class("fillers")]
            for kept in (words, words[words[0] not in telling :], telling, telling[:2] * (len(telling) == 3)):
                initials["".join(word[0] for word in kept)].add(key)
        return {letters: keys for letters, keys in initials.items() if letters}

    def unmatched(self, words: Sequence[Token], *, is_one: bool) -> tuple[Candidate, ...]:
        """Return the profiles for a name that has no match: the near ones, and plain ones to stand in."""
        lexicon, stems = self.lexicon, word_set(words)
        found = () if has_word(words, "lacking") else self._loose(words, is_one=is_one)
        if loose := {each.profile: each._replace(fit=NameFit.LOOSE) for each in found}:
            return tuple(sorted(loose.values(), key=lambda each: each.cost))
        bearers = lexicon.profiles_with(stems)
        shares = {
            key: max(len(name & stems) / len(name | stems) for name in lexicon.names[key]) for key in bearers
        }
        keys = sorted((key for key in shares if shares[key] >= 0.25), key=lambda key: (-shares[key], key))
        keys = keys[:_MOST_NEAR] or self.catalog.index("profiles").nearest(typed_text(words))
        near = (Candidate(key, NameFit.NEAR, WEIGHTS["absurd"] * (1 - shares.get(key, 0))) for key in keys)
        return (*near, *self.stand_ins(is_one=is_one))

    def stand_ins(self, *, is_one: bool) -> tuple[Candidate, ...]:
        """Return the plain profiles that may stand in for an unknown hero, or for unknown troops."""
        ranks = ("captain", "chieftain") if is_one else ("warrior",)
        plain = (each for rank in ranks for each in self._unnamed(WordSet([rank])))
        return tuple(each._replace(fit=NameFit.STAND_IN) for each in plain)

    def _loose(self, words: Sequence[Token], *, is_one: bool) -> Iterator[Candidate]:
        """Yield the matches without the unknown words, and a place or a quality; then with alike words."""
        lexicon = self.lexicon
        known, strays = word_set(filter(lexicon.knows, words)), lexicon.strays(words)
        if not (is_one and any(word.text[:1].isupper() for word in strays)):  # Or else it is someone's name.
            places = {word.stem for word in words if word.follows_of or word.is_in("qualities")}
            for kept in (*(known - {place} for place in sorted(places)), known):
                is_telling = kept in lexicon.whole_names or kept - lexicon.homeland_words
                found = self._unnamed(kept) if is_telling or (kept == known and not is_one) else ()
                yield from (each for each in found if kept == known or each.cost < WEIGHTS["likely-within"])
        for alike in sorted(each for word in strays[:2] for each in alike_words(word, lexicon)):
            yield from self.candidates(known | {alike})

    def _unnamed(self, words: WordSet) -> Iterator[Candidate]:
        return (each for each in self.candidates(words) if not self.catalog.profiles[each.profile].character)


@lru_cache(maxsize=4)
def matcher_of(lexicon: Lexicon) -> ProfileMatcher:
    return ProfileMatcher(lexicon)
