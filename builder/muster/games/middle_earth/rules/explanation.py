"""Writes what `check --explain` adds to the receipts: final profiles, and the rulings that move the total."""

from collections.abc import Iterator
from dataclasses import replace

from muster.games.middle_earth.rules.army import Army, assess
from muster.games.middle_earth.rules.formations import AssessedFormation
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.phrases import profile_notes, shot_phrases, spell_phrases
from muster.games.middle_earth.rules.rulings import RULINGS, reading_words
from muster.games.middle_earth.rules.wording import reminders
from muster.text.language import Message, Words, counted, joined, t


def explain(army: Army, units: str) -> Iterator[tuple[Words, list[str]]]:
    profiles = [line for model in army.models for line in _profile_lines(model, units)]
    notes = [t("common.pair", label=name, value=text) for name, text in reminders(army, units)]
    yield Message("middle-earth.final-profiles"), profiles
    yield Message("middle-earth.formations"), [_formation_line(each) for each in army.formations]
    yield Message("middle-earth.reminders"), notes
    yield Message("middle-earth.under-other-rulings"), _other_rulings(army)


def _profile_lines(model: Model, units: str) -> Iterator[str]:
    for number, part in enumerate(model.rows):
        label = counted(part.name, part.count)
        yield "  " * bool(number) + t("common.pair", label=label, value=part.stats.line(units))
    for phrases in (
        shot_phrases(model.shots, model.catalog, units),
        spell_phrases(model, units),
        profile_notes(model),
    ):
        if phrases:
            yield "  " + joined(phrases, " · ")


def _formation_line(formation: AssessedFormation) -> str:
    members = [counted(model.distinct_name, n) for model, n in formation.members.items()]
    officer = formation.officer.short_name if formation.officer else t("common.none")
    return t("middle-earth.formation-summary", formation=formation.title, officer=officer, members=members)


def _other_rulings(army: Army) -> list[str]:
    lines, fragile = [], False
    for key in RULINGS:
        rulings = army.agreed.rulings.flipped(key)
        other = assess(army.choices, army.context, replace(army.agreed, rulings=rulings))
        if not (change := other.total - army.total):
            continue
        meaning, excess = reading_words(key, rulings.reading(key)), other.total - (army.limit or 0)
        words = {"ruling": rulings.spelled(key), "meaning": meaning, "total": other.total, "change": change}
        if army.legal and army.limit is not None and excess > 0:
            fragile = True
            lines.append(t("middle-earth.switch-breaks", excess=excess, **words))
        else:
            mends = other.legal and not army.legal
            lines.append(t("middle-earth.switch-mends" if mends else "middle-earth.switch-moves", **words))
    if army.legal and army.limit is not None:
        lines.insert(0, t("middle-earth.legal-only-now" if fragile else "middle-earth.legal-under-any"))
    return lines
