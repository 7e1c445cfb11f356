"""A hit from a unit that has no sheet here: how it is announced, and the form that enters it."""

from collections.abc import Mapping

from muster.catalog.view import word_name
from muster.games.sandstorm.combat.allowed import Blow
from muster.games.sandstorm.combat.attacks import kicked_leg
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import EMP_TYPES, impact_rule
from muster.games.sandstorm.combat.rulebook import Arc, Rulebook
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import ARMS, LOCATIONS
from muster.play.sheets import TURN, Marks, picked_value
from muster.text.french import capitalised
from muster.text.language import Message, Words

# The types of weapon whose hits have a rule of their own. Any other is told by the colour of its dice.
OWN_RULES = ("cap", "gatling", "flamer", "rockets", "harpoon", *EMP_TYPES)


def hit_names(catalog: SandstormCatalog) -> dict[str, Words]:
    """Return what a hit may be entered as, which is also how it is announced to another phone."""
    types = {weapon.type for weapon in catalog.weapons.values()}
    return {
        **{key: dice.name for key, dice in catalog.dice.items()},
        **{key: word_name(catalog, "type", key) for key in OWN_RULES if key in types},
        **{str(blow): Message(f"sandstorm-play.hit-{blow}") for blow in Blow},
    }


def hit_sizes(kind: str, rules: Rulebook) -> dict[int, Words]:
    """Return the numbers of weapons, or of punches, that a hit of this kind may have."""
    if kind == Blow.PUNCH:
        return {n: Message("sandstorm-play.punches", n=n) for n in range(1, len(ARMS) + 1)}
    weapons = (each for each in rules.catalog.weapons.values() if kind in (each.type, each.family))
    most = 1 if all(each.fires_alone for each in weapons) else rules.figures["volley-size"]
    return {n: Message("sandstorm-play.volley-weapons", n=n) for n in range(1, most + 1)}


class HitView:
    """The next hit that a unit takes, as the query picks it: its kind, its size, its arc and its location."""

    def __init__(self, unit: Fighter, marks: Marks, query: Mapping[str, str]) -> None:
        self.kinds = {key: capitalised(str(name)) for key, name in hit_names(unit.rules.catalog).items()}
        self.kind, self.arc = picked_value(query, "colour", self.kinds), picked_value(query, "arc", list(Arc))
        self.sizes = {str(n): words for n, words in hit_sizes(self.kind, unit.rules).items()}
        # A size holds for one hit: the next action changes this key, and so takes it back to 1.
        self.size_key = f"weapons-{marks[TURN]}-{len(marks.this_turn)}"
        self.size = picked_value(query, self.size_key, self.sizes)
        self.at = picked_value(query, "at", ["", *LOCATIONS] if unit.profile.is_mech else [""])
        if self.kind == Blow.KICK and unit.profile.is_mech:
            self.at = kicked_leg(unit)
        weapons = 1 if self.kind == Blow.PUNCH else int(self.size)
        rule, defence = impact_rule(self.kind, unit.rules, weapons), unit.profile.defence
        self.least_impacts = max(1, rule.threshold(defence))
