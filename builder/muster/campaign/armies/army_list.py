"""A campaign army's list: its units, their prices, and the versions that it has had."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Generic, Self, cast

from muster.campaign.armies.wording import LazyText
from muster.campaign.prices.held import CampaignPrices
from muster.campaign.storage.events import Entrant, HeldPrices, LedgerPosition, PriceSnapshot, Roster
from muster.campaign.storage.roster_changes import with_records_of
from muster.files.validation import dotted, validate
from muster.game import ArmyT, ContextT, Game, ListT
from muster.lists.assessment import Side
from muster.lists.choices import ListUnit
from muster.lists.document import Document
from muster.look import Emblem
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Words
from muster.text.names import NameIndex, slug, suggest_among


class ArmyWithList(ABC, Generic[ListT, ContextT, ArmyT]):
    """The part of a `CampaignArmy` that holds its list. `worth` has the prices that the ledger stored."""

    def __init__(self, entrant: Entrant, prices: CampaignPrices) -> None:
        self.game: Game[ListT, ContextT, ArmyT] = prices.game
        self.id, self.base_limit, self.club, self._prices = entrant.id, entrant.limit, entrant.club, prices
        self.choices: ListT = validate(self.game.list_model, entrant.roster.choices, dotted)
        self._last_read = self.choices, entrant.roster.choices
        self.worth = entrant.roster.worth
        self.every_unit = {unit.key: unit for unit in self.choices.units}  # Past ones too, for their names.
        self.homonym = 0  # Its number among the armies that have one name and one player.
        self._past: dict[int, tuple[ListT, PriceSnapshot]] = {}  # By the number of the event that followed.
        self._last_assessed: tuple[ListT, ArmyT] | None = None

    @property
    def name(self) -> str:
        return self.choices.name or self.id

    @property
    def held_prices(self) -> HeldPrices:
        return self._prices.held

    @property
    def player(self) -> str:
        return self.choices.player

    @property
    def label(self) -> str:
        """Its name, with a number if that is all that tells it from another army."""
        return f"{self.name} {self.homonym}" if self.homonym else self.name

    @property
    def title(self) -> str:
        return f"{self.label} ({self.player})" if self.player else self.label

    @property
    def short_title(self) -> str:
        return self.player or self.label

    @property
    def side(self) -> Side | None:
        return self._as_last_changed().side

    @property
    def emblem(self) -> Emblem:
        return self._as_last_changed().emblem

    def _as_last_changed(self) -> ArmyT:
        """Return it as assessed once since its list changed. The standings ask for each of its battles."""
        if self._last_assessed is None or self._last_assessed[0] is not self.choices:
            self._last_assessed = (self.choices, self.assessed())
        return self._last_assessed[1]

    @property
    def limit(self) -> Fraction | None:
        return None if self.base_limit is None else self.base_limit + self.gains

    @property
    def gains(self) -> Fraction:
        """What its battles have added to its limit."""
        return Fraction()

    def list_in(self, roster: Roster) -> ListT:
        """Return the list of a roster that this army may take."""
        listed = validate(self.game.list_model, with_records_of(*self._last_read, roster.choices), dotted)
        self._last_read = listed, roster.choices
        return listed

    # Its units.

    def counts(self) -> dict[str, int]:
        """Return the number of models of each unit, by id."""
        return {unit.key: unit.size for unit in self.choices.units}

    def ready_counts(self) -> dict[str, int]:
        """Return `counts` without the units that cannot take the field."""
        careers = self.careers()
        return {unit: count for unit, count in self.counts().items() if self.can_fight(careers.get(unit))}

    def careers(self) -> Mapping[str, object]:
        """Return what each unit has gained or suffered, for its game to assess."""
        return {}

    @staticmethod
    def can_fight(career: object) -> bool:
        """Whether a unit with this entry of `careers`, which may be None, can take the field."""
        return True

    def require(self, unit: str) -> None:
        """Refuse an id that is not one of its present units'."""
        if unit not in (counts := self.counts()):
            key = "campaign.unit-gone" if unit in self.choices.retired_ids else "campaign.unknown-unit"
            raise refusal(key, army=self.id, unit=unit, hint=suggest_among(unit, counts))

    def find_unit(self, typed: str) -> str:
        """Return the id of a unit, given by its id or by a name that only one line has."""
        if typed in self.counts():
            return typed
        names = {
            unit.id: [str(unit.name), unit.own_name or unit.profile, unit.profile]
            for unit in self.assessed().units
        }
        unit = NameIndex(names).find(typed) or slug(typed)
        self.require(unit)
        return unit

    def name_of(self, unit: str) -> str:
        alone = self.assessed_alone(unit)
        return str(alone.units[0].name) if alone else unit

    def lazy_name(self, unit: str) -> LazyText:
        return LazyText(self.name_of, unit)

    def unit_labels(self) -> dict[str, Words]:
        """Return words that tell each unit from the others, by id."""
        return {unit.id: unit.description for unit in self.assessed().units}

    @staticmethod
    def recounted(choices: ListT, counts: Mapping[str, int]) -> ListT:
        """Return a list with this many models on each line, and without the lines that have none."""
        return choices.changed(units=tuple(unit for unit in choices.units if counts.get(unit.key)))

    @staticmethod
    def renamed(choices: ListT, ids: Mapping[str, str]) -> ListT:
        """Return a list with other ids for its units. `ids` has them all."""
        return choices.changed(units=tuple(unit.changed(id=ids[unit.key]) for unit in choices.units))

    # Its assessment, at the campaign's prices.

    def follow(self, prices: CampaignPrices, club: Table | None, worth: PriceSnapshot | None) -> None:
        """Be judged from now on at these prices and under this copy of a club. They may move its `worth`."""
        self._prices, self.club = prices, club
        self.__dict__.pop("_context", None)
        if worth:
            self.reprice(worth)

    @cached_property
    def _context(self) -> ContextT:
        context = cast(ContextT, self._prices.context(self.club, self.id))
        return replace(context, club=context.club and context.club.changed(limit=None))

    def document(self) -> Document[ListT, ContextT, ArmyT]:
        """Return the army as an ordinary list, with the campaign's limit and its units' careers."""
        context = replace(self._context, careers=self.careers())
        return Document(self.game, self.choices.changed(limit=self.limit), context)

    def assessed(self) -> ArmyT:
        return self.document().assess()

    def unit_ever(self, key: str) -> ListUnit | None:
        """Return a unit as it is listed now, or else as it last was."""
        return next((unit for unit in self.choices.units if unit.key == key), self.every_unit.get(key))

    def assessed_apart(self, unit: ListUnit) -> ArmyT:
        """Assess a list of any one unit at the army's prices, without a career."""
        return self.game.assess(self.choices.changed(units=(unit,)), self._context)

    def assessed_alone(self, key: str) -> ArmyT | None:
        """Assess one of its own units apart, past or present."""
        return self.assessed_apart(unit) if (unit := self.unit_ever(key)) else None

    # Its stored prices.

    @classmethod
    @abstractmethod
    def roster(
        cls, document: Document[ListT, ContextT, ArmyT], previous: Self | None = None, *, typed: bool = False
    ) -> Roster:
        """Return a list as the ledger keeps it. `typed` says that it comes from a file, not the editor."""

    @abstractmethod
    def strength(self, worth: PriceSnapshot) -> Fraction:
        """Return what its surviving units are worth at these prices."""

    def cost(self, worth: PriceSnapshot) -> Fraction:
        """Return what counts against its limit."""
        return self.strength(worth)

    def worth_now(self) -> PriceSnapshot:
        return self.roster(self.document(), self).worth

    def strength_now(self) -> Fraction:
        """Return its strength at the campaign's present prices, as its roster would print it."""
        return self.strength(self.worth_now())

    def moved_worth(self) -> PriceSnapshot | None:
        """Return the present prices, if they are not those that the ledger already has."""
        worth = self.worth_now()
        return None if self._repriced(worth).stored() == self.worth.stored() else worth

    def reprice(self, worth: PriceSnapshot) -> None:
        """Take new prices. A unit that they lack keeps its last one, in case a correction brings it back."""
        self.worth = self._repriced(worth)

    def _repriced(self, worth: PriceSnapshot) -> PriceSnapshot:
        equipped = {key: value for key, value in self.worth.equipped.items() if key not in worth.each}
        return worth.changed(each=self.worth.each | worth.each, equipped=equipped | worth.equipped)

    # Its past versions.

    def remember(self, moment: LedgerPosition) -> None:
        """Keep the list and its prices as they are before an event, for a game that has already begun."""
        self._past[moment.number] = self.choices, self.worth

    def past_lists(self) -> dict[int, ListT]:
        """Return the lists that it has had, oldest first, each by the number of the event that followed."""
        return {number: choices for number, (choices, _) in self._past.items()}

    def as_it_stood(self, before: int | None, counts: Mapping[str, int] | None = None) -> Self:
        """Return a copy to read from: as it was before an event, or else now, cut down to `counts`."""
        then = copy(self)
        if before is not None:  # That event may since have been voided, and then the next one will do.
            later = (version for number, version in self._past.items() if number >= before)
            then.choices, then.worth = next(later, (self.choices, self.worth))
        if counts is not None and counts != (listed := then.counts()):
            # A correction of an earlier battle may have killed a unit that did fight in this one.
            gone = (unit for key, unit in self.every_unit.items() if key in counts and key not in listed)
            then.choices = self.recounted(then.choices.changed(units=(*then.choices.units, *gone)), counts)
        return then
