"""Scores every reading of each mention by the clues in the source, and ranks them.

Each piece of evidence against a reading adds one of words/weights.toml to its cost. The cheapest is taken,
and it is sure only if it leads every other clearly.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from muster.games.middle_earth.importing.gear import gear_of
from muster.games.middle_earth.importing.interpretations import Interpretation, interpretations_of
from muster.games.middle_earth.importing.parsed import CountScope, ListLine, Mention, ParsedList
from muster.games.middle_earth.importing.words.candidates import WARRIOR, Candidate, NameFit
from muster.games.middle_earth.importing.words.names import TypedName, name_facts
from muster.games.middle_earth.importing.words.tokens import WordSet, word_set
from muster.games.middle_earth.importing.words.vocabulary import NAMES, WEIGHTS, first_rule, weigh
from muster.games.middle_earth.rules.catalog import Profile
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.importing.report import SourceLine
from muster.text.amounts import add_up
from muster.text.language import Message

_HOBBIT_FACTIONS = set(NAMES["hobbit-factions"].split())
_MOST_OFFERED = 6
_CHEAP_HERO = 25  # Points. A number this large before a hero may be his price.
_LARGEST_WARBAND = 30  # Lines.


@dataclass
class RankedReadings:
    """A mention's readings, and why the best is in doubt."""

    readings: list[Interpretation]  # The best first.
    doubts: list[tuple[SourceLine, Message]] = field(default_factory=list)
    is_taken: bool = True
    is_profile_sure: bool = False

    @property
    def groups(self) -> tuple[ListLine, ...]:
        return self.readings[0].groups if self.readings else ()

    def doubt(self, line: SourceLine, key: str, /, **params: object) -> None:
        self.doubts.append((line, Message(f"middle-earth-formats.{key}", **params)))


def rank_readings(parsed: ParsedList) -> dict[Mention, RankedReadings]:
    """Rank each mention's readings. The sure ones tell the army and its warbands, which settle the rest."""
    scorer, waiting = ReadingScorer(parsed), parsed.mentions
    scorer.learn({each: each.name.candidates[0].profile for each in waiting if _is_plain(each)})
    rankings = {mention: scorer.ranking(mention) for mention in waiting}
    for turn in range(3):
        sure = {
            each: rankings[each].groups[0].profile
            for each in waiting
            if rankings[each].is_profile_sure and _turn(each) <= turn
        }
        scorer.learn(sure)
        waiting = [each for each in waiting if each not in sure]
        rankings |= {mention: scorer.ranking(mention) for mention in waiting}
    # A short name such as "uruks" or "captain" may have been sure before the rest of its warband was known.
    short = (each for each in parsed.mentions if each.name.candidates[0].fit in (NameFit.ALIAS, NameFit.PART))
    return rankings | {
        each: scorer.ranking(each) for each in short if not (each in waiting or _is_plain(each))
    }


def _turn(mention: Mention) -> int:
    """Return when a mention is settled: whole names first, then parts of names, then versions of heroes."""
    return 2 if _is_name_alone(mention) else 0 if mention.name.is_firm else 1


def _is_plain(mention: Mention) -> bool:
    """Say whether no army around a mention could change its profile."""
    name, (first, *rivals) = mention.name, mention.name.candidates
    is_slip = name.is_corrected and (first.fit is NameFit.PERSON or len(name.words) == 1)
    is_alone = all(each.cost > first.cost + WEIGHTS["loosest"] for each in rivals)
    return name.is_firm and is_alone and not (is_slip or mention.is_left_out)


def _is_name_alone(mention: Mention) -> bool:
    """Say whether this is a hero of several versions, with no price or gear to tell which."""
    is_told = mention.from_program or mention.prices or mention.numbers or not mention.is_bare
    return not is_told and any(each.fit is NameFit.PERSON for each in mention.name.candidates[1:])


def _is_of_the_hobbit(profile: Profile) -> bool:
    return _HOBBIT_FACTIONS.issuperset(profile.factions)


def _with_factions(known: set[str], profiles: Iterable[Profile]) -> set[str]:
    """Add the factions of some profiles. One of several factions adds none where one of them is known."""
    for profile in sorted(profiles, key=lambda each: len(each.factions)):
        if known.isdisjoint(profile.factions):
            known = known.union(profile.factions)
    return known


class ReadingScorer:
    """Scores readings against what is known so far of the army."""

    def __init__(self, parsed: ParsedList) -> None:
        self.parsed, self.lexicon, self.profiles = parsed, parsed.lexicon, parsed.catalog.profiles
        self._factions, self._sides = set(parsed.factions), Counter[str]()
        self._ages = Counter[bool]()
        self._known: dict[Mention, str] = {}
        self._warbands: dict[Mention, list[Mention]] = {}
        warband: list[Mention] = []
        for mention in parsed.mentions:
            if mention.name.is_hero or (warband and mention.heading != warband[-1].heading):
                warband = []
            warband.append(mention)
            self._warbands[mention] = warband
        if isinstance(host := parsed.report.host, MiddleEarthList):
            self._count_in(parsed.catalog.find("profiles", unit.profile) for unit in host.units)

    def learn(self, known: dict[Mention, str]) -> None:
        self._known |= known
        self._count_in(known.values())

    def _count_in(self, keys: Iterable[str | None]) -> None:
        profiles = [self.profiles[key] for key in keys if key]
        self._sides.update(each.side for each in profiles)
        self._ages.update(map(_is_of_the_hobbit, profiles))
        self._factions = _with_factions(self._factions, profiles)

    def _is_enemy(self, key: str) -> bool:
        return self._sides[self.profiles[key].side] * 2 < self._sides.total()

    def _is_foreign(self, key: str) -> bool:
        return bool(self._factions) and self._factions.isdisjoint(self.profiles[key].factions)

    def _is_isolated(self, mention: Mention, key: str) -> bool:
        """Say whether the army has heroes, and nothing else that may be of a profile's factions."""
        factions, others = set(self.profiles[key].factions), [each.name for each in self.parsed.mentions]
        meant = (
            each.profile
            for name in others
            if name.candidates != mention.name.candidates
            for each in name.likely
        )
        is_allied = any(factions.intersection(self.profiles[each].factions) for each in meant)
        return (
            not is_allied
            and any(name.is_hero for name in others)
            and factions.isdisjoint(self.parsed.factions)
        )

    def _is_of_other_age(self, key: str) -> bool:
        """Say whether a profile is of The Hobbit and the army of The Lord of the Rings, or the reverse."""
        return self._ages[_is_of_the_hobbit(self.profiles[key])] * 3 < self._ages.total()

    def ranking(self, mention: Mention) -> RankedReadings:
        name, line = mention.name, mention.line
        if mention.exact:
            return RankedReadings(
                [Interpretation(name.candidates[0], mention.exact, mention.prices)], is_profile_sure=True
            )
        # Rounded, so that a tie goes to the closer name.
        costs = {each: round(each.cost + cost, 6) for each, cost in self._context_costs(mention)}
        placed = sorted(costs, key=costs.__getitem__)
        if not name.is_known:  # The nearest name, then the likeliest near names and stand-ins.
            near, plain = (
                [each for each in placed if each.fit is fit] for fit in (NameFit.NEAR, NameFit.STAND_IN)
            )
            placed = list(dict.fromkeys([*name.candidates[: bool(near)], *near[:2], *plain[:2]]))
        readings: list[Interpretation] = []
        for at, candidate in enumerate(placed):  # Evidence only adds to a cost, so the last cannot lead.
            lead = WEIGHTS["offered-within" if at < _MOST_OFFERED else "sure-lead"]
            if not (readings and name.is_known) or costs[candidate] < readings[0].cost + lead:
                readings += self._readings(mention, candidate, costs[candidate])
                readings.sort(key=lambda each: each.cost)
        ranking = RankedReadings(readings, [(line, doubt) for doubt in mention.doubts], is_taken=False)
        is_explained = mention.doubts or (line.doubts and not mention.own_name)
        if not name.is_known or (mention.is_left_out and not is_explained):
            ranking.doubt(line, "no-profile", typed=mention.own_name or str(name))
        elif not readings:
            ranking.doubts.append((line, Message("exchange.bad-count")))
        elif not mention.is_left_out:
            ranking.readings = [
                each for each in readings if each.cost < readings[0].cost + WEIGHTS["offered-within"]
            ]
            self._judge(mention, ranking)
        return ranking

    def _context_costs(self, mention: Mention) -> Iterator[tuple[Candidate, float]]:
        """Yield each profile with the cost of how badly it suits the army, the warband and its titles."""
        name, warband = mention.name, self._warbands[mention][:_LARGEST_WARBAND]
        keys = [self._known[each] for each in warband if each in self._known and each is not mention]
        beside = [self.profiles[each] for each in keys]
        factions = self._factions & _with_factions(set(mention.heading), beside)
        titles = {
            each.profile: len(mention.epithet & self.lexicon.own_words(each.profile))
            for each in name.candidates[:_MOST_OFFERED]
        }
        parts = [each for each in name.candidates if each.is_part and each.gear != "mounted"]
        understood = self._understood(name, parts, keys)
        if name.is_hero and not understood:  # Older lists put all their heroes above all their warriors.
            understood = self._understood(
                name, parts, {key for each, key in self._known.items() if each is not mention}
            )
        for candidate in name.candidates:
            key, profile, is_part = candidate.profile, self.profiles[candidate.profile], candidate in parts
            evidence = {
                "wrong-side": self._is_enemy(key) and all(each.side != profile.side for each in beside),
                "outside-army": self._is_foreign(key),
                "outside-warband": bool(factions)
                and factions.isdisjoint(profile.factions)
                and not (profile.character or self._is_foreign(key)),
                "other-age": bool(profile.character) and self._is_of_other_age(key),
                "other-epithet": titles.get(key, 0) < max(titles.values()),
                "many-heroes": is_part and profile.kind == "hero" and 1 < (mention.count or 0) < _CHEAP_HERO,
                "other-people": is_part
                and bool(beside)
                and all(each.people != profile.people for each in beside),
            }
            yield candidate, weigh(evidence) - understood.get(candidate, 0)

    def _understood(
        self, name: TypedName, parts: list[Candidate], keys: Iterable[str]
    ) -> dict[Candidate, float]:
        """Return what to take off the cost of each profile whose untyped words these other profiles have."""
        if not parts or name.is_initials:  # They leave no word out.
            return {}
        typed, said = word_set(name.words), WordSet().union(*map(self.lexicon.own_words, keys))
        is_bare = len(typed) == 1 and not name.is_firm  # A bare "Captain", over Galadhrim.
        return {
            each: each.cost + WEIGHTS["understood"] if is_bare else min(each.cost, WEIGHTS["understood"])
            for each in parts
            if not (each.gear and typed & self.lexicon.homeland_words)
            and any(
                WordSet() < words - typed - WARRIOR <= said for words in self.lexicon.full_names(each.profile)
            )
        }

    def _readings(self, mention: Mention, candidate: Candidate, cost: float) -> Iterator[Interpretation]:
        gear = gear_of(self.lexicon, candidate.profile, self.parsed.is_french)
        price = "character-price" if gear.profile.character else "price"
        for reading in interpretations_of(mention, gear, candidate):
            reading.cost += cost
            for chosen in reading.chosen_gears:
                reading.cost += weigh(
                    {
                        "barred-gear": chosen.barred,
                        "unlisted-gear": len(chosen.options.keys() - gear.profile.options.keys()),
                        "unknown-gear": len(chosen.unknown),
                        "owned-gear": chosen.owned * (not (mention.from_program or candidate.gear)),
                    }
                )
            ours = add_up(
                gear.price(dict(group.kit)) * group.count for group in reading.groups if reading.prices
            )
            if gap := price_gap(reading.prices, ours, reading.count):
                reading.cost += min(
                    WEIGHTS[f"{price}-most"], weigh({price: 1, f"{price}-gap": float(abs(gap))})
                )
            yield reading

    def _judge(self, mention: Mention, ranking: RankedReadings) -> None:
        """Say in the ranking whether its best reading is taken, and what is doubtful in it."""
        best = ranking.readings[0]
        ranking.doubts += best.doubts
        for phrase, typed in (each for chosen in best.chosen_gears for each in chosen.unknown):
            ranking.doubt(phrase.line, "unknown-gear", typed=typed)
        for subgroup, chosen in zip(mention.subgroups, best.chosen_gears[1:], strict=True):
            if chosen.barred and subgroup.scope is CountScope.APART:
                ranking.doubt(subgroup.line, "not-their-gear", typed=subgroup.line.shown)
        profile = self.profiles[best.candidate.profile]
        mounts = {
            key for each in best.chosen_gears for key in each.options if key in self.parsed.catalog.mounts
        }
        if mention.is_troop and mounts - profile.options.keys():  # "Archers montés" are rather some riders.
            ranking.doubt(mention.line, "ambiguous", typed=str(mention.name))
        close = (each for each in ranking.readings if each.cost < best.cost + WEIGHTS["sure-lead"])
        rivals = {each.candidate for each in close if each.groups != best.groups}
        if best.candidate in rivals:
            ranking.doubt(mention.subgroups[0].line if mention.subgroups else mention.line, "numbers-unclear")
        verdict, *questions = first_rule(
            "matches", self._match_facts(mention, best.candidate, rivals - {best.candidate})
        )
        ranking.is_taken, ranking.is_profile_sure = verdict == "take", not (questions or mention.doubts)
        for question in questions:
            ranking.doubt(mention.line, question, typed=str(mention.name))

    def _match_facts(self, mention: Mention, best: Candidate, rivals: set[Candidate]) -> dict[str, object]:
        """Return the facts that words/rules.toml asks about the best profile for a name."""
        name, key, factions = mention.name, best.profile, set(self.profiles[best.profile].factions)
        others = (
            each.profile for each in name.candidates if each.fit is NameFit.PERSON and _is_name_alone(mention)
        )
        versions = [
            each
            for each in others
            if factions.isdisjoint(self.profiles[each].factions)
            and not self._is_enemy(each)
            and not self._is_of_other_age(each)
        ]
        # The words that only its people or faction explains.
        words = word_set(name.words)
        borrowed = WordSet() if best.gear else words - WARRIOR - self.lexicon.own_words(key)
        return name_facts(name) | {
            f"fit-{best.fit.name.lower()}": True,
            "single": len(name.words) == 1,
            "gear-noun": best.gear and best.fit is NameFit.PART,
            "character": self.profiles[key].character,
            "enemy": self._is_enemy(key),
            "foreign": self._is_foreign(key),
            "counted": mention.has_figure,
            "isolated": words in self.lexicon.other_names
            and words.isdisjoint(self.lexicon.homeland(key))
            and self._is_isolated(mention, key),
            "other-title": not mention.epithet <= self.lexicon.words_of(key),
            "word-left-out": best.cost > 1,
            "borrowed": borrowed and not (name.is_initials and len(str(name)) > 3),  # "WoMT" is no accident.
            "another-has-them": any(
                borrowed <= self.lexicon.own_words(each.profile) and not self._is_enemy(each.profile)
                for each in name.candidates
                if each.cost < best.cost + WEIGHTS["sure-lead"]
            ),
            "loosest": best.cost >= WEIGHTS["loosest"],
            "rival": rivals,
            "rival-in-army": any(not self._is_foreign(each.profile) for each in rivals),
            "firm-rival": any(each.fit is not NameFit.PART for each in rivals),
            "whole-passed-over": any(
                each.fit is NameFit.NAME or (each.fit is NameFit.ALIAS and not self._is_foreign(each.profile))
                for each in name.candidates
            ),
            "version-elsewhere": versions,
            "version-in-army": any(
                self._factions.intersection(self.profiles[each].factions) for each in versions
            ),
        }


def price_gap(typed: Sequence[Fraction], ours: Fraction, count: int) -> Fraction | None:
    """Return how far the typed prices are from ours, as a share of ours.

    They are taken in their nearest sense: a total, parts to add, or a price for each model.
    """
    if not typed or not ours:
        return None
    senses = {max(typed), add_up(typed), typed[0] * count, add_up(typed) * count}
    return min(((sense - ours) / ours for sense in senses), key=abs)
