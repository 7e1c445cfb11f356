"""What a Sandstorm machine keeps through a refit, and with a purse what the refit costs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING

from muster.campaign.storage.events import Roster
from muster.games.sandstorm.campaign.jobs import RELOAD, jobs_of
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import MECH, RANKS, Part
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.force import Force
from muster.games.sandstorm.rules.machines import filled_in, find_kind, with_part_ids
from muster.lists.assessment import Line, total_of
from muster.text.findings import refusal
from muster.text.language import Message
from muster.text.names import fold

if TYPE_CHECKING:
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy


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


def refit_lines(army: "SandstormCampaignArmy", roster: Roster) -> Iterator[Line]:
    """Yield what a new roster takes from the purse, or gives back, unit by unit."""
    listed = army.list_in(roster)
    new, old = ({unit.key: unit for unit in each.units} for each in (listed, army.choices))
    share, origin = army.rate("sale"), army.origin_of_rates("sale")
    for key in old | new:
        if old.get(key) == new.get(key):
            continue
        was, price = army.price_of(key), roster.worth.each.get(key, Fraction())
        name = army.lazy_name(key) if key in old else army.name_alone(new[key])
        if key not in old:
            yield Line(Message("sandstorm-upkeep.line-bought", name=name), -price, "house")
            continue
        if key not in new:
            repairs = total_of(army.repair_bill(key))
            label = Message("sandstorm-upkeep.line-sold", name=name, share=share, price=was, repairs=repairs)
            yield Line(label, max(Fraction(), floor(was * share) - repairs), origin)
            continue
        if price > was:
            yield Line(
                Message("sandstorm-upkeep.line-dearer", name=name, old=was, new=price), was - price, "house"
            )
        elif price < was:
            label = Message("sandstorm-upkeep.line-cheaper", name=name, share=share, old=was, new=price)
            yield Line(label, Fraction(floor((was - price) * share)), origin)
        # Otherwise, changing a broken weapon for its twin would be a free repair.
        removed = parts_removed(old[key], new[key])
        for job, (line, _) in jobs_of(army, key).items():
            if job.removeprefix(RELOAD) in removed:
                yield Line(Message("common.pair", label=name, value=line.label), -line.amount, line.origin)


def refuse_unearned_changes(army: "SandstormCampaignArmy", refitted: Force) -> None:
    """Refuse a refit that alters a wreck, or that brings a better pilot than the unit had."""
    for machine in refitted.machines:
        old = army.machine_alone(machine.id) if machine.id in army.counts() else None
        if old and army.damage[machine.id].wrecked and old.unit != machine.unit:
            raise refusal("sandstorm-upkeep.wreck-is-fixed", name=machine.name)
        piloting = old.piloting if old else machine.catalog.figure("usual-piloting")
        rank = RANKS.index(old.unit.pilot.rank) if old else 0
        if machine.piloting > piloting or RANKS.index(machine.unit.pilot.rank) > rank:
            raise refusal("sandstorm-upkeep.pilot-not-for-sale", name=machine.name, piloting=piloting)
