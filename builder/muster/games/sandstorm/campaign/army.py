"""A Sandstorm force in a campaign, with its orders, and the purse that Muster's upkeep gives it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Self, cast

from muster.campaign.armies.army import Aftermath
from muster.campaign.armies.army_upkeep import CampaignTerms, DueRoll
from muster.campaign.armies.rolls import Roll
from muster.campaign.armies.wording import HeroRecord, Note
from muster.campaign.storage.events import Entrant, Grant, LedgerPosition, Refit
from muster.games.sandstorm.campaign.damaged_force import DamagedForce, SandstormArmyState
from muster.games.sandstorm.campaign.jobs import jobs_of
from muster.games.sandstorm.campaign.losses import SandstormReport
from muster.games.sandstorm.campaign.pilots import (
    EARNED,
    STAND_IN_KILLS,
    EarnedPromotions,
    Promotion,
    pilot_records,
)
from muster.games.sandstorm.campaign.refits import refit_lines, refuse_unearned_changes
from muster.games.sandstorm.campaign.repairs import Overhaul, Rearm, Repair, ReplaceSoldiers
from muster.games.sandstorm.campaign.reserves import LineUp, fitting, why_over_limits
from muster.games.sandstorm.campaign.salvage import Salvage, design_of
from muster.games.sandstorm.rules.design import Pilot
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.force import Force, SandstormDocument
from muster.lists.assessment import Line, total_of
from muster.lists.choices import united
from muster.resources import Table
from muster.text.amounts import add_up
from muster.text.findings import refusal
from muster.text.language import Message, Words, amount, t
from muster.text.names import numbered

PURSE = "purse"
_HEAD = "hd"


class SandstormCampaignArmy(DamagedForce):
    """A force with its orders. Without a purse they are free, and the whole roster must fit the limit."""

    orders = {
        "roll": Roll,
        "salvage": Salvage,
        "overhaul": Overhaul,
        "repair": Repair,
        "rearm": Rearm,
        "replace-soldiers": ReplaceSoldiers,
        "promote-earned": EarnedPromotions,
        "promote": Promotion,
        "line-up": LineUp,
    }
    upkeep_rules = (PURSE,)

    def __init__(self, entrant: Entrant, terms: CampaignTerms, moment: LedgerPosition) -> None:
        super().__init__(entrant, terms, moment)
        if not self.has_purse:
            self.state = SandstormArmyState().changed(service=self.state.service, damage=self.damage)
        elif self.purse is not None:
            self.history.append(Note(moment, Message("sandstorm-upkeep.brought-forward", n=self.purse)))
        else:
            total = add_up(map(self.price_of, self.counts()))
            label = Message("sandstorm-upkeep.line-unspent", limit=self.rate_base, total=total)
            self.book(
                moment, Message("sandstorm-upkeep.opened"), [Line(label, self.rate_base - total, "house")]
            )
            if entrant.carried is not None:  # A last season leaves no debt.
                self.state.owed = Fraction()

    # The purse.

    @property
    def has_purse(self) -> bool:
        return PURSE in self.upkeep

    @property
    def purse(self) -> Fraction | None:
        return self.state.purse

    def book(
        self, moment: LedgerPosition, words: Words, receipt: Sequence[Line], unit: str | None = None
    ) -> None:
        """Add a line to its history, and its receipt to the purse if there is one."""
        if self.has_purse:
            balance = (self.purse or 0) - self.state.owed + total_of(receipt)
            self.state.purse, self.state.owed = max(Fraction(), balance), max(Fraction(), -balance)
            words = Message("sandstorm-upkeep.booked", words=words, n=total_of(receipt), purse=self.purse)
        self.note_amount(moment, words, receipt, unit)

    def require_funds(self, receipt: Sequence[Line]) -> None:
        if self.purse is not None and (short := -total_of(receipt) - self.purse) > 0:
            cost = short + self.purse
            raise refusal(
                "sandstorm-upkeep.cannot-afford", army=self.label, cost=cost, purse=self.purse, short=short
            )

    def grant(self, event: Grant, moment: LedgerPosition) -> None:
        super().grant(event, moment)
        if self.has_purse:
            self.book(moment, Message("sandstorm-upkeep.granted"), [Line(event.reason, event.points, "club")])

    def repair_bill(self, unit: str) -> list[Line]:
        return [job.line for job in jobs_of(self, unit).values()]

    def repair_bills(self) -> dict[str, list[Line]]:
        return {unit: lines for unit in self.counts() if (lines := self.repair_bill(unit))}

    def refit_receipt(self, refitted: SandstormDocument) -> list[Line]:
        return list(refit_lines(self, self.roster(refitted, self))) if self.has_purse else []

    def require_possible(self, refitted: Force) -> None:
        super().require_possible(refitted)
        if self.has_purse:
            refuse_unearned_changes(self, refitted)

    def refit(self, event: Refit, moment: LedgerPosition) -> None:
        receipt = list(refit_lines(self, event.roster)) if self.has_purse else []
        super().refit(event, moment)
        if receipt:
            self.book(moment, Message("sandstorm-upkeep.refitted"), receipt)

    def name_alone(self, unit: SandstormUnit) -> Words:
        return self.assessed_apart(unit).units[0].name

    # What it fields.

    @property
    def gains(self) -> Fraction:
        """What its pilots' earned promotions have added to its limit."""
        return Fraction(
            sum(self.record_counts(unit)[EARNED] for unit in self.counts()) if self.has_purse else 0
        )

    @property
    def tons_limit(self) -> Fraction | None:
        club = self._context.club
        return club.tons_limit if club and club.tons_limit is not None else self.choices.tons_limit

    def document(self) -> SandstormDocument:
        whole = super().document()
        return replace(whole, context=replace(whole.context, has_reserves=self.has_purse))

    def line_up(self) -> dict[str, int]:
        ready = self.ready_counts()
        if not self.has_purse:
            return ready
        chosen = fitting(self, [unit for unit in ready if unit not in self.state.held_back] or list(ready))
        return {unit: count for unit, count in ready.items() if unit in chosen}

    def could_field(self) -> Fraction:
        """Return the price of all but its wrecks, up to its limit."""
        return self.cost(self.worth) if self.limit is None else min(self.limit, self.cost(self.worth))

    def reserves(self) -> list[str]:
        line_up = self.line_up()
        return [unit for unit in self.ready_counts() if unit not in line_up]

    def fielded_document(self) -> SandstormDocument:
        whole = super().document()
        if not self.has_purse:
            return whole
        line_up = self.line_up()
        units = (self._as_piloted(unit) for unit in whole.choices.units if unit.key in line_up)
        return whole.with_choices(whole.choices.changed(units=tuple(units)))

    def _as_piloted(self, unit: SandstormUnit) -> SandstormUnit:
        if unit.key not in self.state.wounded or not (machine := self.machine_alone(unit.key)):
            return unit
        piloting = max(1, min(machine.piloting, int(self.rate("stand-in-piloting"))))
        return unit.changed(pilot=Pilot(name=t("sandstorm-upkeep.stand-in"), piloting=piloting))

    def require_fieldable(self) -> None:
        if self.has_purse and (why := why_over_limits(self, self.ready_counts())):
            raise refusal("common.words", words=why)

    # Battles.

    def count_battle(self, unit: str, *, won: bool, fell: bool) -> None:
        if unit not in self.state.wounded:
            super().count_battle(unit, won=won, fell=fell)

    def apply_upkeep(self, aftermath: Aftermath) -> None:
        report = cast(SandstormReport, aftermath.own.report)
        self.state.paid_on = self._bases_of_pay(aftermath)
        self.book(aftermath.moment, Message("sandstorm-upkeep.paid"), self.last_pay())
        for unit in (unit for unit in self.counts() if unit in aftermath.own.fielded.counts()):
            if unit in self.state.wounded:
                self.add_to_record(unit, {STAND_IN_KILLS: report.kills.get(unit, 0)})
            elif _HEAD not in self.endurance.get(unit, {}):  # Only a mech has a pilot to wound.
                continue
            elif self.damage[unit].wrecked:
                self.call_for_roll(unit, "wreck")
            elif any(layer.get(unit, {}).get(_HEAD) for layer in (report.armour, report.structure)):
                self.call_for_roll(unit, "head")
        salvage: dict[str, SandstormUnit] = {}
        for foe, fielded, _ in aftermath.foes if aftermath.result == "won" else ():
            for wreck in cast(Self, foe).wrecked_machines(fielded.counts()):
                key = numbered(wreck.key, salvage)  # Two allies may use the same id.
                salvage[key] = design_of(wreck).changed(id=key)
        self.state.wounded, self.state.held_back, self.state.salvage = (), (), tuple(salvage.values())

    def wrecked_machines(self, among: dict[str, int]) -> list[SandstormUnit]:
        """Return those of these units that are wrecks. Troops leave none."""
        wrecks = (unit for unit in self.choices.units if unit.key in among and self.damage[unit.key].wrecked)
        return [unit for unit in wrecks if self.size_of(unit.key) == 1]

    def _bases_of_pay(self, aftermath: Aftermath) -> dict[str, Fraction]:
        """Return what each share of a battle's pay applies to. The underdog's gap is measured after it."""
        own, theirs = (
            add_up(cast(Self, each.army).could_field() for each in side)
            for side in (aftermath.side, aftermath.foes)
        )
        gap = (theirs - own) / len(aftermath.side)
        bonus = {} if aftermath.result == "lost" else {aftermath.result: self.rate_base}
        return {"played": self.rate_base, **bonus} | ({"underdog": gap} if gap > 0 else {})

    def last_pay(self) -> list[Line]:
        lines = []
        for kind, scale in self.state.paid_on.items():
            share = self.rate(f"pay-{kind}")
            if (pay := floor(scale * share)) > 0:
                label = Message(f"sandstorm-upkeep.line-{kind}", share=share, scale=scale)
                lines.append(Line(label, Fraction(pay), self.origin_of_rates(f"pay-{kind}")))
        return lines

    # Pilots.

    @property
    def dice_per_roll(self) -> int:
        return int(self.has_purse)

    def roll_words(self, roll: DueRoll) -> Words:
        key = "sandstorm-upkeep.roll-head" if roll.cause == "head" else "sandstorm-upkeep.roll-wreck"
        return Message(key, name=self.lazy_name(roll.unit), n=self._wounded_up_to(roll))

    def _wounded_up_to(self, roll: DueRoll) -> Fraction:
        return self.rate("wound-head" if roll.cause == "head" else "wound-wreck")

    def settle_roll(self, roll: DueRoll, moment: LedgerPosition) -> None:
        if is_wounded := roll.total <= self._wounded_up_to(roll):
            self.state.wounded = united(self.state.wounded, [roll.unit])
        words = "sandstorm-upkeep.pilot-wounded" if is_wounded else "sandstorm-upkeep.pilot-unhurt"
        self.note(moment, words, roll.unit, total=roll.total)

    def pilot_kills(self, unit: str) -> int:
        return self.damage[unit].kills - self.record_counts(unit)[STAND_IN_KILLS]

    def hero_records(self) -> list[HeroRecord]:
        return list(pilot_records(self))

    # How it stands.

    def upkeep_topics(self) -> Sequence[str]:
        return ("pay", "repairs", "trade", "salvage", "wounds", "ranks") if self.has_purse else ()

    def upkeep_figures(self) -> Table:
        return {kind: floor(self.rate_base * self.rate(f"pay-{kind}")) for kind in ("played", "won", "drawn")}

    def resources(self) -> list[tuple[Words, Words]]:
        if self.purse is None:
            return []
        bill = add_up(map(total_of, self.repair_bills().values()))
        figures = {"sandstorm-upkeep.title-purse": self.purse, "sandstorm-upkeep.all-repairs": bill}
        return [(Message(key), amount(value)) for key, value in figures.items()]

    def reminders(self) -> list[Words]:
        lines = super().reminders()
        wounded = (unit for unit in self.ready_counts() if unit in self.state.wounded)
        lines += [Message("sandstorm-upkeep.is-wounded", name=self.lazy_name(unit)) for unit in wounded]
        if reserves := self.reserves():
            lines.append(Message("sandstorm-upkeep.in-reserve", names=[*map(self.lazy_name, reserves)]))
        if self.state.salvage:
            lines.append(
                Message("sandstorm-upkeep.salvage-due", names=[*map(self.name_alone, self.state.salvage)])
            )
        return [*lines, Message("sandstorm-upkeep.owes", n=self.state.owed)] if self.state.owed else lines

    def unit_json(self, unit: str) -> Table:
        if not self.has_purse:
            return super().unit_json(unit)
        own = {
            "repairs": str(total_of(self.repair_bill(unit))),
            "pilot_wounded": unit in self.state.wounded,
            "in_reserve": unit in self.reserves(),
        }
        return super().unit_json(unit) | own
