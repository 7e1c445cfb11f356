"""The match-up: the chance of winning, and the order of initiative."""

from fractions import Fraction

from muster.games.sandstorm.rules.force import Force, initiative, initiative_order, pilot_words, type_words
from muster.games.sandstorm.sheets.units import printed_units
from muster.games.sandstorm.simulation.simulator import printed_odds
from muster.paper.blocks import Column, RuledTable, heading, paragraph
from muster.paper.marks import Strip
from muster.paper.style import ASIDE, FIGURE, SMALL_STRONG, Paper
from muster.text.amounts import round_half_up
from muster.text.language import t


def match_up(force: Force, opponent: Force, paper: Paper) -> list[Strip]:
    columns = [
        Column("", 8, "right", SMALL_STRONG),
        Column(t("paper.unit"), style=SMALL_STRONG),
        Column(t("sandstorm-sheet.force")),
        Column(t("sandstorm-sheet.pilot")),
        Column(t("sandstorm-sheet.bite"), 22, "centre"),
    ]
    units = (unit for side in (force, opponent) for unit in printed_units(side) if not unit.is_wreck)
    ordered = sorted(units, key=lambda unit: initiative(unit.machine), reverse=True)
    places = initiative_order([unit.machine for unit in ordered])
    rows = [
        (place, f"{unit.name} ({type_words(m)})", unit.force.name, pilot_words(m), m.threshold)
        for (place, m), unit in zip(places, ordered, strict=True)
    ]
    return [
        *_chances(force, opponent, paper.width),
        *heading(t("sandstorm.initiative-order"), paper.width),
        *RuledTable(columns, paper.width).rows(rows),
    ]


def _chances(force: Force, opponent: Force, width: float) -> list[Strip]:
    title = heading(t("sandstorm-sheet.chances"), width, space=1)
    odds = printed_odds(force, opponent)
    if odds is None:
        return [*title, *paragraph(t("sandstorm-sheet.no-chances"), width, ASIDE)]
    names = (force.name or t("paper.roster"), opponent.name or t("paper.roster"), t("sandstorm-sheet.draw"))
    percents = [round_half_up(Fraction(100 * count, odds.games)) for count in (*odds.wins, odds.draws)]
    shares = [
        t("common.pair", label=name, value=t("common.percent", n=percent))
        for name, percent in zip(names, percents, strict=True)
    ]
    key = t(
        "sandstorm-sheet.chances-key", games=odds.games, turns=round_half_up(odds.turns), margin=odds.margin
    )
    return [*title, *paragraph("  ·  ".join(shares), width, FIGURE), *paragraph(key, width, ASIDE)]
