"""Checks what an army may hold as a whole, and its club's limits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, floor
from typing import NamedTuple

from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.files import Limits
from muster.games.middle_earth.rules.models import NAZGUL, SAURON, Model
from muster.games.middle_earth.rules.pricing import GOTHMOG
from muster.text.findings import Finding, error, warning
from muster.text.language import Message, Name


class ArmyCounts(NamedTuple):
    """How many bodies, heroes, bows and Might points an army has."""

    bodies: int
    heroes: int
    bows: int
    might: int

    @property
    def half(self) -> int:
        """Return the losses that bring the army down to 50%."""
        return ceil(self.bodies / 2)


def count_army(models: Sequence[Model]) -> ArmyCounts:
    return ArmyCounts(
        bodies=sum(model.bodies for model in models),
        heroes=sum(model.heroes for model in models),
        bows=sum(model.count * _bows(model) for model in models),
        might=sum(model.count * _might(model) for model in models),
    )


def _bows(model: Model) -> int:
    if "outside-bow-limit" in model.tags:
        return 0
    options = model.catalog.options
    return sum(part.bodies for part in model.parts if any(options[key].kind == "bow" for key in part.held))


def _might(model: Model) -> int:
    of_mount = model.mount.stats.number("might") if model.mount else 0
    return of_mount + sum(part.bodies * part.stats.number("might") for part in model.parts)


def model_count(models: Iterable[Model]) -> int:
    return sum(model.count for model in models)


def names(models: Iterable[Model]) -> list[Name]:
    return list(dict.fromkeys(model.short_name for model in models))


def _grouped(
    models: Sequence[Model], keys: Callable[[Model], Iterable[str | None]]
) -> dict[str, list[Model]]:
    groups = defaultdict(list)
    for model in models:
        for key in keys(model):
            if key:
                groups[key].append(model)
    return groups


def check_army(models: Sequence[Model], catalog: MiddleEarthCatalog) -> Iterator[Finding]:
    sides = _grouped(models, lambda model: [model.profile.side])
    if len(sides) > 1:
        strays = min(reversed(sides.values()), key=model_count)
        side = side_name(strays[0].profile.side)
        yield error(MiddleEarthCode.ONE_SIDE, strays[0].id, names=names(strays), side=side)
    yield from _check_characters(models)
    for people, kings in _grouped(models, lambda model: [model.reigns_over]).items():
        if model_count(kings) > 1:
            name = catalog.peoples[people].name
            yield error(MiddleEarthCode.ONE_KING_PER_PEOPLE, kings[-1].id, people=name, names=names(kings))
    nazgul = [model for model in models if model.profile.people == NAZGUL]
    most = catalog.figure("most-nazgul")
    if (excess := model_count(nazgul) - most) > 0:
        yield error(MiddleEarthCode.TOO_MANY_NAZGUL, nazgul[-1].id, most=most, n=excess)
    if {SAURON, GOTHMOG} <= {model.key for model in models}:
        yield warning(MiddleEarthCode.GOTHMOG_BESIDE_SAURON)
    yield from _check_idle_kings(models, catalog)
    yield from _check_rationed_gear(models, catalog)


def _check_characters(models: Sequence[Model]) -> Iterator[Finding]:
    for character, same in _grouped(models, lambda model: [part.character for part in model.parts]).items():
        if model_count(same) > 1:
            found = list(dict.fromkeys(_name_as(character, model) for model in same))
            finding = error(
                MiddleEarthCode.CHARACTER_REPEATED, same[-1].id, name=found[0], n=model_count(same)
            )
            under_several = Message("middle-earth.character-under-several-names", names=found)
            yield replace(finding, words=under_several) if len(found) > 1 else finding


def _name_as(character: str, model: Model) -> Name:
    """Return the catalog's name for the part of a model that is this character."""
    name = next(part.name for part in model.parts if part.character == character)
    return model.profile_name if name == model.short_name else name


def _check_idle_kings(models: Sequence[Model], catalog: MiddleEarthCatalog) -> Iterator[Finding]:
    """Warn of a king with no warrior of his people.

    A list with no warrior yet is left in peace, unless none can ever be this king's.
    """
    served = {model.profile.people for model in models if not model.is_hero}
    for king in models:
        if (people := king.reigns_over) and people not in served and (served or people == NAZGUL):
            yield king.warning(MiddleEarthCode.KING_WITHOUT_WARRIORS, people=catalog.peoples[people].name)


def _check_rationed_gear(models: Sequence[Model], catalog: MiddleEarthCatalog) -> Iterator[Finding]:
    for key, bearers in _grouped(models, lambda model: model.held).items():
        option = catalog.options[key]
        if option.army_max and (excess := model_count(bearers) - option.army_max) > 0:
            words = {"option": option.name, "most": option.army_max, "n": excess, "names": names(bearers)}
            yield error(MiddleEarthCode.TOO_MANY_OF_OPTION, bearers[-1].id, **words)
        if option.army_of and (others := [m for m in models if m.profile.people != option.army_of]):
            words = {"option": option.name, "people": catalog.peoples[option.army_of].name}
            yield error(MiddleEarthCode.OPTION_NEEDS_ONE_PEOPLE, bearers[0].id, names=names(others), **words)


def check_hero_rules(holders: dict[str, list[Model]], catalog: MiddleEarthCatalog) -> Iterator[Finding]:
    for key, heroes in holders.items():
        rule = catalog.reference[key]
        if not heroes:
            yield warning(MiddleEarthCode.HERO_RULE_UNUSED, rule=rule.name)
        elif rule.side and any(hero.profile.side != rule.side for hero in heroes):
            yield error(MiddleEarthCode.HERO_RULE_SIDE, rule=rule.name, side=side_name(rule.side))


def check_limits(count: ArmyCounts, limits: Limits) -> Iterator[Finding]:
    if (least := limits.min_models) is not None and count.bodies < least:
        yield error(MiddleEarthCode.UNDER_MIN_MODELS, least=least, n=least - count.bodies)
    if (most := limits.max_models) is not None and count.bodies > most:
        yield error(MiddleEarthCode.OVER_MAX_MODELS, most=most, n=count.bodies - most)
    if (least := limits.min_heroes) is not None and count.heroes < least:
        yield error(MiddleEarthCode.UNDER_MIN_HEROES, least=least, n=least - count.heroes)
    if (share := limits.bow_share) is not None and (excess := count.bows - floor(share * count.bodies)) > 0:
        most = count.bows - excess
        yield error(MiddleEarthCode.OVER_BOW_SHARE, share=share, most=most, bodies=count.bodies, n=excess)


def side_name(side: str) -> Message:
    return Message(f"middle-earth.side-{side}")
