"""The catalog's names as bags of words, so that order, plurals, language and typos do not matter."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from muster.core.text.names import fold
from muster.middle_earth.rules.catalog import MiddleEarthCatalog

Bag = frozenset[str]
FILLERS = frozenset("de du des d la le les l of the hai s".split())
_SAME = {
    word: group.split()[0]
    for group in (
        "warrior guerrier guerriere soldat soldier fantassin; captain capitaine; rider cavalier chevaucheur; "
        "orc orque ork; uruk ourouk ouruk urukhai ouroukhai; goblin gobelin; dwarf dwarve nain "
        "naine; elf elve elfe; "
        "guard garde; king roi; knight chevalier; ranger rodeur; shaman chaman chamane; armour "
        "armor; man men; "
        "horse cheval chevaux; royal royaux royale; oriental orientaux; knife knive"
    ).split("; ")
    for word in group.split()
}
# A noun that means a people's basic warrior with this gear.
KITS = {
    "archer": "bow",
    "bowman": "bow",
    "bowmen": "bow",
    "lancier": "spear",
    "spearman": "spear",
    "spearmen": "spear",
}
KITS |= {
    "piquier": "pike",
    "pikeman": "pike",
    "pikemen": "pike",
    "arbaletrier": "crossbow",
    "crossbowmen": "crossbow",
}
_PHRASES = {
    (
        "horse",
        "light-barding",
    ): "armoured horse, armored horse, barded horse, cheval caparaçonné, cheval harnaché, cheval arnaché",
    ("horse",): "monture, mount, montée, horseback",
    ("king",): "king, dark lord, seigneur ténébreux, seigneur des ténèbres",
    ("officer",): "officer, officier",
    ("leader",): "army leader, leader, général, chef d'armée",
    ("banner",): "porte-bannière, banner bearer, porte-étendard, standard bearer, standard",
    (): "sword, épée, hand weapon, arme de base, axe, hache, dagger, dague, à pied, on foot, pied, foot",
}


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    bare = word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word
    return _SAME.get(word) or _SAME.get(bare, bare)


def words_of(text: str) -> list[str]:
    return [stem(word) for word in fold(text).split() if word not in FILLERS]


@dataclass(frozen=True)
class Reading:
    """What a name may mean. With one candidate and `sure`, it is a plain match."""

    candidates: tuple[str, ...]
    sure: bool = False
    kit: str | None = None


class Lexicon:
    def __init__(self, catalog: MiddleEarthCatalog) -> None:
        self.catalog = catalog
        self.profiles: dict[Bag, list[str]] = {}
        self.gear: dict[Bag, list[tuple[str, ...]]] = {}
        self.factions = {
            Bag(words_of(n)): key for key, each in catalog.factions.items() for n in (key, *each.spellings)
        }
        self._names: dict[str, set[Bag]] = {}
        self._words: dict[str, set[str]] = {}
        faction_words: dict[str, set[str]] = {key: set() for key in catalog.factions}
        for bag, faction in self.factions.items():
            faction_words[faction] |= bag
        for key, profile in catalog.profiles.items():
            shorts = [re.split("[,/]", name)[0] for name in (profile.name.en, profile.name.fr)]
            bags = self._names[key] = {Bag(words_of(name)) for name in (key, *profile.spellings, *shorts)}
            self._words[key] = set().union(*bags, *(faction_words.get(each, ()) for each in profile.factions))
            for bag in bags:
                self.profiles.setdefault(bag, []).append(key)
        named = [((key,), (key, *option.spellings)) for key, option in catalog.options.items()]
        named += [((key,), catalog.reference[key].spellings) for key in catalog.rules_of("heroes")]
        for keys, names in (*named, *((keys, text.split(", ")) for keys, text in _PHRASES.items())):
            for bag in {Bag(words_of(name)) for name in names}:
                self.gear.setdefault(bag, []).append(keys)
        self.name_words = set().union(*self._words.values(), KITS)
        self._vocabulary = self.name_words.union(*self.gear)
        self._spellings = sorted({*self._vocabulary, *_SAME})

    def corrected(self, word: str) -> str:
        """The one known word within a slip or two, or else the word itself."""
        if word in self._vocabulary or len(word) < 5:
            return word
        near = process.extract(
            word, self._spellings, scorer=OSA.distance, score_cutoff=1 if len(word) < 9 else 2, limit=4
        )
        best = {
            stem(spelling)
            for spelling, distance, _ in near
            if distance == near[0][1] and spelling[0] == word[0]
        }
        return best.pop() if len(best) == 1 else word

    def read(self, words: Iterable[str], factions: Sequence[str]) -> Reading:
        """`factions` are those of the heading or the hero above, which settle a bare "warriors"."""
        bag = Bag(words)
        if exact := self.profiles.get(bag):
            return self._among_exact(bag, exact, factions)
        if kit := next((KITS[word] for word in sorted(bag) if word in KITS), None):
            rest = bag.difference(KITS)
            inner = self.read(rest if rest in self.profiles else rest | {"warrior"}, factions)
            return Reading(inner.candidates, kit=kit)
        faction = self.factions.get(bag - {"warrior"}) or (
            factions[0] if bag == {"warrior"} and factions else None
        )
        if faction and (warrior := self.catalog.factions[faction].warrior):
            return Reading((warrior,))
        found = self.bearers(bag)
        named = [key for key in found if any(bag <= name for name in self._names[key])] or found
        local = self._local(named, factions) or named
        plain = (
            [key for key in local if not self.catalog.profiles[key].character] if bag <= _SAME.keys() else []
        )
        return Reading(self._as_before(plain or local))

    def bearers(self, words: Iterable[str]) -> list[str]:
        """The profiles whose names and factions, taken together, have all these words."""
        bag = Bag(words)
        return [key for key, known in self._words.items() if bag <= known]

    def _among_exact(self, bag: Bag, keys: list[str], factions: Sequence[str]) -> Reading:
        if len(keys) == 1:
            return Reading((keys[0],), sure=True)
        own = [key for key in keys if Bag(words_of(key)) == bag]
        one_person = len({self.catalog.profiles[key].character for key in keys}) == 1
        if one_person and self.catalog.profiles[keys[0]].character:
            whole = [
                key for key in keys if bag in map(Bag, map(words_of, self.catalog.profiles[key].spellings))
            ]
            return Reading(self._as_before(own or whole or keys))
        return Reading(self._as_before((own if one_person else self._local(keys, factions)) or keys))

    def _as_before(self, keys: list[str]) -> tuple[str, ...]:
        """A name that meant one profile still does, once the catalog has gained others like it."""
        older = [key for key in keys if not self.catalog.is_newcomer("profiles", key)]
        return tuple(older if len(older) == 1 else keys)

    def _local(self, keys: list[str], factions: Sequence[str]) -> list[str]:
        return [key for key in keys if set(self.catalog.profiles[key].factions) & set(factions)]

    def near(self, words: Iterable[str]) -> list[str]:
        """Profiles that share most of these words, for a name that has no match."""
        bag = Bag(words)
        scores = {keys[0]: 0.0 for keys in self.profiles.values()}
        for name, keys in self.profiles.items():
            shared = len(name & bag)
            if shared and (name <= bag or shared > 1):
                scores |= {key: max(scores.get(key, 0), shared / len(name | bag)) for key in keys}
        return sorted((key for key, score in scores.items() if score >= 0.3), key=lambda key: -scores[key])[
            :4
        ]

    def gear_for(self, meanings: Sequence[tuple[str, ...]], profile_key: str) -> tuple[str, ...]:
        """An orc's "bow" is an orc bow, and a French "lance" whichever spear or lance he has."""
        profile, options = self.catalog.profiles[profile_key], self.catalog.options
        own = [*profile.wargear, *profile.options]
        if fitting := next((keys for keys in meanings if keys and keys[0] in own), None):
            return fitting
        for keys in meanings:
            if len(keys) == 1 and keys[0] in (
                "bow",
                "spear",
                "lance",
                "horse",
                "armour",
                "shield",
                "banner",
                "the-ring",
            ):
                alike = [
                    key
                    for key in own
                    if options[key].kind == options[keys[0]].kind and key not in ("crossbow", "numenor-bow")
                ]
                if alike and (keys[0] != "horse" or alike[0] != "fell-beast"):
                    return (alike[0],)
        return meanings[0]


@lru_cache(maxsize=4)
def lexicon_of(catalog: MiddleEarthCatalog) -> Lexicon:
    return Lexicon(catalog)
