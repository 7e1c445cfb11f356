"""An army in a campaign, and what a game defines for it: its battles, its orders and its standing."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from muster.campaign.armies.army_upkeep import ArmyUpkeep, CampaignTerms
from muster.campaign.armies.wording import HeroRecord, Note, changed_terms
from muster.campaign.battles.losses import CASUALTIES, LOST, Loss, LossKind
from muster.campaign.storage.events import (
    Battle,
    Entrant,
    Grant,
    LedgerPosition,
    Order,
    Refit,
    Report,
    ReportT,
)
from muster.files.validation import dotted, validate
from muster.game import ArmyT, ContextT, ListT
from muster.lists.assessment import Assessment, Line
from muster.offers import Alternative, Offer, WholeField, read_field
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message, Words, amount

ResultT_co = TypeVar("ResultT_co", covariant=True)


@dataclass(frozen=True, kw_only=True)
class OrderOffer(Offer[ResultT_co]):
    """The offer of an order, with what the sequence after a battle needs to know of it."""

    is_pressing: bool = True  # It is put before the player, and not only within his reach.
    budget: Fraction | None = None  # What the prices of its ticked `PricedAlternative`s may add up to.


class GameOrder(Order):
    """One kind of order, such as a repair: its offer, the keys that the ledger stores, and its effect.

    A game lists each subclass in `CampaignArmy.orders`, under the name of its command. That is enough for it
    to appear on the command line, in the questionnaire and on the army's page. Its translations are
    `do-<command>`, and `arg-<field>` for each field.
    """

    arguments: ClassVar[tuple[str, ...]] = ()  # Its fields on the command line: "stat", or "--rank".
    for_whole_army: ClassVar[bool] = False  # It may be given without a unit,
    for_units: ClassVar[bool] = True  # and with one.
    offered_at: ClassVar[str] = "spending"  # Its step in the sequence after a battle, if it has one.
    needs_upkeep: ClassVar[bool] = False

    @classmethod
    def is_in_force(cls, army: Any) -> bool:
        """Whether the army's campaign has this order."""
        return bool(army.upkeep) or not cls.needs_upkeep

    @classmethod
    @abstractmethod
    def offer(cls, army: Any, today: Any, unit: str) -> OrderOffer[Table]:
        """Describe the order for one unit, or for the whole army if `unit` is empty.

        `today` is the army's assessment. The offer makes the event's own keys, and says why if it is not
        allowed.
        """

    @property
    def sole_unit(self) -> str:
        """The one unit that an order for the whole army was about, if a member's step must name it."""
        return ""

    def require_allowed(self, army: Any) -> None:
        """Refuse a new order, such as one that the purse does not allow. A replay never asks."""

    def assessed_after(self, army: Any) -> Assessment | None:
        """Assess the army as this order would leave it, if it can change its price or its legality."""
        return None

    @abstractmethod
    def apply(self, army: Any, moment: LedgerPosition) -> None:
        """Replay the order."""


@dataclass(frozen=True, kw_only=True)
class PricedAlternative(Alternative):
    """Something to tick, whose price counts toward its order's `budget`."""

    price: Fraction | None

    @classmethod
    def of(cls, value: str, label: Words, price: Fraction | None) -> Self:
        return cls(value, label, "" if price is None else amount(price), price=price)


class ArmyInBattle(NamedTuple):
    """One army's part in a battle."""

    army: "AnyCampaignArmy"
    fielded: "AnyCampaignArmy"  # A copy of it, with the list and the prices that it took the field with.
    report: Report


class Aftermath(NamedTuple):
    """A battle that both sides have just fought, as one army's rules of upkeep see it."""

    own: ArmyInBattle
    side: Sequence[ArmyInBattle]  # Itself and its allies.
    foes: Sequence[ArmyInBattle]
    highest_gains: Fraction  # Of any army: see `Campaign._gains_before`.
    result: str  # "won", "drawn" or "lost".
    moment: LedgerPosition


class CampaignArmy(ArmyUpkeep[ListT, ContextT, ArmyT], Generic[ListT, ContextT, ArmyT, ReportT]):
    """One army as the events so far have left it. Each game has a subclass.

    Its figures rest on the ledger alone. The catalog serves to show it, and to check a new event.
    """

    report_model: type[ReportT]
    orders: ClassVar[Mapping[str, type[GameOrder]]] = {}  # By the name of their command.
    loss_kinds: ClassVar[tuple[LossKind, ...]] = (CASUALTIES,)

    def __init__(self, entrant: Entrant, terms: CampaignTerms, moment: LedgerPosition) -> None:
        super().__init__(entrant, terms)
        self.heroes, self.endurance = set(entrant.roster.heroes), dict(entrant.roster.endurance)
        self.retired = False
        self.granted = Fraction()
        self.last_battle = 0  # The number of its event.
        self.joined_by = moment.number
        self.history = [Note(moment, Message("campaign.joined"))]
        self.feats: list[Note] = []  # What the campaign's story tells of its battles.
        self.at_first: tuple[Fraction, Fraction | None] = (Fraction(), None)  # Its strength and its limit.

    # Its history.

    def note(self, moment: LedgerPosition, key: str, unit: str | None = None, /, **params: object) -> None:
        """Add a line to its history. The message is given the unit's `name`."""
        self.history.append(Note(moment, Message(key, name=self.lazy_name(unit or ""), **params), unit))

    def note_feat(
        self, moment: LedgerPosition, key: str, unit: str | None = None, /, **params: object
    ) -> None:
        """Add a line to the story of a battle."""
        self.feats.append(Note(moment, Message(key, name=self.lazy_name(unit or ""), **params), unit))

    def note_amount(
        self, moment: LedgerPosition, words: Words, receipt: Sequence[Line] = (), unit: str | None = None
    ) -> None:
        """Add a line to its history for something gained or spent."""
        self.history.append(Note(moment, words, unit, tuple(receipt)))

    def record_counts(self, unit: str) -> Counter[str]:
        """Return a unit's service record, in which whatever is not counted is 0."""
        return Counter(self.state.service.get(unit))

    def add_to_record(self, unit: str, counts: Mapping[str, int]) -> None:
        record = self.state.service.setdefault(unit, {})
        record.update({key: record.get(key, 0) + count for key, count in counts.items() if count})

    def count_battle(self, unit: str, *, won: bool, fell: bool) -> None:
        """Count a battle in a hero's record."""
        self.add_to_record(unit, {"battles": 1, "won": won, "fell": fell})

    def record_of(self, unit: str, honours: list[Words]) -> HeroRecord:
        counts, serving = self.record_counts(unit), unit in self.counts()
        honours = honours if serving else [*honours, Message("campaign.no-longer-serving")]
        return HeroRecord(
            self.name_of(unit), counts["battles"], counts["won"], counts["fell"], honours, serving
        )

    def hero_records(self) -> list[HeroRecord]:
        return []

    # Battles.

    @property
    def takes_reports(self) -> bool:
        """Whether what befalls it in a battle matters enough to be asked for."""
        return not self.tournament or bool(self.ranking_figures())

    def report_of(self, losses: Sequence[Loss]) -> ReportT:
        """Return what the ledger keeps of these losses, which have been checked."""
        kinds, report = {kind.what: kind for kind in self.loss_kinds}, Table()
        for loss in losses:
            kinds[loss.what].store(loss, report)
        return validate(self.report_model, report, dotted)

    def losses_in(self, report: ReportT) -> list[Loss]:
        stored = report.stored()
        return [loss for kind in self.loss_kinds for loss in kind.losses_in(stored)]

    def read_line(self, unit: str, text: str) -> list[Loss]:
        """Return the losses of a unit that were typed on one line. Here, that is the number that it lost."""
        count = read_field(WholeField(LOST, unit), text.strip())
        return [Loss(what=LOST, count=count, unit=self.find_unit(unit))]

    def typed_lines(self, earlier: Sequence[Loss]) -> dict[str, tuple[str, Words]]:
        """Return the units whose losses are typed on a line, each with its `earlier` line and an example."""
        return {}

    def take_field(self, battle: Battle[Report]) -> ArmyInBattle:
        """Return the army as it fights a battle that is being replayed."""
        stored = battle.fielded.get(self.id)
        fielded = self.as_it_stood(stored.before, stored.units) if stored else self.as_it_stood(None)
        return ArmyInBattle(self, fielded, battle.reports.get(self.id) or self.report_model())

    @staticmethod
    @abstractmethod
    def fight(side: Sequence[ArmyInBattle], *, won: bool, battle: str, moment: LedgerPosition) -> None:
        """Replay a battle for one side: an army, or several allies."""

    def apply_upkeep(self, aftermath: Aftermath) -> None:
        """Replay what the rules of upkeep in force make of a battle."""

    def recover(self, moment: LedgerPosition) -> None:
        """Undo what a battle of a tournament has done to the army."""
        self.choices = self.as_it_stood(moment.number).choices

    @staticmethod
    def doubts(
        side: Sequence[ArmyInBattle], foes: Sequence[ArmyInBattle], battle: str
    ) -> Iterable[tuple["AnyCampaignArmy", Words]]:
        """Return what a side's stored reports claim and its foes' lists belie. A new one would be refused."""
        return ()

    # Between battles.

    def grant(self, event: Grant, moment: LedgerPosition) -> None:
        """Replay the organiser's gift of points."""
        if self.base_limit is None:
            raise refusal("campaign.no-limit-to-raise", army=self.title)
        self.base_limit += event.points
        self.granted += event.points
        self.note(moment, "campaign.granted", n=event.points, reason=event.reason)

    def refit(self, event: Refit, moment: LedgerPosition) -> None:
        """Replay a refit."""
        earlier, listed = self.choices, self.list_in(event.roster)
        self.choices = self.reconciled(listed, event.before)
        old, counts = {unit.key: unit for unit in earlier.units}, self.counts()
        ids = dict.fromkeys([*earlier.retired_ids, *listed.retired_ids, *old])
        self.choices = self.choices.changed(retired_ids=tuple(key for key in ids if key not in counts))
        self.reprice(event.roster.worth)
        self.heroes |= set(event.roster.heroes)
        self.endurance |= event.roster.endurance
        self.every_unit |= {unit.key: unit for unit in listed.units}
        if terms := changed_terms(self.game.id, earlier, self.choices):
            self.note(moment, "campaign.terms-changed", keys=terms)
        for unit in self.choices.units:
            if unit is not old.get(unit.key) and unit != old.get(unit.key):
                words = "campaign.refitted" if unit.key in old else "campaign.recruited"
                self.note(moment, words, unit.key, n=unit.size)
        for key in old:
            if key not in counts:
                self.note(moment, "campaign.dismissed", key)
        self.state.rolls_due = [roll for roll in self.state.rolls_due if roll.unit in counts]

    def reconciled(self, choices: ListT, before: Mapping[str, int]) -> ListT:
        """Return a refitted list, allowing for what has changed since the army had the counts `before`."""
        return choices

    def require_possible(self, refitted: ArmyT) -> None:
        """Refuse a refit that the list's own rules allow, but what has befallen the army does not."""

    def has_career(self, unit: str) -> bool:
        """Whether the unit has gained something that dismissing it would lose."""
        return False

    @staticmethod
    def abridged(choices: ListT) -> ListT:
        """Return a list without what `roster` can spell out again, to keep a bulletin short."""
        return choices

    @staticmethod
    def outfits(assessed: ArmyT) -> dict[str, list[Words]]:
        """Return what each unit has that a refit can change, by id. Here, that is what its receipt names."""
        return {unit.id: [line.label for line in unit.receipt] for unit in assessed.units}

    # How it stands.

    @abstractmethod
    def ranking_figures(self) -> dict[str, Fraction]:
        """Return the game's own figures for the standings. The first breaks ties. There may be none."""

    @property
    def merit(self) -> Fraction:
        """The first of `ranking_figures`, which breaks ties."""
        return next(iter(self.ranking_figures().values()), Fraction())

    def status(self) -> list[Words]:
        """Return what the player should know before the next battle."""
        return self.reminders()

    def reminders(self) -> list[Words]:
        """Return the part of `status` that the rest of its campaign roster does not show."""
        return [Message("upkeep.roll-due", roll=self.roll_words(roll)) for roll in self.state.rolls_due]

    def standing_json(self) -> Table:
        return {key: int(value) for key, value in self.ranking_figures().items()}

    def unit_json(self, unit: str) -> Table:
        return {}


AnyCampaignArmy = CampaignArmy[Any, Any, Any, Any]
