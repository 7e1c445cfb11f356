"""What losses and refits do to a Middle-earth list, and the refits that are refused."""

from collections.abc import Container, Mapping, Sequence

from muster.campaign.armies.army_list import ArmyWithList
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.lines import id_stem, split_line
from muster.text.findings import refusal
from muster.text.names import numbered


def recounted(choices: MiddleEarthList, counts: Mapping[str, int]) -> MiddleEarthList:
    """Return the list with this many models on each line.

    A formation that has lost men is disbanded, since its size must be exact.
    """
    for unit in choices.units:
        if (count := counts.get(unit.key, 0)) == unit.count:
            continue
        standing, left = [], count
        for formation in choices.formations:
            if formation.members.get(unit.key, 0) <= left and (count > 0 or formation.officer != unit.key):
                standing.append(formation)
                left -= formation.members.get(unit.key, 0)
        choices = choices.changed(formations=tuple(standing))
        choices = choices.replacing(unit.changed(count=count)) if count > 0 else choices.removing(unit.key)
    return choices


def renamed(choices: MiddleEarthList, ids: Mapping[str, str]) -> MiddleEarthList:
    """Return the list with other ids for its units, in its formations too."""
    formations = (each.with_ids(ids) for each in choices.formations)
    return ArmyWithList.renamed(choices, ids).changed(formations=tuple(formations))


def with_heroes_apart(
    choices: MiddleEarthList, old: MiddleEarthList, advanced: Container[str], catalog: MiddleEarthCatalog
) -> MiddleEarthList:
    """Give each hero who has an advance a line of his own, where a file lists him among his like.

    An advance takes one captain out of a line of three. The player's file still says "3 captains".
    """
    for hero in (unit for unit in old.units if unit.key in advanced and unit.key not in choices.retired_ids):
        stem, listed = id_stem(hero, catalog), {unit.key: unit for unit in choices.units}
        if hero.key in listed:
            if (others := listed[hero.key].count - 1) > 0:
                unused = numbered(stem, choices.taken_ids() | old.taken_ids())
                choices, _ = split_line(choices, hero.key, others, unused)
            continue
        choices = _with_hero_found(choices, old, hero, catalog)
    return choices


def _with_hero_found(
    choices: MiddleEarthList, old: MiddleEarthList, hero: MiddleEarthUnit, catalog: MiddleEarthCatalog
) -> MiddleEarthList:
    """Find a hero whom a file does not single out, if it has a line of several that he may belong to.

    He is one of that line, unless the others fill it and a new name stands beside it: that name is his.
    """
    stem = id_stem(hero, catalog)
    before, listed = ([u for u in each.units if id_stem(u, catalog) == stem] for each in (old, choices))
    counts, names = {unit.key: unit.count for unit in before}, [unit.name for unit in before]
    newly_named = [unit for unit in listed if unit.name and unit.name not in names]
    lines = [unit for unit in listed if unit.count > 1 and unit.name in ("", hero.name)]
    if not hero.name or names.count(hero.name) > 1:  # With no name of his own, he follows his line's.
        lines += [unit for unit in newly_named if unit.count > 1]
    if not lines:
        return choices
    with_room = [unit for unit in lines if unit.count > counts.get(unit.key, 0)]
    newcomers = [unit for unit in newly_named if unit.count == 1 and unit.key not in counts]
    if newcomers and not with_room:
        closest = min(newcomers, key=lambda unit: len({*unit.options} ^ {*hero.options}))
        return renamed(choices, {unit.key: unit.key for unit in choices.units} | {closest.key: hero.key})
    line = (with_room or lines)[0]
    return split_line(choices, line.key, 1, hero.key, name=line.name or hero.name)[0]


def refuse_the_dead(army: Army, fallen: Sequence[MiddleEarthUnit], serving: Container[str]) -> None:
    """Refuse a named character who has died, where casualties are permanent."""
    profiles = (army.catalog.profiles.get(id_stem(unit, army.catalog)) for unit in fallen)
    dead = {each for profile in profiles if profile for each in profile.characters}
    for model in army.models:
        if model.profile.characters & dead and model.id not in serving:
            raise refusal("middle-earth-campaign.dead-for-good", name=model.short_name)


def refuse_passed_ids(old: MiddleEarthList, new: MiddleEarthList, catalog: MiddleEarthCatalog) -> None:
    """Refuse an id that passes to another profile, which would pass a record with it."""
    profiles = {
        unit.key: id_stem(unit, catalog) for unit in old.units if catalog.find("profiles", unit.profile)
    }
    for unit in new.units:
        if profiles.get(unit.key, id_stem(unit, catalog)) != id_stem(unit, catalog):
            raise refusal("campaign.id-reused", id=unit.key)
