"""MegaMek's .mtf files, with the old header or the new."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle

from muster.core import limits
from muster.core.model.findings import reason, refusal
from muster.core.model.validation import dotted, validate
from muster.core.text.language import Message
from muster.core.text.names import fold
from muster.exchange.formats import BeyondCatalog
from muster.exchange.import_report import ImportReport
from muster.sandstorm.game import PLUGIN
from muster.sandstorm.rules.catalog import GAME, Item, SandstormCatalog
from muster.sandstorm.rules.design import MECH, Part
from muster.sandstorm.rules.files import SandstormList
from muster.sandstorm.rules.force import assess

_SECTIONS = {
    "head": "hd",
    "center torso": "ct",
    "centre torso": "ct",
    "left torso": "lt",
    "right torso": "rt",
}
_SECTIONS |= {"left arm": "la", "right arm": "ra", "left leg": "ll", "right leg": "rl"}
_ARMOUR = {at: at for at in _SECTIONS.values()} | {"rtc": "ctr", "rtl": "ltr", "rtr": "rtr"}
_BUILT_IN = re.compile(
    r"(empty|none|(is ?)?(single )?heat ?sink|(is ?)?jump ?jet|(fusion )?engine|gyro|cockpit|sensors|"
    r"life support|shoulder|hip|.* actuator)?"
)
# What each key may say for a mech of standard parts, numbers aside.
_STANDARD = {
    "config": "biped omnimech omnimek",
    "engine": "fusion engine is inner sphere standard",
    "structure": "is standard inner sphere",
    "myomer": "standard",
    "heat sinks": "single is inner sphere",
    "armor": "standard armor inner sphere is",
    "gyro": "standard gyro",
    "cockpit": "standard cockpit",
}
_TWINS = {
    "particlecannon": "ppc",
    "machinegun": "mg",
    "autocannon": "ac",
    "rl": "rocketlauncher",
    "lightgauss": "lightgaussrifle",
    "magshot": "magshotgaussrifle",
    "magshotgr": "magshotgaussrifle",
}


@dataclass
class _Mtf:
    keys: dict[str, str] = field(default_factory=dict)
    bare: list[str] = field(default_factory=list)  # The old header's two lines of name.
    sections: dict[str, list[str]] = field(default_factory=dict)


def _parse(text: str) -> _Mtf:
    mtf = _Mtf()
    section: list[str] | None = mtf.bare
    for line in (line.strip() for line in text.split("\n")):
        word, colon, value = line.partition(":")
        key = fold(word)
        if not line or line.startswith("#"):
            continue
        if colon and (
            key == "weapons" or (not value.strip() and key.endswith(("arm", "leg", "torso", "head")))
        ):
            section = mtf.sections.setdefault(key, [])
        elif colon and not (section is not None and "size" in fold(value).split()[:1]):
            mtf.keys.setdefault(key, value.strip())
            section = section if key == "version" else None
        elif section is not None:
            section.append(line)
    return mtf


def _compact(name: str) -> str:
    text = re.sub(r"^is", "", "".join(fold(re.sub(r"\([^)]*\)", "", name)).split()))
    stem, number = re.fullmatch(r"(.*?)(\d*)", re.sub("ammo|full|half", "", text)).groups()  # type: ignore[union-attr]
    return _TWINS.get(stem, stem) + number


def _item(slot: str, catalog: SandstormCatalog) -> Item | None:
    key = next(
        (k for k, weapon in catalog.weapons.items() if _compact(slot) in map(_compact, weapon.spellings)),
        None,
    )
    if key and "ammo" in slot.lower():
        half = "half" in slot.lower() or "(100)" in slot
        return catalog.items.get(f"{key}-ammo-half" if half else f"{key}-ammo")
    return catalog.items.get(key or "")


def read_mtf(text: str, name: str, report: ImportReport) -> SandstormList:
    mtf, context = _parse(text), report.context(PLUGIN)
    words = [mtf.keys["chassis"], mtf.keys.get("model", "")] if "chassis" in mtf.keys else mtf.bare[-2:]
    title = " ".join(filter(None, words))[: limits.NAME_LENGTH]
    slots = Counter(
        (section, re.sub(r"(?i)\s*\((r|omnipod)\)", "", slot[: limits.NAME_LENGTH]), "(r)" in slot.lower())
        for section, lines in mtf.sections.items()
        for slot in lines
        if section != "weapons" and not _BUILT_IN.fullmatch(fold(re.sub(r"(?i)\(omnipod\)", "", slot)))
    )
    items = {slot: _item(slot, context.catalog) for _, slot, _ in slots}
    lacking = [slot for slot, item in items.items() if item is None]
    if foreign := list(_foreign_parts(mtf)):
        why = reason("sandstorm-formats.lacks-parts", name=title, parts=[*foreign, *lacking])
        raise BeyondCatalog([why.at(name)])
    if missing := [
        key
        for key in ("mass", "walk mp", "heat sinks", *(f"{at} armor" for at in _ARMOUR))
        if key not in mtf.keys
    ]:
        raise refusal("sandstorm-formats.mtf-incomplete", name, keys=missing)
    if absent := set(_SECTIONS.values()) - {_SECTIONS.get(section) for section in mtf.sections}:
        raise refusal(
            "sandstorm-formats.mtf-incomplete",
            name,
            keys=[key for key, at in _SECTIONS.items() if at in absent],
        )
    if lacking:
        report.lose(title, "sandstorm-formats.parts-left-out", parts=lacking)
    equipment = list(_equipment(slots, items, title, report))
    figures = {"tons": "mass", "walk": "walk mp", "jump": "jump mp", "heat_sinks": "heat sinks"}
    unit = {key: _leading(mtf.keys.get(source, "0")) for key, source in figures.items()}
    armour = {at: _leading(mtf.keys[f"{source} armor"].rpartition(":")[2]) for source, at in _ARMOUR.items()}
    classic = any(item and item.weapon.pack for item in items.values())
    data = {
        "format": 1,
        "game": GAME,
        "name": title,
        "units": [{"kind": MECH, "name": title, **unit, "armour": armour, "equipment": equipment}],
    }
    choices = validate(
        SandstormList,
        data | ({"packs": ["classic"]} if classic else {}),
        lambda path: f"{name}, {dotted(path[2:])}",
    )
    choices = PLUGIN.identified(choices, context)
    report.match(title, assess(choices, context).units[0].description)
    return choices


def _leading(value: str) -> str:
    return (value.split() or [""])[0]


def _foreign_parts(mtf: _Mtf) -> Iterator[str]:
    for key, allowed in _STANDARD.items():
        words = {word for word in fold(mtf.keys.get(key, "")).split() if not word.isdigit()}
        if not words <= set(allowed.split()):
            yield f"{key}: {mtf.keys[key][: limits.NAME_LENGTH]}"
    if "clan" in fold(mtf.keys.get("techbase", "")):
        yield "techbase: Clan"


def _equipment(
    slots: Counter[tuple[str, str, bool]], items: dict[str, Item | None], title: str, report: ImportReport
) -> Iterator[dict[str, object]]:
    for (section, slot, rear), count in slots.items():
        if (item := items[slot]) is None:
            continue
        whole, rest = divmod(count, item.slots or 1)
        if rest or section not in _SECTIONS:
            report.lose(
                title, "sandstorm-formats.split-weapon", item=item.name, at=section, n=count, slots=item.slots
            )
        for _ in range(whole):
            yield {"item": item.key, "at": _SECTIONS.get(section), "rear": rear}


def refitted(choices: SandstormList, report: ImportReport) -> SandstormList:
    """Each classic weapon gives way to its Sandstorm refit, and its ammunition to theirs."""
    catalog: SandstormCatalog = report.context(PLUGIN).catalog
    units = []
    for unit in choices.units:
        parts: list[Part] = []
        feeds = {
            key: cycle(dict.fromkeys(weapon.refit)) for key, weapon in catalog.weapons.items() if weapon.refit
        }
        for part in unit.equipment or ():
            item = catalog.item(part.item)
            if item is None or not item.weapon.refit:
                parts.append(part)
                continue
            keys = [f"{next(feeds[item.weapon_key])}-ammo"] if item.is_ammo else item.weapon.refit
            parts += [part.changed(item=key) for key in keys]
            if not item.is_ammo:
                report.match(
                    f"{unit.name}, {item.name}",
                    Message("common.words", words=[catalog.weapons[key].name for key in keys]),
                )
        units.append(unit.changed(equipment=tuple(parts)) if unit.equipment else unit)
    return choices.changed(units=tuple(units), packs=None)
