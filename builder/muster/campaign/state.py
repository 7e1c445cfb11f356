"""A campaign as it stands, worked out by replaying its ledger."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import NamedTuple

from muster.campaign.armies.army import AnyCampaignArmy, GameOrder
from muster.campaign.armies.army_upkeep import CampaignTerms
from muster.campaign.battles.records import RecordedBattle, fight_battle
from muster.campaign.prices.held import CampaignPrices
from muster.campaign.rounds.schedule import Round, Schedule
from muster.campaign.storage.events import (
    Battle,
    CampaignFile,
    Event,
    EventLocator,
    EventsInForce,
    Grant,
    HeldPrices,
    Join,
    LedgerPosition,
    NewClub,
    NewPlayer,
    NewPrices,
    Pairing,
    Refit,
    Report,
    Retire,
    Void,
)
from muster.campaign.storage.member_records import Bulletin, Member
from muster.game import AnyGame
from muster.resources import Table
from muster.text.findings import MusterError, refusal
from muster.text.language import Message, Words, t
from muster.text.names import NameIndex, fold, namesake_numbers, slug, suggest_among


class LapsedEvent(NamedTuple):
    """An event that a correction or a void has made impossible."""

    event: Event
    correction: int
    why: list[Message]


class _Stage(NamedTuple):
    """Battles of one day in which no army fights twice, and which may so have been fought side by side."""

    date: str
    armies: set[str]
    gains: dict[str, Fraction]  # Of every army, before the first of them.


class Campaign:
    """A campaign's armies, rounds and battles, as its events leave them.

    `path` is its file, if it has one. With `until`, the replay stops before the event of that number.
    """

    def __init__(
        self,
        game: AnyGame,
        head: CampaignFile,
        events: Sequence[Event],
        path: Path | None = None,
        place: EventLocator = lambda number: None,
        until: int | None = None,
    ) -> None:
        self.game, self.events, self.path, self.head, self._place = game, events, path, head, place
        self.id, self.name, self.limit = head.id, head.name, head.limit
        self.bulletin, self.member = head.bulletin, head.member  # For a member's copy.
        self.armies: dict[str, AnyCampaignArmy] = {}
        self.battles: dict[str, RecordedBattle] = {}
        self.schedule = Schedule()
        self.rounds = self.schedule.rounds
        self.prices = CampaignPrices(game, head.prices or HeldPrices())
        self.club: Table | None = None  # One that binds every army.
        self.club_files: dict[str, str] = {}  # By the club's name: where it was copied from.
        self.tournament = False
        self.upkeep: tuple[str, ...] = ()
        self.lapsed: list[LapsedEvent] = []
        self.in_force = EventsInForce(events, place)
        self._gains_at_draw: dict[int, dict[str, Fraction]] = {}  # By round, and then by army.
        self._stage = _Stage("", set(), {})
        self._last_correction = 0  # Of those that correct or void a battle already replayed.
        for number, event in self.in_force.to_replay.items():
            if until is not None and number >= until:
                break
            self._replay(number, event)
            if number == 1 and self.bulletin:
                self._resume(self.bulletin)
        numbers = namesake_numbers([(army.name, army.player) for army in self.armies.values()])
        for army, number in zip(self.armies.values(), numbers, strict=True):
            army.homonym = number

    @property
    def revision(self) -> int:
        """Its count of events, which every step raises, even an undo."""
        return len(self.events)

    @property
    def battle_count(self) -> int:
        """Its count of battles, with those that a member's copy has only heard of."""
        return len(self.battles) + (self.bulletin.battles if self.bulletin else 0)

    @property
    def undoable(self) -> Event | None:
        """The event that an undo would withdraw."""
        standing = self.in_force.standing
        return standing[max(standing)] if len(standing) > 1 else None

    def with_member(self, member: Member) -> "Campaign":
        return Campaign(self.game, self.head.changed(member=member), self.events, self.path, self._place)

    def followed_by(self, event: Event) -> "Campaign":
        """Return the campaign as one more event would leave it."""

        def place(number: int) -> Words | None:
            return self._place(number) if number <= self.revision else None

        return Campaign(self.game, self.head, [*self.events, event], self.path, place)

    def before(self, number: int) -> "Campaign":
        """Return the campaign as it stood before an event, with the corrections made since."""
        return Campaign(self.game, self.head, self.events, self.path, self._place, until=number)

    def _replay(self, number: int, event: Event) -> None:
        correction = self.in_force.changed_by.get(number, 0)
        moment = LedgerPosition(number, event.date, max(number, correction) < self._last_correction)
        try:
            if number not in self.in_force.voided:
                self._apply(event, moment)
        except MusterError as problem:
            if not moment.lenient:
                place = self._place(number)
                raise MusterError(each.at(place) if place else each for each in problem.findings) from None
            why = [finding.words for finding in problem.findings]
            self.lapsed.append(LapsedEvent(event, self._last_correction, why))
        self._last_correction = max(self._last_correction, correction)

    def _apply(self, event: Event, moment: LedgerPosition) -> None:
        match event:
            case Join():
                self._join(event, moment)
            case Battle():
                self._fight(event, moment)
            case Void():
                battle = self.voided_battle(event)
                for key in battle.armies:
                    self.army(key).note(moment, "campaign.voided", battle=battle.name)
            case Pairing():
                for key in (*event.seated, *event.absent):
                    if key not in self.armies:
                        raise refusal("campaign.unknown-army", army=key, hint=suggest_among(key, self.armies))
                self.schedule.seat(event, moment)
                self._gains_at_draw.setdefault(event.round, self._gains())
            case NewClub():
                self.club = event.club
                self.club_files |= event.club_files
                for army in self.armies.values():
                    army.base_limit = army.base_limit if event.limit is None else event.limit + army.granted
                    army.follow(self.prices, event.club, event.worth.get(army.id))
                    army.note(moment, "campaign.new-club")
            case NewPrices():
                self.prices = CampaignPrices(self.game, event.prices)
                for army in self.armies.values():
                    army.follow(self.prices, army.club, event.worth.get(army.id))
                    army.note(moment, "campaign.new-prices")
            case NewPlayer():
                army = self.army(event.army)
                army.choices = army.choices.changed(player=event.player)
                army.note(moment, "campaign.new-player", player=event.player or "–")
            case Retire():
                army = self.active(event.army)
                army.retired = True
                army.note(moment, "campaign.retired")
                self.schedule.retire(army.id, concedes=event.concedes)
            case Grant():
                self.active(event.army).grant(event, moment)
            case Refit() | GameOrder():
                army = self.changeable(event.army)
                army.remember(moment)
                if isinstance(event, Refit):
                    army.refit(event, moment)
                else:
                    event.apply(army, moment)

    def _join(self, event: Join, moment: LedgerPosition) -> None:
        self.tournament |= event.tournament
        self.upkeep += event.upkeep
        self.club = event.club or self.club
        self.club_files |= event.club_files
        terms = CampaignTerms(self.id or "", self.prices, self.upkeep, self.tournament)
        for entrant in event.armies:
            self.club = entrant.club if event.common_club else self.club
            if entrant.id in self.armies:
                raise refusal("campaign.army-exists", army=entrant.id)
            army = self.armies[entrant.id] = self.game.campaign_army(entrant, terms, moment)
            army.at_first = army.strength(army.worth), army.limit
        for army in map(self.army, event.returning):
            if not army.retired:
                raise refusal("campaign.not-retired", army=army.title)
            army.retired = False
            army.note(moment, "campaign.returned")
            self.schedule.bring_back(army.id)

    def _resume(self, bulletin: Bulletin) -> None:
        """Give the armies of a member's copy their results so far, and the tables that they have to play."""
        for key, army in self.armies.items():
            if row := bulletin.row(key):
                army.results.update(won=row.won, drawn=row.drawn, lost=row.lost)
                army.retired, army.history = row.retired, []
        self.schedule.resume(bulletin.rounds, self.armies)

    def _fight(self, battle: Battle[Report], moment: LedgerPosition) -> None:
        if _battle_key(battle.name) in self.battles:  # Release 1.0 told them apart by an invisible character.
            battle = battle.changed(name=self.free_name(battle.name))
        played_in, tables = self.schedule.place_of(*battle.both_sides, extra=battle.extra)
        for key, worth in battle.worth.items():
            self.army(key).reprice(worth)
        find = self.army if tables else self.active  # A table's result may come in after a retirement.
        first, second = ([find(key).take_field(battle) for key in side] for side in battle.both_sides)
        gains = self._gains_before(battle, played_in if tables else None)
        results = fight_battle(battle, first, second, gains, moment)
        if played_in and not battle.extra:
            self.schedule.settle(played_in, tables, battle.name, results)
        self.battles[_battle_key(battle.name)] = RecordedBattle(
            number=moment.number,
            battle=battle,
            round=played_in.number if played_in else 0,
            is_off_table=played_in is not None and not tables,
            sides=(first, second),
            results=results,
            changed_by=self.in_force.changed_by.get(moment.number),
            earlier_changed_by=self._last_correction if self._last_correction > moment.number else None,
        )

    def _gains_before(self, battle: Battle[Report], played_in: Round | None) -> dict[str, Fraction]:
        """Return the armies' gains as they were when a table's round was drawn, or else as its stage began.

        So what upkeep gives an army does not depend on which of the other tables have sent their results.
        """
        if battle.date != self._stage.date or not self._stage.armies.isdisjoint(battle.armies):
            self._stage = _Stage(battle.date, set(), self._gains())
        self._stage.armies.update(battle.armies)
        return self._gains_at_draw.get(played_in.number if played_in else 0, self._stage.gains)

    def _gains(self) -> dict[str, Fraction]:
        return {army.id: army.gains for army in self.active_armies()} if self.upkeep else {}

    def free_name(self, name: str) -> str:
        """Return this name for a battle, numbered if it is taken."""
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        return next(each for each in names if _battle_key(each) not in self.battles)

    def usual_battle_name(self) -> str:
        return self.free_name(t("campaign.usual-battle-name", n=self.battle_count + 1))

    def refuse_known_name(self, name: str) -> None:
        if known := self.battles.get(_battle_key(name)):
            raise refusal("campaign.battle-exists", name=known.battle.name)

    def ticketed(self, ticket: str) -> RecordedBattle | None:
        """Return the battle that comes from the game with this ticket, if one does."""
        return next((each for each in self.battles.values() if ticket in each.battle.tickets), None)

    def entered_by(self, number: int) -> RecordedBattle | None:
        """Return the battle that the event of this number entered, if it stands."""
        return next((each for each in self.battles.values() if each.number == number), None)

    def fought(self, name: str) -> RecordedBattle:
        """Return the battle of this name, or refuse."""
        if (found := self.battles.get(_battle_key(name))) is None:
            names = [each.battle.name for each in self.battles.values()]
            raise refusal("campaign.unknown-battle", name=name, hint=suggest_among(name, names))
        return found

    def voided_battle(self, void: Void) -> Battle[Report]:
        battle = self.in_force.to_replay.get(void.event) or self.events[void.event - 1]
        assert isinstance(battle, Battle)
        return battle

    def army(self, typed: str) -> AnyCampaignArmy:
        """Return the army that `find_army` finds, or refuse."""
        if (found := self.find_army(typed)) is None:
            raise refusal("campaign.unknown-army", army=typed, hint=suggest_among(slug(typed), self.armies))
        return found

    def find_army(self, typed: str) -> AnyCampaignArmy | None:
        """Return an army by its id, its name, or else its player's. A player's retired army comes last."""
        if typed in self.armies:
            return self.armies[typed]
        indexes = [{key: [army.name] for key, army in self.armies.items()}]
        for armies in (self.active_armies(), self.armies.values()):
            indexes.append({army.id: [army.player] for army in armies if army.player})
        return next((self.armies[key] for names in indexes if (key := NameIndex(names).find(typed))), None)

    def active(self, typed: str) -> AnyCampaignArmy:
        """Return an army, or refuse one that has retired."""
        if (army := self.army(typed)).retired:
            raise refusal("campaign.army-retired", army=army.label)
        return army

    def active_armies(self) -> list[AnyCampaignArmy]:
        return [army for army in self.armies.values() if not army.retired]

    def changeable(self, typed: str) -> AnyCampaignArmy:
        """Return an army, or refuse one that cannot change: in a tournament, after its first battle."""
        army = self.active(typed)
        if self.tournament and army.results.total():
            raise refusal("campaign.tournament-fixed", army=army.name)
        return army


def _battle_key(name: str) -> str:
    return fold(name) or name
