"""What a Sandstorm force reports of a battle: damage by location and part, soldiers, wrecks and kills."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Self

from muster import limits
from muster.campaign.battles.losses import LOST, LossKind, PossibleLoss, models_lost
from muster.campaign.storage.events import Report, Tallies
from muster.files.fields import Flag, Key, Record, Whole
from muster.games.sandstorm.rules.design import FACINGS, HULL, LOCATIONS, Damage, location_code, location_name
from muster.games.sandstorm.rules.machines import Machine, MountedItem
from muster.games.sandstorm.rules.slots import layout_of, slot_key
from muster.resources import Table
from muster.text.language import Message, Name, Words, all_translations

if TYPE_CHECKING:
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy

LAYERS = ("armour", "structure", "criticals", "spent")
LAYER_OF_LOSS = {"armour": "armour", "structure": "structure", "critical": "criticals", "ammo": "spent"}


class SandstormReport(Report):
    """What befell a force in one battle, by unit and then by part.

    `lost` counts soldiers or suits. For a machine, 1 is a wreck.
    """

    armour: dict[Key, Tallies] = {}
    structure: dict[Key, Tallies] = {}
    criticals: dict[Key, Tallies] = {}
    spent: dict[Key, Tallies] = {}
    kills: Tallies = {}


class StoredDamage(Record):
    """A unit's `Damage` as a file holds it: in a game's file, or at the start of a new season."""

    armour: Tallies = {}
    structure: Tallies = {}
    criticals: Tallies = {}
    spent: Tallies = {}
    soldiers: Whole = 0
    written_off: Flag = False
    wrecked: Flag = False
    kills: Whole = 0

    @classmethod
    def of(cls, damage: Damage) -> Self:
        return cls.model_validate(vars(damage))

    def damage(self) -> Damage:
        keys: Table = {key: Counter(value) if key in LAYERS else value for key, value in self}
        return Damage(**keys)


@dataclass(frozen=True)
class DamageablePart:
    """A location, an item or a bin of ammunition, with how much it can still lose."""

    label: Words
    left: int
    aliases: tuple[str, ...] = ()
    name: Name | None = None  # Of a part, or of the weapon that ammunition feeds. A location has none.
    at: str | None = None
    rear: bool = False
    is_ammo: bool = False
    fires_rounds: bool = False


def damageable_parts(machine: Machine, damage: Damage, layer: str) -> dict[str, DamageablePart]:
    """Return the parts of a machine that one layer of its `Damage` counts, by id."""
    taken: Counter[str] = getattr(damage, layer)
    return {
        key: replace(each, left=max(0, each.left - taken[key]))
        for key, each in undamaged_parts(machine, layer).items()
    }


def undamaged_parts(machine: Machine, layer: str) -> Mapping[str, DamageablePart]:
    """Return `damageable_parts` of a whole machine."""
    if layer == "spent":
        return {each.id: _item(each, each.item.rounds) for each in machine.mounted if each.item.rounds}
    if machine.chassis and layer == "criticals":
        return {each.id: _item(each, 1) for each in machine.weapons}
    if machine.chassis:
        hull = DamageablePart(Message(f"sandstorm.{layer}"), getattr(machine.chassis, layer))
        return {HULL: hull} if machine.strength == 1 else {}
    if layer == "armour":
        return {at: _location(at, machine.armour[at]) for at in FACINGS}
    if layer == "structure":
        return {at: _location(at, machine.structure.at(at)) for at in LOCATIONS}
    found = {}
    for at, slots in layout_of(machine).slots.items():
        for slot, count in Counter(slot_key(at, slot) for slot in slots if slot).items():
            held = next(each for each in slots if each and slot_key(at, each) == slot)
            if isinstance(held, MountedItem):
                found[slot] = _item(held, count)
            else:
                name = machine.catalog.criticals[held].name
                label = Message("common.bracketed", main=name, aside=location_code(at))
                found[slot] = DamageablePart(label, count, (held, name.en, name.fr), name, at)
    return found


def _location(at: str, points: int) -> DamageablePart:
    return DamageablePart(location_name(at), points, all_translations(f"sandstorm.code-{at}"))


def _item(each: MountedItem, count: int) -> DamageablePart:
    item = each.item
    aliases = (f"{each.at}-{item.key}", item.name.en, item.name.fr, item.weapon_key)
    fires_rounds = bool(item.rounds or item.weapon.shots_per_ton)
    return DamageablePart(
        each.label, count, aliases, item.weapon.name, each.at, each.rear, item.is_ammo, fires_rounds
    )


def _lost(army: "SandstormCampaignArmy", foes: Sequence[object]) -> Iterator[PossibleLoss]:
    for machine in army.ready_machines():
        label = Message(
            "sandstorm-campaign.soldiers-lost" if machine.strength > 1 else "sandstorm-campaign.wrecked"
        )
        yield models_lost(army, machine.id, label, machine.strength - army.damage[machine.id].soldiers)


def _kills(army: "SandstormCampaignArmy", foes: Sequence[object]) -> Iterator[PossibleLoss]:
    label = Message("sandstorm-campaign.column-kills")
    too_many = Message("ask.whole-number", low=0, high=limits.COUNT)
    for machine in army.ready_machines():
        yield PossibleLoss(label, limits.COUNT, too_many, machine.id)


def _damage(what: str, army: "SandstormCampaignArmy", foes: Sequence[object]) -> Iterator[PossibleLoss]:
    too_much = partial(
        Message, "sandstorm-campaign.too-much", layer=Message(f"sandstorm-campaign.loss-{what}")
    )
    for machine in army.ready_machines():
        for key, part in damageable_parts(machine, army.damage[machine.id], LAYER_OF_LOSS[what]).items():
            too_many = too_much(unit=machine.name, part=part.label, left=part.left)
            yield PossibleLoss(part.label, part.left, too_many, machine.id, key, part.aliases)


LOSS_KINDS = (
    LossKind(LOST, "A:UNIT", _lost),
    LossKind("kills", "A:UNIT", _kills),
    LossKind("armour", "A:UNIT:LOC", partial(_damage, "armour")),
    LossKind("structure", "A:UNIT:LOC", partial(_damage, "structure")),
    LossKind("critical", "A:UNIT:PART", partial(_damage, "critical"), stored_as="criticals", usual_count=1),
    LossKind("ammo", "A:UNIT:PART", partial(_damage, "ammo"), stored_as="spent"),
)
