"""Finds what words of gear mean for one profile: an orc's "bow" is an orc bow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from muster.games.middle_earth.importing.words.lexicon import Lexicon, Meaning
from muster.games.middle_earth.importing.words.tokens import Token, WordSet, typed_text, word_set, word_set_of
from muster.games.middle_earth.importing.words.vocabulary import NAMES, words_of_class
from muster.games.middle_earth.rules.options import is_open, listed_option
from muster.importing.report import SourceLine
from muster.text.amounts import add_up
from muster.text.language import Message

ROLES = ("king", "officer")
_LEADER, _CREW = "leader", "crew"
_PASSED_OVER = ("plain-gear", "listing", "purpose", "titles", "warbands", "ordinals", "describing", "models")
_LONGEST = 6
_MOST_REPEATS = 99
_POINTS = {"extra-might": "might", "extra-will": "will", "extra-fate": "fate"}
_AS_GOOD = {"two-handed-weapon": "hand-and-a-half-weapon"}  # Who has the second need not buy the first.
_USUAL: dict[str, str] = NAMES["usual"]


@dataclass(eq=False)
class GearPhrase:
    """Words that name gear. Which options they mean depends on the profile."""

    line: SourceLine
    words: list[Token]
    number: int | None = None  # As in "3 Might".
    is_added: bool = False  # As in "+3 Will", where the number is not the total.
    is_refused: bool = False
    is_single: bool = False  # As in "with a bow", which may be for each model or for one.
    is_free: bool = False  # A program lists it and charges nothing, so the profile may just come with it.
    is_listed: bool = False  # A program lists it along with the basic gear, and gives no price.


@dataclass
class ChosenGear:
    """The options that some gear phrases stand for. A count of 0 takes an option away."""

    options: dict[str, int] = field(default_factory=dict)
    owned: int = 0  # How many of the things named the profile comes with.
    barred: int = 0  # How many it may not take.
    unknown: list[tuple[GearPhrase, str]] = field(default_factory=list)
    notes: list[tuple[GearPhrase, Message]] = field(default_factory=list)
    people: str | None = None

    def note(self, phrase: GearPhrase, key: str, /, **params: object) -> None:
        self.notes.append((phrase, Message(f"middle-earth-formats.{key}", **params)))


class ProfileGear:
    """Reads words of gear as one profile's options, and prices them."""

    def __init__(self, lexicon: Lexicon, key: str, is_french: bool) -> None:
        self.lexicon, self.key, self.is_french = lexicon, key, is_french
        self.catalog = lexicon.catalog
        self.profile = self.catalog.profiles[key]
        parts = (item for part in self.profile.parts.values() for item in part.wargear)
        self._built_in = (*self.profile.wargear, *self.profile.spells, *parts)
        self._own = tuple(dict.fromkeys((*self.profile.options, *self._built_in)))
        crew = (word_set_of(f"{part.name.en} {part.name.fr} crew") for part in self.profile.parts.values())
        self.crew_words = WordSet().union(*crew)
        self.words, self._meaning = lexicon.words_of(key), lru_cache(maxsize=256)(self._find_meaning)
        self._gear_words = {
            key: WordSet().union(*map(word_set_of, (key, *self.catalog.options[key].spellings)))
            for key in self._own
            if key not in self.profile.spells
        }

    def may_buy(self, key: str) -> bool:
        if key not in self.catalog.options:
            return self.profile.kind == "hero"
        return is_open(key, self.key, self.catalog, caster=bool(self.profile.spells))

    def takes(self, words: Sequence[Token]) -> int:
        """Return how many of the first words name something that the profile has or may buy, or its crew."""
        length, meaning = self._first(words)
        return length if all(key in (*self._built_in, _CREW) or self.may_buy(key) for key in meaning) else 0

    def has_own(self, words: Sequence[Token]) -> bool:
        """Say whether the first words name something on the profile's own list."""
        return any(key in self._own for key in self._first(words)[1])

    def is_counted(self, words: Sequence[Token]) -> bool:
        """Say whether a number before these words is how many each model has, not how many models."""
        is_points = any(token.stem in _POINTS.values() for token in words[:2])
        return is_points or any(key == _CREW or self._repeats(key) for key in self._first(words)[1])

    def gives_mount(self, phrases: Iterable[GearPhrase]) -> bool:
        return not self.choose(phrases).options.keys().isdisjoint(self.catalog.mounts)

    def has_one_bearer(self, key: str) -> bool:
        return key in self.catalog.options and self.catalog.options[key].one_bearer

    def _repeats(self, key: str) -> bool:
        return key in self.profile.options and self.profile.options[key].max > 1

    def choose(self, phrases: Iterable[GearPhrase]) -> ChosenGear:
        """Return the options that these phrases ask for."""
        chosen = ChosenGear()
        for phrase in phrases:
            self._apply_phrase(phrase, chosen)
        is_mounted = not chosen.options.keys().isdisjoint(self.catalog.mounts)
        if self.is_french and is_mounted and chosen.options.get("spear") and not self.may_buy("spear"):
            chosen.options["lance"] = chosen.options.pop("spear")  # French has one word for both.
        if len(chosen.options.keys() & self.catalog.mounts.keys()) > 1:  # "Monté sur Asfaloth"
            chosen.options.pop("horse", None)
        is_barded = any(n and self._kind(key) == "barding" for key, n in chosen.options.items())
        if is_barded and not is_mounted and "horse" in self.profile.options:  # "Théoden, caparaçon"
            chosen.options["horse"] = 1
        armours = [key for key, n in chosen.options.items() if n and self._kind(key) == "armour"]
        for lesser in sorted(armours, key=self._price)[:-1]:
            del chosen.options[lesser]
        return chosen

    def price(self, options: Mapping[str, int]) -> Fraction:
        """Return one model's price as other rule sets give it, without surcharges or discounts."""
        return add_up([self.profile.points, *(self._price(key) * n for key, n in options.items())])

    def _price(self, key: str) -> Fraction:
        offer = listed_option(key, self.key, self.catalog) if key in self.catalog.options else None
        return offer[0].points if offer else Fraction()

    def _kind(self, key: str) -> str:
        return self.catalog.options[key].kind if key in self.catalog.options else ""

    def _apply_phrase(self, phrase: GearPhrase, chosen: ChosenGear) -> None:
        at, unknown = 0, list[Token]()
        while at < len(phrase.words):
            length, meaning = self._first(phrase.words[at:])
            typed, rest = phrase.words[at : at + length], phrase.words[at + length :]
            if meaning == ("king",) and rest and self._makes_title(rest[0], chosen):
                meaning = ()  # A title crowns no one.
            if meaning and any(token.is_corrected for token in typed):
                names = [self.catalog.name_of("options", key) for key in meaning]
                chosen.note(phrase, "read-as", typed=typed_text(typed), name=names)
            for key in meaning:
                self._take(key, phrase, chosen)
            if not length and not self._describes(phrase.words[at], chosen):
                unknown.append(phrase.words[at])
            at += length or 1
        if unknown and phrase.is_free:
            chosen.note(phrase, "free-extra", typed=typed_text(phrase.words))
        elif unknown:
            chosen.unknown.append((phrase, typed_text(unknown)))

    def _makes_title(self, token: Token, chosen: ChosenGear) -> bool:
        """Say whether the word after "king" makes a title of it, and does not name his people."""
        is_of = token.follows_of or (token.stem in self.words and not self.lexicon.gear_length([token]))
        return is_of and not (self._describes(token, chosen) and chosen.people)

    def _describes(self, token: Token, chosen: ChosenGear) -> bool:
        """Say whether a word that is no gear can be passed over. If it names a king's people, keep that."""
        people = self.catalog.find("peoples", token.text) if len(self.profile.king_of) > 1 else None
        if people in self.profile.king_of:
            chosen.people = people
            return True
        return token.is_in(*_PASSED_OVER) or token.stem in self.words

    def _take(self, key: str, phrase: GearPhrase, chosen: ChosenGear) -> None:
        if key == _LEADER and self.profile.kind != "hero":  # A "chef suderon" is no plain warrior.
            chosen.unknown.append((phrase, typed_text(phrase.words)))
        elif key == _LEADER:
            chosen.note(phrase, "leader")
        elif key == _CREW:
            if (phrase.number or 0) > self.profile.part_count:
                chosen.unknown.append((phrase, f"{phrase.number} {typed_text(phrase.words)}"))
        elif key in _POINTS and phrase.number and self.profile.kind != "hero" and not self.profile.parts:
            chosen.unknown.append((phrase, str(phrase.number)))  # "24 nains (8/8/8)" counts their gear.
        elif key in _POINTS:
            self._take_points(key, phrase, chosen)
        elif key not in self.profile.options and {key, _AS_GOOD.get(key)} & set(self._built_in):
            chosen.owned += 1
        elif phrase.is_refused:
            chosen.options[key] = 0
        elif (phrase.is_free or phrase.is_listed) and self._came_with_it(key, phrase):
            chosen.note(phrase, "free-extra", typed=self.catalog.name_of("options", key))
        else:
            chosen.barred += not self.may_buy(key)
            chosen.options[key] = min(phrase.number or 1, _MOST_REPEATS) if self._repeats(key) else 1

    def _came_with_it(self, key: str, phrase: GearPhrase) -> bool:
        """Say whether a program lists this item as basic gear, and not as a purchase.

        Later editions give plain armour to the heroes who may buy a better one.
        """
        armours = [each for each in self.profile.options if self._kind(each) == "armour"]
        return (key == "armour" and len(armours) > 1) or (phrase.is_free and not self.may_buy(key))

    def _take_points(self, key: str, phrase: GearPhrase, chosen: ChosenGear) -> None:
        """Buy the Might, Will or Fate that a phrase gives beyond the profile's own.

        Players write a wraith's totals, and other heroes' just as a reminder.
        """
        is_added = phrase.is_added or any(token.stem == "extra" for token in phrase.words)
        own, number = self.profile.stats.number(_POINTS[key]), 1 if phrase.number is None else phrase.number
        is_reminder = key in chosen.options and phrase.number and not is_added
        if (key in self.profile.options or is_added) and not is_reminder:
            bought = number if is_added or number < own else number - own
            chosen.options[key] = min(chosen.options.get(key, 0) + bought, _MOST_REPEATS)
            chosen.barred += key not in self.profile.options
            if key in self.profile.options and bought > self.profile.options[key].max:  # The army's, perhaps.
                chosen.unknown.append((phrase, f"{number} {typed_text(phrase.words)}"))

    def _first(self, words: Sequence[Token]) -> tuple[int, Meaning]:
        """Return the length and the meaning of the longest name of gear that these words start with."""
        for length in range(min(len(words), _LONGEST), 0, -1):
            stems = word_set(words[:length])
            meaning = self._meaning(stems) if len(stems) == length else None
            if meaning and not (words[0].is_corrected and self._is_implausible(meaning[0], length)):
                return length, meaning
        return 0, ()

    def _is_implausible(self, key: str, words: int) -> bool:
        """Say whether a corrected word would mean a spell, or gear that the profile cannot have."""
        is_barred = key in self.catalog.options and key not in self._own and not self.may_buy(key)
        return self._kind(key) == "spell" or (is_barred and words == 1)

    def _find_meaning(self, stems: WordSet) -> Meaning | None:
        """Return what these words mean, preferring the profile's own gear; or None if they are no gear."""
        named = self.lexicon.gear.get(stems, [])
        if own := next((keys for keys in named if keys[0] in self._own), None):
            return own
        if named and named[0][0] in (*ROLES, *self.lexicon.hero_rules):
            return named[0]
        if stems <= words_of_class("plain-gear"):
            return None
        if stems <= self.crew_words and not stems <= self.lexicon.homelands[self.key] | {"siege"}:
            return (_CREW,)
        if partly := self._partly_named(stems):
            return (partly,)
        for keys in named:
            if alike := self._alike(keys[0]):
                return (alike, *keys[1:])
        if not named:
            return None
        if stems == {"lance"}:
            return ("spear" if self.is_french else "lance",)
        usual = _USUAL.get(named[0][0], named[0][0])
        return (usual, *named[0][1:]) if usual else None

    def _partly_named(self, stems: WordSet) -> str | None:
        """Return the profile's one item whose name holds these words, as the Witch-king's "crown" does."""
        if stems <= words_of_class("qualities") | self.words and stems not in self.lexicon.gear:
            return None
        fitting = [key for key, words in self._gear_words.items() if stems <= words]
        return fitting[0] if len(fitting) == 1 else None

    def _alike(self, key: str) -> str | None:
        """Return the profile's own item of the same kind as one that it lacks."""
        if self._kind(key) == "armour":  # Editions name a dwarf's mail variously.
            worn = next((each for each in self._built_in if self._kind(each) == "armour"), None)
            return worn if worn != "armour" else None
        for kind in NAMES["kinds"].get(key, "").split():
            alike = [each for each in self._own if kind in (each, self._kind(each)) and each != "crossbow"]
            if len(alike) == 1:
                return alike[0]
        return None


@lru_cache(maxsize=1024)
def gear_of(lexicon: Lexicon, key: str, is_french: bool) -> ProfileGear:
    return ProfileGear(lexicon, key, is_french)
