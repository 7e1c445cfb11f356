"""What an army's losses bring about: 50%, broken formations, and the powers that end with their bearer."""

from collections.abc import Iterator
from dataclasses import replace

from muster.games.middle_earth.play.sheet import (
    DESTRUCTION,
    ArmySheet,
    FormationTracker,
    LineTracker,
    ModelTracker,
)
from muster.games.middle_earth.rules.catalog import Option, ReferenceRule
from muster.games.middle_earth.rules.models import NAZGUL
from muster.games.middle_earth.rules.pricing import ONE_RING
from muster.games.middle_earth.rules.topics import topics
from muster.play.sheets import TURN, Alert, Marks
from muster.text.language import Message, Words

_STONE = "arkenstone"
_PROPHECY = "prophecy"
_DWARF_RING = "dwarf-ring"
_POWERS = {  # Each with the topic that brings it into play, and its rings.
    "power-of-the-three": ("all:three", ("narya", "nenya", "vilya")),
    "power-of-the-seven": ("all:dwarf-ring", (_DWARF_RING,)),
    "power-of-the-nine": ("all:nazgul-ring", ("nazgul-ring",)),
}


def alerts_of(sheet: ArmySheet, marks: Marks) -> Iterator[Alert]:
    found = [
        *_half_strength(sheet, marks),
        *_destruction(sheet, marks),
        *_rings(sheet, marks),
        *_stone(sheet, marks),
        *(alert for formation in sheet.formations for alert in _formation(formation, sheet, marks)),
    ]
    return (replace(alert, key=f"{sheet.side}/{alert.key}") for alert in found)


def _holding(sheet: ArmySheet, item: str) -> list[LineTracker]:
    return [line for line in sheet.lines if item in line.model.held]


def doomed_nazgul(sheet: ArmySheet, marks: Marks) -> list[ModelTracker]:
    """Return the Nazgûl still standing, who fall with Sauron.

    The Witch-king's Prophecy is never given in the text, so his fate is left to the players.
    """
    lines = [line for line in sheet.lines if line.model.profile.people == NAZGUL]
    bound = [line for line in lines if _PROPHECY not in line.model.special_rules]
    return [tracker for line in bound for tracker in line.rows[0].followed if not tracker.lost(marks)]


def _half_strength(sheet: ArmySheet, marks: Marks) -> Iterator[Alert]:
    if sheet.is_at_half(marks):
        key = "middle-earth-play.half" if sheet.has_lost_half(marks) else "middle-earth-play.counts-as-half"
        yield Alert("half", Message(key), sheet.army.catalog.reference["broken-army"].text or "")


def _destruction(sheet: ArmySheet, marks: Marks) -> Iterator[Alert]:
    for line in sheet.fallen_dark_lords(marks)[:1]:
        rule, left = sheet.army.catalog.reference[DESTRUCTION], len(doomed_nazgul(sheet, marks))
        button = Message("middle-earth-play.remove-nazgul", n=left), {"do": "doom", "side": sheet.side}
        title = Message("middle-earth-play.destroyed", name=line.model.short_name)
        yield Alert(DESTRUCTION, title, rule.reminder or rule.text or "", action=button if left else None)


def _rings(sheet: ArmySheet, marks: Marks) -> Iterator[Alert]:
    catalog, lost = sheet.army.catalog, set[str]()
    for line in sheet.lines:
        for key in line.model.holding("ring") if line.fallen(marks) else ():
            lost.add(key)
            ring = catalog.options[key]
            title = Message("middle-earth-play.ring-ends", name=line.model.short_name, ring=ring.name)
            yield Alert(f"{line.model.id}/{key}", title, _what_ends(ring))
    if ONE_RING in lost and _holding(sheet, "nazgul-ring"):
        yield Alert("nazgul-courage", Message("middle-earth-play.nazgul-test"))
    in_play = topics(sheet.army) if lost else set()
    for key, (topic, rings) in _POWERS.items():
        if topic in in_play and lost.intersection(rings):
            power = catalog.reference[key]
            title = Message("middle-earth-play.power-ends", power=power.name)
            yield Alert(key, title, _what_ends(power))
    burdened = [line for line in _holding(sheet, _DWARF_RING) if line.lost(marks) < line.model.count]
    if burdened and marks[TURN] % 2 == 0:
        title = Message("middle-earth-play.burden", names=[line.model.short_name for line in burdened])
        yield Alert("burden", title, catalog.options[_DWARF_RING].reminder or "")


def _what_ends(rule: Option | ReferenceRule) -> Words:
    return Message("middle-earth-play.what-ends", text=rule.reminder or rule.text or rule.name)


def _stone(sheet: ArmySheet, marks: Marks) -> Iterator[Alert]:
    fallen = any(line.fallen(marks) for line in _holding(sheet, _STONE))
    boxes = (sheet.stone_held, sheet.stone_lost)
    if marks[sheet.stone_lost]:
        state = "gone"
    elif fallen:
        state = "passed" if marks[sheet.stone_held] else "dropped"
    else:
        return
    title, text = (Message(f"middle-earth-play.arkenstone-{state}{more}") for more in ("", "-more"))
    yield Alert(f"stone-{state}", title, text, boxes)


def _formation(formation: FormationTracker, sheet: ArmySheet, marks: Marks) -> Iterator[Alert]:
    """Yield the alerts of a formation that is breaking, is broken, or has lost its officer."""
    lost, refilled = formation.lost(marks), marks[formation.refilled]
    earlier, key = min(lost, marks[formation.lost_earlier]), formation.refilled.key
    if lost and 2 * (lost - earlier) >= formation.assessed.size:
        state = "shattered"
    elif earlier > refilled:
        state = "broken"
    else:
        state = "breaking" if lost > refilled else ""
    if state:
        title = Message(f"middle-earth-play.formation-{state}", formation=formation.title)
        text = Message(f"middle-earth-play.formation-{state}-more", n=max(0, lost - refilled))
        yield Alert(f"{key}/{state}", title, text, () if state == "shattered" else (formation.refilled,))
    for line in sheet.lines:
        if line.model is formation.assessed.officer and line.fallen(marks) == line.model.count:
            title = Message("middle-earth-play.no-officer", formation=formation.title)
            yield Alert(f"{key}/officer", title, Message("middle-earth-play.no-officer-more"))
