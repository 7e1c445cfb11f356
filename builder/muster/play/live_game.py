"""A game in progress, and the steps that change it."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from pydantic import ValidationError

from muster import limits
from muster.campaign.battles.accounts import ready_in
from muster.catalog.scenarios import ScenarioChoice
from muster.files.fields import FieldError, refused_at, to_whole
from muster.files.validation import dotted, validate
from muster.lists.briefing import Briefing, briefing_of
from muster.lists.document import AnyDocument
from muster.offers import CountsField, Offer, WholeField
from muster.play.files import FieldedArmy, HistoryStep, PlayFile, StoredAction
from muster.play.scoring import ATTACKER, SCORE_PREFIX, Scoreboard
from muster.play.sheets import SIDES, TURN, Action, Alert, Box, Marks, PlayRules, Rolls, RollWanted, TurnStep
from muster.text.findings import MusterError, refusal
from muster.text.language import Message, Name, Words, joined, speaking

_ACCOUNTS_KEPT = 12  # Older taps keep only their title.
_FOES = f"{SIDES[1]}/"


@dataclass(frozen=True)
class LiveGame:
    """A game's file with its armies and rules. Each `with_` method returns the file's next content."""

    content: PlayFile
    documents: Sequence[AnyDocument]
    rules: PlayRules
    version: str

    @cached_property
    def marks(self) -> Marks:
        this_turn = takewhile(lambda step: TURN.key not in step.marks, reversed(self.done))
        actions: list[TurnStep] = []
        for step in this_turn:
            with suppress(MusterError):  # An action that was edited in the file settles nothing.
                if step.action:
                    actions.append((self._action(step.action.kind, step.action.values), step.marks))
        return Marks(self.content.marks, actions)

    @cached_property
    def briefing(self) -> Briefing | None:
        return briefing_of(self.documents[0].context.catalog, self.content.scenario)

    @cached_property
    def scoreboard(self) -> Scoreboard | None:
        briefing = self.briefing
        return Scoreboard(briefing, self.rules, self.names_of_sides, self.marks) if briefing else None

    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        return {**self.rules.boxes, **self.scoreboard.boxes} if self.scoreboard else self.rules.boxes

    @property
    def last_turn(self) -> int | None:
        return self.briefing.last_turn if self.briefing else self.rules.last_turn

    @property
    def turn(self) -> int:
        return self.marks[TURN]

    @property
    def names(self) -> list[Words]:
        """The names of the armies that are loaded. An opponent of the same name is told apart."""
        own, *foes = (document.choices.name for document in self.documents)
        return [own, *(Message("play.foes", name=name) if name == own else name for name in foes)]

    @property
    def names_of_sides(self) -> list[Words]:
        return [*self.names, Message("play.foe")][: len(SIDES)]

    @property
    def done(self) -> Sequence[HistoryStep]:
        """The steps of the history that are not undone."""
        return self.content.taps[: len(self.content.taps) - self.content.undone]

    @property
    def can_undo(self) -> bool:
        return bool(self.done or self.content.pending)

    @property
    def can_redo(self) -> bool:
        return self.content.undone > 0 and not self.content.pending

    @cached_property
    def alerts(self) -> list[Alert]:
        boxes, alerts = self.boxes, self.rules.alerts(self.marks)
        misfits = [key for key, n in self.marks.written.items() if key not in boxes or n > boxes[key].most]
        if misfits:
            advice = Message("play.misfits-more", keys=misfits[:10])
            alerts.append(Alert("misfits", Message("play.misfits"), advice))
        if names := self.rules.left_out:
            title = Message("play.left-out", names=names)
            alerts.append(Alert("left-out", title, Message("play.left-out-more")))
        return alerts

    @property
    def lasting_alerts(self) -> list[Alert]:
        return [alert for alert in self.alerts if not alert.is_passing]

    @cached_property
    def wanted(self) -> RollWanted | None:
        """The roll that the players are asked for, if an action waits for one."""
        if pending := self.content.pending:
            try:
                self._outcome(pending)
            except RollWanted as wanted:
                return wanted
            except MusterError:
                pass  # It cannot go on, and the next tap takes its place.
        return None

    def box(self, key: str) -> Box:
        if key not in self.boxes:
            raise refusal("workspace.bad-edit")
        return self.boxes[key]

    def with_mark(self, key: str, typed: object) -> PlayFile:
        box, marks = self.box(key), Marks(self.content.marks)
        with refused_at(box.full_label):
            marks[box] = to_whole(typed, 0, box.most)
        if marks.written == self.marks.written:
            return self.content
        return self._with_step(marks, [self._marking(box, marks[box])])

    def with_squares(self, key: str, squares: Sequence[int]) -> PlayFile:
        box = self.box(key)
        return self.with_mark(key, box.after_ticking(self.marks[box], squares))

    def with_action(self, kind: str, values: Mapping[str, object]) -> PlayFile:
        return self._after_action(StoredAction(kind=kind, values=self._action(kind, values).stored()))

    def with_roll(self, typed: str | None) -> PlayFile:
        """Give the waiting action its next total. With None, roll the rest on screen."""
        pending, wanted = self.content.pending, self.wanted
        if pending is None or wanted is None:
            raise refusal("workspace.bad-edit")
        if typed is None:
            return self._after_action(pending, rest_on_screen=True)
        with refused_at(wanted.question):
            total = to_whole(typed, wanted.totals[0], wanted.totals[-1])
            if total not in wanted.totals:
                raise FieldError("play.impossible-total", n=total)
        return self._after_action(pending.changed(rolls=(*pending.rolls, total)))

    def with_undo(self) -> PlayFile:
        content = self.content
        if pending := content.pending:
            return content.changed(
                pending=pending.changed(rolls=pending.rolls[:-1]) if pending.rolls else None
            )
        if not self.done:
            return content
        before = {key: old for key, (old, _) in self.done[-1].marks.items()}
        return content.changed(marks=self._marks_with(before), undone=content.undone + 1)

    def with_redo(self) -> PlayFile:
        content = self.content
        if not self.can_redo:
            return content
        after = {key: new for key, (_, new) in content.taps[-content.undone].marks.items()}
        return content.changed(marks=self._marks_with(after), undone=content.undone - 1)

    def with_opponent(self, foe: FieldedArmy | None) -> PlayFile:
        """Load another opponent, or none. The history is cleared if it concerned the army that leaves."""
        if any(key.startswith(_FOES) for key in self.content.marks):
            raise refusal("play.foe-marked")
        content = self.content.changed(armies=(self.content.armies[0], *filter(None, [foe])), pending=None)
        return _forgetting(content, (_FOES,))

    def with_scenario(self, choice: ScenarioChoice | None) -> PlayFile:
        """Play another scenario, or none. What was marked for the last one goes."""
        if (choice and choice.id) == (self.content.scenario and self.content.scenario.id):
            return self.content
        marks = {key: n for key, n in self.content.marks.items() if not key.startswith(SCORE_PREFIX)}
        return _forgetting(self.content.changed(scenario=choice, marks=marks), (SCORE_PREFIX,))

    def _marking(self, box: Box, value: int) -> Words:
        """Return the log's words for a box that is set by hand."""
        if box is ATTACKER:
            return Message("play.attacks", name=self.names_of_sides[value - 1] if value else "?")
        is_flag = box.most <= 1 and not box.counts_down
        key = ("play.ticked" if value else "play.unticked") if is_flag else "play.marked"
        said = Message(key, label=box.full_label, old=self.marks[box], new=value)
        return Message("play.of-the-foe", words=said) if box.key.startswith(_FOES) else said

    def _action(self, kind: str, values: Mapping[str, object]) -> Action:
        try:
            return self.rules.actions[kind].model_validate(values)
        except KeyError:
            raise refusal("workspace.bad-edit") from None
        except ValidationError as problem:
            details = problem.errors()[0]
            if isinstance(cause := details.get("ctx", {}).get("error"), FieldError):
                raise MusterError([cause.finding]) from None
            missing = details["type"] == "missing"
            raise refusal("edit.value-needed" if missing else "workspace.bad-edit") from None

    def _outcome(self, pending: StoredAction, *, rest_on_screen: bool = False) -> tuple[Marks, list[Words]]:
        marks, rolls = self.marks.copy(), Rolls(pending.rolls, _seed(), rest_on_screen)
        return marks, self.rules.act(marks, self._action(pending.kind, pending.values), rolls)

    def _after_action(self, pending: StoredAction, *, rest_on_screen: bool = False) -> PlayFile:
        try:
            marks, said = self._outcome(pending, rest_on_screen=rest_on_screen)
        except RollWanted:
            return self.content.changed(pending=pending)
        return self._with_step(marks, said, pending.changed(rolls=()))

    def _with_step(self, marks: Marks, said: Sequence[Words], action: StoredAction | None = None) -> PlayFile:
        """Return the content with new marks, and one more step of history, within its limits."""
        touched = {key for key, _ in marks.written.items() ^ self.marks.written.items()}
        changes = {key: (self.marks[self.box(key)], marks[self.box(key)]) for key in sorted(touched)}
        step = HistoryStep(said=_in_both_languages(said), marks=changes, action=action)
        taps = [*self.done, step][-limits.TAPS :]
        while len(taps) > 1 and sum(len(tap.marks) for tap in taps) > limits.TAPPED_BOXES:
            del taps[0]
        if len(taps) > _ACCOUNTS_KEPT:
            old = taps[-_ACCOUNTS_KEPT - 1]
            titles = (text.partition("\n")[0] for text in (old.said.en, old.said.fr))
            taps[-_ACCOUNTS_KEPT - 1] = old.changed(said=Name(*titles))
        return self.content.changed(marks=marks.written, taps=tuple(taps), undone=0, pending=None)

    def _marks_with(self, values: Mapping[str, int]) -> dict[str, int]:
        marks = Marks(self.content.marks)
        for key in values.keys() & self.boxes.keys():
            marks[self.box(key)] = values[key]
        return dict(sorted(marks.written.items()))


def reserves_offer(play: LiveGame, side: int) -> Offer[PlayFile]:
    """Return the offer that keeps models of one army off the table. Their units may have no marks."""
    armies, document = list(play.content.armies), play.documents[side]
    army, game, label = armies[side], document.game, Message("campaign.loss-left-behind")
    listed = validate(game.list_model, army.choices, dotted)
    whole = document.with_choices(game.assign_unit_ids(listed, document.context, renumber_repeats=True))
    ready = ready_in(whole)
    rows = [
        WholeField(unit.id, unit.description, default=army.left_behind.get(unit.id, 0), high=ready[unit.id])
        for unit in whole.assess().units
        if unit.id in ready
    ]

    def make(count: Mapping[str, int]) -> PlayFile:
        if count == ready:
            raise refusal("campaign.nothing-fielded", army=play.names[side])
        boxes = tuple(f"{SIDES[side]}/{unit}/" for unit, _ in count.items() ^ army.left_behind.items())
        if any(key.startswith(boxes) for key in play.content.marks):
            raise refusal("play.too-late-for-reserves")
        armies[side] = army.changed(left_behind=dict(count))
        return _forgetting(play.content.changed(armies=tuple(armies), pending=None), boxes)

    fields = [CountsField("count", label, rows=rows)]
    return Offer(f"left-behind-{SIDES[side]}", label, make, fields, verb=Message("web.apply"))


def _forgetting(content: PlayFile, prefixes: tuple[str, ...]) -> PlayFile:
    """Clear the history if it touches boxes that have gone, which undoing would mark again."""
    is_touched = any(key.startswith(prefixes) for tap in content.taps for key in tap.marks)
    return content.changed(taps=(), undone=0) if is_touched else content


def _seed() -> int:
    return int.from_bytes(os.urandom(8))


def _in_both_languages(lines: Sequence[Words]) -> Name:
    def text(language: str) -> str:
        with speaking(language):
            whole = joined(lines, "\n")
        return whole if len(whole) <= limits.WORDING_LENGTH else whole[: limits.WORDING_LENGTH - 1] + "…"

    return Name(text("en"), text("fr"))
