"""A card for each distinct unit as equipped, and one for each weapon rule in play."""

from collections import Counter
from collections.abc import Iterator

from muster.core.text.language import joined, t
from muster.paper.blocks import Column, Table, paragraph, run_in
from muster.paper.cards import INNER, Card
from muster.paper.marks import Strip, gap
from muster.paper.style import ASIDE, CARD, SMALL, STRONG, TINY
from muster.sandstorm.rules.explanation import heat_summary
from muster.sandstorm.rules.force import Force, pilot_words, type_words
from muster.sandstorm.rules.machines import Machine
from muster.sandstorm.sheets.armoury import dice_cell
from muster.sandstorm.sheets.reference import topics
from muster.sandstorm.sheets.units import profile_line


def force_cards(force: Force) -> Iterator[Card]:
    distinct = {repr(machine.unit.changed(id=None)): machine for machine in force.machines}
    yield from (_unit_card(machine, force) for machine in distinct.values())
    carried = [each for machine in force.machines for each in machine.weapons]
    present = topics(force.machines)
    for rule in force.catalog.reference.values():
        if rule.group == "weapons" and present & set(rule.when):
            keys = dict.fromkeys(each.item.key for each in carried if f"type:{each.weapon.type}" in rule.when)
            body = [*paragraph(rule.text or "", INNER, CARD), gap(2), *_weapons(force, Counter(list(keys)))]
            yield Card(t("sandstorm-sheet.weapon"), str(rule.name), body, foot=t("sandstorm-sheet.card-foot"))


def _unit_card(machine: Machine, force: Force) -> Card:
    speeds = t(
        "sandstorm-sheet.speeds", walk=machine.walk, run=machine.run, jump=machine.jump, bite=machine.bite
    )
    body = [*paragraph(pilot_words(machine), INNER, ASIDE), gap(0.8)]
    body += paragraph(profile_line(machine, machine.chassis) if machine.chassis else speeds, INNER, STRONG)
    body += [gap(1.5), *_weapons(force, Counter(each.item.key for each in machine.weapons)), gap(1.5)]
    if machine.chassis is None:
        body += run_in(
            t("sandstorm.sinks-line", n=machine.sinks),
            t("sandstorm-sheet.full-fire", heat=heat_summary(machine)),
            INNER,
        )
        body += paragraph(t("sandstorm.armour-line", n=sum(machine.armour.values())), INNER, SMALL)
    price = t("common.pts", n=force.priced(machine).total)
    return Card(str(type_words(machine)), str(machine.name), body, price, t("sandstorm-sheet.card-foot"))


def _weapons(force: Force, counts: Counter[str]) -> list[Strip]:
    columns = [
        Column(t("sandstorm-sheet.weapon")),
        Column(t("sandstorm-sheet.dice"), 9),
        Column(t("sandstorm-sheet.heat-short"), 6.6, "centre"),
        Column(t("sandstorm-sheet.hexes"), 13, "centre", TINY),
    ]
    rows = []
    for key, count in counts.items():
        weapon = force.catalog.weapons[key]
        name = t("common.counted", n=count, name=weapon.name) if count > 1 else weapon.name
        ranges = joined(weapon.ranges, "/") + (
            f" {t('sandstorm-sheet.band-min')} {weapon.minimum_range}" if weapon.minimum_range else ""
        )
        rows.append((name, dice_cell(weapon, force.catalog), weapon.heat, ranges))
    return Table(columns, INNER, padding=0.35).rows(rows) if rows else []
