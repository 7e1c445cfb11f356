"""Migrations of the Sandstorm files that earlier releases stored."""

from collections.abc import Mapping

from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import Damage, Part
from muster.games.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.games.sandstorm.rules.machines import Machine, filled_in
from muster.lists.choices import LastPriced
from muster.lists.price_history import fingerprint

_FIRST_CATALOG = "1.0"
_CATALOGS_WITH_INERT_AMMUNITION = ("1.0", "2.0")
_ONCE_INERT = ("railgun-ammo", "light-railgun-ammo", "harpoon-ammo")
_LATER_FACTORS = ("hull_factor", "weapon_factor")  # Of a chassis. Catalog 1.0 priced as if they were 1.


def migrated_list(choices: SandstormList, catalog: SandstormCatalog) -> SandstormList:
    return _with_inert_ammunition_noted(_with_first_loadouts(choices, catalog))


def _with_inert_ammunition_noted(choices: SandstormList) -> SandstormList:
    """Note that a list was priced while its ammunition could not explode, so that it is told what moved."""
    last = choices.last_priced
    if last is None or last.catalog not in _CATALOGS_WITH_INERT_AMMUNITION:
        return choices
    inert = {f"{key}/penalty": "0" for key in _ONCE_INERT if f"{key}/ammo_value_per_ton" in last.figures}
    return choices.changed(last_priced=last.changed(figures=inert | last.figures))


def _with_first_loadouts(choices: SandstormList, catalog: SandstormCatalog) -> SandstormList:
    """Give a list that was saved under catalog 1.0 the weapons that it had then. Any other is unchanged.

    A list names a stock design by its id alone, and catalog 2.0 rearmed eleven of them. Each such unit gets
    its former loadout as its own `equipment`.
    """
    last = choices.last_priced
    if last is None or last.catalog != _FIRST_CATALOG or last.migrated:
        return choices
    migrated = choices.changed(units=tuple(_as_it_was_armed(unit, last, catalog) for unit in choices.units))
    if last.choices == fingerprint(choices):  # The migration is no edit of the player's.
        last = last.changed(choices=fingerprint(migrated))
    factors = {
        f"{chassis}/{factor}": "1"
        for chassis in (key.removesuffix("/tons") for key in last.figures if key.endswith("/tons"))
        for factor in _LATER_FACTORS
    }
    return migrated.changed(last_priced=last.changed(figures=factors | last.figures, migrated=True))


def former_loadout(design: str | None, catalog: SandstormCatalog) -> tuple[Part, ...] | None:
    """Return the equipment that a stock design had in catalog 1.0, or None if it has the same today."""
    key = catalog.find("designs", design) if design else None
    if key is None or catalog.designs[key].origin_of("equipment") == "club":
        return None
    parts = (catalog.first_release() or {})["loadouts"].get(key)
    return parts and tuple(map(Part.model_validate, parts))


def with_stock_loadouts_kept(
    choices: SandstormList, serving: Mapping[str, SandstormUnit], catalog: SandstormCatalog
) -> SandstormList:
    """Return a list file for a refit, in which a stock design stays as the campaign has it.

    The file names the design alone, and the campaign holds the loadout of the release that it began under.
    Reading one as the other would rearm the unit, and erase the damage of its weapons.
    """
    was_migrated = bool(choices.last_priced and choices.last_priced.migrated)

    def kept(unit: SandstormUnit) -> SandstormUnit:
        old, former = serving.get(unit.key), former_loadout(unit.design, catalog)
        if (
            old is None
            or former is None
            or not (unit.equipment is None or (was_migrated and unit.equipment == former))
        ):
            return unit
        loadouts = (former, filled_in(unit.changed(equipment=None), catalog).equipment)
        mounted = tuple(part.changed(id=None) for part in old.equipment or ())
        return unit.changed(equipment=old.equipment) if mounted in loadouts else unit

    return choices.changed(units=tuple(map(kept, choices.units)))


def _as_it_was_armed(unit: SandstormUnit, last: LastPriced, catalog: SandstormCatalog) -> SandstormUnit:
    former = former_loadout(unit.design, catalog) if unit.equipment is None else None
    if former is None:
        return unit
    # The figures name every item that was priced. A unit whose items are not among them was typed in later.
    priced = {key.partition("/")[0] for key in last.figures}
    was_there = not priced or all(part.item in priced for part in former)
    return unit.changed(equipment=former) if was_there else unit


def values_every_unit_as_a_mech(catalog: SandstormCatalog) -> bool:
    """Tell whether these are the prices of catalog 1.0, which a campaign may still hold."""
    return catalog.version == _FIRST_CATALOG


def has_lost_both_legs(machine: Machine, damage: Damage) -> bool:
    """Tell whether a mech is a wreck for want of legs, which a campaign of release 1.0 cannot work out.

    Its rosters do not say how much structure the legs have. So a new battle reports such a mech as lost, and
    an older one is pointed out to its player.
    """
    return not machine.chassis and all(
        damage.structure[at] >= machine.structure.at(at) for at in ("ll", "rl")
    )
