"""The questions of a battle, new or corrected."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from muster.campaign import recording
from muster.campaign.armies.after_battle import AfterBattle
from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.commands import RecordBattle, score_problem
from muster.campaign.battles.dates_and_scores import shown_date, to_date, to_score
from muster.campaign.battles.loss_offers import LossOffer, LossOffers
from muster.campaign.battles.losses import LEFT_BEHIND, Loss
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.battles.second_results import ResultDiffers
from muster.campaign.reports.event_words import describe_battle
from muster.campaign.reports.outcomes import both_results
from muster.campaign.rounds.description import Seating, open_seatings
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Report
from muster.files.fields import FieldError
from muster.offers import Alternative, SeveralOfField
from muster.text.findings import MusterError, refusal
from muster.text.language import joined, t
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.offers import ask_field
from muster.ui.terminal.prompts.question import Choice

SidePair = tuple[tuple[str, ...], tuple[str, ...]]
_DRAW, _ALLIES = "", "+"  # Neither can be an army's id.


def army_choices(armies: Iterable[AnyCampaignArmy]) -> list[Choice[str]]:
    return [Choice(army.id, army.title, army.id, names=[army.id]) for army in armies]


class BattlePrompts:
    """Asks about one battle. `name` is the battle's, if the command line has given it."""

    def __init__(self, ask: Asker, campaign: Campaign, name: str | None = None) -> None:
        self.ask, self.campaign, self.given_name = ask, campaign, name

    def new(self, army: str = "") -> RecordBattle | None:
        """Ask about a new battle: at the table where `army` is to play, if it has one."""
        ask, campaign = self.ask, self.campaign
        if len(campaign.active_armies()) < 2:
            raise refusal("campaign.needs-two-armies")
        table = (AfterBattle(campaign, army).table if army else None) or self._table()
        usual = table.battle_name if table else campaign.usual_battle_name()
        name = self.given_name or (usual if table else ask.text(t("campaign.ask-battle-name"), usual))
        campaign.refuse_known_name(name)
        sides, drawn = self._table_result(table) if table else self._result(campaign, None)
        battle = RecordBattle(name, sides, drawn, revision=campaign.revision)
        if not table and campaign.rounds and not campaign.schedule.place_of(*sides)[1]:
            battle = replace(battle, extra=ask.confirm(t("campaign.ask-extra"), default=False))
        if table:
            battle = self._scored(battle)
        return self._with_losses(battle, battle.campaign_then(campaign), None)

    def correction(self) -> RecordBattle | None:
        campaign = self.campaign
        recorded = self.recorded_battle()
        then, old = campaign.before(recorded.number), recorded.battle
        sides, drawn = self._result(then, old)
        battle = RecordBattle(
            old.name, sides, drawn, correcting=True, scenario=old.scenario, revision=campaign.revision
        )
        if old.score:
            battle = self._scored(replace(battle, score=old.score if sides == old.both_sides else None))
        return self._with_losses(battle, then, old)

    def recorded_battle(self) -> RecordedBattle:
        campaign = self.campaign
        battles = [each.battle for each in reversed(campaign.battles.values())]
        choices = [
            Choice(each.name, describe_battle(campaign, each), shown_date(each.date)) for each in battles
        ]
        if not (choices or self.given_name):
            raise refusal("web.no-battle-yet")
        return campaign.fought(self.given_name or self.ask.pick(t("campaign.ask-battle"), choices))

    def _table(self) -> Seating | None:
        choices: list[Choice[Seating | None]] = [
            Choice(
                each, t("campaign.against", a=each.armies[0].title, b=each.armies[1].title), each.battle_name
            )
            for each in open_seatings(self.campaign)
        ]
        other = Choice(None, t("campaign.other-battle"))
        return self.ask.pick(t("campaign.ask-table"), [*choices, other]) if choices else None

    def _table_result(self, table: Seating) -> tuple[SidePair, bool]:
        first, second = (army.id for army in table.armies)
        choices = [*army_choices(table.armies), Choice(_DRAW, t("campaign.slip-drawn"))]
        winner = self.ask.pick(t("campaign.ask-winner"), choices)
        return ((second,), (first,)) if winner == second else ((first,), (second,)), not winner

    def _result(self, then: Campaign, old: Battle[Report] | None) -> tuple[SidePair, bool]:
        """Ask who fought and who won. `then` is the campaign before the battle, and `old` one to correct."""
        ask, fighting = self.ask, {*(army.id for army in then.active_armies()), *(old.armies if old else ())}
        armies = army_choices(army for army in then.armies.values() if army.id in fighting)
        results = [*armies, Choice(_DRAW, t("campaign.slip-drawn"))]
        results += [Choice(_ALLIES, t("campaign.several-a-side"))] if len(armies) > 2 else []
        usual = None if old is None else _ALLIES if old.sides else old.winner or _DRAW
        winner = ask.pick(t("campaign.ask-winner"), results, usual)
        if winner == _ALLIES:
            return self._allied_result(armies, old)
        first = winner or ask.pick(t("campaign.ask-army"), armies, old and old.armies[0])
        foe = next((key for key in (old.armies if old else ()) if key != first), None)
        second = ask.pick(t("campaign.ask-loser"), [each for each in armies if each.value != first], foe)
        return ((first,), (second,)), not winner

    def _allied_result(self, armies: list[Choice[str]], old: Battle[Report] | None) -> tuple[SidePair, bool]:
        was = old.both_sides if old else ((), ())
        first = self._side(t("campaign.ask-first-side"), armies, was[0])
        second = self._side(
            t("campaign.ask-second-side"), [c for c in armies if c.value not in first], was[1]
        )
        if not (first and second):
            raise refusal("campaign.needs-both-sides")
        choices = [Choice(side, self._names(side)) for side in (first, second)]
        usual = () if old and not old.winner else first
        winners = self.ask.pick(
            t("campaign.ask-winner"), [*choices, Choice((), t("campaign.slip-drawn"))], usual
        )
        return (second, first) if winners == second else (first, second), not winners

    def _side(self, question: str, armies: list[Choice[str]], usual: Sequence[str]) -> tuple[str, ...]:
        alternatives = [Alternative(each.value, str(each.label), names=each.names) for each in armies]
        field = SeveralOfField("side", question, alternatives=alternatives, default=usual)
        return tuple(ask_field(self.ask, field))

    def _names(self, side: Sequence[str]) -> str:
        return joined((self.campaign.armies[key].label for key in side), " + ")

    def _with_losses(
        self, battle: RecordBattle, then: Campaign, old: Battle[Report] | None
    ) -> RecordBattle | None:
        """Ask each army's losses, then confirm. `then` is the campaign as it stood before the battle."""
        winners, others = ([then.armies[key] for key in side] for side in battle.sides)
        offers = [LossOffers(army, others, old) for army in winners]
        offers += [LossOffers(army, winners, old) for army in others]
        losses = {}
        for each in filter(lambda each: each.are_needed, offers):
            has_won = not battle.drawn and each.army.id in battle.sides[0]
            asked = [*each.losses(), *(each.gains() if has_won else [])]
            losses[each.army.id] = [loss for offer in asked for loss in self._answer(offer)]
        return self._confirmed(replace(battle, losses=losses), [each for each in offers if each.are_needed])

    def _answer(self, offer: LossOffer) -> list[Loss]:
        """Ask the first field alone: a unit's typed line can say all that the boxes after it do."""
        first = offer.form_fields()[0]
        return offer.result(**{first.name: ask_field(self.ask, first)})

    def _with_reserves(self, battle: RecordBattle, armies: Sequence[LossOffers]) -> RecordBattle:
        key = self.ask.pick(t("campaign.ask-army"), army_choices(each.army for each in armies))
        offer = next(each for each in armies if each.army.id == key).left_behind()
        others = [loss for loss in battle.losses[key] if loss.what != LEFT_BEHIND]
        return replace(battle, losses={**battle.losses, key: others + self._answer(offer)})

    def _scored(self, battle: RecordBattle) -> RecordBattle:
        def read(text: str) -> tuple[int, int] | None:
            score = None if text.strip() in ("", "-") else to_score(text)
            if problem := score_problem(score, drawn=battle.drawn):
                raise FieldError(problem)
            return score

        message = t("campaign.ask-score", a=self._names(battle.sides[0]), b=self._names(battle.sides[1]))
        return replace(battle, score=self.ask.typed(message, read, joined(battle.score or (), "-")))

    def _confirmed(self, battle: RecordBattle, armies: Sequence[LossOffers]) -> RecordBattle | None:
        """Show what the battle would do. If it is refused, the answers stay, for Back to change one."""
        details = Choice("details", t("campaign.more-details"))
        reserves = [Choice("reserves", t("campaign.some-left-behind"))] if armies else []
        while True:
            try:
                outcome = recording.preview(self.campaign, battle)
            except ResultDiffers as clash:
                return self._settled(battle, clash)
            except MusterError as problem:
                choices = [Choice("no", t("campaign.give-up")), *reserves]
                answer = self.ask.pick(t("campaign.ask-after-refusal"), choices, lines=problem.lines)
            else:
                choices = [Choice("yes", t("ask.yes")), Choice("no", t("ask.no")), details, *reserves]
                answer = self.ask.pick(t("campaign.ask-record"), choices, lines=outcome.lines)
            if answer == "details":
                so_far = battle.first_account(self.campaign) or outcome.campaign.fought(battle.name)
                battle = self._with_details(battle, so_far.battle)
            elif answer == "reserves":
                battle = self._with_reserves(battle, armies)
            else:
                return battle if answer == "yes" else None

    def _settled(self, battle: RecordBattle, clash: ResultDiffers) -> RecordBattle | None:
        """Show a result beside the one that its table already has, and ask which stands."""
        first, second = both_results(clash)
        lines = [t("campaign.first-result"), *first, "", t("campaign.second-result"), *second]
        choices: list[Choice[RecordBattle | None]] = [
            Choice(None, t("campaign.keep-first")),
            Choice(replace(battle, replacing=True), t("campaign.take-second")),
            Choice(replace(battle, extra=True), t("campaign.second-as-extra")),
        ]
        question = t("campaign.two-results", name=clash.first.battle.name, differences=clash.differences)
        return self.ask.pick(question, choices, lines=lines)

    def _with_details(self, battle: RecordBattle, so_far: Battle[Report]) -> RecordBattle:
        day: date = self.ask.typed(t("campaign.ask-date"), to_date, shown_date(so_far.date))
        scenario = self.ask.text(t("campaign.ask-scenario"), so_far.scenario)
        return self._scored(replace(battle, day=day, scenario=scenario))
