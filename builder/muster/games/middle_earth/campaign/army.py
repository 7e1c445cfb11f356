"""A Middle-earth army in a campaign: its casualties, its experience and its heroes' advances."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import ceil
from typing import Self

from muster.campaign.armies.army import Aftermath, ArmyInBattle, CampaignArmy
from muster.campaign.armies.army_upkeep import ArmyState, DueRoll
from muster.campaign.armies.rolls import Roll
from muster.campaign.armies.wording import HeroRecord, LazyText
from muster.campaign.storage.events import (
    Battle,
    LedgerPosition,
    PriceSnapshot,
    Refit,
    Report,
    Roster,
)
from muster.files.fields import Key, Keys, Price
from muster.games.middle_earth.campaign.battles import RATES, DueAdvance, fight
from muster.games.middle_earth.campaign.losses import LOSS_KINDS, MiddleEarthReport, doubtful_banners
from muster.games.middle_earth.campaign.orders import Advance
from muster.games.middle_earth.campaign.refits import (
    recounted,
    refuse_passed_ids,
    refuse_the_dead,
    renamed,
    with_heroes_apart,
)
from muster.games.middle_earth.campaign.upkeep import (
    ADVANCES,
    INJURIES,
    UNDERDOG,
    advance_mark,
    count_injuries,
    injure,
    injury_rows,
    keep_injuries,
    reinforce,
)
from muster.games.middle_earth.rules.army import Army, MiddleEarthDocument, assess
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import MiddleEarthContext, MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.lines import split_line
from muster.games.middle_earth.rules.models import career_words
from muster.games.middle_earth.rules.pricing import ArmyDiscounts
from muster.games.middle_earth.rules.stats import Characteristic, stat_name
from muster.resources import Table
from muster.text.amounts import add_up, weighted_sum
from muster.text.language import Message, Words, amount, joined

_RULINGS = {  # The flag that the ledger stores with the prices, for each ruling that is switched.
    "experience_on": "paid",
    "experience_kept": "fleeting",
    "allies_experience": "shared",
    "casualties": "permanent",
    "rounding": "rounded",
}


class MiddleEarthArmyState(ArmyState):
    by_unit = (*ArmyState.by_unit, "advances", "injuries")

    experience: Price = Fraction()
    advances: dict[Key, tuple[Characteristic, ...]] = {}
    due: list[DueAdvance] = []
    fallen: list[MiddleEarthUnit] = []  # Its heroes who have died for good.
    injuries: dict[Key, Keys] = {}  # By hero: ids of the catalog's.
    dismissed: dict[Key, Keys] = {}  # The injuries that its named characters left with, by character.
    reinforcements: Price = Fraction()  # What it has been given as the underdog.
    toward_advance: Price = Fraction()  # The experience that has not yet earned an advance.


class MiddleEarthCampaignArmy(CampaignArmy[MiddleEarthList, MiddleEarthContext, Army, MiddleEarthReport]):
    report_model = MiddleEarthReport
    orders = {"advance": Advance, "roll": Roll}
    upkeep_rules = (INJURIES, UNDERDOG, ADVANCES)
    state_model = MiddleEarthArmyState
    state: MiddleEarthArmyState
    loss_kinds = LOSS_KINDS
    fight = staticmethod(fight)
    doubts = staticmethod(doubtful_banners)
    recounted = staticmethod(recounted)
    renamed = staticmethod(renamed)

    @property
    def gains(self) -> Fraction:
        return self.state.experience + self.state.reinforcements

    def careers(self) -> Mapping[str, tuple[str, ...]]:
        heroes = self.state.advances | self.state.injuries
        return {
            hero: (*self.state.advances.get(hero, ()), *self.state.injuries.get(hero, ())) for hero in heroes
        }

    def has_career(self, unit: str) -> bool:
        return unit in self.careers() or any(unit in due.heroes for due in self.state.due)

    @classmethod
    def roster(
        cls, document: MiddleEarthDocument, previous: Self | None = None, *, typed: bool = False
    ) -> Roster:
        choices, context = document.choices.changed(limit=None, club=None, last_priced=None), document.context
        if previous:
            choices = choices.changed(rulings=previous.choices.rulings)
            refuse_passed_ids(previous.choices, choices, context.catalog)
        if previous and typed:
            choices = with_heroes_apart(choices, previous.choices, previous.careers(), context.catalog)
        army = assess(choices, context)
        if previous:
            refuse_the_dead(army, previous.state.fallen, previous.counts())
        worth = PriceSnapshot(
            each={unit.id: unit.each for unit in army.units},
            equipped={
                key: price.equipped for key, price in army.prices.items() if price.equipped != price.unit.each
            },
            fees=add_up(fee.amount for fee in army.fees) or None,
            rates={key: army.catalog.figure(key) for key in RATES},
            flags=tuple(flag for ruling, flag in _RULINGS.items() if ruling in army.agreed.rulings.switched),
        )
        return Roster(
            choices=choices.stored(), worth=worth, heroes=tuple(m.id for m in army.models if m.is_hero)
        )

    def strength(self, worth: PriceSnapshot) -> Fraction:
        counts, fees = self.counts(), worth.fees or Fraction()
        if "rounded" in worth.flags:
            return sum(ceil(worth.each.get(unit, 0) * count) for unit, count in counts.items()) + fees
        return weighted_sum(worth.each, counts) + fees

    def take_field(self, battle: Battle[Report]) -> ArmyInBattle:
        """Return the army with a line for each hero who fought on one.

        An injury moves "captain-2" out of the line "captain". A correction may since have spared him it.
        """
        for hero in battle.fielded[self.id].units if self.id in battle.fielded else ():
            line = hero.rpartition("-")[0]
            if hero not in self.every_unit and line in self.heroes and self.counts().get(line, 0) > 1:
                self.give_own_line(line, hero)
        return super().take_field(battle)

    def short_names(self, units: Iterable[str]) -> list[LazyText]:
        """Return the names of heroes without their titles, whose commas would blur a list."""

        def short_name(unit: str) -> Words:
            alone = self.assessed_alone(unit)
            return alone.models[0].short_name if alone and alone.models else unit

        return [LazyText(short_name, unit) for unit in units]

    @property
    def dice_per_roll(self) -> int:
        return 2 if INJURIES in self.upkeep else 0

    def apply_upkeep(self, aftermath: Aftermath) -> None:
        if INJURIES in self.upkeep:
            count_injuries(self, aftermath)
        if UNDERDOG in self.upkeep:
            reinforce(self, aftermath)

    def roll_words(self, roll: DueRoll) -> Words:
        return Message("middle-earth-upkeep.roll-for", name=self.short_names([roll.unit]))

    def settle_roll(self, roll: DueRoll, moment: LedgerPosition) -> None:
        injure(self, roll, moment)

    def upkeep_figures(self) -> Table:
        return {"table": joined(injury_rows(self.catalog), "\n"), "mark": advance_mark(self)}

    def hero_records(self) -> list[HeroRecord]:
        if self.tournament and not any("fell" in record for record in self.state.service.values()):
            return []  # No loss was entered, so there is nothing to tell.
        return [self.record_of(hero, self._honours(hero)) for hero in self.state.service]

    def _honours(self, hero: str) -> list[Words]:
        gains = Counter(self.state.advances.get(hero, ())).items()
        advances = [Message("middle-earth-campaign.honour", stat=stat_name(stat), n=n) for stat, n in gains]
        return [*advances, *career_words(self.state.injuries.get(hero, ()), self.catalog)]

    @property
    def catalog(self) -> MiddleEarthCatalog:
        return self._context.catalog

    def drop_lost_advances(self) -> None:
        """Forget the advances that are due to heroes who have all gone."""
        self.state.due = [due for due in self.state.due if not self.counts().keys().isdisjoint(due.heroes)]

    def reconciled(self, choices: MiddleEarthList, before: Mapping[str, int]) -> MiddleEarthList:
        now, kept = self.counts(), {unit.key for unit in choices.units}
        revived = [unit for unit in self.choices.units if unit.key not in before and unit.key not in kept]
        units = (*choices.units, *revived)
        moved = {key: now.get(key, 0) - count for key, count in before.items()}
        counts = {unit.key: unit.count + moved.get(unit.key, 0) for unit in units}
        return recounted(choices.changed(units=units), counts)

    def refit(self, event: Refit, moment: LedgerPosition) -> None:
        lines = [unit for unit in self.choices.units if unit.key in self.heroes and unit.count > 1]
        before = self.counts()
        super().refit(event, moment)
        after = self.counts()
        for line in lines:  # Naming or re-equipping one captain of three moves him to a new line.
            moved = line.count - after.get(line.key, 0)
            for unit in self.choices.units:
                if unit.key not in before and unit.profile == line.profile and unit.count <= moved:
                    self._share_record(line.key, unit.key)
                    moved -= unit.count
        self.drop_lost_advances()
        keep_injuries(self, before.keys() - after.keys(), after.keys() - before.keys())

    def give_own_line(self, line: str, stem: str) -> str:
        """Move one hero out of a line of several, with a copy of its record. Return his new id."""
        self.choices, hero = split_line(self.choices, line, 1, stem)
        self.heroes.add(hero)
        self.every_unit[hero] = self.choices.unit(hero)
        self._share_record(line, hero)
        prices = {
            name: {hero: table[line]}
            for name in ("each", "equipped")
            if line in (table := getattr(self.worth, name))
        }
        self.reprice(self.worth.changed(**prices))
        return hero

    def _share_record(self, line: str, hero: str) -> None:
        """Give a hero who leaves a line its battles, and its claim to the advances that are due."""
        if line in self.state.service:
            self.state.service[hero] = self.state.service[line].copy()
        self.state.due = [
            due.changed(heroes=(*due.heroes, hero)) if line in due.heroes else due for due in self.state.due
        ]

    def ranking_figures(self) -> dict[str, Fraction]:
        if self.tournament:
            return {}
        return {"experience": self.state.experience, "advances-due": Fraction(len(self.state.due))}

    def standing_json(self) -> Table:
        given = {"reinforcements": str(self.state.reinforcements)} if UNDERDOG in self.upkeep else {}
        return {"experience": str(self.state.experience), "advances_due": len(self.state.due)} | given

    def unit_json(self, unit: str) -> Table:
        name = self.choices.unit(unit).name
        injuries = {"injuries": list(self.state.injuries.get(unit, ()))} if INJURIES in self.upkeep else {}
        return (
            {"advances": list(self.state.advances.get(unit, ()))}
            | injuries
            | ({"name": name} if name else {})
        )

    def reminders(self) -> list[Words]:
        due = [
            Message(
                "middle-earth-campaign.advance-due",
                battle=each.battle,
                heroes=self.short_names(unit for unit in self.counts() if unit in each.heroes),
            )
            for each in self.state.due
        ]
        return [*super().reminders(), *due, *self._dearer_survivors()]

    def resources(self) -> list[tuple[Words, Words]]:
        state = self.state
        found: Table = {"middle-earth-campaign.column-experience": amount(state.experience)}
        if UNDERDOG in self.upkeep:
            found["middle-earth-upkeep.reinforcements"] = amount(state.reinforcements)
        if ADVANCES in self.upkeep:
            mark = advance_mark(self)
            found["middle-earth-upkeep.next-advance"] = (
                Message("middle-earth-upkeep.progress", n=state.toward_advance, mark=mark)
                if state.toward_advance < mark
                else Message("middle-earth-upkeep.progress-made")
            )
        if self.limit is not None:
            found["middle-earth-upkeep.to-spend"] = amount(self.limit - self.assessed().total)
        return [(Message(key), value) for key, value in found.items()]

    def _dearer_survivors(self) -> Iterator[Message]:
        """Say how much the army's price has risen with the death of a king, and of his discount."""
        dead = self.choices.changed(units=tuple(hero.changed(count=1) for hero in self.state.fallen))
        for hero in assess(dead, self._context).models if dead.units else ():
            if any(ArmyDiscounts.given_by([hero])):
                document, now = self.document(), self.assessed()
                alive = assess(self.choices.changed(units=(*self.choices.units, hero.unit)), document.context)
                rise = add_up(new.total - old.total for new, old in zip(now.units, alive.units, strict=False))
                if rise > 0:
                    yield Message(
                        "middle-earth-campaign.dearer", name=hero.short_name, n=rise, total=now.total
                    )
