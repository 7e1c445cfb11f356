"""The quick reference: each group of rules, then its table."""

from collections.abc import Callable, Sequence

from muster.core.model.catalog import Rule
from muster.core.text.language import joined, t
from muster.paper.blocks import Column, Table, heading, paragraph, run_in
from muster.paper.marks import Strip, gap, together
from muster.paper.style import PIP, SMALL, SMALL_STRONG, TINY
from muster.sandstorm.rules.catalog import SandstormCatalog
from muster.sandstorm.rules.design import location_code
from muster.sandstorm.rules.machines import Machine
from muster.sandstorm.sheets.armoury import dice_mark
from muster.sandstorm.sheets.internals import heat_effects

_GROUPS = (
    "turn",
    "movement",
    "dice",
    "bite",
    "modifiers",
    "locations",
    "criticals",
    "heat",
    "weapons",
    "units",
    "pilots",
    "weather",
)


def topics(machines: Sequence[Machine]) -> set[str]:
    weapons = {f"type:{each.weapon.type}" for machine in machines for each in machine.weapons}
    return {"always", *weapons, *(f"kind:{machine.kind}" for machine in machines)}


def rule_entry(rule: Rule, width: float) -> list[Strip]:
    return [*together(run_in(rule.name, rule.text or "", width)), gap(1)]


def quick_reference(catalog: SandstormCatalog, present: set[str] | None, width: float) -> list[Strip]:
    """`present` is None for the whole reference."""
    strips: list[Strip] = []
    rules = [
        rule
        for rule in catalog.reference.values()
        if present is None or present & set(rule.when or (["always"] if rule.corrected else []))
    ]
    for group in _GROUPS:
        chosen = [rule for rule in rules if (rule.group if rule.group in _GROUPS else "units") == group]
        body = [strip for rule in chosen for strip in rule_entry(rule, width)]
        if group in _TABLES and (group != "heat" or present is None):  # Every mech sheet has the heat scale.
            body = together([*body, *_TABLES[group](catalog, width)])
        strips += [*heading(t(f"sandstorm-sheet.group-{group}"), width, space=2), *body] if body else []
    return strips


def _table(width: float, columns: Sequence[Column], rows: Sequence[Sequence[object]]) -> list[Strip]:
    return Table(columns, width, padding=0.3).rows(rows)


def _movement(catalog: SandstormCatalog, width: float) -> list[Strip]:
    columns = [
        Column("", 18, style=SMALL_STRONG),
        Column(t("sandstorm-sheet.heat-short"), 8, "centre", SMALL_STRONG),
        Column(),
    ]
    return _table(
        width, columns, [(mode.name, mode.heat, mode.text or "") for mode in catalog.movement.values()]
    )


def _dice(catalog: SandstormCatalog, width: float) -> list[Strip]:
    columns = [
        Column("", 5),
        Column(t("sandstorm-sheet.colour")),
        *(Column(n, 5.5, "centre") for n in range(1, 7)),
        Column(t("sandstorm-sheet.critical-every"), 20, "centre"),
    ]
    rows = [
        (
            Strip(PIP, [dice_mark(catalog, family, y=0.2)]),
            f"{dice.name} ({dice.colour})",
            *dice.faces,
            dice.critical_every,
        )
        for family, dice in catalog.dice.items()
    ]
    return _table(width, columns, rows)


def _pairs(width: float, rows: Sequence[Sequence[object]]) -> list[Strip]:
    return _table(width, [Column(), Column(width=12, align="right", style=SMALL_STRONG)], rows)


def _locations(catalog: SandstormCatalog, width: float) -> list[Strip]:
    rolls = catalog.locations.items()
    columns = [
        Column("2d6", 16, style=SMALL_STRONG),
        *(Column(f"{roll}*" if entry.critical else roll, None, "centre", TINY) for roll, entry in rolls),
    ]
    rows = [
        (t(f"sandstorm-sheet.arc-{arc}"), *(location_code(getattr(entry, arc)) for _, entry in rolls))
        for arc in ("left", "front", "right")
    ]
    return [*_table(width, columns, rows), *paragraph(t("sandstorm-sheet.location-key"), width, TINY)]


def _criticals(catalog: SandstormCatalog, width: float) -> list[Strip]:
    fatal = [
        t("sandstorm-sheet.fatal", name=part.name, n=part.fatal_hits)
        for part in catalog.criticals.values()
        if part.fatal_hits
    ]
    worded = [strip for part in catalog.criticals.values() if part.text for strip in rule_entry(part, width)]
    return [*run_in(t("sandstorm-sheet.destroyed-by"), joined(fatal), width), *worded]


def _heat(catalog: SandstormCatalog, width: float) -> list[Strip]:
    levels = sorted(catalog.heat.items(), key=lambda pair: int(pair[0]))
    return _table(
        width,
        [Column(width=8, align="centre", style=SMALL_STRONG), Column()],
        [(n, heat_effects(level)) for n, level in levels],
    )


def _pilots(catalog: SandstormCatalog, width: float) -> list[Strip]:
    target, figure = catalog.figure("piloting-target"), catalog.figure
    test = t("sandstorm-sheet.test-rule", target=target, jump=target + figure("jump-test"))
    blows = t("sandstorm-sheet.melee-rule", punch=figure("punch-divisor"), kick=figure("kick-divisor"))
    return [*paragraph(test, width, SMALL), gap(1), *paragraph(blows, width, SMALL)]


def _weather(catalog: SandstormCatalog, width: float) -> list[Strip]:
    columns = [
        Column("", 32, style=SMALL_STRONG),
        Column(t("sandstorm-sheet.piloting"), 12, "centre"),
        Column(),
    ]
    rows = [
        (f"{each.name} ({each.world})", f"{each.test}+" if each.test else "–", each.text or "")
        for each in catalog.weather.values()
    ]
    return _table(width, columns, rows)


_TABLES: dict[str, Callable[[SandstormCatalog, float], list[Strip]]] = {
    "movement": _movement,
    "dice": _dice,
    "bite": lambda catalog, width: _pairs(
        width, [(each.name, each.impacts) for each in catalog.bite.values()]
    ),
    "modifiers": lambda catalog, width: _pairs(
        width, [(each.name, t("sandstorm-sheet.signed", n=each.dice)) for each in catalog.modifiers.values()]
    ),
    "locations": _locations,
    "criticals": _criticals,
    "heat": _heat,
    "pilots": _pilots,
    "weather": _weather,
}
