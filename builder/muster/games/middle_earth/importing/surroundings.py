"""Tells how well a profile suits the army and the warband around a mention, as far as they are known."""

from collections import Counter
from collections.abc import Iterable, Iterator

from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.words.candidates import WARRIOR, Candidate, NameFit
from muster.games.middle_earth.importing.words.names import CHEAP_HERO, TypedName
from muster.games.middle_earth.importing.words.tokens import WordSet, word_set
from muster.games.middle_earth.importing.words.vocabulary import NAMES, WEIGHTS, weigh
from muster.games.middle_earth.rules.catalog import Profile
from muster.games.middle_earth.rules.files import MiddleEarthList

_HOBBIT_FACTIONS = set(NAMES["hobbit-factions"].split())
_WHOLE_ARMY = 1000  # Points.
_LARGEST_WARBAND = 30  # Lines.


class KnownArmy:
    """The mentions whose profiles are settled so far, and the sides and factions that they show."""

    def __init__(self, parsed: ParsedList) -> None:
        self.parsed, self.lexicon, self.profiles = parsed, parsed.lexicon, parsed.catalog.profiles
        self.factions, self._sides, self._ages = set(parsed.factions), Counter[str](), Counter[bool]()
        self._known: dict[Mention, str] = {}
        self._warbands: dict[Mention, list[Mention]] = {}
        self._persons_above: dict[Mention, Mention] = {}  # The last named hero above each of the others.
        warband, person = list[Mention](), None
        for mention in parsed.mentions:
            if mention.name.is_hero or (warband and mention.heading != warband[-1].heading):
                warband = []
            warband.append(mention)
            self._warbands[mention] = warband
            if mention.name.persons and not (mention.is_left_out or mention.name.is_corrected):
                if len(mention.name.factions) == 1:  # Then it is his, whichever version of him is meant.
                    self.factions |= mention.name.factions
                person = mention
            elif person and person.heading == mention.heading:
                self._persons_above[mention] = person
        if isinstance(host := parsed.report.host, MiddleEarthList):
            self._count_in(parsed.catalog.find("profiles", unit.profile) for unit in host.units)

    def learn(self, known: dict[Mention, str]) -> None:
        self._known |= known
        self._count_in(known.values())

    def _count_in(self, keys: Iterable[str | None]) -> None:
        profiles = [self.profiles[key] for key in keys if key]
        self._sides.update(each.side for each in profiles)
        self._ages.update(_HOBBIT_FACTIONS.issuperset(each.factions) for each in profiles)
        self.factions = _with_factions(self.factions, profiles)

    def is_enemy(self, profile: Profile) -> bool:
        return self._sides[profile.side] * 2 < self._sides.total()

    def is_foreign(self, profile: Profile) -> bool:
        return bool(self.factions) and self.factions.isdisjoint(profile.factions)

    def is_of_other_age(self, profile: Profile) -> bool:
        """Say whether a profile is of The Hobbit and the army of The Lord of the Rings, or the reverse."""
        return self._ages[_HOBBIT_FACTIONS.issuperset(profile.factions)] * 3 < self._ages.total()

    def is_isolated(self, name: TypedName, profile: Profile) -> bool:
        """Say whether the army has heroes, and nothing but this name that may be of a profile's factions."""
        others = [each.name for each in self.parsed.mentions if each.name.candidates != name.candidates]
        meant = set(self.parsed.factions).union(*(other.factions for other in others))
        return meant.isdisjoint(profile.factions) and any(other.is_hero for other in others)

    def costs(self, mention: Mention, name: TypedName) -> Iterator[tuple[Candidate, float]]:
        """Yield each profile with the cost of its name, and of how badly it suits what is around it."""
        warband = self._warbands[mention][:_LARGEST_WARBAND]
        keys = {self._known[each] for each in warband if each in self._known and each is not mention}
        beside = [self.profiles[each] for each in sorted(keys)]
        sides, peoples = {each.side for each in beside}, {each.people for each in beside}
        person = self._persons_above.get(mention)
        near = beside or ([person.name.likeliest] if person else [])
        factions = self.factions & _with_factions(set(mention.heading), near)
        titles = {
            each: len(mention.epithet & self.lexicon.own_words[each.profile]) for each in name.candidates
        }
        most_titles, is_many = max(titles.values()), 1 < (mention.count or 0) < CHEAP_HERO
        is_unnamed = word_set(name.words) == WARRIOR
        parts = {each for each in name.candidates if each.is_part and each.gear != "mounted"}
        understood = self._understood(name, parts, keys)
        if parts and name.is_hero and not understood:  # Older lists put all heroes above all warriors.
            army = {key for each, key in self._known.items() if each is not mention}
            allies = {key for key in army if not factions.isdisjoint(self.profiles[key].factions)}
            understood = self._understood(name, parts, allies if factions else army)
        for candidate in name.candidates:
            profile, is_part = self.profiles[candidate.profile], candidate in parts
            is_foreign, is_outside = self.is_foreign(profile), factions.isdisjoint(profile.factions)
            evidence = {
                "wrong-side": profile.side not in sides and self.is_enemy(profile),
                "outside-army": is_foreign,
                "outside-warband": bool(factions) and is_outside and not (profile.character or is_foreign),
                "other-age": bool(profile.character) and self.is_of_other_age(profile),
                "whole-army": candidate.fit is not NameFit.NAME and profile.points >= _WHOLE_ARMY,
                "other-epithet": titles[candidate] < most_titles,
                "many-heroes": is_part and is_many and profile.kind == "hero",
                "other-people": is_part and bool(peoples) and profile.people not in peoples,
                "warriors-of-other-people": is_unnamed and bool(peoples) and profile.people not in peoples,
            }
            # Rounded, so that a tie goes to the closer name.
            yield candidate, round(candidate.cost + weigh(evidence) - understood.get(candidate, 0), 6)

    def _understood(self, name: TypedName, parts: set[Candidate], keys: set[str]) -> dict[Candidate, float]:
        """Return what to take off the cost of each profile whose untyped words these other profiles have."""
        if name.is_initials:  # They leave no word out.
            return {}
        typed, said = word_set(name.words), WordSet().union(*(self.lexicon.own_words[key] for key in keys))
        is_bare, given = len(typed) == 1 and not name.is_firm, typed | WARRIOR  # "Captain", over Galadhrim.
        taken_off = {}
        for each in (each for each in parts if not (each.gear and typed & self.lexicon.homeland_words)):
            names = self.lexicon.names[each.profile] if is_bare else self.lexicon.full_names(each.profile)
            if found := max((len(words - given) for words in names if words - given <= said), default=0):
                whole = each.cost + weigh({"understood": 1, "each-left-out": found})
                taken_off[each] = whole if is_bare else min(each.cost, WEIGHTS["understood"])
        return taken_off


def _with_factions(known: set[str], profiles: Iterable[Profile]) -> set[str]:
    """Add the factions of some profiles. One of several factions adds none where one of them is known."""
    for profile in sorted(profiles, key=lambda each: len(each.factions)):
        if known.isdisjoint(profile.factions):
            known = known.union(profile.factions)
    return known
