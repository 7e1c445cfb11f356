"""The catalog's names as bags of words, so that order, plurals, language and typos do not matter.

Only the names are read at first. A profile itself is read once a line may mean it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from muster.core.text.names import fold
from muster.middle_earth.formats import vocabulary
from muster.middle_earth.formats.tokens import Kind, Token, stem, stems_of, tokenize
from muster.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.middle_earth.rules.files import hero_rules

Bag = frozenset[str]
Meaning = tuple[str, ...]  # Ids of options, or the words for a role.
_MOST_NEAR = 12
_LONGEST_GEAR = 5
_EVERYDAY = (
    vocabulary.LISTING
    | vocabulary.SENTENCE
    | vocabulary.GREETINGS
    | vocabulary.TITLES
    | vocabulary.HEADINGS
    | vocabulary.TALLIES
    | vocabulary.TALLIED
)


class Fit(Enum):
    NAME = auto()  # The profile's own name, whole.
    ALIAS = auto()
    PERSON = auto()  # A character's name, without the title that tells his versions apart.
    PART = auto()  # Every word typed is the profile's, but some of its own are missing.
    NEAR = auto()  # Some words are not its own. This is offered, and never taken.


class Candidate(NamedTuple):
    """`cost` is how much of a stretch it is. A lead of 1 over every rival makes a reading sure."""

    profile: str
    fit: Fit
    cost: float
    gear: str = ""  # What the name implies, as "archers" does.


@lru_cache(maxsize=4096)
def bag_of(name: str) -> Bag:
    return Bag(stems_of(name))


def is_everyday(token: Token) -> bool:
    return token.stem in _EVERYDAY or fold(token.text) in _EVERYDAY


class Lexicon:
    def __init__(self, catalog: MiddleEarthCatalog) -> None:
        self.catalog = catalog
        self._names: dict[str, list[Bag]] = defaultdict(list)
        self._first_words: dict[str, set[str]] = defaultdict(set)
        self._bearers: dict[str, set[str]] = defaultdict(set)
        for name, key in self._profile_spellings():
            words = stems_of(name)
            self._names[key].append(Bag(words))
            self._first_words[key].update(words[:1])
            for word in words:
                self._bearers[word].add(key)
        self._upgraded = {bag_of(name): meaning for name, meaning in vocabulary.UPGRADED.items()}
        self._whole_names = set(self._upgraded).union(*self._names.values())
        self.factions = self._read_factions()
        self.gear = self._read_gear()
        self.faction_words = Bag().union(*self.factions)
        self.gear_words = Bag().union(*self.gear, vocabulary.PLAIN_GEAR)
        self._known = {*self._bearers, *self.faction_words, *self.gear_words, *vocabulary.KITS}
        self.candidates = lru_cache(maxsize=4096)(self._candidates)
        self._tokens = lru_cache(maxsize=1024)(self._read_tokens)  # Each answer has the text read again.
        self._homeland = cache(self._find_homeland)
        self.words_of = cache(self._words_of)
        self.own_words = cache(self._own_words)
        self._near_words = lru_cache(maxsize=4096)(self._find_near_words)

    def _profile_spellings(self) -> Iterator[tuple[str, str]]:
        for name, keys in self.catalog.index("profiles").spellings.items():
            yield from ((name, key) for key in keys)
        for key, names in vocabulary.OTHER_NAMES.items():
            yield from ((name, key) for name in names.split(", "))

    def _read_factions(self) -> dict[Bag, tuple[str, ...]]:
        named = {
            bag_of(name): tuple(keys.split())
            for keys, names in vocabulary.ARMIES.items()
            for name in names.split(", ")
        }
        return named | {bag_of(name): tuple(keys) for name, keys in self._index("factions")}

    def _read_gear(self) -> dict[Bag, list[Meaning]]:
        named = [(name, key) for name, keys in self._index("options") for key in keys]
        # A siege engine's shot is an option under the engine's own id, and no player lists it.
        named = [(name, key) for name, key in named if key not in self._names or key in self.catalog.mounts]
        named += [(name, key) for key in hero_rules() for name in self.catalog.reference[key].spellings]
        named += [(name, keys) for keys, names in vocabulary.GEAR.items() for name in names.split(", ")]
        gear: dict[Bag, list[Meaning]] = defaultdict(list)
        for name, keys in named:
            gear[bag_of(name)].append(tuple(keys.split()))
        gear[Bag(["mounted"])] = [("mounted",)]  # Any mount, though the catalog lends the word to the horse.
        gear.pop(Bag(), None)
        return dict(gear)

    def _index(self, table: str) -> Iterable[tuple[str, list[str]]]:
        return self.catalog.index(table).spellings.items()

    def tokens(self, text: str) -> list[Token]:
        """With slips of the keyboard mended."""
        return list(self._tokens(text))

    def _read_tokens(self, text: str) -> list[Token]:
        tokens = tokenize(text)
        for at, token in enumerate(tokens):
            if token.kind is Kind.WORD and token.stem not in self._known:
                near = self._meant_by(token, [each.stem for each in tokens[max(at - 1, 0) : at + 2]])
                if len({frozenset(self._bearers.get(word, [word])) for word in near}) == 1:
                    tokens[at] = replace(token, stem=min(near), is_mended=True)
        return [part for token in self._without_inner_and(tokens) for part in self._parted(token)]

    def _meant_by(self, token: Token, beside: list[str]) -> set[str]:
        """ "Grades" may be "gardes" or "grandes", but not beside "du palais"."""
        near = self._near_words(token)
        if len(near) == 1:
            return near
        words = near or self._completions(token)
        fitting = {word for word in words if any(self._go_together(word, each) for each in beside)}
        if fitting or near or len(token.stem) < 4:
            return fitting
        return {word for word in words if self._stands_alone(word, token)}

    def _parted(self, token: Token) -> list[Token]:
        """Two words of a name, typed as one: "Shadowlord"."""
        word = fold(token.text)
        if token.kind is Kind.WORD and token.stem not in self._known and not is_everyday(token):
            for first, second in ((stem(word[:n]), stem(word[n:])) for n in range(3, len(word) - 2)):
                if self._go_together(first, second):
                    return [replace(token, stem=first), Token(Kind.WORD, "", second)]
        return [token]

    def _without_inner_and(self, tokens: list[Token]) -> list[Token]:
        """The "et" of "arc orque et gobelin" joins nothing."""
        return [
            token
            for at, token in enumerate(tokens)
            if token.kind is not Kind.AND
            or tuple(each.stem for each in tokens[max(at - 2, 0) : at + 2]) not in self._joined_gear
        ]

    @cached_property
    def _joined_gear(self) -> set[tuple[str, ...]]:
        names = (name for name, _ in self._index("options") if " et " in name or " and " in name)
        return {tuple(token.stem for token in tokenize(name)) for name in names}

    def _go_together(self, word: str, other: str) -> bool:
        is_name = not self._bearers.get(word, set()).isdisjoint(self._bearers.get(other, ()))
        return is_name or Bag([word, other]) in self.gear

    def knows(self, token: Token) -> bool:
        return token.stem in self._known

    def _find_near_words(self, token: Token) -> set[str]:
        """The known words within a slip, or two in a long word."""
        word = fold(token.text)
        if len(word) < 5 or is_everyday(token) or token.stem in vocabulary.STRANGERS:
            return set()
        slips = 1 if len(token.stem) < 8 else 2
        near = [
            (distance, stem(spelling))
            for typed in {word, token.stem}
            for spelling, distance, _ in process.extract(
                typed, self._spellings.get(word[0], []), scorer=OSA.distance, score_cutoff=slips
            )
        ]
        return {each for distance, each in near if distance == min(near)[0]}

    def _completions(self, token: Token) -> set[str]:
        """The known words that this one may be short for, as "capa" and "Boro" are."""
        word = token.stem
        if len(word) < 3 or is_everyday(token) or word in vocabulary.STRANGERS:
            return set()
        return {stem(each) for each in self._spellings.get(word[0], ()) if each.startswith(word)}

    def _stands_alone(self, word: str, typed: Token) -> bool:
        return Bag([word]) in self.gear or (typed.text.istitle() and self._is_persons_name(word))

    def _is_persons_name(self, word: str) -> bool:
        return any(self._names_him(word, key) for key in self._bearers.get(word, ()))

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted({*self._known, *vocabulary.SYNONYMS}):
            by_initial[word[:1]] += [word, f"{word}s"] if len(word) > 2 else []
        return by_initial

    def factions_in(self, words: Iterable[str]) -> tuple[str, ...]:
        bag = Bag(words)
        named = [name for name in self.factions if name <= bag]
        longest = (name for name in named if not any(name < other for other in named))
        return tuple(dict.fromkeys(key for name in longest for key in self.factions[name]))

    def beyond_factions(self, words: Sequence[Token]) -> list[Token]:
        """The words that are no part of a faction's name. "Trolls" is a faction, and "Troll" is not."""
        bag = Bag(token.stem for token in words)
        if bag.isdisjoint(self.faction_words):
            return list(words)
        is_singular = not any(token.is_plural for token in words)
        named = (
            name for name in self.factions if name <= bag and not (is_singular and name in self._plurals)
        )
        taken = Bag().union(*named)
        return [token for token in words if token.stem not in taken]

    @cached_property
    def _plurals(self) -> set[Bag]:
        bags = (bag_of(name) for name, _ in self._index("factions") if name.endswith(("s", "ux")))
        return {bag for bag in bags if len(bag) == 1}

    def gear_length(self, words: Sequence[Token]) -> int:
        """How many of the first words are the whole name of some gear."""
        if not words or words[0].stem not in self.gear_words:
            return 0
        stems = [token.stem for token in words[:_LONGEST_GEAR]]
        named = (n for n in range(len(stems), 0, -1) if Bag(stems[:n]) in self.gear)
        return next(named, int(stems[0] in vocabulary.PLAIN_GEAR))

    def is_whole_name(self, bag: Bag) -> bool:
        return bag in self._whole_names

    def is_name_word(self, word: str) -> bool:
        return word in self._bearers or word in vocabulary.KITS

    def is_nearly_a_person(self, token: Token) -> bool:
        """Too far from his name to be mended, and too near to be passed over."""
        slips = 1 if len(token.stem) < 5 else 2
        near = process.extract(token.stem, list(self._bearers), scorer=OSA.distance, score_cutoff=slips)
        return any(self._is_persons_name(word) for word, _, _ in near)

    def _own_words(self, key: str) -> Bag:
        return Bag().union(*self._names[key])

    def is_character(self, key: str) -> bool:
        return self.catalog.profiles[key].character is not None

    def _words_of(self, key: str) -> Bag:
        """All that a profile may be called by: its names, its factions' and its people's."""
        return self.own_words(key) | self._homeland(key)

    def _find_homeland(self, key: str) -> Bag:
        profile = self.catalog.profiles[key]
        return Bag().union(
            self._place_words("peoples", profile.people), *map(self._faction, profile.factions)
        )

    def _faction(self, key: str) -> Bag:
        return self._place_words("factions", key)

    @cached_property
    def _places(self) -> dict[tuple[str, str], set[str]]:
        places = defaultdict(set)
        for table in ("factions", "peoples"):
            for name, keys in self._index(table):
                for key in keys:
                    places[table, key].update(stems_of(name))
        return places

    def _place_words(self, table: str, key: str) -> Bag:
        return Bag(self._places[table, key])

    def _candidates(self, bag: Bag) -> tuple[Candidate, ...]:
        """The profiles that explain every one of these words, the likeliest first."""
        if upgraded := self._upgraded.get(bag):
            return (Candidate(upgraded[0], Fit.ALIAS, 0, upgraded[1]),)
        found = [*self._direct(bag), *self._by_implied_gear(bag), *self._as_basic_warrior(bag)]
        best = {each.profile: each for each in sorted(found, key=lambda each: -each.cost)}
        return tuple(sorted(best.values(), key=lambda each: (each.cost, each.profile)))

    def _sharing(self, bag: Bag) -> set[str]:
        """The profiles worth reading: those with each word that is not a place's, or else with any."""
        needed = [self._bearers.get(word, set()) for word in bag if word not in self._places_by_word]
        if needed:
            return set.intersection(*needed)
        return set[str]().union(*(self._bearers.get(word, ()) for word in bag))

    @cached_property
    def _places_by_word(self) -> dict[str, list[str]]:
        places = defaultdict(list)
        for (_, key), words in self._places.items():
            for word in words:
                places[word].append(key)
        return dict(places)

    def _direct(self, bag: Bag) -> Iterator[Candidate]:
        for key in self._sharing(bag):
            if self._may_hail_from(bag - self.own_words(key), key) and bag <= self.words_of(key):
                found = self._as_character(bag, key) if self.is_character(key) else self._as_troop(bag, key)
                yield from [found] if found else []

    def _may_hail_from(self, words: Bag, key: str) -> bool:
        """Told without reading the profile: "captain of Rohan" need not read every captain."""
        may_mention = self.catalog.table("profiles").may_mention
        return all(any(may_mention(key, place) for place in self._places_by_word[word]) for word in words)

    def _as_whole(self, bag: Bag, key: str) -> Candidate:
        return Candidate(key, Fit.NAME if self._is_name_of(bag, key) else Fit.ALIAS, 0)

    def _is_name_of(self, bag: Bag, key: str) -> bool:
        name = self.catalog.profiles[key].name
        return bag in (bag_of(name.en), bag_of(name.fr))

    def _as_troop(self, bag: Bag, key: str) -> Candidate | None:
        if bag in self._names[key]:
            return self._as_whole(bag, key)
        homeland = self._homeland(key)

        def stretch(name: Bag) -> float:
            missing = name - bag
            own = missing - homeland - {"warrior"}
            of_place = 0.3 * bool(missing & homeland) + 0.1 * ("warrior" in missing)
            return of_place + bool(own) + 0.1 * len(own) + 2 * bool(own & vocabulary.RANKS)

        least = min(map(stretch, self._names[key]))
        cost = 0.5 + least + (least >= 1 and bag in self._whole_names)  # "Dwarves" are no dwarf ballista.
        return Candidate(key, Fit.PART, cost) if cost < 3 else None

    def _as_character(self, bag: Bag, key: str) -> Candidate | None:
        if bag in self._names[key]:
            return self._as_whole(bag, key)
        profile = self.catalog.profiles[key]
        shorts = [bag_of(name.partition(",")[0]) for name in (profile.name.en, profile.name.fr)]
        is_his = any(name < bag for name in self._names[key]) or any(self._names_him(w, key) for w in bag)
        if not (is_his or bag in shorts):
            is_title = len(bag) > 1 and any(bag == name - shorts[0] for name in self._names[key])
            return Candidate(key, Fit.PART, 2) if is_title else None
        rivals = (other for other in self._sharing(bag) if bag in self._names[other])
        if bag in shorts and any(self.catalog.profiles[k].character != profile.character for k in rivals):
            return Candidate(key, Fit.PERSON, 0.2)  # Two persons of one name: neither is the usual one.
        is_anothers = (
            len(bag) > 1 and bag not in shorts and any(self._is_name_of(bag, k) for k in self._sharing(bag))
        )
        stretch = 3 * is_anothers + 0.2 * self.catalog.is_newcomer("profiles", key)
        return Candidate(key, Fit.PERSON, (1.2 if bag in shorts else 1.4) + stretch)

    def _names_him(self, word: str, key: str) -> bool:
        is_his = word in self._first_words[key] or word == self.catalog.profiles[key].character
        bearers = self._bearers.get(word, ())
        is_common = word in vocabulary.HONOURS or word in self.faction_words - self._first_words[key]
        return is_his and not is_common and len(bearers) < 6 and all(map(self.is_character, bearers))

    def _by_implied_gear(self, bag: Bag) -> Iterator[Candidate]:
        nouns = [word for word in bag if word in vocabulary.KITS]
        if len(nouns) != 1 or bag in self._whole_names:
            return
        rest, gear = bag - {nouns[0]}, vocabulary.KITS[nouns[0]]
        is_rider = gear == "mounted"
        if is_rider:
            yield from (each._replace(cost=each.cost + 0.6) for each in self._direct(rest | {"knight"}))
        for each in self.candidates(rest or Bag(["warrior"])):
            if self.catalog.profiles[each.profile].kind == "warrior":
                yield Candidate(each.profile, Fit.PART, each.cost + (1.6 if is_rider else 0.5), gear)

    def _as_basic_warrior(self, bag: Bag) -> Iterator[Candidate]:
        """A bare "warriors" is some faction's own, which the rest of the army then tells."""
        place = bag - {"warrior", "man"}  # "Men of Númenor" are its warriors.
        named = self.factions.get(place, ()) if bag != {"warrior"} else self.catalog.factions
        for faction in named:
            if warrior := self.catalog.factions[faction].warrior:
                yield Candidate(warrior, Fit.PART, 0.4 if place else 0)

    def by_initials(self, token: Token) -> tuple[Candidate, ...]:
        """For "WoMT" or "RRG". Two letters must be capitals, and may be a name's first two."""
        letters = fold(token.text[:-1] if token.text[-1:] == "s" else token.text)
        is_word = is_everyday(token) and not token.text.isupper()  # "HE" are high elves.
        if self.knows(token) or is_word or not 2 <= len(letters) <= 6:
            return ()
        if len(letters) < 4 and sum(map(str.isupper, token.text)) < 2:
            return ()
        found = dict.fromkeys(self._initials.get(letters, ()), 1.0)
        if len(letters) == 2:
            longer = (keys for each, keys in self._initials.items() if each[:-1] == letters)
            found = {key: 1.2 for keys in longer for key in keys} | found
        return tuple(Candidate(key, Fit.PART, cost) for key, cost in sorted(found.items()))

    @cached_property
    def _initials(self) -> dict[str, set[str]]:
        initials = defaultdict(set)
        for name, key in self._profile_spellings():
            words = fold(name).split()
            for kept in (words, [word for word in words if word not in vocabulary.FILLERS]):
                initials["".join(word[0] for word in kept)].add(key)
        return initials

    def near(self, words: Sequence[str]) -> tuple[Candidate, ...]:
        """What to offer for a name that has no match."""
        bag = Bag(words)
        shares = {
            key: max(len(name & bag) / len(name | bag) for name in self._names[key])
            for word in bag
            for key in self._bearers.get(word, ())
        }
        best = sorted((key for key in shares if shares[key] >= 0.25), key=lambda key: (-shares[key], key))
        best = best or self.catalog.index("profiles").nearest(" ".join(words))
        return tuple(Candidate(key, Fit.NEAR, 4 - 4 * shares.get(key, 0)) for key in best[:_MOST_NEAR])


@lru_cache(maxsize=4)
def lexicon_of(catalog: MiddleEarthCatalog) -> Lexicon:
    return Lexicon(catalog)
