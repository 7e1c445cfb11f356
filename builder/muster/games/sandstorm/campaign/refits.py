"""What a Sandstorm machine keeps through a refit."""

from collections.abc import Sequence

from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import MECH, RANKS, Part
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.machines import filled_in, find_kind, with_part_ids
from muster.text.findings import refusal
from muster.text.names import fold


def refitted(
    old: SandstormUnit | None, new: SandstormUnit, catalog: SandstormCatalog, *, typed: bool
) -> SandstormUnit:
    """Return a unit as the ledger keeps it, given what it was. `typed` says that it comes from a file."""
    new = _spelled_out(new, (old.equipment or ()) if old else (), catalog, typed=typed)
    return _with_its_pilot(old, new, typed=typed) if old else new


def parts_removed(old: SandstormUnit, new: SandstormUnit | None) -> set[str]:
    """Return the ids of the parts that a unit no longer has. One that has gone has none left."""
    had, has = ({part.id or "" for part in (unit and unit.equipment) or ()} for unit in (old, new))
    return had - has


def _with_its_pilot(old: SandstormUnit, new: SandstormUnit, *, typed: bool) -> SandstormUnit:
    """Keep a promotion that an older file lacks. Refuse an id that passes to another machine."""
    kinds = {(find_kind(unit.kind or MECH), fold(unit.type or "")) for unit in (old, new)}
    if len(kinds) > 1 or (old.design and new.design and fold(old.design) != fold(new.design)):
        raise refusal("campaign.id-reused", id=new.key)
    if not typed or new.pilot.name != old.pilot.name:
        return new
    piloting = max(filter(None, (old.pilot.piloting, new.pilot.piloting)), default=None)
    return new.changed(
        pilot=new.pilot.changed(rank=max(old.pilot.rank, new.pilot.rank, key=RANKS.index), piloting=piloting)
    )


def _spelled_out(
    unit: SandstormUnit, old: Sequence[Part], catalog: SandstormCatalog, *, typed: bool
) -> SandstormUnit:
    """Return the unit with every key of its stock design, and an id for each of its parts."""
    unit = filled_in(unit, catalog)
    parts = list(unit.equipment or ())
    spare = [part for part in old if part.id not in {each.id for each in parts}] if typed else []
    for same_place in (True, False):  # A file has no ids: its parts are the old ones, where they can be.
        for number, part in enumerate(parts):
            alike = (
                each
                for each in spare
                if catalog.item(each.item) is catalog.item(part.item)
                and (each.at == part.at or not same_place)
            )
            if part.id is None and (twin := next(alike, None)):
                parts[number] = part.changed(id=twin.id)
                spare.remove(twin)
    return unit.changed(
        equipment=with_part_ids(tuple(parts), catalog, frozenset(part.id or "" for part in old))
    )
