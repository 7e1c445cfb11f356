"""A profile, a rule or an item in a line or two, for a player who is choosing."""

from functools import lru_cache

from muster.catalog.distances import with_distances
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog, TableRule
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.parts import shot_of
from muster.games.middle_earth.rules.phrases import part_lines, shot_phrases
from muster.games.middle_earth.rules.stats import STORES, Stats, short_name, stat_name
from muster.games.middle_earth.rules.wording import worded
from muster.text.language import joined, language, t


def rule_summary(rule: TableRule, units: str) -> str:
    if not rule.text:
        return str(rule.name)
    return t("common.pair", label=rule.name, value=with_distances(rule.text, units))


def _held_summary(rule: TableRule, profile: str, catalog: MiddleEarthCatalog, units: str) -> str:
    """Return a rule's name and wording, as this profile has it."""
    texts = worded(rule, catalog, profile).texts(units)
    return t("common.pair", label=rule.name, value=" ".join(texts)) if texts else str(rule.name)


def profile_summary(key: str, catalog: MiddleEarthCatalog, units: str) -> str:
    profile = catalog.profiles[key]
    gear = joined(catalog.options[item].name for item in (*profile.wargear, *profile.spells))
    rules = [_held_summary(catalog.reference[rule], key, catalog, units) for rule in profile.special_rules]
    return "\n".join(
        filter(None, [stats_glance(profile.stats, units), gear, *part_lines(key, catalog, units), *rules])
    )


def stats_glance(stats: Stats, units: str) -> str:
    """Return a profile on one line, and under it a hero's Might, Will and Fate in full words."""
    return _stats_glance(stats, units, language())


@lru_cache(maxsize=512)  # Every row of the army is compared with the one on show after each edit.
def _stats_glance(stats: Stats, units: str, _language: str) -> str:
    stores = [name for name in STORES if getattr(stats, name) is not None]
    figures = stats.changed(**dict.fromkeys(stores)).line(units).split("  ")
    spelt = [f"{stat_name(name)} {stats.shown(name)}" for name in stores]
    rows = (" · ".join(figure.replace(" ", "\u00a0") for figure in row) for row in (figures, spelt))
    return "\n".join(filter(None, rows))


def item_summary(model: Model, key: str, units: str) -> str:
    catalog = model.catalog
    if (option := catalog.options.get(key)) is None:
        return ""
    in_play = worded(option, catalog, model.key).scope == "play"
    words = _held_summary(option, model.key, catalog, units) if in_play else ""
    return "\n".join(filter(None, [_item_figures(model, key, units), words]))


def _item_figures(model: Model, key: str, units: str) -> str:
    catalog, option = model.catalog, model.catalog.options[key]
    if key in catalog.mounts:
        return stats_glance(catalog.mounts[key].stats, units)
    if key in catalog.missiles:
        return joined(shot_phrases([shot_of(key, catalog, model.rules, model.key)], catalog, units))
    if option.kind == "ring":  # Its text says what it adds.
        return ""
    listed = model.profile.options.get(key)
    effects = (listed.add if listed else None) or option.add or {"defence": option.mount_defence}
    return joined(f"{short_name(name)} {change:+}" for name, change in effects.items() if change)
