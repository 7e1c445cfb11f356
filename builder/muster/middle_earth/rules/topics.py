"""Which rules concern an army, so that it prints those and no others."""

from collections import Counter
from collections.abc import Iterator

from muster.core.text.language import Message, Name, Words
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.army_checks import names
from muster.middle_earth.rules.catalog import Option, Reference
from muster.middle_earth.rules.models import Model
from muster.middle_earth.rules.stats import CHARACTERISTICS, SPECIAL

_THE_THREE = {"narya", "nenya", "vilya"}


def topics(army: Army) -> set[str]:
    found = {"always", *(f"rule:{rule}" for rule in army.agreed.rules)}
    found |= {f"rule:{rule}" for rule, heroes in army.hero_rules.items() if heroes}
    held: Counter[str] = Counter()
    for model in army.models:
        held.update(dict.fromkeys(model.held, model.count))
        found |= {f"kind:{kind}" for kind in model.kinds}
        flags = {
            "king": model.reigns_over,
            "officer": model.unit.officer,
            "special-value": _has_special(model),
        }
        found |= {topic for topic, present in flags.items() if present}
    found |= {f"all:{key}" for key, count in held.items() if count == army.catalog.options[key].army_max}
    return found | {
        topic
        for topic, on in (("all:three", held.keys() >= _THE_THREE), ("campaign", army.in_campaign))
        if on
    }


def _has_special(model: Model) -> bool:
    profiles = filter(None, (model.stats, model.mount_stats))
    return any(getattr(stats, name) == SPECIAL for stats in profiles for name in CHARACTERISTICS)


def rules_in_play(army: Army) -> Iterator[tuple[Reference, list[Model]]]:
    """Each rule that concerns the army, with the models that have it."""
    present = topics(army)
    owners: dict[str, list[Model]] = {key: list(heroes) for key, heroes in army.hero_rules.items()}
    for model in army.models:
        for key in model.special_rules:
            owners.setdefault(key, []).append(model)
    for key, rule in army.catalog.reference.items():
        if owners.get(key) or present.intersection(rule.when):
            yield rule, owners.get(key, [])


def items_in_play(army: Army) -> Iterator[tuple[Option, list[Model]]]:
    """Rings, and gear that has a rule of its own. Spells are listed by caster."""
    bearers: dict[str, list[Model]] = {}
    for model in army.models:
        for key in model.held:
            bearers.setdefault(key, []).append(model)
    for key, models in bearers.items():
        option = army.catalog.options[key]
        if option.kind == "ring" or (option.text and option.kind != "spell"):
            yield option, models


def reminders(army: Army) -> Iterator[tuple[Words, Name]]:
    for rule, models in (*items_in_play(army), *rules_in_play(army)):
        if rule.reminder:
            label = Message("common.bracketed", main=rule.name, aside=names(models)) if models else rule.name
            yield label, rule.reminder
