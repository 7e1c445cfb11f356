"""Sandstorm's own lines in an exported list. `importing/text.py` reads them back."""

from collections.abc import Iterator

from muster.exporting.labels import labelled
from muster.exporting.post import Post
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import kind_name, location_code, rank_name
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.force import SandstormDocument, packs_words
from muster.games.sandstorm.rules.machines import filled_in, find_chassis, find_kind
from muster.text.language import joined, t
from muster.text.names import slug

NUMBER_KEYS = ("tons", "walk", "jump", "heat_sinks", "strength")


def complete_post(post: Post, document: SandstormDocument) -> None:
    """Add the force's terms, and each unit's whole design."""
    force = document.assess()
    if force.tons_limit is not None:
        post.head.append(labelled("tons-limit", force.tons_limit))
    post.head.append(labelled("packs", packs_words(force.packs)))
    for entry, unit in zip(post.entries, document.choices.units, strict=True):
        entry.details, entry.lines = "", list(_unit_lines(unit, document.context.catalog))


def _unit_lines(typed: SandstormUnit, catalog: SandstormCatalog) -> Iterator[str]:
    unit, pilot = filled_in(typed, catalog), typed.pilot
    kind = find_kind(unit.kind or "")
    chassis = find_chassis(kind, unit.type, catalog) if kind and unit.type else None
    fields: dict[str, object] = {
        "design": typed.design and _design_name(typed.design, catalog),
        "kind": kind_name(kind) if kind else unit.kind,
        "type": chassis.name if chassis else unit.type,
        **{slug(key): getattr(unit, key) for key in NUMBER_KEYS},
        "piloting": pilot.piloting,
        "rank": rank_name(pilot.rank),
    }
    yield joined((labelled(label, value) for label, value in fields.items() if value is not None), " · ")
    if pilot.name:
        yield labelled("pilot", pilot.name)
    if unit.armour is not None:
        yield labelled("armour", [f"{location_code(at)} {points}" for at, points in unit.armour.items()])
    if unit.missing_actuators:
        yield labelled(
            "missing-actuators", [t(f"sandstorm-formats.actuator-{key}") for key in unit.missing_actuators]
        )
    if unit.equipment is not None:
        parts = []
        for part in unit.equipment:
            item = catalog.item(part.item)
            where = joined(
                filter(None, [part.at and location_code(part.at), part.rear and t("sandstorm.rear")])
            )
            name = str(item.name if item else part.item)
            parts.append(f"{name} ({where})" if where else name)
        yield labelled("equipment", joined(parts, " ; "))


def _design_name(typed: str, catalog: SandstormCatalog) -> str:
    """Return the stock design's name, or what was typed where the name would not lead back to it."""
    key = catalog.find("designs", typed)
    name = str(catalog.designs[key].name) if key else typed
    return name if catalog.find("designs", name) == key else typed
