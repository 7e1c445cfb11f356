"""Settles the limit, the optional rules and the rulings between a list and its club, and words them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import Limits, MiddleEarthContext, MiddleEarthList
from muster.games.middle_earth.rules.rulings import RULINGS, Rulings, reading_words, ruling_words
from muster.lists.assessment import PriceFigure
from muster.lists.choices import ClubPrecedence
from muster.text.findings import Finding
from muster.text.language import Message, Words


@dataclass(frozen=True)
class Terms:
    """What a list and its club have settled between them: the limit, the rules and the rulings."""

    limit: Fraction | None
    rules: frozenset[str]
    rulings: Rulings
    limits: Limits
    conflicts: tuple[Finding, ...]

    def words(self, hero_rules: Sequence[str], catalog: MiddleEarthCatalog) -> Iterator[tuple[Words, Words]]:
        """Yield the terms as labels and values. Those that are empty are left out, but for the rules."""
        rules = sorted(self.rules, key=lambda key: list(catalog.reference).index(key))
        lists: dict[str, Sequence[Words]] = {
            "middle-earth.rules": _rule_names(catalog, rules) or [Message("middle-earth.no-rules")],
            "middle-earth.hero-rules": _rule_names(catalog, hero_rules),
            "middle-earth.rulings": [ruling_words(key) for key in self.rulings.switched],
            "middle-earth.club-limits": [
                Message(f"middle-earth.limit-{key.replace('_', '-')}", n=value)
                for key, value in self.limits
                if value is not None and key != "preset"
            ],
        }
        for key, words in lists.items():
            if words:
                yield Message(key), Message("common.words", words=words)

    def figures(self, catalog: MiddleEarthCatalog) -> dict[str, PriceFigure]:
        """Return the rules and rulings as figures, since changing one moves prices too."""

        def rule_words(keys: str) -> Words:
            names = _rule_names(catalog, filter(None, keys.split(" + ")))
            return Message("common.words", words=names) if names else Message("middle-earth.no-rules")

        rules, label = " + ".join(sorted(self.rules)), Message("middle-earth.ruling")
        return {"rules": PriceFigure(Message("middle-earth.rules"), rules, "text", rule_words)} | {
            key: PriceFigure(
                label, str(self.rulings.reading(key)).lower(), "text", partial(reading_words, key)
            )
            for key in RULINGS
        }


def settle_terms(choices: MiddleEarthList, context: MiddleEarthContext) -> Terms:
    club, agreement = context.club, ClubPrecedence(context.catalog)
    rule_names = partial(_rule_names, context.catalog)
    limit = agreement.settle("limit", choices.limit, club.limit if club else None)
    rules = agreement.settle("rules", choices.rules, club.rules if club else None, rule_names)
    listed, imposed = choices.rulings.stated(), club.rulings.stated() if club else {}
    readings = {
        key: agreement.settle(key, listed.get(key), imposed.get(key), partial(reading_words, key))
        for key in RULINGS
    }
    rulings = Rulings.stating({key: value for key, value in readings.items() if value is not None})
    limits = _with_preset(club.limits, context.catalog) if club else Limits.model_construct()
    return Terms(limit, frozenset(rules or ()), rulings, limits, tuple(agreement.conflicts))


def _with_preset(limits: Limits, catalog: MiddleEarthCatalog) -> Limits:
    if limits.preset is None:
        return limits
    preset = Limits.model_construct(
        min_models=int(catalog.figure("tournament-min-models")),
        max_models=int(catalog.figure("tournament-max-models")),
        min_heroes=int(catalog.figure("tournament-min-heroes")),
        bow_share=catalog.figure("tournament-bow-share"),
    )
    return preset.changed(**{key: value for key, value in limits if value is not None})


def _rule_names(catalog: MiddleEarthCatalog, keys: Iterable[str]) -> list[Words]:
    return [catalog.name_of("reference", key) for key in keys]
