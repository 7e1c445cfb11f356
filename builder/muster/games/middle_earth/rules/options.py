"""Finds which options a profile may buy, and at what list price."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from muster.games.middle_earth.rules.catalog import (
    Eligibility,
    ListedOption,
    MiddleEarthCatalog,
    Option,
    Profile,
)

_REPEATED = re.compile(r"(\d{1,3}) ?[x×*] ?(.+)|(.+?) [x×*] ?(\d{1,3})", re.IGNORECASE | re.ASCII)
HORSE = "horse"


def tags_of(profile: Profile, catalog: MiddleEarthCatalog) -> frozenset[str]:
    return frozenset((*profile.tags, *catalog.peoples[profile.people].tags))


def split_count(typed: str) -> tuple[str, int]:
    """Return an option's name and its count, from "3x extra-will"."""
    found = _REPEATED.fullmatch(typed)
    return (found[2] or found[3], int(found[1] or found[4])) if found else (typed, 1)


def format_options(bought: Iterable[tuple[str, int]]) -> tuple[str, ...]:
    return tuple(key if count == 1 else f"{count}x {key}" for key, count in bought if count)


def find_option(typed: str, profile: Profile | None, catalog: MiddleEarthCatalog) -> str | None:
    """Return the id of a typed option.

    A French "lance" is a spear and an English one is not: the profile tells them apart.
    """
    found = catalog.find("options", typed)
    if profile and found not in (*profile.options, *profile.wargear):
        own = [key for key in catalog.index("options").owners(typed) if key in profile.options]
        return own[0] if len(own) == 1 else found
    return found


def read_options(typed: Iterable[str], profile: Profile | None, catalog: MiddleEarthCatalog) -> Counter[str]:
    """Return how many of each option, by id; a name that is unknown stays as it was typed."""
    counts: Counter[str] = Counter()
    for text in typed:
        name, count = split_count(text)
        counts[find_option(name, profile, catalog) or name] += count
    return +counts


def granted_spells(profile: Profile, held: Iterable[str], catalog: MiddleEarthCatalog) -> list[str]:
    items = (catalog.options[key] for key in held)
    return [i.grants for i in items if i.grants and (not i.grants_to or profile.people in i.grants_to)]


def fits(who: Eligibility, key: str, catalog: MiddleEarthCatalog, *, caster: bool) -> bool:
    """Tell whether the profile `key` meets these conditions."""
    profile = catalog.profiles[key]
    pairs = (
        (who.profiles, {key}),
        (who.characters, {profile.character}),
        (who.peoples, {profile.people}),
        (who.king_of, set(profile.king_of)),
        (who.tags, tags_of(profile, catalog)),
    )
    return (
        all(not wanted or has.intersection(wanted) for wanted, has in pairs)
        and who.kind in (None, profile.kind)
        and who.side in (None, profile.side)
        and (caster or not who.caster)
    )


def is_open(option: str, key: str, catalog: MiddleEarthCatalog, *, caster: bool) -> bool:
    """Tell whether the profile `key` may buy an option."""
    listed = option in catalog.profiles[key].options
    return listed or any(fits(who, key, catalog, caster=caster) for who in catalog.options[option].who)


def listed_option(option_key: str, key: str, catalog: MiddleEarthCatalog) -> tuple[ListedOption, str] | None:
    """Return the offer and the origin of its price, or None if the option has no price for this profile."""
    profile, option = catalog.profiles[key], catalog.options[option_key]
    origin = profile.origin_of(f"options.{option_key}.points")
    general = option.origin_of(f"points_for.{key}" if key in option.points_for else "points")
    points = option.points_for.get(key, option.points)
    if listed := profile.options.get(option_key):
        # A club's general price wins over Muster's for this profile, but not over the club's own.
        if points is not None and general == "club" and origin != "club":
            return listed.changed(points=points), general
        return listed, origin
    if points is None:
        return None
    if option.over_horse:
        horse, horse_origin = _horse_price(key, catalog)
        points, general = points + horse, general if horse_origin not in ("house", "club") else horse_origin
    points = max(Fraction(), points - _traded_in(option, key, catalog))
    return ListedOption.model_construct(points=points), general


def _horse_price(key: str, catalog: MiddleEarthCatalog) -> tuple[Fraction, str]:
    if HORSE in catalog.profiles[key].options and (listed := listed_option(HORSE, key, catalog)):
        return listed[0].points, listed[1]
    rate = catalog.figures[f"{catalog.profiles[key].kind}-horse"]
    return rate.value, rate.origin_of("value")


def replaces(option: Option, held_key: str, catalog: MiddleEarthCatalog) -> bool:
    """Tell whether buying this takes the place of something that the profile comes with."""
    held = catalog.options[held_key]
    if option.kind != held.kind:
        return False
    if option.kind == "mount":
        return bool(option.who) and HORSE in catalog.mounts[held_key].tags
    return option.kind == "armour" or option.mount_defence > held.mount_defence


def _traded_in(option: Option, key: str, catalog: MiddleEarthCatalog) -> Fraction:
    for held in catalog.profiles[key].wargear:
        if replaces(option, held, catalog):
            if option.kind == "mount":
                return _horse_price(key, catalog)[0]
            return catalog.options[held].points or Fraction()
    return Fraction()
