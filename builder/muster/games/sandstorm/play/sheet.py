"""A unit's live sheet: its boxes, each tied to the value of the engine's `Fighter` that it holds."""

from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from muster import limits
from muster.campaign.battles.losses import Loss
from muster.games.sandstorm.campaign.losses import LAYER_OF_LOSS, undamaged_parts
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import Arc
from muster.games.sandstorm.combat.state import STATES, FighterState, StateRules
from muster.games.sandstorm.rules.design import HULL, Damage, location_name
from muster.games.sandstorm.rules.machines import Machine, MountedItem
from muster.play.sheets import Box, Marks
from muster.text.language import Message, Words

ARCS = list(Arc)


class ShotBoxes(NamedTuple):
    """The boxes that keep a weapon's shot from when it is declared until it is resolved."""

    aimed: Box  # 0 for no shot, 1 for a target that has no sheet here, then the other side's units.
    dice: Box
    arc: Box


class UnitSheet:
    """The boxes of one unit, from which its `Fighter` is read and to which it is written back."""

    def __init__(
        self,
        machine: Machine,
        damage: Damage,
        name: Words,
        side: str,
        price: Fraction,
        *,
        is_twin: bool = False,
    ) -> None:
        """Make the boxes. `is_twin` says that the log must tell it from a namesake on the other side."""
        self.machine, self.short_name, self.side, self.price = machine, name, side, price
        self.name = Message("play.foes", name=name) if is_twin else name
        self.key = f"{side}/{machine.id}"
        self.fighter_at_start = Fighter.of(machine, damage)
        # Each box, with the attribute and the part that it holds.
        self._bindings: list[tuple[Box, str, object]] = []
        profile = self.fighter_at_start.profile
        self.armour = {at: self._layer("armour", at, most) for at, most in profile.armour.items()}
        self.structure = {at: self._layer("structure", at, most) for at, most in profile.structure.items()}
        self.rounds = {
            part.id: self._bind(f"rounds/{part.id}", part.label, "rounds", part.id, part.item.rounds)
            for part in machine.mounted
            if part.id in profile.rounds
        }
        self.slots = {
            (at, n): self._bind(f"slot/{at}/{n + 1}", self._slot_label(n, slot), "struck", (at, n))
            for at, slots in profile.slots.items()
            for n, slot in enumerate(slots)
            if slot
        }
        breakable = () if profile.is_mech else profile.guns
        self.broken = [self._bind(f"broken/{gun.id}", gun.label, "broken", gun.id) for gun in breakable]
        self.shots = {gun: self._shot_boxes(gun) for gun in profile.guns}
        self.kills = self._box("kills", state_label("kills"), limits.COUNT)
        self.scores = self._box("scores", Message("play.on-objective"))
        self.has_left = self._box("has-left", Message("play.has-left"))
        states = [box for state, rules in STATES.items() for box in self._state_boxes(state, rules)]
        self.wreck = self._bind("wreck", state_label("wreck"), "is_written_off")
        self.by_hand = [*states, self.wreck, self.has_left, self.kills]
        crew = [box for box in states if box.key.endswith("/crew-lost")]
        parts = (self.armour, self.structure, self.slots)
        self.damage = [*(box for boxes in parts for box in boxes.values()), *self.broken, *crew, self.wreck]

    def boxes(self) -> Iterator[Box]:
        yield from (box for box, _, _ in self._bindings)
        yield from (box for shot in self.shots.values() for box in shot)
        yield from (self.kills, self.scores, self.has_left)

    def fighter(self, marks: Marks) -> Fighter:
        """Return the unit as its marks describe it."""
        fighter = self.fighter_at_start.copy()
        fighter.name = self.name
        if changed := [each for each in self._bindings if each[0].key in marks.written]:
            for box, attribute, part in changed:
                _write(fighter, attribute, part, marks[box])
            fighter.is_written_off = bool(marks[self.wreck])  # This also revives one that was mended by hand.
            fighter.refresh()
        return fighter

    def mark(self, fighter: Fighter, marks: Marks) -> None:
        """Make the marks describe the fighter."""
        for box, attribute, part in self._bindings:
            marks[box] = _read(fighter, attribute, part)

    def declared(self, marks: Marks) -> list[Gun]:
        """Return the weapons whose shots wait to be resolved."""
        return [gun for gun, boxes in self.shots.items() if marks[boxes.aimed]]

    def losses(self, marks: Marks) -> Iterator[tuple[Words, Loss]]:
        """Yield each loss of this game as a campaign records it, with its words.

        A battle mends nothing, so earlier damage that was cleared by hand is not reported.
        """
        if self.fighter_at_start.is_wrecked:
            return
        unit = self.fighter(marks)
        before, after = self.fighter_at_start.damage(), unit.damage()

        def loss(what: str, count: int, words: Message, part: str = "") -> tuple[Words, Loss]:
            said = Message("common.pair", label=self.name, value=words)
            return said, Loss(what=what, count=count, unit=self.machine.id, part=part)

        if unit.profile.is_troops:
            if (fallen := self.fighter_at_start.strength - (0 if unit.is_wrecked else unit.strength)) > 0:
                yield loss("lost", fallen, Message("sandstorm-campaign.harm-soldiers", n=fallen))
        elif unit.is_wrecked:  # A campaign works out for itself a wreck that the damage explains.
            yield loss("lost", int(after.written_off), Message("sandstorm-campaign.harm-wreck"))
        for what, layer in LAYER_OF_LOSS.items():
            parts = getattr(after, layer) - getattr(before, layer)
            names = undamaged_parts(self.machine, layer) if parts else {}
            for part, count in parts.items():
                words = Message(f"sandstorm-play.loss-{what}", n=count, at=names[part].label)
                yield loss(what, count, words, part)
        if kills := marks[self.kills]:
            yield loss("kills", kills, Message("sandstorm-campaign.harm-kills", n=kills))

    def _bind(self, key: str, label: Words, attribute: str, part: object = None, most: int = 1) -> Box:
        """Make the box that holds an attribute of the fighter, or one part of it."""
        counts_down = isinstance(getattr(self.fighter_at_start, attribute), dict)
        box = self._box(
            key, label, most, _read(self.fighter_at_start, attribute, part), counts_down=counts_down
        )
        self._bindings.append((box, attribute, part))
        return box

    def _box(
        self, key: str, label: Words, most: int = 1, start: int = 0, *, counts_down: bool = False
    ) -> Box:
        return Box(f"{self.key}/{key}", label, most, self.short_name, start, counts_down)

    def _state_boxes(self, name: str, rules: StateRules) -> list[Box]:
        """Bind the boxes of one declared state, and return those that players may set by hand."""
        default, key = getattr(FighterState, name), name.replace("_", "-")
        profile = self.fighter_at_start.profile
        if isinstance(default, frozenset):
            boxes = {
                gun: self._bind(f"gun/{gun.id}/{key}", _gun_label(key, gun), name, gun)
                for gun in profile.guns
            }
            return [box for gun, box in boxes.items() if rules.by_hand(gun)]
        most = len(type(default)) - 1 if isinstance(default, Enum) else rules.most
        box = self._bind(key, state_label(key), name, most=most)
        return [box] if rules.by_hand(profile) else []

    def _layer(self, layer: str, at: str, most: int) -> Box:
        label = Message(f"sandstorm.{layer}")
        if at != HULL:
            label = Message("common.bracketed", main=label, aside=location_name(at))
        elif self.fighter_at_start.profile.is_troops:
            label = Message("sandstorm-play.troop-boxes", n=self.fighter_at_start.profile.boxes_per_soldier)
        return self._bind(f"{layer}/{at}", label, layer, at, most)

    def _slot_label(self, number: int, slot: str | MountedItem) -> Words:
        name = self.machine.catalog.criticals[slot].name if isinstance(slot, str) else slot.item.name
        return Message("sandstorm-play.slot", n=number + 1, name=name)

    def _shot_boxes(self, gun: Gun) -> ShotBoxes:
        def box(key: str, most: int) -> Box:
            return self._box(f"gun/{gun.id}/{key}", _gun_label(key, gun), most)

        return ShotBoxes(box("aimed", limits.UNITS + 1), box("dice", limits.COUNT), box("arc", len(ARCS) - 1))


def _read(fighter: Fighter, attribute: str, part: object) -> int:
    """Return a box's number: what is left of a part, whether a set holds it, a choice's rank, or a count."""
    match value := getattr(fighter, attribute):
        case dict():
            return int(value[part])
        case frozenset():
            return int(part in value)
        case Enum():
            return list(type(value)).index(value)
    return int(value)


def _write(fighter: Fighter, attribute: str, part: object, number: int) -> None:
    """Give a fighter the number that `_read` is to find."""
    match value := getattr(fighter, attribute):
        case dict():
            value[part] = number
        case frozenset():
            setattr(fighter, attribute, value | {part} if number else value - {part})
        case Enum():
            setattr(fighter, attribute, list(type(value))[number])
        case _:
            setattr(fighter, attribute, type(value)(number))


def state_label(name: str) -> Message:
    return Message(f"sandstorm-play.state-{name.replace('_', '-')}")


def _gun_label(key: str, gun: Gun) -> Message:
    return Message(f"sandstorm-play.gun-{key}", name=gun.label)
