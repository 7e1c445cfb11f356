"""The orders that repair and rearm a force."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, ClassVar

from muster.campaign.armies.army import GameOrder, OrderOffer, PricedAlternative
from muster.campaign.armies.wording import LazyText
from muster.campaign.storage.events import LedgerPosition
from muster.files.fields import Key, Keys, Whole
from muster.games.sandstorm.campaign.jobs import (
    RELOAD,
    SOLDIERS,
    WRECK,
    WRECK_ARMOUR,
    armour_missing,
    best_jobs,
    jobs_of,
)
from muster.games.sandstorm.campaign.losses import LAYERS, undamaged_parts
from muster.games.sandstorm.rules.design import Damage
from muster.games.sandstorm.rules.force import Force, assess, distinct_names
from muster.games.sandstorm.rules.machines import Machine
from muster.lists.assessment import Line, total_of
from muster.offers import Alternative, OfferField, SeveralOfField, Values, WholeField
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message, joined, t

if TYPE_CHECKING:
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy

_REPAIRED_LAYERS = ("armour", "structure", "criticals")


def _clear(damage: Damage, layers: Sequence[str], parts: Sequence[str]) -> None:
    """Clear these layers of these parts, or of all."""
    for layer in (getattr(damage, name) for name in layers):
        for part in parts or list(layer):
            layer.pop(part, None)


def _repair_in_full(damage: Damage) -> None:
    _clear(damage, _REPAIRED_LAYERS, ())
    damage.soldiers, damage.written_off = 0, False


class Mending(GameOrder):
    """An order that undoes damage, and pays for the jobs that it has done."""

    for_whole_army = True

    @abstractmethod
    def concerns(self, unit: str) -> bool: ...

    @abstractmethod
    def mend(self, army: "SandstormCampaignArmy", unit: str, damage: Damage) -> None:
        """Take from a copy of a unit's damage what the order mends."""

    @abstractmethod
    def told(self, army: "SandstormCampaignArmy", unit: str) -> Message:
        """Return the line of the army's history for one mended unit."""

    def mended(self, army: "SandstormCampaignArmy") -> dict[str, Damage]:
        """Return the damage that it leaves, for each unit that it changes."""
        left = {unit: deepcopy(army.damage[unit]) for unit in filter(self.concerns, army.counts())}
        for unit, damage in left.items():
            self.mend(army, unit, damage)
            damage.wrecked = damage.wrecked and army.is_wreck(unit, damage)
        return {unit: damage for unit, damage in left.items() if damage != army.damage[unit]}

    def require_allowed(self, army: "SandstormCampaignArmy") -> None:
        if not (mended := self.mended(army)):
            raise refusal("sandstorm-upkeep.nothing-chosen")
        army.require_funds([line for unit, left in mended.items() for line in _receipt(army, unit, left)])

    def assessed_after(self, army: "SandstormCampaignArmy") -> Force:
        """Count the wrecks that it restores, which counted toward neither limit."""
        document = army.document()
        return assess(document.choices, replace(document.context, careers=army.damage | self.mended(army)))

    def apply(self, army: "SandstormCampaignArmy", moment: LedgerPosition) -> None:
        for unit, left in self.mended(army).items():
            army.book(moment, self.told(army, unit), _receipt(army, unit, left), unit)
            army.damage[unit] = left


def _receipt(army: "SandstormCampaignArmy", unit: str, left: Damage) -> list[Line]:
    """Return what leaves the purse when a unit's damage is brought down to `left`."""
    if not army.has_purse:
        return []
    after = {key: job.line.amount for key, job in jobs_of(army, unit, left).items()}
    after.setdefault(WRECK, after.get(SOLDIERS, Fraction()))  # Troops that were wiped out may return in part.
    before = jobs_of(army, unit)
    if left.soldiers and (job := before.get(key := WRECK if WRECK in before else SOLDIERS)):
        label = Message("sandstorm-upkeep.job-soldiers", n=army.damage[unit].soldiers - left.soldiers)
        before[key] = job._replace(line=replace(job.line, label=label))
    if left.armour:
        before.pop(WRECK_ARMOUR, None)  # It is not done, and is from now on a job for each location.
    lines = (replace(job.line, amount=after.get(key, 0) - job.line.amount) for key, job in before.items())
    return [line for line in lines if line.amount]


class _ByPart(Mending):
    """Mends every unit if none is named, and all of it if no part is."""

    arguments = ("--part",)
    offered_at = ""  # The sequence has `Overhaul` instead.
    command: ClassVar[str]
    layers: ClassVar[tuple[str, ...]]  # The parts of a `Damage` that it clears.

    unit: Key | None = None
    parts: Keys = ()

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        is_needed = cls.model_construct(unit=unit or None).mended(army)
        machine = army.machine_alone(unit) if unit and is_needed else None
        return OrderOffer(
            unit,
            distinct_names(today.machines).get(unit, unit) if unit else Message("campaign.whole-army"),
            lambda part=(): {"unit": unit or None, "parts": part},
            cls._part_fields(army, machine) if machine else [],
            verb=Message(f"sandstorm-campaign.verb-{cls.command}"),
            refused="" if is_needed else cls._nothing_to_do(army, unit),
        )

    @classmethod
    def _part_fields(cls, army: "SandstormCampaignArmy", machine: Machine) -> list[OfferField]:
        damaged = {
            key: Alternative(key, part.label, names=part.aliases)
            for layer in cls.layers
            for key, part in undamaged_parts(machine, layer).items()
            if getattr(army.damage[machine.id], layer)[key]
        }
        label, question = Message("sandstorm-campaign.only-parts"), Message("sandstorm-campaign.which-parts")
        field = SeveralOfField("part", label, alternatives=[*damaged.values()], question=question)
        return [field] if damaged else []

    @classmethod
    def _nothing_to_do(cls, army: "SandstormCampaignArmy", unit: str | None) -> Message:
        name = army.lazy_name(unit) if unit else army.label
        return Message(f"sandstorm-campaign.nothing-to-{cls.command}", army=name)

    def concerns(self, unit: str) -> bool:
        return self.unit in (None, unit)

    def mend(self, army: "SandstormCampaignArmy", unit: str, damage: Damage) -> None:
        _clear(damage, self.layers, self.parts)

    def told(self, army: "SandstormCampaignArmy", unit: str) -> Message:
        names = LazyText(partial(_part_names, army, self.parts), unit)
        return Message(f"sandstorm-campaign.did-{self.command}", name=army.lazy_name(unit), parts=names)

    def apply(self, army: "SandstormCampaignArmy", moment: LedgerPosition) -> None:
        if self.unit:
            army.require(self.unit)
        if not (moment.lenient or self.mended(army)):
            raise refusal("common.words", words=self._nothing_to_do(army, self.unit))
        super().apply(army, moment)


class Repair(_ByPart):
    """A full repair also replaces soldiers and restores a wreck."""

    command = "repair"
    layers = _REPAIRED_LAYERS

    def mend(self, army: "SandstormCampaignArmy", unit: str, damage: Damage) -> None:
        if self.parts:
            super().mend(army, unit, damage)
        else:
            _repair_in_full(damage)

    def require_allowed(self, army: "SandstormCampaignArmy") -> None:
        if army.has_purse and self.unit and self.parts and army.damage[self.unit].wrecked:
            raise refusal("sandstorm-upkeep.wreck-is-whole", name=army.lazy_name(self.unit))
        super().require_allowed(army)


class Rearm(_ByPart):
    """Reloads ammunition."""

    command = "rearm"
    layers = ("spent",)


class ReplaceSoldiers(Mending):
    """Replaces some of a unit's fallen soldiers. It proposes as many as the purse allows."""

    arguments = ("--soldiers",)
    for_whole_army = False
    needs_upkeep = True

    unit: Key
    soldiers: Whole

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        lost, name = army.damage[unit].soldiers, distinct_names(today.machines).get(unit, unit)
        head = army.price_of(unit) * army.rate("repair-soldiers") / army.size_of(unit)
        usual = max(1, min(lost, (army.purse or 0) // head if head else lost))
        return OrderOffer(
            unit,
            name,
            partial(dict, unit=unit),
            [WholeField(SOLDIERS, Message("sandstorm-upkeep.soldiers"), default=usual, low=1, high=lost)],
            verb=Message("sandstorm-upkeep.verb-replace"),
            aside=Message("sandstorm-upkeep.price-a-head", n=lost, price=ceil(head)),
            refused="" if lost else Message("sandstorm-upkeep.no-soldier-lost", name=name),
            is_pressing=False,
        )

    def concerns(self, unit: str) -> bool:
        return unit == self.unit

    def mend(self, army: "SandstormCampaignArmy", unit: str, damage: Damage) -> None:
        damage.soldiers = max(0, damage.soldiers - self.soldiers)

    def told(self, army: "SandstormCampaignArmy", unit: str) -> Message:
        replaced = min(self.soldiers, army.damage[unit].soldiers)  # A correction may have lowered the losses.
        return Message("sandstorm-upkeep.did-replace", name=army.lazy_name(unit), n=replaced)


class Overhaul(Mending):
    """Any of the force's repairs and reloads at once. It starts from the best that the purse allows."""

    for_units = False

    jobs: dict[Key, Keys]  # By unit: see `jobs_of`.

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        best, names = best_jobs(army), distinct_names(today.machines)

        def fields(values: Values) -> Iterator[OfferField]:
            spent = Fraction()
            for key, usual in best.items():
                jobs, name = jobs_of(army, key), names[key]
                alternatives = [
                    PricedAlternative.of(job, each.line.label, each.line.amount if army.has_purse else None)
                    for job, each in jobs.items()
                ]
                question = Message("sandstorm-upkeep.which-jobs", name=name, left=(army.purse or 0) - spent)
                yield SeveralOfField(
                    key,
                    name,
                    alternatives=alternatives,
                    default=usual,
                    question=question if army.has_purse else "",
                )
                spent += total_of([jobs[job].line for job in values[key]])

        def make(**jobs: Sequence[str]) -> Table:
            for key, chosen in jobs.items():
                if WRECK_ARMOUR in chosen and WRECK not in chosen:
                    raise refusal("sandstorm-upkeep.wreck-is-fixed", name=names[key])
            return {"jobs": {key: each for key, each in jobs.items() if each}}

        return OrderOffer(
            "",
            Message("sandstorm-upkeep.overhaul"),
            make,
            fields,
            verb=Message("sandstorm-upkeep.verb-overhaul"),
            aside=Message("sandstorm-upkeep.best-is-ticked") if army.has_purse else "",
            refused="" if best else Message("sandstorm-campaign.nothing-to-repair", army=army.label),
            is_pressing=any(best.values()),
            budget=army.purse,
        )

    def concerns(self, unit: str) -> bool:
        return unit in self.jobs

    def mend(self, army: "SandstormCampaignArmy", unit: str, damage: Damage) -> None:
        for job in self.jobs[unit]:
            if job == WRECK and damage.wrecked:
                _repair_in_full(damage)
                if WRECK_ARMOUR not in self.jobs[unit]:
                    damage.armour = armour_missing(army, army.machine_alone(unit))
            elif job == SOLDIERS and not damage.wrecked:
                damage.soldiers = 0
            elif job.startswith(RELOAD):
                _clear(damage, ["spent"], [job.removeprefix(RELOAD)])
            elif not damage.wrecked:  # Only a correction can have made it one since.
                _clear(damage, _REPAIRED_LAYERS, [job])

    def told(self, army: "SandstormCampaignArmy", unit: str) -> Message:
        key = "sandstorm-upkeep.did-rebuild" if WRECK in self.jobs[unit] else "sandstorm-upkeep.did-overhaul"
        return Message(key, name=army.lazy_name(unit), n=len(self.jobs[unit]))


def _part_names(army: "SandstormCampaignArmy", parts: Sequence[str], unit: str) -> str:
    machine = army.machine_alone(unit)
    known = {
        key: target.label
        for layer in LAYERS
        for key, target in (undamaged_parts(machine, layer) if machine else {}).items()
    }
    names = [known.get(part) or t("sandstorm-campaign.part-since-removed") for part in parts]
    return joined(names) or t("sandstorm-campaign.everything")
