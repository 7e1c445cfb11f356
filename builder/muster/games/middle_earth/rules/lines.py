"""Adds, splits and resizes lines, and keeps the list's formations in step."""

from collections.abc import Mapping

from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import Formation, MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.options import format_options, read_options
from muster.text.names import slug


def id_stem(unit: MiddleEarthUnit, catalog: MiddleEarthCatalog) -> str:
    return catalog.find("profiles", unit.profile) or slug(unit.profile)


def with_unit(
    choices: MiddleEarthList, unit: MiddleEarthUnit, catalog: MiddleEarthCatalog
) -> MiddleEarthList:
    return choices.adding(unit, id_stem(unit, catalog))


def split_line(
    choices: MiddleEarthList, unit_id: str, count: int, stem: str, **changes: object
) -> tuple[MiddleEarthList, str]:
    """Move `count` models to a new line, and give its id. Those who stand in no formation go first."""
    unit = choices.unit(unit_id)
    choices = choices.replacing(unit.changed(count=unit.count - count))
    choices = choices.adding(unit.changed(count=count, **changes), stem, after=unit_id)
    new_id = choices.units[choices.position(unit_id) + 1].key
    to_move = min(count, choices.placed()[unit_id] - (unit.count - count))
    formations: list[Formation] = []
    for formation in choices.formations:
        if (moved := min(to_move, formation.members.get(unit_id, 0))) > 0:
            members = formation.members | {unit_id: formation.members[unit_id] - moved, new_id: moved}
            formation = formation.changed(members={key: n for key, n in members.items() if n})
            to_move -= moved
        formations.append(formation)
    return choices.changed(formations=tuple(formations)), new_id


def change_some(
    choices: MiddleEarthList, unit_id: str, count: int, catalog: MiddleEarthCatalog, **changes: object
) -> MiddleEarthList:
    """Change `count` models of a line, splitting it if that is not all of them."""
    unit = choices.unit(unit_id)
    if count >= unit.count:
        return choices.replacing(unit.changed(**changes))
    return split_line(choices, unit_id, count, id_stem(unit, catalog), **changes)[0]


def plus_option(unit: MiddleEarthUnit, option: str, catalog: MiddleEarthCatalog) -> tuple[str, ...]:
    bought = read_options(unit.options, catalog.profiles.get(id_stem(unit, catalog)), catalog)
    bought[option] += 1
    return format_options(bought.items())


def with_formation(choices: MiddleEarthList, number: int, formation: Formation | None) -> MiddleEarthList:
    """Replace a formation, or add one after the last. None, or one with no members, disbands it."""
    kept = (formation,) if formation and formation.members else ()
    return choices.changed(
        formations=(*choices.formations[:number], *kept, *choices.formations[number + 1 :])
    )


def with_members(choices: MiddleEarthList, number: int, counts: Mapping[str, int]) -> MiddleEarthList:
    """Set how many models of these lines stand in a formation."""
    formation = choices.formations[number]
    members = {line: count for line, count in (formation.members | dict(counts)).items() if count > 0}
    return with_formation(choices, number, formation.changed(members=members))


def resized(choices: MiddleEarthList, unit_id: str, count: int) -> MiddleEarthList:
    """Set a line's size. Those who stand in no formation leave first, then those of the last formation."""
    choices = choices.replacing(choices.unit(unit_id).changed(count=count))
    for number, formation in reversed(list(enumerate(choices.formations))):
        if unit_id in formation.members and (excess := choices.placed()[unit_id] - count) > 0:
            choices = with_members(choices, number, {unit_id: formation.members[unit_id] - excess})
    return choices


def led_by(choices: MiddleEarthList, number: int, hero: str, catalog: MiddleEarthCatalog) -> MiddleEarthList:
    """Give a formation to a hero, or to nobody with "".

    He is made an officer if he is not one. The one whom he relieves stops paying for the rank, unless he
    leads another formation.
    """
    former = choices.formations[number].officer
    if hero and not choices.unit(hero).officer:
        promoted = change_some(choices, hero, 1, catalog, officer=True)
        choices, hero = promoted, next(iter(promoted.added_since(choices)), hero)
    choices = with_formation(choices, number, choices.formations[number].changed(officer=hero or None))
    idle = {unit.key for unit in choices.units} - {formation.officer for formation in choices.formations}
    return choices.replacing(choices.unit(former).changed(officer=False)) if former in idle else choices


def formed(
    choices: MiddleEarthList, kind: str, members: dict[str, int], hero: str, catalog: MiddleEarthCatalog
) -> MiddleEarthList:
    """Add a formation after the others, led by this hero."""
    number = len(choices.formations)
    return led_by(
        with_formation(choices, number, Formation(kind=kind, members=members)), number, hero, catalog
    )
