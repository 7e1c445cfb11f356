"""Describes one machine: its design, its pilot, and its damage in a campaign."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Literal

from muster.files.fields import ByKey, Flag, Key, Label, Record, Several, Whole, one_of
from muster.text.language import Message

MECH = "mech"
KINDS = (MECH, "infantry", "battle-armour", "vehicle", "flyer", "protomech", "forestry-mech")
LOCATIONS = ("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl")
INWARD = {"la": "lt", "ll": "lt", "ra": "rt", "rl": "rt", "lt": "ct", "rt": "ct"}  # Toward the centre.
REAR = {"ct": "ctr", "lt": "ltr", "rt": "rtr"}
FACINGS = ("hd", "ct", "ctr", "lt", "ltr", "rt", "rtr", "la", "ra", "ll", "rl")
ARMS = ("la", "ra")
ARM_PARTS = ("shoulder", "upper-arm", "lower-arm", "hand")
ACTUATORS = ("la-lower-arm", "la-hand", "ra-lower-arm", "ra-hand")  # Those that a mech may do without.
RANKS: tuple[Literal["rookie", "veteran", "legend"], ...] = ("rookie", "veteran", "legend")

Location = Annotated[str, one_of(*LOCATIONS)]
Facing = Annotated[str, one_of(*FACINGS)]
Actuator = Annotated[str, one_of(*ACTUATORS)]
Rank = Annotated[
    Literal["rookie", "veteran", "legend"], one_of(*RANKS, also={"recrue": "rookie", "légende": "legend"})
]
HULL = "hull"  # The one location of a unit that is not a mech.


class Part(Record):
    """A weapon or ammunition, as a file lists it."""

    item: Label
    at: Location | None = None
    rear: Flag = False
    id: Key | None = None  # Given in a campaign, so that damage follows the part through refits.


class Pilot(Record):
    name: Label = ""
    piloting: Whole | None = None
    rank: Rank = "rookie"


class Design(Record):
    """The keys that describe a machine. One that is left out is None, and comes from the stock design."""

    kind: Label | None = None
    type: Label | None = None
    tons: Whole | None = None
    walk: Whole | None = None
    jump: Whole | None = None
    heat_sinks: Whole | None = None
    strength: Whole | None = None
    armour: Annotated[dict[Facing, Whole], ByKey] | None = None
    missing_actuators: Annotated[tuple[Actuator, ...], Several] | None = None
    equipment: Annotated[tuple[Part, ...], Several] | None = None


def location_name(key: str) -> Message:
    return Message(f"sandstorm.at-{key}")


def location_code(key: str) -> Message:
    return Message(f"sandstorm.code-{key}")


def kind_name(kind: str) -> Message:
    return Message(f"sandstorm.kind-{kind}")


def rank_name(rank: str) -> Message:
    return Message(f"sandstorm.rank-{rank}")


@dataclass
class Damage:
    """What a unit carries from one battle to the next.

    Criticals and spent rounds are kept by part id, so they follow a part that is moved.
    """

    armour: Counter[str] = field(default_factory=Counter)
    structure: Counter[str] = field(default_factory=Counter)
    criticals: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    soldiers: int = 0
    written_off: bool = False  # By the organiser's word, whatever its damage.
    wrecked: bool = False
    kills: int = 0
