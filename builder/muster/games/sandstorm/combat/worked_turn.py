"""The rulebook's worked turn. The engine plays it, so it is true to the figures in use."""

from collections.abc import Sequence
from typing import NamedTuple

from muster.games.sandstorm.combat.allowed import Blow
from muster.games.sandstorm.combat.attacks import (
    DeclaredShot,
    declare_shot,
    declare_strike,
    resolve_strike,
    resolve_volley,
    volleys,
)
from muster.games.sandstorm.combat.dice import CombatContext, Roller, SeededDice
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Adjustment, Move
from muster.games.sandstorm.combat.turn import end_turn, make_move
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import Design
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.machines import Machine
from muster.text.language import Message

SEED = 467  # Its rolls show a failed test, a glancing shot and a critical.
_JUMPER, _RUNNER = "ibex", "chergui"  # One from each force of the first game.


class Phase(NamedTuple):
    group: str  # Of the rules that it follows, such as "movement".
    lines: list[Message]


def _stock(key: str, catalog: SandstormCatalog) -> Fighter:
    """Return a stock mech. It takes only the design's keys, so a club's change of its kind breaks nothing."""
    stock = catalog.designs[key]
    unit = SandstormUnit(id=key, design=key).changed(
        **{name: value for name, value in stock if name in Design.model_fields}
    )
    return Fighter.of(Machine(unit, key, "mech", None, catalog))


def _declared(
    combat: CombatContext, firer: Fighter, guns: Sequence[Gun], target: Fighter, ground: Adjustment
) -> list[DeclaredShot]:
    """Declare these weapons, at one hex."""
    shots = [declare_shot(combat, firer, gun, target, 1, ground=ground) for gun in guns]
    return [shot for shot in shots if shot]


def worked_turn(
    catalog: SandstormCatalog, dice: Roller | None = None
) -> tuple[list[Phase], Fighter, Fighter]:
    """Play the turn, and return the log of each phase with the two mechs as it leaves them."""
    combat, phases = CombatContext(dice or SeededDice(SEED)), []
    jumper, runner = _stock(_JUMPER, catalog), _stock(_RUNNER, catalog)
    names = {"jumper": jumper.name, "runner": runner.name}

    def close(group: str) -> None:
        phases.append(Phase(group, combat.log))
        combat.log = []

    combat.report("sandstorm-combat.example-initiative", **names)
    close("initiative")
    combat.report("sandstorm-combat.example-moves", **names)
    make_move(combat, runner, Move.RUN, 4)
    make_move(combat, jumper, Move.JUMP, 2)
    close("movement")
    modifiers = runner.rules.modifiers
    steps = {
        "ran": modifiers["firer-ran"].steps,
        "jumped": jumper.evading.steps,
        "cover": modifiers["light-cover"].steps,
        "close": modifiers["minimum-range"].steps,
    }
    combat.report("sandstorm-combat.example-fire", **names, **steps)
    shots = _declared(combat, runner, runner.profile.guns, jumper, modifiers["light-cover"])
    combat.report(
        "sandstorm-combat.example-return-fire", **names, fast=runner.evading.steps, landing=jumper.aim().steps
    )
    shots += _declared(combat, jumper, jumper.profile.guns[:-1], runner, NO_ADJUSTMENT)
    combat.report("sandstorm-combat.example-volleys", **names)
    for volley in volleys(shots):
        resolve_volley(combat, volley)
    close("fire")
    combat.report("sandstorm-combat.example-melee", **names)
    if kick := declare_strike(combat, jumper, Blow.KICK, runner):
        resolve_strike(combat, kick)
    close("melee")
    combat.report("sandstorm-combat.example-heat")
    end_turn(combat, runner)
    end_turn(combat, jumper)
    close("heat")
    return phases, jumper, runner
