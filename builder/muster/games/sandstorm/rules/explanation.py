"""Writes what `check --explain` adds for a force: weight and value line by line, heat, and initiative."""

from collections.abc import Iterator

from muster.games.sandstorm.rules.construction import weight_lines
from muster.games.sandstorm.rules.force import Force, distinct_names, initiative_order, pilot_words
from muster.games.sandstorm.rules.heat import heat_balance, movement_heat, weapon_heat
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.rules.value import value_lines
from muster.lists.assessment import Line, total_of
from muster.text.language import Message, Words, joined, t


def explain(force: Force) -> Iterator[tuple[Words, list[str]]]:
    names = distinct_names(force.machines)
    for machine in force.machines:
        yield Message("sandstorm.weight-of", name=names[machine.id]), _column(weight_lines(machine))
        method = [t("sandstorm.house-method")] if machine.chassis else []
        yield Message("sandstorm.value-of", name=names[machine.id]), [*_column(value_lines(machine)), *method]
        if machine.chassis is None:
            yield Message("sandstorm.heat-of", name=names[machine.id]), list(_heat_lines(machine))
    order = [f"{place}. {names[m.id]} ({pilot_words(m)})" for place, m in initiative_order(force.machines)]
    yield Message("sandstorm.initiative-order"), order
    yield Message("sandstorm.origins"), [t("sandstorm.stand-in-note")]


def _column(lines: list[Line]) -> list[str]:
    total = Line(Message("common.total"), total_of(lines))
    return [t("common.pair", label=line.label, value=line.amount) for line in (*lines, total)]


def _heat_lines(machine: Machine) -> Iterator[str]:
    words, moves = {"weapons": weapon_heat(machine), "sinks": machine.sinks}, movement_heat(machine)
    for mode, left in heat_balance(machine).items():
        name = machine.catalog.movement[mode].name
        yield t("sandstorm.heat-line", mode=name, move=moves[mode], n=left, **words)


def heat_summary(machine: Machine) -> str:
    balances = heat_balance(machine).items()
    return joined(
        (t("sandstorm.heat-short", mode=machine.catalog.movement[m].name, n=n) for m, n in balances), " · "
    )
