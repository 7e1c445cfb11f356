"""Loads the word lists, names, weights and rules that stand beside this file."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from muster.resources import read_shipped

_WORDS, NAMES, _WEIGHTS, _RULES = (
    read_shipped(Path(__file__).with_name(f"{name}.toml")) for name in ("words", "names", "weights", "rules")
)


def _by_word(table: str) -> dict[str, str]:
    return {word: meaning for meaning, words in _WORDS[table].items() for word in words.split()}


def _compiled(pattern: str) -> re.Pattern[str]:
    """Compile a pattern in which an accented e matches any e, unless it stands in a class."""
    return re.compile(re.sub(r"(\\.|\[(?:\\.|[^]])*\])|[éèê]", lambda e: e[1] or "[eéèê]", pattern), re.I)


WEIGHTS: dict[str, float] = _WEIGHTS
SYNONYMS, JOINERS, GEAR_NOUNS = map(_by_word, ("synonyms", "joiners", "gear-nouns"))
FOOT_NOUNS = GEAR_NOUNS.keys() - {"rider"}  # Unlike archers, riders are mostly a profile of their own.
EXPANSIONS: dict[str, str] = _WORDS["expansions"]
IDIOMS = {name: _compiled(pattern).pattern for name, pattern in _WORDS["idioms"].items()}
NUMBERS: dict[str, int] = _WORDS["tens"] | {
    word: number for number, words in enumerate(_WORDS["numbers"].split(","), 1) for word in words.split()
}
REWRITES = [(_compiled(old), new) for each in _WORDS["rewrites"] for old, new in each["pairs"]]


@cache
def words_of_class(*classes: str) -> frozenset[str]:
    texts = _WORDS["classes"] | {"lacking": NAMES["lacking"], "gear-nouns": " ".join(GEAR_NOUNS)}
    return frozenset(word for name in classes for word in texts[name].split())


def is_worded_as(kind: str, text: str) -> bool:
    return bool(pattern_of(kind).search(text))


@cache
def pattern_of(kind: str) -> re.Pattern[str]:
    return _compiled("|".join(_WORDS["patterns"][kind]))


@cache
def _rules(table: str) -> tuple[list[tuple[list[set[str]], list[str]]], set[str]]:
    """Return each rule's needs and its answer; and the facts whose absence some rule asks about."""
    rules = [([set(each.split("|")) for each in facts.split()], answer) for facts, *answer in _RULES[table]]
    return rules, {fact for needs, _ in rules for need in needs for fact in need if fact[0] == "!"}


def first_rule(table: str, facts: Mapping[str, object]) -> list[str]:
    """Return the answer of the first rule in a table of rules.toml whose facts all hold, and its question."""
    rules, absences = _rules(table)
    held = {fact for fact, holds in facts.items() if holds}
    held |= {absence for absence in absences if absence[1:] not in held}
    return next(answer for needs, answer in rules if not any(map(held.isdisjoint, needs)))


def weigh(evidence: Mapping[str, float]) -> float:
    """Return the cost of some evidence: each weight of weights.toml, as many times as it is given."""
    return sum([WEIGHTS[name] * times for name, times in evidence.items() if times])


def other_names(table: str) -> Iterator[tuple[str, str]]:
    """Yield each name of a table of names.toml, with what it names."""
    return ((name.strip(), key) for key, names in NAMES[table].items() for name in names.split(","))
