"""The terms of a game: what a list and its club have settled between them."""

from dataclasses import dataclass
from fractions import Fraction

from muster.core.model.findings import Finding
from muster.core.model.lists import Agreement, RulesContext
from muster.core.text.language import Message
from muster.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.middle_earth.rules.files import SWITCHES, Limits, MiddleEarthClub, MiddleEarthList

MiddleEarthContext = RulesContext[MiddleEarthCatalog, MiddleEarthClub]


@dataclass(frozen=True)
class Terms:
    limit: Fraction | None
    rules: frozenset[str]
    switched: frozenset[str]  # The rulings that differ from their default.
    limits: Limits
    conflicts: tuple[Finding, ...]


def settle_terms(choices: MiddleEarthList, context: MiddleEarthContext) -> Terms:
    club, agreement = context.club, Agreement()
    limit = agreement.settle("limit", choices.limit, club.limit if club else None)
    rules = agreement.settle("rules", choices.rules, club.rules if club else None)
    switched = frozenset(
        key
        for key, other in SWITCHES.items()
        if other
        == agreement.settle(key, getattr(choices.rulings, key), getattr(club.rulings, key) if club else None)
    )
    limits = _with_preset(club.limits, context.catalog) if club else _NO_LIMITS
    return Terms(limit, frozenset(rules or ()), switched, limits, tuple(agreement.conflicts))


_NO_LIMITS = Limits.model_construct()


def _with_preset(limits: Limits, catalog: MiddleEarthCatalog) -> Limits:
    if limits.preset is None:
        return limits
    unset = [
        key for key in ("min_models", "max_models", "min_heroes", "bow_share") if getattr(limits, key) is None
    ]
    return limits.changed(**{key: catalog.figure(f"tournament-{key.replace('_', '-')}") for key in unset})


def ruling_words(key: str, *, switched: bool = True) -> Message:
    return Message(f"middle-earth.{'switched' if switched else 'usual'}-{key.replace('_', '-')}")


def ruling_value(key: str, *, switched: bool) -> str | bool:
    """The value as a file spells it."""
    other = SWITCHES[key]
    return other if switched else _USUAL.get(key, not other)


def spelled_ruling(key: str, *, switched: bool = True) -> str:
    value = ruling_value(key, switched=switched)
    return f"{key} = {str(value).lower()}" if isinstance(value, bool) else f'{key} = "{value}"'


_USUAL: dict[str, str | bool] = {
    "discount_on": "equipped",
    "surcharge_on": "equipped",
    "surcharges": "added",
    "balrog_discounts": "best",
    "hero_rules_paid_by": "all",
    "experience_on": "equipped",
    "casualties": "return",
}
