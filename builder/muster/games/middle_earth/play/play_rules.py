"""Middle-earth's rules for a game on screen: its actions, alerts, losses and panes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from muster.campaign.battles.losses import Loss
from muster.files.fields import Keys, Record, one_of
from muster.files.validation import dotted, validate
from muster.games.middle_earth.campaign.losses import banners_in
from muster.games.middle_earth.play.alerts import alerts_of, doomed_nazgul
from muster.games.middle_earth.play.sheet import ArmySheet
from muster.games.middle_earth.play.views import DuelView, LineView, TurnView
from muster.lists.document import AnyDocument
from muster.play.sheets import SIDES, TURN, Action, Alert, Box, Marks, PlayRules, Rolls, Tally
from muster.resources import Table
from muster.text.language import Message, Words


class StoredCareer(Record):
    """A hero's advances and injuries from earlier battles, as a game's file keeps them."""

    advances: Keys = ()


class RemoveNazgul(Action):
    """Remove the Nazgûl of one side, who fall with Sauron."""

    side: Annotated[str, one_of(*SIDES)]


class MiddleEarthPlayRules(PlayRules):
    actions = {**PlayRules.actions, "doom": RemoveNazgul}
    panes = {"duel": Message("middle-earth-play.duel")}

    def __init__(self, armies: Sequence[AnyDocument]) -> None:
        self._sheets = [ArmySheet(army.assess(), side) for army, side in zip(armies, SIDES, strict=False)]
        if len(self._sheets) > 1:
            for sheet, foe in (self._sheets, self._sheets[::-1]):
                sheet.banners = replace(sheet.banners, most=banners_in(foe.army))
        self.boxes = {box.key: box for box in (TURN, *(box for each in self._sheets for box in each.boxes()))}
        fielded = [sheet.army for sheet in self._sheets]
        self.left_out = [unit.name for army in fielded for unit in army.units if not army.model(unit.id)]

    @classmethod
    def stored_career(cls, career: object) -> Table:
        return StoredCareer.model_validate({"advances": career}).stored()

    @classmethod
    def read_career(cls, table: Table) -> tuple[str, ...]:
        return validate(StoredCareer, table, dotted).advances

    def act(self, marks: Marks, action: Action, rolls: Rolls) -> list[Words]:
        if isinstance(action, RemoveNazgul):
            sheets = [sheet for sheet in self._sheets if sheet.side == action.side]
            fallen = [tracker for sheet in sheets for tracker in doomed_nazgul(sheet, marks)]
            for tracker in fallen:
                marks[tracker.wounds] = 0
            return [Message("middle-earth-play.nazgul-removed", n=len(fallen))]
        for sheet in self._sheets:
            sheet.begin_turn(marks)
        marks[TURN] += 1
        return [Message("play.turn-n", n=marks[TURN])]

    def alerts(self, marks: Marks) -> list[Alert]:
        own, *foes = self._sheets
        theirs = [alert for foe in foes for alert in alerts_of(foe, marks)]
        return [
            *alerts_of(own, marks),
            *(replace(alert, title=Message("play.of-the-foe", words=alert.title)) for alert in theirs),
        ]

    def status_words(self, marks: Marks, side: int) -> Words:
        sheet = self._sheets[side]
        lost, counts = sheet.bodies_lost(marks), sheet.army.counts
        return Message("middle-earth-play.standing", n=lost, bodies=counts.bodies, half=counts.half)

    def losses(self, marks: Marks, side: int) -> list[tuple[Words, Loss]]:
        sheet = self._sheets[side]
        losses: list[tuple[Words, Loss]] = []
        for line in sheet.lines:
            if lost := line.lost(marks):
                words = Message("common.counted", n=lost, name=line.model.label)
                losses.append((words, Loss(what="lost", count=lost, unit=line.model.id)))
        if taken := marks[sheet.banners]:
            words = Message("common.pair", label=sheet.banners.label, value=taken)
            losses.append((words, Loss(what="banners", count=taken)))
        return losses

    def is_wiped_out(self, marks: Marks, side: int) -> bool:
        sheet = self._sheets[side]
        return 0 < sheet.army.counts.bodies <= sheet.bodies_lost(marks)

    def tally(self, marks: Marks, side: int, counts: str) -> Tally | None:
        sheets = dict(enumerate(self._sheets))
        own, foe = sheets.get(side), sheets.get(1 - side)
        match counts:
            case "unbroken" if own:
                return Tally(not own.is_at_half(marks))
            case "banners" if own:
                return Tally(marks[own.banners], [own.banners] if own.banners.most else [])
            case "enemy-broken" if foe:
                return Tally(foe.is_at_half(marks))
            case "enemy-heroes" if foe:
                return Tally(sum(line.fallen(marks) for line in foe.heroes))
            case "enemy-general" if foe:
                return Tally(sum(line.fallen(marks) > 0 for line in foe.heroes[:1]))
        return None

    def closing_boxes(self, side: int) -> Sequence[Box]:
        banners = self._sheets[side].banners
        return [banners] if banners.most else []

    def view(self, marks: Marks, pane: str, side: int, query: Mapping[str, str], units: str) -> object:
        if pane == "duel":
            return DuelView(self._sheets, marks, query, units)
        sheet = self._sheets[side]
        return (
            [LineView(line, sheet, units) for line in sheet.lines]
            if pane == "sheet"
            else TurnView(sheet, units)
        )
