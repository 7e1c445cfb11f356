"""A line's profiles and rules, laid out for a screen."""

from collections.abc import Iterable
from dataclasses import dataclass

from muster.catalog.distances import with_distances
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.phrases import profile_notes, shot_phrases, spell_phrases
from muster.games.middle_earth.rules.stats import CHARACTERISTICS, short_name, stat_name
from muster.games.middle_earth.rules.wording import WordedRule
from muster.text.language import Words, counted, t


@dataclass(frozen=True)
class ProfileTable:
    titles: list[tuple[str, Words]]  # Short, and in full.
    rows: list[tuple[Words, list[str]]]
    notes: list[str]


@dataclass(frozen=True)
class RuleText:
    name: Words
    paragraphs: list[str]


def profile_table(model: Model, units: str) -> ProfileTable:
    profiles = [(counted(row.name, row.count), row.stats) for row in model.rows]
    names = [name for name in CHARACTERISTICS if any(stats.shown(name) != "–" for _, stats in profiles)]
    return ProfileTable(
        [
            (t("middle-earth-edit.move"), t("middle-earth-edit.movement")),
            *((short_name(name), stat_name(name)) for name in names),
        ],
        [(label, [stats.shown_move(units), *map(stats.shown, names)]) for label, stats in profiles],
        [
            *shot_phrases(model.shots, model.catalog, units),
            *spell_phrases(model, units),
            *profile_notes(model),
        ],
    )


def rule_texts(rules: Iterable[WordedRule], units: str) -> list[RuleText]:
    """Return the texts of the rules that have any, each title once."""
    by_title = {rule.title: rule for rule in rules if not rule.is_blank}
    return [_rule_text(rule, units) for rule in by_title.values()]


def _rule_text(rule: WordedRule, units: str) -> RuleText:
    passages = [f"{each.text} [{t(f'common.origin-{each.origin}')}]" for each in rule.passages]
    rows = [t("common.pair", label=label, value=text) for label, text in rule.rows.items()]
    return RuleText(rule.title, [with_distances(text, units) for text in (*passages, *rows)])
