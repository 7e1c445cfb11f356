"""Scores every reading of each mention by the clues in the source, and ranks them.

Each piece of evidence against a reading adds one of words/weights.toml to its cost. The cheapest is taken,
and it is sure only if it leads every other clearly.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from operator import itemgetter

from muster.games.middle_earth.importing.gear import gear_of
from muster.games.middle_earth.importing.interpretations import Interpretation, interpretations_of
from muster.games.middle_earth.importing.parsed import CountScope, ListLine, Mention, ParsedList
from muster.games.middle_earth.importing.surroundings import KnownArmy
from muster.games.middle_earth.importing.words.candidates import WARRIOR, Candidate, NameFit, matcher_of
from muster.games.middle_earth.importing.words.names import name_facts
from muster.games.middle_earth.importing.words.tokens import WordSet, word_set
from muster.games.middle_earth.importing.words.vocabulary import WEIGHTS, first_rule, weigh
from muster.importing.report import SourceLine
from muster.text.amounts import add_up
from muster.text.language import Message

MOST_OFFERED = 6  # Readings of one line.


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
    army, rankings = KnownArmy(parsed), dict[Mention, RankedReadings]()
    scorer, waiting = ReadingScorer(parsed, army), parsed.mentions
    army.learn({each: each.name.candidates[0].profile for each in waiting if _is_plain(each)})
    for turn in range(4):
        ranked = {each: scorer.ranking(each) for each in waiting if _turn(each) <= turn}
        sure = {each: ranking for each, ranking in ranked.items() if ranking.is_profile_sure}
        army.learn({each: ranking.groups[0].profile for each, ranking in sure.items()})
        waiting = [each for each in waiting if each not in sure]
        rankings |= {each: ranking for each, ranking in sure.items() if not _is_short(each)}
    # Even a hero whose version is asked about tells whose warriors follow him.
    rankings |= {each: scorer.ranking(each) for each in parsed.mentions if _has_versions(each)}
    army.learn({each: ranking.groups[0].profile for each, ranking in rankings.items() if ranking.is_taken})
    return {each: rankings.get(each) or scorer.ranking(each) for each in parsed.mentions}


def _is_short(mention: Mention) -> bool:
    """Say whether it is like "uruks", which may seem sure before the army is all known."""
    return mention.name.candidates[0].fit in (NameFit.ALIAS, NameFit.PART) and not _is_plain(mention)


def _turn(mention: Mention) -> int:
    """Return when a mention is settled: whole names first, then parts of names, then versions of heroes."""
    if _has_versions(mention):
        return 3 if _is_name_alone(mention) else 2
    return 0 if mention.name.is_firm else 1


def _is_plain(mention: Mention) -> bool:
    """Say whether no army around a mention could change its profile."""
    name, (first, *rivals) = mention.name, mention.name.candidates
    is_slip = name.is_corrected and (first.fit is NameFit.PERSON or len(name.words) == 1)
    is_alone = all(each.cost > first.cost + WEIGHTS["loosest"] for each in rivals)
    return name.is_firm and is_alone and not (is_slip or mention.is_left_out)


def _has_versions(mention: Mention) -> bool:
    """Say whether a player typed the name of a hero who has several profiles."""
    others = mention.name.candidates[1:]
    return not mention.from_program and any(each.fit is NameFit.PERSON for each in others)


def _is_name_alone(mention: Mention) -> bool:
    """Say whether this is a hero of several versions, with no price or gear to tell which."""
    return _has_versions(mention) and mention.is_bare and not mention.is_priced


class ReadingScorer:
    """Scores readings against what is known so far of the army."""

    def __init__(self, parsed: ParsedList, army: KnownArmy) -> None:
        self.parsed, self.army = parsed, army
        self.lexicon, self.profiles = parsed.lexicon, parsed.catalog.profiles

    def ranking(self, mention: Mention) -> RankedReadings:
        name, line = mention.name, mention.line
        if mention.exact:
            gear = self.parsed.likely_gear(mention)[0]
            reading = Interpretation(name.candidates[0], gear, mention.prices, groups=mention.exact)
            return RankedReadings([reading], is_profile_sure=True)
        costs = dict(self.army.costs(mention, name))
        placed = sorted(costs, key=costs.__getitem__)
        if not name.is_known:  # The nearest name, then the likeliest near names and stand-ins.
            near = [each for each in placed if each.fit is NameFit.NEAR]
            plain = [each for each in placed if each.fit is NameFit.STAND_IN]
            placed = list(dict.fromkeys([*name.candidates[: bool(near)], *near[:2], *plain[:2]]))
        readings: list[Interpretation] = []
        for at, candidate in enumerate(placed):  # Evidence only adds to a cost, so the last cannot lead.
            lead = WEIGHTS["offered-within" if at < MOST_OFFERED else "sure-lead"]
            if not (readings and name.is_known) or costs[candidate] < readings[0].cost + lead:
                own = sorted(self._readings(mention, candidate, costs[candidate]), key=lambda each: each.cost)
                readings += own if name.is_known else own[:1]
                readings.sort(key=lambda each: each.cost)
        ranking = RankedReadings(readings, [(line, doubt) for doubt in mention.doubts], is_taken=False)
        is_explained = mention.doubts or (line.doubts and not mention.own_name)
        if not name.is_known or (mention.is_left_out and not is_explained):
            ranking.doubt(line, "no-profile", typed=mention.own_name or str(name))
        elif not readings:
            ranking.doubts.append((line, Message("exchange.bad-count")))
        elif not mention.is_left_out:
            most = readings[0].cost + WEIGHTS["offered-within"]
            ranking.readings = [each for each in readings if each.cost < most]
            self._judge(mention, ranking)
        is_guessed = name.is_known and (name.is_corrected or not name.is_firm)
        if ranking.doubts and is_guessed and name.likeliest.character:  # "Haldor" may be his own hero.
            ranking.readings += self._as_unknown_hero(mention)
        return ranking

    def _as_unknown_hero(self, mention: Mention) -> list[Interpretation]:
        """Return the reading of a misspelt hero as the likeliest stand-in, under the name that was typed."""
        name = replace(mention.name, candidates=matcher_of(self.lexicon).stand_ins(is_one=True))
        candidate, cost = min(self.army.costs(mention, name), key=itemgetter(1))
        unknown = replace(mention, name=name, own_name=mention.own_name or f"{name} {mention.title}".strip())
        return list(self._readings(unknown, candidate, cost))[:1]

    def _readings(self, mention: Mention, candidate: Candidate, cost: float) -> Iterator[Interpretation]:
        gear = gear_of(self.lexicon, candidate.profile, self.parsed.is_french)
        price = "character-price" if gear.profile.character else "price"
        unlisted = "other-versions-gear" if _has_versions(mention) else "unlisted-gear"
        for reading in interpretations_of(mention, gear, candidate):
            reading.cost += cost
            for chosen in reading.chosen_gears:
                evidence = {
                    "barred-gear": chosen.barred,
                    unlisted: len(chosen.options.keys() - gear.profile.options.keys()),
                    "unknown-gear": len(chosen.unknown),
                    "owned-gear": 0 if mention.from_program or candidate.gear else chosen.owned,
                }
                reading.cost += weigh(evidence)
            ours = add_up(gear.price(dict(group.kit)) * group.count for group in reading.groups)
            if gap := price_gap(reading.prices, ours, reading.count):
                gap_cost = weigh({price: 1, f"{price}-gap": float(abs(gap))})
                reading.cost += min(gap_cost, WEIGHTS[f"{price}-most"])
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
        if self._has_anothers_gear(mention, best):
            ranking.doubt(mention.line, "ambiguous", typed=str(mention.name))
        close = (each for each in ranking.readings if each.cost < best.cost + WEIGHTS["sure-lead"])
        rivals = {each.candidate for each in close if each.groups != best.groups}
        if best.candidate in rivals:
            ranking.doubt(mention.subgroups[0].line if mention.subgroups else mention.line, "numbers-unclear")
        facts = self._match_facts(mention, best.candidate, rivals - {best.candidate})
        verdict, *questions = first_rule("matches", facts)
        ranking.is_taken, ranking.is_profile_sure = verdict == "take", not (questions or mention.doubts)
        for question in questions:
            ranking.doubt(mention.line, question, typed=str(mention.name))

    def _has_anothers_gear(self, mention: Mention, best: Interpretation) -> bool:
        """Say whether a unit's gear rather shows some other profile: riders, a drummer, a king or archers."""
        profile, mounts = best.gear.profile, best.gear.catalog.mounts.keys()
        if not mention.is_troop:
            return best.candidate.is_part and any(each.barred for each in best.chosen_gears)
        bows = () if best.candidate.fit is NameFit.NAME else ("bow", "crossbow")
        telling = {*mounts, *bows, "war-drum", "king"}
        unlisted = {key for each in best.chosen_gears for key in each.options} - profile.options.keys()
        is_rider_on_foot = "onfoot" in mention.gear_words and not mounts.isdisjoint(profile.wargear)
        return bool(unlisted & telling) or is_rider_on_foot

    def _match_facts(self, mention: Mention, best: Candidate, rivals: set[Candidate]) -> dict[str, object]:
        """Return the facts that words/rules.toml asks about the best profile for a name."""
        name, army, key, profile = mention.name, self.army, best.profile, self.profiles[best.profile]
        meant = {each: self.profiles[each.profile] for each in name.candidates}
        is_untold = _has_versions(mention) and mention.is_bare
        is_untold &= profile.points not in (*mention.prices, *mention.numbers)
        versions = [
            other
            for each, other in meant.items()
            if each.fit is NameFit.PERSON and is_untold and set(profile.factions).isdisjoint(other.factions)
            if not (army.is_enemy(other) or army.is_of_other_age(other))
        ]
        words = word_set(name.words)
        # The words that only its people or faction explains.
        borrowed = WordSet() if best.gear else words - WARRIOR - self.lexicon.own_words[key]
        is_nickname = words in self.lexicon.other_names and words.isdisjoint(self.lexicon.homelands[key])
        return name_facts(name) | {
            f"fit-{best.fit.name.lower()}": True,
            "single": len(name.words) == 1,
            "counted": mention.has_figure,
            "over-three": mention.size > 3 and profile.kind == "hero" and not name.is_initials,
            "gear-noun": best.gear and best.fit is NameFit.PART,
            "character": profile.character,
            "enemy": army.is_enemy(profile),
            "foreign": army.is_foreign(profile),
            "isolated": is_nickname and army.is_isolated(name, profile),
            "other-title": not mention.epithet <= self.lexicon.words_of(key),
            "word-left-out": best.cost > 1,
            "borrowed": borrowed and not (name.is_initials and len(str(name)) > 3),  # "WoMT" is no accident.
            "another-has-them": borrowed
            and any(
                borrowed <= self.lexicon.own_words[each.profile] and not army.is_enemy(other)
                for each, other in meant.items()
                if each.cost < best.cost + WEIGHTS["sure-lead"]
            ),
            "loosest": best.cost >= WEIGHTS["loosest"],
            "rival": rivals,
            "rival-in-army": any(not army.is_foreign(meant[each]) for each in rivals),
            "firm-rival": any(each.fit is not NameFit.PART for each in rivals),
            "whole-passed-over": any(
                each.fit is NameFit.NAME or (each.fit is NameFit.ALIAS and not army.is_foreign(other))
                for each, other in meant.items()
            ),
            "version-elsewhere": versions,
            "version-in-army": any(army.factions.intersection(each.factions) for each in versions),
        }


def price_gap(typed: Sequence[Fraction], ours: Fraction, count: int) -> Fraction | None:
    """Return how far the typed prices are from ours, as a share of ours.

    They are taken in their nearest sense: any of them, parts to add, or a price for each model.
    """
    if not typed or not ours:
        return None
    senses = {*typed, add_up(typed), typed[0] * count, add_up(typed) * count}
    return min(((sense - ours) / ours for sense in senses), key=abs)
