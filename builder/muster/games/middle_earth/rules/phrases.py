"""Words a model's shots, spells, crew and notes, alike on paper, on screen and in `check --explain`."""

from collections.abc import Iterable, Iterator

from muster.catalog.distances import distance
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.parts import Shot, further_parts
from muster.text.language import counted, dot_joined, joined, t


def part_lines(profile: str, catalog: MiddleEarthCatalog, units: str) -> Iterator[str]:
    """Yield what a profile's price includes, before any option."""
    for part in further_parts(profile, {}, catalog, frozenset()):
        kit = [catalog.options[key].name for key in part.held]
        kit += [catalog.reference[key].name for key in part.special_rules]
        figures = dot_joined(part.stats.line(units), joined(kit))
        yield t("common.pair", label=f"+ {counted(part.name, part.count)}", value=figures)


def shot_phrases(shots: Iterable[Shot], catalog: MiddleEarthCatalog, units: str) -> list[str]:
    figures = ((catalog.options[s.key].name, distance(s.range, units), s.strength) for s in shots)
    return [t("middle-earth.shot", name=name, range=reach, strength=n) for name, reach, n in figures]


def spell_phrases(model: Model, units: str) -> list[str]:
    return [
        f"{model.catalog.options[spell.key].name} {casting_words(spell.range, spell.cast, units)}".rstrip()
        for spell in model.spells
    ]


def casting_words(reach: str | None, cast: int | None, units: str) -> str:
    """Return a spell's range and the roll that casts it. It may lack either."""
    roll = cast and ("6" if cast == 6 else f"{cast}+")
    return joined(filter(None, [reach and distance(reach, units), roll]), " ")


def profile_notes(model: Model) -> list[str]:
    notes = [str(words) for words in model.career_words]
    if model.shield_is_idle:
        notes.append(t("middle-earth.note-idle-shield"))
    elif model.fights_with_two_weapons and model.shield_defence:
        full = model.stats.number("defence")
        notes.append(t("middle-earth.note-two-weapons", shielded=full, bare=full - model.shield_defence))
    return notes
