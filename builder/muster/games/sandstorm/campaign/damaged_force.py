"""What battles leave on a Sandstorm force in any campaign: damage, wrecks and kills."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self, cast

from muster.campaign.armies.army import ArmyInBattle, CampaignArmy
from muster.campaign.armies.army_upkeep import ArmyState, CampaignTerms
from muster.campaign.battles.losses import Loss
from muster.campaign.storage.events import Entrant, LedgerPosition, PriceSnapshot, Refit, Roster
from muster.files.fields import FieldCodec, Key, Keys, Price, one_of
from muster.games.sandstorm import legacy
from muster.games.sandstorm.campaign.damage_lines import LineReader, example_line, written_line
from muster.games.sandstorm.campaign.losses import (
    LAYERS,
    LOSS_KINDS,
    SandstormReport,
    StoredDamage,
)
from muster.games.sandstorm.campaign.refits import parts_removed, refitted
from muster.games.sandstorm.combat.wrecks import SOLDIERS, endurance, is_destroyed
from muster.games.sandstorm.fitting import refuse_lost_limbs, wasted_mounts
from muster.games.sandstorm.rules.design import Damage
from muster.games.sandstorm.rules.files import SandstormContext, SandstormList, SandstormUnit
from muster.games.sandstorm.rules.force import Force, SandstormDocument, assess, distinct_names, priced_unit
from muster.games.sandstorm.rules.machines import Machine
from muster.resources import Table
from muster.text.amounts import add_up, round_half_up
from muster.text.findings import refusal
from muster.text.language import Message, Words

_HeldDamage = Annotated[
    Damage,
    FieldCodec(
        lambda table: StoredDamage.model_validate(table).damage(),
        {},
        lambda each: StoredDamage.of(each).stored(),
    ),
]


class SandstormArmyState(ArmyState):
    by_unit = (*ArmyState.by_unit, "damage", "wounded", "held_back")

    damage: dict[Key, _HeldDamage] = {}
    purse: Price | None = None  # Without one, it has none of the keys that follow.
    # For a first list over the limit, or spent pay that a correction has taken back.
    owed: Price = Fraction()
    # What each share of its last pay was a share of.
    paid_on: dict[Annotated[str, one_of("played", "won", "drawn", "underdog")], Price] = {}
    wounded: Keys = ()  # The units whose pilots miss the next battle.
    held_back: Keys = ()  # Those that the player keeps from it.
    salvage: tuple[SandstormUnit, ...] = ()  # The enemy's wrecks on offer.


class DamagedForce(CampaignArmy[SandstormList, SandstormContext, Force, SandstormReport]):
    """The part of a `SandstormCampaignArmy` that keeps each unit's damage."""

    report_model = SandstormReport
    loss_kinds = LOSS_KINDS
    state_model = SandstormArmyState
    state: SandstormArmyState

    def __init__(self, entrant: Entrant, terms: CampaignTerms, moment: LedgerPosition) -> None:
        super().__init__(entrant, terms, moment)
        self.damage = self.state.damage = defaultdict(Damage, self.state.damage)

    def careers(self) -> Mapping[str, Damage]:
        return self.damage

    def has_career(self, unit: str) -> bool:
        return self.damage[unit].kills > 0

    @staticmethod
    def abridged(choices: SandstormList) -> SandstormList:
        units = (
            SandstormUnit(id=unit.id, design=unit.design) if unit.design else unit for unit in choices.units
        )
        return choices.changed(units=tuple(units))

    def machine_alone(self, unit: str) -> Machine | None:
        """Return the machine of a unit, past or present, unless it is incomplete."""
        listed = self.unit_ever(unit)
        return priced_unit(listed, self._context.catalog)[0] if isinstance(listed, SandstormUnit) else None

    def price_of(self, unit: str) -> Fraction:
        return self.worth.each.get(unit, Fraction())

    @classmethod
    def roster(
        cls, document: SandstormDocument, previous: Self | None = None, *, typed: bool = False
    ) -> Roster:
        choices, context = document.choices, document.context
        old = {unit.key: unit for unit in previous.choices.units} if previous else {}
        if typed:
            choices = legacy.with_stock_loadouts_kept(choices, old, context.catalog)
        units = (refitted(old.get(unit.key), unit, context.catalog, typed=typed) for unit in choices.units)
        choices = choices.changed(units=tuple(units), limit=None, club=None, last_priced=None)
        if previous:
            choices = choices.changed(packs=previous.choices.packs, tons_limit=previous.choices.tons_limit)
        force = assess(choices, replace(context, careers=None))  # A wreck keeps its price, for its repair.
        worth = PriceSnapshot(each={unit.id: unit.each for unit in force.units})
        return Roster(
            choices=choices.stored(), worth=worth, endurance={m.id: endurance(m) for m in force.machines}
        )

    def size_of(self, unit: str) -> int:
        return self.endurance.get(unit, {}).get(SOLDIERS) or 1

    def ready_machines(self) -> list[Machine]:
        return [machine for machine in self.assessed().machines if not self.damage[machine.id].wrecked]

    def is_wreck(self, unit: str, damage: Damage) -> bool:
        """Whether this damage wrecks a unit. It is asked on every replay, so a correction can change it."""
        return is_destroyed(damage, self.endurance.get(unit, {}))

    def strength(self, worth: PriceSnapshot) -> Fraction:
        """Count nothing for a wreck, and for troops the share that survives."""
        shares = []
        for unit in self.ready_counts():
            price, lost = worth.each.get(unit, Fraction()), self.damage[unit].soldiers
            shares.append(price * (1 - Fraction(lost, self.size_of(unit))) if lost else price)
        return Fraction(round_half_up(add_up(shares)))

    def cost(self, worth: PriceSnapshot) -> Fraction:
        """Count as the roster does: all but the wrecks, and troops at their full price."""
        return add_up(worth.each.get(unit, Fraction()) for unit in self.ready_counts())

    @staticmethod
    def can_fight(career: object) -> bool:
        return not (isinstance(career, Damage) and career.wrecked)

    @staticmethod
    def fight(side: Sequence[ArmyInBattle], *, won: bool, battle: str, moment: LedgerPosition) -> None:
        for army, fielded, report in cast(Sequence[tuple[DamagedForce, DamagedForce, SandstormReport]], side):
            fought = fielded.ready_counts()
            army._take_damage(fielded, report, battle, moment)
            army._forget_parts_gone(fielded.choices)
            for unit in fought:
                wrecked = army.damage[unit].wrecked
                army.count_battle(unit, won=won, fell=wrecked)
                if kills := report.kills.get(unit):
                    army.note_feat(moment, "sandstorm-campaign.tale-kills", unit, n=kills)
                if wrecked:
                    army.note_feat(moment, "sandstorm-campaign.tale-wrecked", unit)

    def recover(self, moment: LedgerPosition) -> None:
        for unit, damage in self.damage.items():
            self.damage[unit] = Damage(kills=damage.kills)

    def _take_damage(
        self, fielded: Self, report: SandstormReport, battle: str, moment: LedgerPosition
    ) -> None:
        reported = (unit for field in ("lost", "kills", *LAYERS) for unit in getattr(report, field))
        for unit in dict.fromkeys(reported):
            fielded.require(unit)
            damage, size, lost = self.damage[unit], self.size_of(unit), report.lost.get(unit, 0)
            left = 0 if damage.wrecked else size - damage.soldiers
            if lost > left and not moment.lenient:
                raise refusal("campaign.too-many-dead", army=self.label, unit=unit, n=lost, count=left)
            harm = {layer: getattr(report, layer).get(unit, {}) for layer in LAYERS}
            for layer in filter(harm.get, harm):
                getattr(damage, layer).update(harm[layer])
            damage.kills += report.kills.get(unit, 0)
            damage.soldiers += min(lost, left) if size > 1 else 0
            damage.written_off = damage.written_off or (size == 1 and lost > 0)
            damage.wrecked = self.is_wreck(unit, damage)
            totals = {layer: sum(parts.values()) for layer, parts in harm.items()}
            totals |= {"soldiers": lost if size > 1 else 0, "kills": report.kills.get(unit, 0)}
            words = _harm_words(totals, wrecked=damage.wrecked)
            self.note(moment, "sandstorm-campaign.suffered", unit, battle=battle, harm=words)

    def refit(self, event: Refit, moment: LedgerPosition) -> None:
        """Replay a refit. A part that is taken out takes its damage with it."""
        old, damaged = self.choices, self._with_structure_damage()
        super().refit(event, moment)
        for unit, machine in self._with_structure_damage().items():
            for each, at in wasted_mounts(damaged.get(unit, machine), machine, self.damage[unit]):
                self.note(moment, "sandstorm-campaign.mounted-in-vain", unit, item=each, at=at)
        self._forget_parts_gone(old)

    def require_possible(self, refitted: Force) -> None:
        damaged = self._with_structure_damage()
        for machine in refitted.machines:
            if machine.id in damaged:
                refuse_lost_limbs(damaged[machine.id], machine, self.damage[machine.id])

    def _forget_parts_gone(self, earlier: SandstormList) -> None:
        """Drop the damage of the parts that an earlier list had, and that are no longer mounted."""
        serving = {unit.key: unit for unit in self.choices.units}
        for unit in earlier.units:
            damage = self.damage[unit.key]
            if damage.criticals or damage.spent:
                for part in parts_removed(unit, serving.get(unit.key)):
                    damage.criticals.pop(part, None)
                    damage.spent.pop(part, None)

    def _with_structure_damage(self) -> dict[str, Machine]:
        harmed = (self.machine_alone(unit) for unit in self.counts() if self.damage[unit].structure.total())
        return {machine.id: machine for machine in harmed if machine}

    def ranking_figures(self) -> dict[str, Fraction]:
        wrecks = sum(self.damage[unit].wrecked for unit in self.counts())
        kills = {"kills": Fraction(sum(each.kills for each in self.damage.values()))}
        return kills if self.tournament else kills | {"wrecks": Fraction(wrecks)}

    @staticmethod
    def outfits(assessed: Force) -> dict[str, list[Words]]:
        def figures(mech: Machine) -> list[Words]:
            values = {
                "walk": mech.walk,
                "jump": mech.jump,
                "armour": sum(mech.armour.values()),
                "sinks": mech.sinks,
            }
            return [Message(f"sandstorm-campaign.outfit-{name}", n=value) for name, value in values.items()]

        return {
            each.id: [*(part.label for part in each.mounted), *([] if each.chassis else figures(each))]
            for each in assessed.machines
        }

    def unit_labels(self) -> dict[str, Words]:
        return super().unit_labels() | distinct_names(self.assessed().machines)

    def typed_lines(self, earlier: Sequence[Loss]) -> dict[str, tuple[str, Words]]:
        return {each.id: (written_line(each, earlier), example_line(each)) for each in self.ready_machines()}

    def read_line(self, unit: str, text: str) -> list[Loss]:
        key = self.find_unit(unit)
        if (machine := next((each for each in self.assessed().machines if each.id == key), None)) is None:
            raise refusal("sandstorm-campaign.incomplete", unit=key)
        return LineReader(machine, self.damage[machine.id]).read(text)

    def standing_json(self) -> Table:
        # `campaign show --json` documents these two keys for the armies of every game.
        return {"experience": "0", "advances_due": 0} | super().standing_json()

    def unit_json(self, unit: str) -> Table:
        damage = self.damage[unit]
        layers = {layer: dict(+getattr(damage, layer)) for layer in LAYERS}
        return layers | {"soldiers_lost": damage.soldiers, "wrecked": damage.wrecked, "kills": damage.kills}

    def status(self) -> list[Words]:
        lines: list[Words] = []
        for unit in self.counts():
            damage = self.damage[unit]
            totals = {layer: getattr(damage, layer).total() for layer in LAYERS}
            if words := _harm_words(totals | {"soldiers": damage.soldiers}, wrecked=damage.wrecked):
                lines.append(Message("sandstorm-campaign.state", name=self.lazy_name(unit), harm=words))
            if +damage.structure and not damage.wrecked and self._is_legless_unnoticed(unit, {}):
                lines.append(Message("sandstorm-campaign.legless", name=self.lazy_name(unit)))
        return [*lines, *super().status()]

    def report_of(self, losses: Sequence[Loss]) -> SandstormReport:
        report = super().report_of(losses)
        legless = {
            unit: 1 for unit, more in report.structure.items() if self._is_legless_unnoticed(unit, more)
        }
        return report.changed(lost=report.lost | legless)

    def _is_legless_unnoticed(self, unit: str, more_structure: Mapping[str, int]) -> bool:
        """Whether a mech would have lost both legs, though its stored `endurance` does not wreck it."""
        after = replace(self.damage[unit], structure=self.damage[unit].structure + Counter(more_structure))
        if self.is_wreck(unit, after) or not (machine := self.machine_alone(unit)):
            return False
        return legacy.has_lost_both_legs(machine, after)


def _harm_words(totals: Mapping[str, int], *, wrecked: bool) -> list[Message]:
    words = [Message(f"sandstorm-campaign.harm-{key}", n=count) for key, count in totals.items() if count]
    return [*words, Message("sandstorm-campaign.harm-wreck")] if wrecked else words
