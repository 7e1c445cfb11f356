"""The tables of play as the rules print them. A row that a club changed is marked."""

from collections.abc import Callable, Sequence, Set

from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Adjustment, Arc, Rulebook
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import location_code
from muster.games.sandstorm.sheets.hex_map import arc_diagram
from muster.games.sandstorm.sheets.silhouette import roll_words
from muster.games.sandstorm.sheets.slots import part_effects
from muster.games.sandstorm.sheets.turn_strip import HEAT_ROWS
from muster.games.sandstorm.sheets.weapons import dice_table
from muster.games.sandstorm.sheets.wording import adjustment_words, club_mark, rule_strips, signed
from muster.paper.blocks import Column, RuledTable, paragraph
from muster.paper.marks import Strip, gap, together
from muster.paper.style import ASIDE, SMALL_STRONG
from muster.text.language import t

Cells = Sequence[object]
RuleTable = Callable[[Rulebook, float], list[Strip]]
_LADDER = range(1, 17)
_TROOPS = ("infantry", "battle-armour")
_ONLY_FOR = {"third-lost": _TROOPS, "two-thirds-lost": _TROOPS, "crew-lost": ("vehicle", "flyer")}


def _table(width: float, columns: Sequence[Column], rows: Sequence[Cells], note: str = "") -> list[Strip]:
    return [
        *together([*RuledTable(columns, width, 0.15).rows(rows), gap(0.3), *paragraph(note, width, ASIDE)]),
        gap(1.5),
    ]


def _pairs(width: float, title: str, unit: str, rows: Sequence[Cells], note: str = "") -> list[Strip]:
    return _table(width, [Column(t(title)), Column(t(unit), 20, "right", SMALL_STRONG)], rows, note)


def _moves(rules: Rulebook, width: float) -> list[Strip]:
    columns = [
        Column("", 19, style=SMALL_STRONG),
        Column(t("sandstorm-sheet.heat"), 11, "centre", SMALL_STRONG),
        Column(),
    ]
    rows = [
        (f"{mode.name}{club_mark(mode)}", mode.heat, mode.text or "")
        for mode in rules.catalog.movement.values()
    ]
    return _table(width, columns, rows)


def _terrain(rules: Rulebook, width: float) -> list[Strip]:
    rows = [(f"{each.name}{club_mark(each)}", each.cost) for each in rules.catalog.terrain.values()]
    return _pairs(width, "sandstorm-sheet.terrain", "sandstorm-sheet.movement-points", rows)


def _dice(rules: Rulebook, width: float) -> list[Strip]:
    return [*dice_table(rules.catalog.dice.values(), width), gap(1.5)]


def _thresholds(rules: Rulebook, width: float) -> list[Strip]:
    rows = [(f"{each.name}{club_mark(each)}", each.impacts) for each in rules.catalog.bite.values()]
    return _pairs(width, "sandstorm-sheet.target", "sandstorm-sheet.bite", rows)


def _situation(key: str, catalog: SandstormCatalog) -> str:
    modifier, leeway = catalog.modifiers[key], catalog.whole_figure("still-within")
    if modifier.moved:
        return t("sandstorm-sheet.moved", name=modifier.name, n=modifier.moved)
    if key == "target-still" and leeway:
        return t("sandstorm-sheet.hardly-moved", name=modifier.name, n=leeway)
    return str(modifier.name)


def modifier_table(rules: Rulebook, width: float, kinds: Set[str]) -> list[Strip]:
    """Return the steps, less those that only other kinds of unit can incur."""
    catalog = rules.catalog
    rows = [
        (_situation(key, catalog) + club_mark(each), adjustment_words(rules.modifiers[key]))
        for key, each in catalog.modifiers.items()
        if rules.modifiers[key] != NO_ADJUSTMENT and not kinds.isdisjoint(_ONLY_FOR.get(key, kinds))
    ]
    note = t("sandstorm-sheet.speed-key")
    if any(each.dice for table in (catalog.modifiers, catalog.heat) for each in table.values()):
        note += f" {t('sandstorm-sheet.plain-dice-key')}"
    return _pairs(width, "sandstorm-sheet.situation", "sandstorm-sheet.steps", rows, note)


def _ladder(rules: Rulebook, width: float) -> list[Strip]:
    """Return what each total of steps makes of so many dice, for a sheet that is filled in by hand."""
    columns = [
        Column(t("sandstorm-sheet.dice"), 8, style=SMALL_STRONG),
        *(Column(n, None, "centre") for n in _LADDER),
    ]
    rows = [
        (signed(step), *(rules.scaled(n, Adjustment(step)) for n in _LADDER)) for step in rules.steps if step
    ]
    return _table(width, columns, rows)


def _locations(rules: Rulebook, width: float) -> list[Strip]:
    rolls = list(rules.locations[Arc.FRONT])
    corrected = next((club_mark(entry) for entry in rules.catalog.locations.values() if entry.corrected), "")
    columns = [
        Column(f"2d6{corrected}", 16, style=SMALL_STRONG),
        *(Column(roll_words(rules, roll), None, "centre") for roll in rolls),
    ]
    rows = [
        (t(f"sandstorm-sheet.arc-{arc}"), *(location_code(rules.locations[arc][roll]) for roll in rolls))
        for arc in (Arc.FRONT, Arc.LEFT, Arc.RIGHT)
    ]
    return _table(width, columns, rows, t("sandstorm-sheet.location-key"))


def _criticals(rules: Rulebook, width: float) -> list[Strip]:
    catalog = rules.catalog
    columns = [Column(t("sandstorm-sheet.part"), 30), Column(t("sandstorm-sheet.each-critical"))]
    return _table(width, columns, part_effects(catalog, set(catalog.criticals)))


def _parts_in_words(rules: Rulebook, width: float) -> list[Strip]:
    """Return the rules that a club has written for fixed parts."""
    worded = (part for part in rules.catalog.criticals.values() if part.text)
    return [strip for part in worded for strip in rule_strips(part, rules.catalog, width)]


def _heat(rules: Rulebook, width: float) -> list[Strip]:
    levels = rules.catalog.heat
    columns = [
        Column(t("sandstorm-sheet.heat"), 11, "centre", SMALL_STRONG),
        *(Column(t(title), None, "centre") for title in HEAT_ROWS),
    ]
    rows = [
        (
            f"{level}{club_mark(levels[str(level)])}",
            *(read(rules.at_heat(level)) for read in HEAT_ROWS.values()),
        )
        for level in sorted(map(int, levels))
    ]
    return _table(width, columns, rows)


def _weather(rules: Rulebook, width: float) -> list[Strip]:
    columns = [
        Column("", 24, style=SMALL_STRONG),
        Column("d6", 5, "centre"),
        Column(t("sandstorm-sheet.difficulty"), 12.5, "centre"),
        Column(),
    ]
    rows = [
        (f"{each.name} ({each.world}){club_mark(each)}", each.roll or "–", each.test or "–", each.text or "")
        for each in rules.catalog.weather.values()
    ]
    return _table(width, columns, rows)


# The tables that follow a rule, by its id.
TABLES: dict[str, tuple[RuleTable, ...]] = {
    "movement": (_moves,),
    "movement-points": (_terrain,),
    "arcs": (lambda _, width: arc_diagram(width),),
    "ordinary-dice": (_dice,),
    "one-location": (_locations,),
    "slot-hit": (_parts_in_words,),
    "choosing-weather": (_weather,),
}
# A force's reference leaves these to its sheets.
RULEBOOK_TABLES: dict[str, RuleTable] = {
    "steps": _ladder,
    "bite": _thresholds,
    "slot-hit": _criticals,
    "heat-effects": _heat,
}
