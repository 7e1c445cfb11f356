"""Finds the rules of the game that an army brings into play, by the topics that their `when` names."""

from collections import Counter

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.stats import CHARACTERISTICS, SPECIAL

_THE_THREE = {"narya", "nenya", "vilya"}
_SMALLEST_WALL = 6


def rules_called_for(army: Army) -> list[str]:
    """Return the rules that the army's topics bring into play, whoever has them.

    Any one item of a rule's `when` will do. An item may name several topics, and then needs them all.
    """
    present = topics(army)
    return [
        key
        for key, rule in army.catalog.reference.items()
        if any(present.issuperset(needs.split()) for needs in rule.when)
    ]


def topics(army: Army) -> set[str]:
    """Return the topics of an army, which a rule's `when` may name."""
    found = {"always", *(f"rule:{rule}" for rule in army.agreed.rules)}
    found |= {
        f"without:{rule}" for rule in army.catalog.rules_of("optional") if rule not in army.agreed.rules
    }
    found |= {f"rule:{rule}" for rule, heroes in army.hero_rules.items() if heroes}
    held: Counter[str] = Counter()
    in_ranks: Counter[str] = Counter()
    for model in army.models:
        held.update(dict.fromkeys(model.held, model.count))
        found |= {f"kind:{army.catalog.options[key].kind}" for key in model.all_held}
        found |= {f"tag:{tag}" for tag in model.tags}
        if not model.is_cavalry:
            found |= {f"on-foot:{kind}" for kind in model.kinds}
            in_ranks.update(dict.fromkeys(() if model.is_hero else model.kinds, model.count))
        flags = {
            "king": model.reigns_over,
            "caster": model.spells,
            "officer": model.unit.officer,
            "special-value": _has_special(model),
        }
        found |= {topic for topic, present in flags.items() if present}
    found |= {f"ranks:{kind}" for kind, count in in_ranks.items() if count >= _SMALLEST_WALL}
    found |= {f"all:{key}" for key, count in held.items() if count == army.catalog.options[key].army_max}
    flags = {"all:three": held.keys() >= _THE_THREE, "campaign": army.context.careers is not None}
    return found | {topic for topic, present in flags.items() if present}


def _has_special(model: Model) -> bool:
    """Tell whether a model has a value that the house rules leave open."""
    is_theirs = model.profile.origin in ("text", "club")
    return is_theirs and any(getattr(model.stats, name) == SPECIAL for name in CHARACTERISTICS)
