"""Imports a mech from MegaMek: as it is if its parts are standard, or else refitted with Sandstorm's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle

from muster import limits
from muster.files.validation import dotted, validate
from muster.game import find_game
from muster.games.sandstorm.importing.mtf import SECTIONS, Mtf, MtfSlot, parse
from muster.games.sandstorm.importing.weapon_names import is_ammunition, nearest_weapons, same_weapon
from muster.games.sandstorm.rules.catalog import GAME_ID, SandstormCatalog
from muster.games.sandstorm.rules.design import ACTUATORS, INWARD, MECH, Part, location_name
from muster.games.sandstorm.rules.files import SandstormList
from muster.games.sandstorm.rules.force import assess
from muster.games.sandstorm.rules.slots import capacity
from muster.importing.importer import BeyondCatalog, NeedsRefit
from muster.importing.report import DROP, ImportReport, Reading, Role, SourceLine
from muster.text.findings import reason, refusal
from muster.text.language import Message
from muster.text.names import fold

Weapons = tuple[str, ...]
_ARMOUR = {at: at for at in SECTIONS.values()} | {"rtc": "ctr", "rtl": "ltr", "rtr": "rtr"}
_BUILT_IN = re.compile(
    r"(empty|none|(is ?)?(single )?heat ?sink|(is ?)?jump ?jet|(fusion )?engine|gyro|cockpit|sensors|"
    r"life support|shoulder|hip|.* actuator)?"
)
# The slots of parts that a line of the header already tells of.
_STRUCTURAL = re.compile(
    r"endo|ferro|heat ?sink|freezer|engine|gyro|cockpit|stealth|reactive|armor|myomer|tsm|composite"
)
# What each key may say for a mech of standard parts. MegaMek ignores what follows a bracket.
_STANDARD = {
    "engine": "fusion engine is inner sphere standard",
    "structure": "is standard inner sphere",
    "myomer": "standard",
    "heat sinks": "single is inner sphere",
    "armor": "standard armor inner sphere is",
    "gyro": "standard gyro",
    "cockpit": "standard cockpit",
}


def read_mtf(text: str, name: str, report: ImportReport) -> SandstormList:
    mtf, context = parse(text), report.context(find_game(GAME_ID))
    _require_whole_biped(mtf, name)
    foreign = list(_foreign_keys(mtf))
    if foreign and not report.refit:
        parts = [f"{key}: {mtf.keys[key][: limits.NAME_LENGTH]}" for key in foreign]
        raise NeedsRefit([reason("sandstorm-formats.needs-refit", name=mtf.title, parts=parts).at(name)])
    head = report.add(mtf.key_lines.get("chassis", 1), mtf.title, Role.UNIT)
    for key in foreign:
        line = report.add(mtf.key_lines[key], f"{key}: {mtf.keys[key]}", Role.GEAR)
        line.note(
            "sandstorm-formats.single-sinks" if key == "heat sinks" else "sandstorm-formats.standard-part"
        )
    equipment = _Loadout(mtf, context.catalog, report, head).parts()
    unit = {
        "kind": MECH,
        "name": mtf.title,
        **_figures(mtf),
        "armour": {at: _leading(mtf.keys[f"{key} armor"].rpartition(":")[2]) for key, at in _ARMOUR.items()},
        "missing_actuators": _missing_actuators(mtf) or None,
        "equipment": equipment,
    }
    is_classic = any(context.catalog.items[part.item].weapon.pack for part in equipment)
    data = {"format": 1, "game": GAME_ID, "name": mtf.title, "units": [unit]}
    if is_classic:
        data["packs"], report.may_refit = ["classic"], True
        head.note("sandstorm-formats.refit-offer")
    choices = find_game(GAME_ID).assign_unit_ids(
        validate(SandstormList, data, lambda path: f"{name}, {dotted(path[2:])}"), context
    )
    head.meaning = assess(choices, context).units[0].description
    report.lines.sort(key=lambda line: line.number)
    return _with_legal_jump(choices, head)


def _require_whole_biped(mtf: Mtf, name: str) -> None:
    if not set(fold(config := mtf.keys.get("config", "")).split()) <= {"biped", "omnimech", "omnimek"}:
        why = reason("sandstorm-formats.not-biped", name=mtf.title, config=config[: limits.NAME_LENGTH])
        raise BeyondCatalog([why.at(name)])
    needed = ("mass", "walk mp", "heat sinks", *(f"{at} armor" for at in _ARMOUR))
    present = {SECTIONS.get(section) for section in mtf.sections}
    missing = [key for key in needed if key not in mtf.keys]
    if missing := missing or [section for section, at in SECTIONS.items() if at not in present]:
        raise refusal("sandstorm-formats.mtf-incomplete", name, keys=missing)


def _foreign_keys(mtf: Mtf) -> Iterator[str]:
    """Yield the header's keys that name a part which Sandstorm lacks."""
    for key, allowed in _STANDARD.items():
        value = re.sub(r"\(.*?\)+", " ", mtf.keys.get(key, ""))
        if not {word for word in fold(value).split() if not word.isdigit()} <= set(allowed.split()):
            yield key
    if fold(mtf.keys.get("techbase", "")) == "clan":
        yield "techbase"


def _leading(value: str) -> str:
    return (value.split() or [""])[0]


def _figures(mtf: Mtf) -> dict[str, str]:
    keys = {"tons": "mass", "walk": "walk mp", "jump": "jump mp", "heat_sinks": "heat sinks"}
    return {figure: _leading(mtf.keys.get(key, "0")) for figure, key in keys.items()}


def _missing_actuators(mtf: Mtf) -> list[str]:
    present = {f"{slot.at}-{fold(slot.name).replace(' ', '-')}" for slot in mtf.slots}
    return [key for key in ACTUATORS if f"{key}-actuator" not in present]


def _with_legal_jump(choices: SandstormList, head: SourceLine) -> SandstormList:
    """Cut the jump down to the walk, which only improved jets may pass."""
    (mech,) = choices.units
    if mech.jump is None or mech.walk is None or mech.jump <= mech.walk:
        return choices
    head.note("sandstorm-formats.jump-cut", was=mech.jump, jump=mech.walk)
    return choices.changed(units=(mech.changed(jump=mech.walk),))


class _Loadout:
    """Turns a file's slots into weapons and ammunition, in the order of the slots."""

    def __init__(self, mtf: Mtf, catalog: SandstormCatalog, report: ImportReport, head: SourceLine) -> None:
        self.mtf, self.catalog, self.report, self.head = mtf, catalog, report, head
        self.slots = [slot for slot in mtf.slots if not _BUILT_IN.fullmatch(fold(slot.name))]
        self._meanings: dict[str, Weapons] = {}
        self._swapped: set[str] = set()
        for slot in self.slots:
            if slot.name not in self._meanings:
                self._meanings[slot.name] = self._meaning(slot)

    def _meaning(self, slot: MtfSlot) -> Weapons:
        """Return the weapons that a slot stands for. A part that does not come in as it is gets a line."""
        catalog, answer = self.catalog, self.report.answers.get(slot.line)
        same = same_weapon(slot.name, catalog)
        if same and not (self.report.refit and catalog.weapons[same].refit):
            return (same,)
        nearest = nearest_weapons(answer or slot.name, catalog)
        if self.report.refit and not nearest and _STRUCTURAL.search(fold(slot.name)):
            return ()
        self._swapped.add(slot.name)
        line = self.report.add(slot.line, f"{self.mtf.title}, {slot.name}", Role.GEAR)
        names = [catalog.weapons[key].name for key in nearest]
        is_jet = bool(re.search(r"jump ?jet", fold(slot.name)))
        if answer == DROP:
            line.note("exchange.dropped")
        elif is_jet:
            line.note("sandstorm-formats.standard-part")
        elif nearest and (self.report.refit or answer):
            line.note(
                "sandstorm-formats.ammo-swapped" if is_ammunition(slot.name) else "sandstorm-formats.swapped",
                names=names,
            )
            return nearest
        elif self.report.refit:
            line.note("sandstorm-formats.no-equivalent")
        else:
            line.role, self.report.may_refit = Role.UNREAD, True
            line.doubt("sandstorm-formats.part-lacking")
            line.readings = [Reading(slot.name, Message("common.words", words=names))] if nearest else []
        return ()

    def parts(self) -> list[Part]:
        placed = [*self._weapons(), *self._ammunition()]
        return [part for _, part in sorted(placed, key=lambda pair: pair[0])]

    def _ammunition(self) -> Iterator[tuple[int, Part]]:
        feeds = {weapons: cycle(dict.fromkeys(weapons)) for weapons in self._meanings.values() if weapons}
        for slot in self.slots:
            if is_ammunition(slot.name) and (weapons := self._meanings[slot.name]):
                key = f"{next(feeds[weapons])}-ammo"
                is_half = (
                    bool(re.search(r"(?i)half|\(100\)", slot.name)) and f"{key}-half" in self.catalog.items
                )
                if key in self.catalog.items:
                    yield slot.line, Part(item=f"{key}-half" if is_half else key, at=slot.at)

    def _weapons(self) -> Iterator[tuple[int, Part]]:
        held: dict[tuple[str, Weapons], list[MtfSlot]] = defaultdict(list)
        for slot in self.slots:
            if not is_ammunition(slot.name) and self._meanings[slot.name]:
                held[slot.at, self._meanings[slot.name]].append(slot)
        pieces: dict[str, list[MtfSlot]] = defaultdict(list)  # Of weapons that run over two locations.
        for (at, weapons), slots in held.items():
            if any(slot.name in self._swapped for slot in slots):
                count = self._listed(at, weapons, slots)
            else:
                size = self.catalog.items[weapons[0]].slots or 1
                count = len(slots) // size
                pieces[weapons[0]] += slots[count * size :]
            for number in range(count):
                first = slots[number * len(slots) // count]
                yield from ((first.line, Part(item=key, at=at, rear=first.is_rear)) for key in weapons)
        for key, slots in pieces.items():
            yield from self._joined(key, slots)

    def _listed(self, at: str, weapons: Weapons, slots: list[MtfSlot]) -> int:
        """Return how many of a swapped weapon a location holds, which its slots alone do not tell."""
        counts: Counter[str] = Counter()
        for (place, name), count in self.mtf.listed_weapons.items():
            if nearest_weapons(name, self.catalog) == weapons:
                counts[place] += count
        size = sum(self.catalog.items[key].slots for key in weapons) or 1
        is_overflow = size > 3 and any(at == INWARD.get(other) or other == INWARD.get(at) for other in counts)
        return counts[at] or (0 if is_overflow else max(1, len(slots) // size))

    def _joined(self, key: str, slots: list[MtfSlot]) -> Iterator[tuple[int, Part]]:
        """Yield whole each weapon that is split over two locations, nearer the centre if there is room."""
        item = self.catalog.items[key]
        left = Counter(slot.at for slot in slots)
        for outer, inner in INWARD.items():
            if left[outer] and left[inner] and left[outer] + left[inner] == item.slots:
                others = sum(slot.at == inner for slot in self.slots) - left[inner]
                at = inner if others + item.slots <= capacity(inner) else outer
                self.head.note("sandstorm-formats.split-weapon", item=item.name, at=location_name(at))
                yield next(slot.line for slot in slots if slot.at == at), Part(item=key, at=at)
                del left[outer], left[inner]
        for at, count in left.items():
            first = next(slot for slot in slots if slot.at == at)
            if first.line not in self.report.answers:
                line = self.report.add(first.line, f"{self.mtf.title}, {first.name}")
                line.doubt(
                    "sandstorm-formats.short-weapon",
                    item=item.name,
                    at=location_name(at),
                    n=count,
                    slots=item.slots,
                )
