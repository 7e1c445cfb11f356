"""The match-up: the odds of each duel, the rolls to wound, and the opponent's rules that affect this army."""

from math import ceil

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.duels import (
    Duellist,
    chance_to_win,
    chance_words,
    duellists,
    rolls_to_wound,
)
from muster.games.middle_earth.rules.wording import WordedRule, army_rules
from muster.games.middle_earth.sheets.rule_entries import by_title, rule_entry, sources_note, who_has
from muster.paper.blocks import Column, RuledTable, heading, paragraph
from muster.paper.fonts import Run
from muster.paper.marks import Strip, gap
from muster.paper.style import ASIDE, SMALL, SMALL_STRONG, STRONG, Paper
from muster.text.language import dot_joined, t

_ACROSS = 7


def match_up(army: Army, opponent: Army, paper: Paper) -> list[Strip]:
    strips = paragraph(t("middle-earth-sheet.versus-key"), paper.width, ASIDE)
    mine, theirs = duellists(army), list(duellists(opponent).items())
    batches = ceil(len(theirs) / _ACROSS)
    for batch in range(batches):
        foes = dict(theirs[batch * len(theirs) // batches : (batch + 1) * len(theirs) // batches])
        columns = [Column(f"{label}\n{foe.figures}", None, "centre") for foe, label in foes.items()]
        table = RuledTable([Column(army.name, 40), *columns], paper.width, padding=0.8)
        rows = (
            ([(label, SMALL_STRONG), (own.figures, ASIDE)], *(_duel(own, foe, army.catalog) for foe in foes))
            for own, label in mine.items()
        )
        strips += [gap(2), *table.rows(rows)]
    if threats := _threats(opponent):
        strips += heading(t("middle-earth-sheet.his-rules"), paper.width)
        for rule in threats:
            strips += rule_entry(rule, paper.width, paper.units, who_has(rule, paper.units))
        strips += sources_note(threats, paper.width)
    return strips


def _duel(own: Duellist, foe: Duellist, catalog: MiddleEarthCatalog) -> list[Run]:
    chance = chance_to_win(own.fight, own.dice, foe.fight, foe.dice)
    return [(chance_words(chance), STRONG), (dot_joined(*rolls_to_wound(own, foe, catalog)), SMALL)]


def _threats(opponent: Army) -> list[WordedRule]:
    """Return the opponent's rules that may affect this army.

    The house rules say which of theirs do. Any of the base game's may.
    """

    def threatens(each: WordedRule) -> bool:
        if each.runs_the_game:  # One that every kit has, such as Terror, matters only if a model has it.
            return each.rule.affects_enemy and bool(each.owners or "always" not in each.rule.when)
        return each.rule.affects_enemy or each.is_spell or each.rule.origin != "text"

    threats = [rule for rule in army_rules(opponent) if rule.scope == "play" and threatens(rule)]
    return sorted(by_title(threats), key=lambda rule: rule.is_spell)
