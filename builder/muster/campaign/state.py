"""A campaign, worked out by replaying its ledger."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from muster.campaign.company import AnyCompany, LedgerPosition, Note, company_of
from muster.campaign.events import Battle, Event, Join, NewClub, Order, Refit, Report, Retire, Undo
from muster.campaign.flags import campaign_words
from muster.core.model.findings import Finding, MusterError, reason, refusal
from muster.core.model.game import AnyGame
from muster.core.resources import Table
from muster.core.text.language import Message, Words, t
from muster.core.text.names import NameIndex, fold, slug, suggest_among

Place = Callable[[int], Words | None]  # Where the event of this number stands in its file.


@dataclass(frozen=True)
class RecordedBattle:
    number: int  # Of the event that first entered it.
    battle: Battle[Report]


class Campaign:
    def __init__(
        self,
        game: AnyGame,
        name: str,
        limit: Fraction | None,
        events: Sequence[Event],
        place: Place,
        until: int | None = None,
    ) -> None:
        self.game, self.name, self.limit, self.events, self._place = game, name, limit, events, place
        self.company = company_of(game.id)
        self.armies: dict[str, AnyCompany] = {}
        self.battles: dict[str, RecordedBattle] = {}
        self.club: Table | None = None  # One that binds every army.
        self.lapsed: list[Note] = []
        self.standing_events = self._standing()
        for moment, event in self._corrected():
            if until is not None and moment.number >= until:
                break
            try:
                self._apply(event, moment)
            except MusterError as problem:
                if not moment.lenient:
                    raise self._placed(problem.findings, moment.number) from None
                self.lapsed.append(
                    Note(
                        moment,
                        Message(
                            "campaign.lapsed", number=moment.number, why=[f.words for f in problem.findings]
                        ),
                    )
                )

    def followed_by(self, event: Event) -> "Campaign":
        count = len(self.events)
        return Campaign(
            self.game,
            self.name,
            self.limit,
            [*self.events, event],
            lambda n: self._place(n) if n <= count else None,
        )

    def before(self, number: int) -> "Campaign":
        return Campaign(self.game, self.name, self.limit, self.events, self._place, until=number)

    def _placed(self, findings: Sequence[Finding], number: int) -> MusterError:
        place = self._place(number)
        return MusterError(each.at(place) if place else each for each in findings)

    def _standing(self) -> list[int]:
        """The numbers of the events that no undo has withdrawn."""
        standing: list[int] = []
        for number, event in enumerate(self.events, 1):
            if not isinstance(event, Undo):
                standing.append(number)
            elif len(standing) < 2 or standing.pop() != event.event:
                raise self._placed([reason("campaign.bad-undo")], number)
        return standing

    def _corrected(self) -> Iterator[tuple[LedgerPosition, Event]]:
        """The standing events, each correction in the place of the battle that it corrects."""
        events: dict[int, Event] = {}
        bends_until: dict[int, int] = {}
        for number in self.standing_events:
            event = self.events[number - 1]
            if not isinstance(event, Battle) or event.replaces is None:
                events[number] = event
            elif isinstance(original := events.get(event.replaces), Battle):
                events[event.replaces], bends_until[event.replaces] = (
                    event.changed(date=original.date, worth=original.worth),
                    number,
                )
            else:
                raise self._placed([reason("campaign.bad-correction")], number)
        horizon = 0
        for number, event in events.items():
            yield LedgerPosition(number, event.date, max(number, bends_until.get(number, 0)) < horizon), event
            horizon = max(horizon, bends_until.get(number, 0))

    def _apply(self, event: Event, moment: LedgerPosition) -> None:
        if isinstance(event, Join):
            for entrant in event.armies:
                self.club = entrant.club if event.common_club else self.club
                if entrant.id in self.armies:
                    raise refusal("campaign.army-exists", army=entrant.id)
                army = self.armies[entrant.id] = self.company(self.game, entrant, moment)
                army.strengths.append((army.strength(army.worth), army.limit))
        elif isinstance(event, NewClub):
            self.club = event.club
            for army in self.armies.values():
                army.change_club(event.club)
                army.note(moment, "campaign.new-club")
        elif isinstance(event, Battle):
            self._fight(event, moment)
        elif isinstance(event, Retire):
            army = self.active(event.army)
            army.retired = True
            army.note(moment, "campaign.retired")
        elif isinstance(event, Refit):
            self.active(event.army).refit(event, moment)
        elif isinstance(event, Order):
            self.active(event.army).apply_order(event, moment)

    def _fight(self, battle: Battle[Report], moment: LedgerPosition) -> None:
        self.refuse_known_name(battle.name)
        armies = [self.active(key) for key in battle.armies]
        for key, worth in battle.worth.items():
            self.army(key).reprice(worth)
        for army, foe in zip(armies, reversed(armies), strict=True):
            result = "drawn" if battle.winner is None else "won" if battle.winner == army.id else "lost"
            army.results[result] += 1
            army.note(moment, f"campaign.{result}-against", battle=battle.name, foe=foe.name)
            army.fight(
                battle.reports.get(army.id) or army.report_model(),
                won=result == "won",
                battle=battle.name,
                moment=moment,
            )
            army.strengths.append((army.strength(army.worth), army.limit))
        self.battles[_battle_key(battle.name)] = RecordedBattle(moment.number, battle)

    def refuse_known_name(self, name: str) -> None:
        if known := self.battles.get(_battle_key(name)):
            raise refusal("campaign.battle-exists", name=known.battle.name)

    def fought(self, name: str) -> RecordedBattle:
        if (found := self.battles.get(_battle_key(name))) is None:
            raise refusal(
                "campaign.unknown-battle",
                name=name,
                hint=suggest_among(name, [each.battle.name for each in self.battles.values()]),
            )
        return found

    def army(self, typed: str) -> AnyCompany:
        key = (
            typed
            if typed in self.armies
            else NameIndex({k: [a.name] for k, a in self.armies.items()}).find(typed)
        )
        if key is None:
            raise refusal("campaign.unknown-army", army=typed, hint=suggest_among(slug(typed), self.armies))
        return self.armies[key]

    def active(self, typed: str) -> AnyCompany:
        if (army := self.army(typed)).retired:
            raise refusal("campaign.army-retired", army=army.id)
        return army

    def standings(self) -> list[AnyCompany]:
        def merit(army: AnyCompany) -> tuple[object, ...]:
            return (
                army.retired,
                -army.results["won"],
                -army.results["drawn"],
                -next(iter(army.standing().values())),
                army.results["lost"],
            )

        return sorted(self.armies.values(), key=merit)

    def describe(self, event: Event, *, correction: bool = False) -> str:
        if isinstance(event, Battle):
            names = [
                self.armies[key].name if key in self.armies else key
                for key in sorted(event.armies, key=lambda key: key != event.winner)
            ]
            words = t(
                "campaign.battle-won" if event.winner else "campaign.battle-drawn",
                battle=event.name,
                first=names[0],
                second=names[1],
            )
            return t("campaign.correction", battle=words) if correction and event.replaces else words
        subject: object = self.name
        if isinstance(event, Join):
            subject = [each.id for each in event.armies]
        elif isinstance(event, Order):
            subject = event.army
        return t("common.pair", label=campaign_words(self.game.id, f"do-{event.kind}"), value=subject)


def _battle_key(name: str) -> str:
    return fold(name) or name
