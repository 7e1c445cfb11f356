"""The sequence after a battle, in the questionnaire."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from muster.campaign import recording
from muster.campaign.armies.after_battle import AfterBattle, OrderGroup
from muster.campaign.armies.wording import campaign_words
from muster.campaign.storage.ledger import open_campaign
from muster.text.language import dot_joined, t
from muster.ui.terminal.prompts.asker import Asker, Entries, back_choice
from muster.ui.terminal.prompts.offers import ask_offer, offer_choice
from muster.ui.terminal.prompts.question import Choice, Question

_OTHER_STEPS = {"losses": ("battle", "correct"), "spending": ("edit",), "finish": ("print",)}


class AfterBattlePrompts:
    """Shows one menu for each step. `take` asks and records another step of the campaign, for this army."""

    def __init__(self, ask: Asker, path: Path, army: str, take: Callable[[str], None]) -> None:
        self.ask, self.path, self.army, self.take = ask, path, army, take
        self.step = self._sequence().current

    def _sequence(self) -> AfterBattle:
        return AfterBattle(open_campaign(self.path), self.army)

    def question(self) -> Question:
        sequence, step = self._sequence(), self.step
        army = sequence.army
        if step == "rolls" and not army.state.rolls_due:
            step = self.step = sequence.following(step)
        choices: Entries = [
            Choice(partial(self._order, group), group.title) for group in sequence.orders(step)
        ]
        for other in _OTHER_STEPS.get(step, ()):
            if other != "correct" or sequence.battle:
                choices.append(Choice(partial(self.take, other), campaign_words(army.game.id, f"do-{other}")))
        if step == "spending" and army.upkeep:
            rules = [t("common.pair", label=title, value=words) for title, words in army.upkeep_card()]
            lines = [*"\n".join(rules).split("\n"), t("upkeep.musters-own")]
            choices.append(Choice(partial(self.ask.show, t("upkeep.rules"), lines), t("upkeep.rules")))
        if following := sequence.following(step):
            going_on = t("upkeep.next", step=sequence.title(following))
            choices.append(Choice(partial(setattr, self, "step", following), going_on))
        choices.append(back_choice(t("upkeep.later-on" if following else "upkeep.finished")))
        number = f"{sequence.steps.index(step) + 1}/{len(sequence.steps)}"
        title = dot_joined(army.label, f"{number} {sequence.title(step)}")
        return Question(title, choices, lines=list(sequence.lines(step)))

    def _order(self, group: OrderGroup) -> None:
        offers = [offer_choice(each) for each in group.offers]
        offer = self.ask.pick(str(group.title), offers) if offers[1:] else group.offers[0]
        self.ask.exit_lines += recording.record(self.path, ask_offer(self.ask, offer)).lines
