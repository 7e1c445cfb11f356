"""A mech's critical slots, as a line for each face of the die, and what a critical does to each part."""

from collections.abc import Iterator, Sequence

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import ARM_PARTS, location_name
from muster.games.sandstorm.rules.machines import MountedItem
from muster.games.sandstorm.rules.slots import HEAT_SINK, JUMP_JET, Slot
from muster.games.sandstorm.rules.tables import DIE_FACES, FixedPart
from muster.games.sandstorm.sheets.silhouette import front_rolls
from muster.games.sandstorm.sheets.wording import club_mark
from muster.paper.blocks import label, rich
from muster.paper.fonts import Run, shortened, text_width
from muster.paper.marks import Group, Mark, Pip, Shape, Strip, Text, box, gap, rule
from muster.paper.style import FAINT, FOOTER, LABEL, RULE, SMALL, SMALL_STRONG, TINY, TINY_STRONG
from muster.text.language import joined, t

_ROWS = (("lt", "ct", "rt"), ("la", "ll", "hd", "rl", "ra"))
_LINE_TINT = 0.95
_ABOVE, _TITLE, _LINE, _BOX = 1.0, 4.6, 3.3, 2.8
_INDENT, _GAP = 7.4, 1.6
_WIDEST = 40.0
_NARROWEST = (26.0, 16.0)  # Of a location's first column, which bears its title, and of its second.


def critical_slots(fighter: Fighter, width: float) -> list[Strip]:
    fitted = {slot for slots in fighter.profile.slots.values() for slot in slots if isinstance(slot, str)}
    key: list[Run] = []
    ammunition = t("sandstorm-sheet.ammunition"), t("sandstorm-sheet.ammunition-hit")
    for names, effect in (*part_effects(fighter.rules.catalog, fitted), ammunition):
        key += [(t("common.pair", label=names, value=""), SMALL_STRONG), (f"{effect}.  ", SMALL)]
    return [*(_row(fighter, locations, width) for locations in _ROWS), gap(0.6), *rich(key, width)]


def part_effects(catalog: SandstormCatalog, keys: set[str]) -> list[tuple[str, str]]:
    """Return the names of these fixed parts with what a critical does, one pair for each effect."""
    parts: dict[str, list[str]] = {}
    for key, part in catalog.criticals.items():
        if key in keys:
            parts.setdefault(_effect(key, part), []).append(f"{part.name}{club_mark(part)}")
    return [(joined(names), effect) for effect, names in parts.items()]


def _effect(key: str, part: FixedPart) -> str:
    steps = "sandstorm-sheet.effect-arm" if key in ARM_PARTS else "sandstorm-sheet.effect-fire"
    fatal = "sandstorm-sheet.effect-fatal" if part.fatal_hits == 1 else "sandstorm-sheet.effect-fatal-at"
    effects = [
        part.heat and t("sandstorm-sheet.effect-heat", n=part.heat),
        part.move and t("sandstorm-sheet.effect-move", n=part.move),
        part.steps and t(steps, n=part.steps, size=abs(part.steps)),
        part.shakes and t("sandstorm-sheet.effect-shakes"),
        part.test and t("sandstorm-sheet.effect-test", n=part.test),
        part.stops_punch and t("sandstorm-sheet.effect-no-punch"),
        part.fatal_hits and t(fatal, n=part.fatal_hits),
        key == HEAT_SINK and t("sandstorm-sheet.effect-sink"),
        key == JUMP_JET and t("sandstorm-sheet.effect-jet"),
    ]
    return joined(filter(None, effects)) or "–"


def _name(slot: Slot, catalog: SandstormCatalog) -> Run:
    if isinstance(slot, MountedItem):
        return str(slot.item.name), TINY_STRONG
    return str(catalog.criticals[slot].name) if slot else "", TINY


def _row(fighter: Fighter, locations: Sequence[str], width: float) -> Strip:
    """Return locations side by side. A column of six slots is wider for a longer name."""
    catalog, wanted = fighter.rules.catalog, {}
    for at in locations:
        slots = fighter.profile.slots[at]
        for first, least in zip(range(0, len(slots), DIE_FACES), _NARROWEST, strict=False):
            longest = max(text_width(*_name(slot, catalog)) for slot in slots[first : first + DIE_FACES])
            wanted[at, first] = min(_WIDEST, max(least, _INDENT + longest + _GAP))
    scale, x = (width + _GAP) / sum(wanted.values()), 0.0
    marks: list[Mark] = []
    for (at, first), span in wanted.items():
        if not first:
            whole = scale * sum(each for (place, _), each in wanted.items() if place == at) - _GAP
            marks.append(Group(x, _ABOVE, list(_background(fighter, at, whole))))
        for line in range(DIE_FACES):
            slot = _slot(fighter, at, first + line, span * scale - _GAP)
            marks.append(Group(x, _TITLE + line * _LINE, list(slot)))
        x += span * scale
    return Strip(_TITLE + DIE_FACES * _LINE, marks)


def _background(fighter: Fighter, at: str, width: float) -> Iterator[Mark]:
    """Yield a location's title, and the tint that leads the eye along every other line."""
    rolls = front_rolls(fighter.rules, at)
    yield rule(0, 3.1, width, RULE)
    for line in range(1, DIE_FACES, 2):
        yield box(0, _TITLE - _ABOVE + line * _LINE - 0.1, width, _LINE, 0, fill=_LINE_TINT)
    yield Group(0, 0, rolls.marks)
    yield Text(rolls.width + 1, 0.1, shortened(str(location_name(at)), LABEL, width - rolls.width - 1), LABEL)


def _slot(fighter: Fighter, at: str, number: int, width: float) -> Iterator[Mark]:
    slots, is_rolled = fighter.profile.slots[at], number < DIE_FACES
    slot, room = slots[number], width - _INDENT
    yield label(2.5, 0, str(number + 1), TINY_STRONG if is_rolled else FOOTER, "right")
    if slot is None:
        yield rule(3.2, _BOX, width - 3.2, grey=FAINT + 0.15)
        return
    yield Pip(3.2, 0.15, "square", _BOX, (at, number) in fighter.struck or at in fighter.condition.lost)
    name, style = _name(slot, fighter.rules.catalog)
    yield Text(_INDENT, 0, shortened(name, style, room), style)
    if isinstance(slot, MountedItem) and number % DIE_FACES and slot is slots[number - 1]:
        yield Shape(6.7, 0.4 - _LINE, ((0, 0), (0, _LINE + _BOX - 0.5)), 0.3)  # Joins the slots of one item.
