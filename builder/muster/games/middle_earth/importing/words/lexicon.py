"""Indexes the catalog's names as sets of words, so that order, plurals and language do not matter."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache

from muster.games.middle_earth.importing.words.tokens import (
    Token,
    WordSet,
    tokenize,
    word_set,
    word_set_of,
    words_in,
)
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS, other_names, words_of_class
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import hero_rules

Meaning = tuple[str, ...]  # Ids of options, or the words for a role.
_LONGEST = 5  # Words, in the name of some gear or of an army.
_MOST_VERSIONS = 5  # A word that more profiles have is nobody's own name.


class Lexicon:
    """The words of a catalog's profiles, factions and gear."""

    def __init__(self, catalog: MiddleEarthCatalog) -> None:
        self.catalog, self.hero_rules = catalog, hero_rules()
        self.spellings = list(self._named("profiles"))
        self.other_names = {word_set_of(name) for name, _ in other_names("profiles")}
        self.names: dict[str, list[WordSet]] = defaultdict(list)
        self.profiles_by_word: dict[str, set[str]] = defaultdict(set)
        for name, key in (*self.spellings, *other_names("profiles")):
            self.names[key].append(word_set_of(name))
            for word in word_set_of(name):
                self.profiles_by_word[word].add(key)
        self.equipped = {word_set_of(name): key.split(":") for name, key in other_names("equipped")}
        self._profile_names = set[WordSet]().union(*self.names.values())
        self.whole_names = self._profile_names.union(self.equipped)
        self.own_words = {key: WordSet().union(*self.names[key]) for key in catalog.profiles}
        factions, peoples = self._words_by_key("factions"), self._words_by_key("peoples")
        self.homeland_words = WordSet().union(*factions.values(), *peoples.values())
        self.homelands = {  # The words for each profile's people and factions.
            key: peoples[profile.people].union(*(factions[each] for each in profile.factions))
            for key, profile in catalog.profiles.items()
        }
        armies = [*other_names("armies"), *self._named("factions")]
        self.factions = {word_set_of(name): tuple(keys.split()) for name, keys in armies}
        self._plural_factions = {word_set_of(name) for name, _ in armies if name.endswith(("s", "ux"))}
        self.gear = self._read_gear()
        self.known = set(self.profiles_by_word).union(
            *self.equipped, *self.factions, *self.gear, GEAR_NOUNS, words_of_class("plain-gear")
        )

    def _named(self, table: str) -> Iterator[tuple[str, str]]:
        return ((name, key) for name, keys in self.catalog.index(table).spellings.items() for key in keys)

    def _words_by_key(self, table: str) -> dict[str, WordSet]:
        words: dict[str, WordSet] = defaultdict(WordSet)
        for name, key in self._named(table):
            words[key] |= word_set_of(name)
        return words

    def _read_gear(self) -> dict[WordSet, list[Meaning]]:
        # A siege engine's shot is an option under the engine's own id, and no player lists it.
        named = [
            (name, key)
            for name, key in self._named("options")
            if key not in self.names or key in self.catalog.mounts
        ]
        named += [(name, key) for key in self.hero_rules for name in self.catalog.reference[key].spellings]
        gear: dict[WordSet, list[Meaning]] = defaultdict(list)
        for name, keys in (*named, *other_names("gear")):
            gear[word_set_of(name)].append(tuple(keys.split()))
        gear.pop(WordSet(), None)
        return {**gear, WordSet(["mounted"]): [("mounted",)]}  # Any mount, and not only a horse.

    def knows(self, token: Token) -> bool:
        return token.stem in self.known

    def profiles_with(self, words: Iterable[str]) -> set[str]:
        """Return the profiles that have any of these words in a name."""
        return {key for word in words for key in self.profiles_by_word.get(word, ())}

    def strays(self, tokens: Iterable[Token]) -> list[Token]:
        """Return the words that are neither the catalog's, as typed, nor everyday ones."""
        words = words_in(tokens)
        return [word for word in words if word.is_corrected or not (self.knows(word) or word.is_everyday)]

    def _armies_in(self, words: WordSet) -> list[WordSet]:
        return list(filter(words.issuperset, self.factions))

    def factions_in(self, words: WordSet) -> tuple[str, ...]:
        """Return the factions that these words name, by the longest names among them."""
        named = self._armies_in(words)
        longest = (name for name in named if not any(name < other for other in named))
        return tuple(dict.fromkeys(key for name in longest for key in self.factions[name]))

    def beyond_factions(self, tokens: Sequence[Token]) -> list[Token]:
        """Return the words that are no part of a faction's name. "Trolls" is a faction, and "Troll" not."""
        stems, is_plural = word_set(tokens), any(token.is_plural for token in tokens)
        named = self._armies_in(stems)
        taken = WordSet().union(
            *(n for n in named if is_plural or len(n) > 1 or n not in self._plural_factions)
        )
        return [word for word in words_in(tokens) if word.stem not in taken]

    def gear_length(self, words: Sequence[Token]) -> int:
        """Return how many of the first words are the whole name of some gear."""
        return _longest_start(words, self.gear) or sum(word.is_in("plain-gear") for word in words[:1])

    def name_length(self, words: Sequence[Token]) -> int:
        return _longest_start(words, self._profile_names)

    def faction_length(self, words: Sequence[Token]) -> int:
        return _longest_start(words, self.factions)

    def full_names(self, key: str) -> tuple[WordSet, WordSet]:
        name = self.catalog.profiles[key].name
        return word_set_of(name.en), word_set_of(name.fr)

    def nouns(self, key: str) -> WordSet:
        """Return what kind of thing a profile is, in each language: "troll" and "ballista", not "assault"."""
        name = self.catalog.profiles[key].name
        french, english = words_in(tokenize(name.fr)), words_in(tokenize(name.en.split(" of ")[0]))
        return word_set([*french[:1], *english[-1:]])

    def words_of(self, key: str) -> WordSet:
        return self.own_words[key] | self.homelands[key]

    def is_own_name_of(self, word: str, key: str) -> bool:
        """Say whether a word alone names this character, and is no title or place."""
        profiles, bearers = self.catalog.profiles, self.profiles_by_word.get(word, ())
        firsts = (each.stem for name in profiles[key].spellings for each in words_in(tokenize(name))[:1])
        is_his = word == profiles[key].character or word in firsts
        is_common = word in words_of_class("ranks", "honorifics", "headings", "common-names")
        is_rare = len(bearers) <= _MOST_VERSIONS and not is_common
        return is_rare and is_his and all(profiles[each].character for each in bearers)


def _longest_start(words: Sequence[Token], names: Container[WordSet]) -> int:
    stems = [word.stem for word in words[:_LONGEST]]
    for length in range(len(stems), 0, -1):
        if (start := WordSet(stems[:length])) in names and len(start) == length:
            return length
    return 0


@lru_cache(maxsize=4)
def lexicon_of(catalog: MiddleEarthCatalog) -> Lexicon:
    return Lexicon(catalog)
