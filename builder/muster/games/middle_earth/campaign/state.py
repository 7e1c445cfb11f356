"""What a Middle-earth army has in a campaign, besides its list."""

from fractions import Fraction

from muster.campaign.armies.army_state import ArmyState
from muster.files.fields import Key, Keys, Label, Price, Record
from muster.games.middle_earth.rules.files import MiddleEarthUnit
from muster.games.middle_earth.rules.stats import Characteristic


class DueAdvance(Record):
    """An advance that a victory has earned, and that no hero has taken yet."""

    battle: Label
    heroes: tuple[Key, ...]  # Those who came through it.


class MiddleEarthArmyState(ArmyState):
    by_unit = (*ArmyState.by_unit, "advances", "injuries")

    experience: Price = Fraction()
    advances: dict[Key, tuple[Characteristic, ...]] = {}
    due: list[DueAdvance] = []
    fallen: list[MiddleEarthUnit] = []  # Its heroes who have died for good.
    injuries: dict[Key, Keys] = {}  # By hero: ids of the catalog's.
    dismissed: dict[Key, Keys] = {}  # The injuries that its named characters left with, by character.
    reinforcements: Price = Fraction()  # What it has been given as the underdog.
    toward_advance: Price = Fraction()  # The experience that has not yet earned an advance.
