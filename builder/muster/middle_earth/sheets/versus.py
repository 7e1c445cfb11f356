"""The match-up: the odds of each duel, the rolls to wound, and the opponent's rules that bite."""

from collections.abc import Iterator
from fractions import Fraction

from muster.core.text.amounts import round_half_up
from muster.core.text.language import joined, t
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.army_checks import names
from muster.middle_earth.rules.catalog import TableRule
from muster.middle_earth.rules.duels import chance_to_win, duel_dice, roll_to_wound
from muster.middle_earth.rules.explanation import spell_phrases
from muster.middle_earth.rules.models import Model
from muster.middle_earth.rules.stats import short_name
from muster.middle_earth.rules.topics import items_in_play, rules_in_play
from muster.middle_earth.sheets.reference import rule_entry
from muster.paper.blocks import Column, Table, heading, paragraph, rich, run_in
from muster.paper.marks import Strip, gap, stack
from muster.paper.style import ASIDE, SMALL, SMALL_STRONG, STRONG, TINY, Paper

_ACROSS = 7


def match_up(army: Army, opponent: Army, paper: Paper) -> list[Strip]:
    strips = paragraph(t("middle-earth-sheet.versus-key"), paper.width, ASIDE)
    mine, theirs = _fighters(army), _fighters(opponent)
    batches = -(-len(theirs) // _ACROSS)
    for batch in range(batches):
        foes = theirs[batch * len(theirs) // batches : (batch + 1) * len(theirs) // batches]
        columns = [
            Column(army.name, 40),
            *(Column(f"{foe.short_name}\n{_figures(foe)}", None, "centre") for foe in foes),
        ]
        table = Table(columns, paper.width, padding=0.8)
        rows = (
            [_name(model, table.room(0)), *(_duel(model, foe, table.room(1)) for foe in foes)]
            for model in mine
        )
        strips += [gap(2), *table.rows(rows)]
    threats = list(_threats(opponent, paper))
    return strips + (heading(t("middle-earth-sheet.his-rules"), paper.width) if threats else []) + threats


def _fighters(army: Army) -> list[Model]:
    """Lines that fight alike share a row."""
    return list({(model.key, _figures(model)): model for model in army.models}.values())


def _figures(model: Model) -> str:
    values = [f"{short_name(name)}{model.stats.shown(name)}" for name in ("fight", "strength", "defence")]
    return joined([*values, f"{short_name('attacks')}{duel_dice(model)}"], " ")


def _name(model: Model, width: float) -> Strip:
    return stack(
        [*paragraph(model.short_name, width, SMALL_STRONG), *paragraph(_figures(model), width, ASIDE)]
    )


def _duel(model: Model, foe: Model, width: float) -> Strip:
    chance = chance_to_win(
        model.stats.number("fight"), duel_dice(model), foe.stats.number("fight"), duel_dice(foe)
    )
    rolls = [
        roll_to_wound(striker.stats.number("strength"), target.stats.number("defence"), model.catalog) or "–"
        for striker, target in ((model, foe), (foe, model))
    ]
    exact = [] if chance.denominator == 1 else [(f"  {chance}", TINY)]
    odds = rich([(_percent(chance), STRONG), *exact], width, "centre")
    return stack([*odds, *paragraph(joined(rolls, " · "), width, SMALL, "centre")])


def _percent(chance: Fraction) -> str:
    """Only a sure thing reads 0 or 100."""
    rounded = round_half_up(chance * 100)
    if chance.denominator > 1 and rounded in (0, 100):
        return "<" + t("common.percent", n=1) if rounded == 0 else ">" + t("common.percent", n=99)
    return t("common.percent", n=rounded)


def _threats(opponent: Army, paper: Paper) -> Iterator[Strip]:
    catalog = opponent.catalog
    spells = dict.fromkeys(spell.key for model in opponent.models for spell in model.spells)
    found: list[tuple[TableRule, list[Model]]] = [*items_in_play(opponent), *rules_in_play(opponent)]
    found += [(catalog.options[key], []) for key in spells]
    found += [
        (catalog.formations[key], []) for key in dict.fromkeys(ranks.key for ranks in opponent.formations)
    ]
    for rule, models in found:
        if rule.affects_enemy:
            yield from rule_entry(rule, paper.width, paper.units, names(models))
    if unworded := [
        f"{rule.name} ({joined(names(models))})" for rule, models in found if models and not rule.text
    ]:
        yield from run_in(t("middle-earth-sheet.his-base-rules"), joined(unworded), paper.width)
    for name, phrases in {
        model.short_name: spell_phrases(model, paper.units) for model in opponent.models if model.spells
    }.items():
        yield from run_in(t("middle-earth-sheet.spells-of", name=name), joined(phrases), paper.width)
