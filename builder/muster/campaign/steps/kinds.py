"""Each kind of step: its keys, the command that they make, and its words.

A step names what the member chose, and never what it costs: the copy that takes it works that out itself.
"""

from abc import abstractmethod
from collections.abc import Container
from datetime import date
from fractions import Fraction
from pathlib import Path

from muster.campaign.armies.army import GameOrder
from muster.campaign.armies.commands import JoinArmies, NamePlayer, RetireArmy
from muster.campaign.armies.orders import GiveOrder, order_of_kind
from muster.campaign.armies.refits import RefitArmy
from muster.campaign.armies.wording import campaign_words, list_changes
from muster.campaign.battles.accounts import list_digest
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.battles.losses import FieldedList
from muster.campaign.commands import Command, event_models
from muster.campaign.reports.event_words import describe_battle
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, NewPlayer
from muster.campaign.storage.member_records import Step
from muster.campaign.storage.roster_changes import patched
from muster.files.fields import Key, Label, Number, Record
from muster.files.validation import dotted, validate
from muster.lists.choices import ListFile
from muster.lists.document import AnyDocument, Document
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import joined, t
from muster.text.names import numbered


class StepKeys(Record):
    """The keys of one kind of step."""

    @abstractmethod
    def command(self, step: Step, campaign: Campaign) -> Command: ...

    def words(self, step: Step, campaign: Campaign) -> str:
        """Say what the step asks for, whether or not it is allowed."""
        return str(campaign_words(campaign.game.id, f"do-{step.kind}"))


class EntryKeys(StepKeys):
    choices: Table

    def command(self, step: Step, campaign: Campaign) -> Command:
        return JoinArmies([self._document(step, campaign)], entry_limit(campaign))

    def words(self, step: Step, campaign: Campaign) -> str:
        army = self._document(step, campaign).assess()
        return t("season.entry-of", name=army.name)

    def _document(self, step: Step, campaign: Campaign) -> AnyDocument:
        """Return the list under the campaign's terms. Its file's name gives it an id that no army has."""
        game, key = campaign.game, numbered(step.army, campaign.armies)
        context = campaign.prices.context(entry_club(campaign), key)
        choices = validate(game.list_model, self.choices, dotted).changed(club=None, last_priced=None)
        return Document(game, game.assign_unit_ids(choices, context), context, Path(f"{key}.toml"))


class BattleKeys(StepKeys):
    battle: Table  # As the member's copy recorded it.
    digests: dict[Key, Key]  # By army: of the list that it fought with.
    earlier: Number = 0  # How many battles the step's army had fought before.

    def told(self, campaign: Campaign) -> Battle:
        battle = validate(event_models(campaign.game)["battle"], self.battle | {"kind": "battle"}, dotted)
        assert isinstance(battle, Battle)
        return battle

    def command(self, step: Step, campaign: Campaign, others: Container[str] = ()) -> RecordBattle:
        """Return the command. `others` are the tickets of the member's other battles, which this is not."""
        battle = self.told(campaign)
        fought = [each.battle for each in campaign.battles.values() if step.army in each.results]
        # The member has not heard of these, so one between the same armies is his opponent's account.
        unheard = (each for each in fought[self.earlier :] if not any(key in others for key in each.tickets))
        same = (each.name for each in unheard if set(each.armies) == set(battle.armies))
        return RecordBattle(
            battle.name,
            battle.both_sides,
            drawn=battle.winner is None,
            losses={key: campaign.army(key).losses_in(report) for key, report in battle.reports.items()},
            day=_day(battle.date),
            scenario=battle.scenario or None,
            score=battle.score,
            fielded={
                key: FieldedList(digest=self.digests[key], units=each.units)
                for key, each in battle.fielded.items()
                if key in self.digests
            },
            extra=battle.extra,
            ticket=battle_ticket(step, battle),
            sender=step.army,
            completing=next(same, ""),
        )

    def words(self, step: Step, campaign: Campaign) -> str:
        return describe_battle(campaign, self.told(campaign))


class RefitKeys(StepKeys):
    digest: Key  # Of the list that the member started from.
    changes: Table

    def command(self, step: Step, campaign: Campaign) -> Command:
        army, (base, wanted) = campaign.army(step.army), self._lists(step, campaign)
        return RefitArmy(army.id, army.document().with_choices(wanted), army.counts(), base.stored())

    def words(self, step: Step, campaign: Campaign) -> str:
        document = campaign.army(step.army).document()
        changes = list_changes(*(document.with_choices(each) for each in self._lists(step, campaign)))
        return joined(changes, " · ") or super().words(step, campaign)

    def _lists(self, step: Step, campaign: Campaign) -> tuple[ListFile, ListFile]:
        """Return the list that the refit started from, or else the present one, and what it makes of it."""
        army = campaign.army(step.army)
        versions = [army.choices, *reversed(army.past_lists().values())]
        base = next((each for each in versions if list_digest(each.stored()) == self.digest), army.choices)
        try:
            return base, army.game.list_model.model_validate(patched(base.stored(), self.changes))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise refusal("season.list-has-changed", army=army.title) from None


class OrderKeys(StepKeys):
    unit: Label = ""
    values: Table = {}

    def command(self, step: Step, campaign: Campaign) -> Command:
        return GiveOrder(step.kind, step.army, self.unit, self.values)

    def words(self, step: Step, campaign: Campaign) -> str:
        order_of_kind(campaign, step.kind)
        label = super().words(step, campaign)
        unit = self.unit and campaign.army(step.army).name_of(self.unit)
        return t("common.pair", label=label, value=unit) if unit else label


class PlayerKeys(StepKeys):
    player: Label = ""

    def command(self, step: Step, campaign: Campaign) -> Command:
        return NamePlayer(step.army, self.player)


class RetirementKeys(StepKeys):
    def command(self, step: Step, campaign: Campaign) -> Command:
        return RetireArmy(step.army)


_KEYS: dict[str, type[StepKeys]] = {
    "join": EntryKeys,
    "battle": BattleKeys,
    "edit": RefitKeys,
    "player": PlayerKeys,
    "retire": RetirementKeys,
}


def keys_of(step: Step) -> StepKeys:
    return validate(_KEYS.get(step.kind, OrderKeys), step.keys, dotted)


def battle_ticket(step: Step, battle: Battle) -> str:
    """Return the ticket that a step's battle is recorded with: that of its game, or else the step's."""
    return battle.tickets[0] if battle.tickets else step.ticket


def entry_limit(campaign: Campaign) -> Fraction | None:
    """Return the limit of a new army: the campaign's, or else the one that all its armies started with."""
    if campaign.limit is not None or campaign.bulletin:  # A member's copy was sent the organiser's answer.
        return campaign.limit
    armies = campaign.active_armies()
    limits = {None if army.base_limit is None else army.base_limit - army.granted for army in armies}
    return limits.pop() if len(limits) == 1 else None


def entry_club(campaign: Campaign) -> Table | None:
    """Return the club of a new army: the campaign's, or else the one that all its armies follow."""
    first, *others = [army.club for army in campaign.active_armies()] or [None]
    return campaign.club or (first if all(club == first for club in others) else None)


def step_words(before: Campaign, after: Campaign, step: Step) -> str:
    """Say what a step has done. A game's order is told by the lines that it adds to its army's history."""
    if isinstance(after.events[-1], GameOrder | NewPlayer):
        history = after.army(step.army).history
        if notes := [note.words for note in history if note.moment.number == after.revision]:
            return joined(notes, " ")
    return keys_of(step).words(step, before)


def _day(stored: str) -> date | None:
    try:
        return date.fromisoformat(stored)
    except ValueError:
        return None
