"""Groups an army as it stands on the table: its leaders, each formation with its officer, then the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from muster.games.middle_earth.rules.formations import AssessedFormation
from muster.games.middle_earth.rules.models import Model
from muster.lists.assessment import ArmyGroup, PricedUnit
from muster.text.language import Message, Words


def army_groups(
    units: Sequence[PricedUnit], models: Sequence[Model], formations: Sequence[AssessedFormation]
) -> Iterator[ArmyGroup]:
    """Yield the groups. Every model stands in exactly one, even where the formations ask for too many."""
    lines = {unit.id: unit for unit in units}
    order = {line: position for position, line in enumerate(lines)}
    free = Counter({unit.id: unit.count for unit in units})

    def take(line: str, wanted: int) -> list[PricedUnit]:
        """Return that many of a line's free models. The line's rounding goes with its last ones."""
        count = min(wanted, free[line])
        free[line] -= count
        unit = lines[line]
        if count == unit.count:
            return [unit]
        return [replace(unit, count=count, rounding=None if free[line] else unit.rounding)] if count else []

    placed = [[part for m, n in each.members.items() for part in take(m.id, n)] for each in formations]
    for formation, parts in zip(formations, placed, strict=True):
        officer = formation.officer
        if officer and officer not in formation.members:
            parts += take(officer.id, 1)
        parts.sort(key=lambda part: -1 if officer and part.id == officer.id else order[part.id])

    heroes = sorted((model for model in models if model.is_hero), key=lambda hero: not hero.unit.king)
    if leaders := [part for hero in heroes for part in take(hero.id, hero.count)]:
        yield ArmyGroup("leaders", Message("middle-earth.group-leaders"), tuple(leaders))
    for formation, parts in zip(formations, placed, strict=True):
        title, note, hint = formation.title, _command(formation), _size_hint(formation)
        yield ArmyGroup(formation.group_key, title, tuple(parts), note, hint)
    # Lines that repeat an id are in error, and all but the last are unknown to `lines`.
    rest = [
        part for unit in units for part in (take(unit.id, unit.count) if lines[unit.id] is unit else [unit])
    ]
    if rest:
        title = Message("middle-earth.group-rest" if formations else "middle-earth.group-troops")
        yield ArmyGroup("troops", title, tuple(rest))


def _command(formation: AssessedFormation) -> Words:
    if formation.officer is None:
        return Message("middle-earth.no-officer")
    key = "middle-earth.led-from-ranks" if formation.officer in formation.members else "middle-earth.led-by"
    return Message(key, name=formation.officer.short_name)


def _size_hint(formation: AssessedFormation) -> Words:
    wanted = formation.legal_size
    if formation.size == wanted:
        return ""
    key = "middle-earth.hint-add" if formation.size < wanted else "middle-earth.hint-take-out"
    return Message(key, size=formation.size, wanted=wanted, n=abs(wanted - formation.size))
