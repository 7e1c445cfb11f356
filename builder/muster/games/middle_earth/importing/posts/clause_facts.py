"""Finds the facts by which words/rules.toml tells what a clause is: a unit, gear, a title or a remark."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from muster.games.middle_earth.importing.parsed import Mention, ParsedList, Subgroup
from muster.games.middle_earth.importing.posts.clauses import Clause
from muster.games.middle_earth.importing.words.names import name_facts
from muster.games.middle_earth.importing.words.tokens import TokenKind as Kind
from muster.games.middle_earth.importing.words.tokens import has_word, word_set
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS
from muster.importing.report import SourceLine

DASHES = ("-", "–", "—")
_DARK_LORD = {"seigneur", "tenebre"}  # Both Sauron's title and a role that any hero may buy.
_BANNER = 25  # Points, without its bearer.


@dataclass
class LineSoFar:
    """A line's clauses, and what has been read of them."""

    parsed: ParsedList
    source: SourceLine
    clauses: Sequence[Clause]
    unit: Mention | None = None  # The last one named, here or on the lines above.
    is_under: bool = False  # The line is laid out as a part of that unit.
    mentions: list[Mention] = field(default_factory=list)
    subgroup: Subgroup | None = None  # Where gear goes, if not to the whole unit.
    opening: str = ""  # The "dont", colon or bracket after which counts are of the unit's own models.

    @property
    def says_each(self) -> bool:
        return any(each.follows(Kind.EACH) for each in self.clauses)


def clause_facts(clause: Clause, following: Clause, line: LineSoFar) -> dict[str, object]:
    """Return what the clause says, where it stands, and what it may be to the unit before it."""
    words, first, count, lexicon = clause.words, clause.words[0], clause.count, line.parsed.lexicon
    is_glued = clause.is_glued and clause is not line.clauses[0]
    is_inside = bool(line.opening) or line.is_under
    runs_into_name = following.is_glued and not any(each.filler for each in following.words[:1])
    name = following.name if runs_into_name else None
    facts = {
        **{token.kind.value: True for token in (*clause.marks, *clause.joiners)},
        **{each: has_word(words, each) for each in ("ranks", "honorifics", "lacking", "another")},
        "gear": clause.gear >= len(words) if clause.name else clause.gear,
        "plain": clause.gear and not clause.is_gear,
        "place": clause.name and not lexicon.beyond_factions(words),
        "gear-noun": word_set(words) <= GEAR_NOUNS.keys(),
        "warriors": word_set(words) == {"warrior"},
        "banner": first.stem == "banner",
        "bearer": (count and first.is_in("musicians")) or word_set(words) == {"bannerbearer"},
        "chieftain": first.text.lower() == "chieftain",  # French "chef" also marks the leader.
        "king": first.stem == "king",
        "drum": first.stem in ("drum", "tambour"),
        "everyday": first.is_everyday,
        "single": len(words) == 1,
        "plural-word": words[-1].is_plural,
        "owner": first.is_owner,
        "of": first.follows_of,
        "article": first.filler,
        "count": count,
        "number": count and not count.is_article,
        "definite": count and count.filler,
        "times": any(each.kind is Kind.TIMES for each in clause.figures),
        "many": clause.number > 1,
        "over-four": clause.number > 4,
        "figures": clause.figures,
        "two-figures": clause.figures[1:],
        "first": not line.mentions,
        "more-words": any(each.is_gear for each in line.clauses[1:]),
        "opens-line": clause is line.clauses[0],
        "listing-line": sum(bool(each.unit and each.marks) for each in line.clauses) > 1,
        "glued": is_glued,
        "inside": is_inside,
        "apart": clause.follows(Kind.AND, Kind.LEADING, Kind.STOP),
        "with-before": any(each.kind is Kind.WITH for each in clause.marks),
        "worn": any(each.kind is Kind.WITH for each in clause.joiners),
        "free": not (is_glued or is_inside or clause.follows(Kind.WITH)),
        "before-name": name and (name.is_firm or (following.unit and lexicon.beyond_factions(name.words))),
        "before-person": name and name.persons,
        "before-stray": lexicon.strays(clause.run[1:2]),
        "before-word": clause.run[len(words) :],
        "before-of": any(each.follows_of for each in clause.run[len(words) : len(words) + 1]),
    }
    return name_facts(clause.name) | facts | _unit_facts(clause, line)


def _unit_facts(clause: Clause, line: LineSoFar) -> dict[str, object]:
    """Return what the unit before the clause is, and what the clause may be to it."""
    unit, name, words = line.unit, clause.name, clause.words
    if unit is None:
        return {"no-unit": True, "either": name and not clause.unit}
    gears, profiles = line.parsed.likely_gear(unit), line.parsed.catalog.profiles
    offered = max((gear.takes(clause.run) for gear in gears), default=0)
    meant = name.candidates if name and not (name.is_plural or name.persons) else ()
    others = (profiles[each.profile] for each in meant)
    kin = next((each for each in others if each.people == unit.name.likeliest.people), None)
    price = max((each.value for each in clause.figures), default=0)
    is_joined = clause.count or clause.follows(Kind.WITH, Kind.AND, Kind.LEADING, Kind.STOP)
    return name_facts(unit.name, "after-") | {
        "offered": offered,
        "longer-gear": offered > len(words),
        "either": name and len(words) <= max(clause.gear, offered),
        "own": any(gear.has_own(clause.run) for gear in gears),
        "repeats": any(gear.is_counted(clause.run) for gear in gears),
        "own-words": any(word_set(words) <= gear.words for gear in gears),
        "dark-lord": word_set(words) == _DARK_LORD and "sauron" in unit.name.persons,
        "tells-version": [word_set(words) <= gear.words for gear in gears[:2]] == [False, True],
        "crew-words": any(word_set(words) <= gear.crew_words for gear in gears),
        "same-people": name and name.likeliest.people == unit.name.likeliest.people,
        "same-person": name and name.persons & unit.name.persons,
        "describes": line.mentions and unit.name.persons and unit.is_bare and not is_joined,
        "listed": name and line.parsed.has_person(name),
        "crew": (line.mentions or (line.is_under and not unit.name.is_hero))
        and not (name and name.is_hero)
        and 0 < clause.number <= unit.name.likeliest.part_count,
        "whole-crew": unit.name.has_parts
        and abs(unit.name.likeliest.part_count - clause.number) <= 2
        and any(word_set(words) & gear.crew_words for gear in gears),
        "kin": kin,
        "rank-and-file": kin and kin.kind == "warrior" and any(word.filler for word in words[1:]),
        "dashed": line.opening in DASHES and sum(each.number for each in line.clauses[1:]) != unit.count,
        "all-of-them": line.opening in DASHES and clause.number == unit.count,
        "too-many": clause.number > (unit.count or 1),
        "paid": price > _BANNER * (clause.number or 1) if price else not unit.is_bare,
        "after-parts": unit.name.has_parts,
        "after-wraith": unit.name.likeliest.people == "nazgul",
        "after-troop": unit.is_troop,
        "after-one": unit.count == 1 if unit.count else not unit.name.is_plural,
        "after-count": unit.count or clause.count,
        "after-figure": unit.is_priced,
        "after-bare": unit.is_bare,
        "after-details": unit.lines != [unit.line],
        "after-gear": any(each.line is line.source for each in (line.subgroup or unit).phrases),
        "after-long-name": unit.name.is_firm and len(unit.name.words) > 1,
        "after-lacking": has_word(unit.name.words, "lacking"),
        "after-stranger": line.mentions and unit.is_bare and not unit.name.is_known,
        "after-capital": (unit.count or 1) == 1 and str(unit.name)[:1].isupper(),
    }
