"""The match-up: the odds of each duel, the rolls to wound, and the opponent's rules that bite."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from muster.core.text.amounts import round_half_up
from muster.core.text.language import joined, t
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.middle_earth.rules.duels import chance_to_win, duel_dice, roll_to_wound
from muster.middle_earth.rules.models import Model
from muster.middle_earth.rules.stats import Stats, short_name
from muster.middle_earth.rules.wording import Worded, army_rules, worded
from muster.middle_earth.sheets.entries import by_title, rule_entry, who_has
from muster.paper.blocks import Column, Table, heading, paragraph
from muster.paper.marks import Strip, gap, stack
from muster.paper.style import ASIDE, SMALL, SMALL_STRONG, STRONG, Paper

_ACROSS = 7
_LENT = ("fight", "strength", "attacks")


@dataclass(frozen=True)
class Fighter:
    name: str
    fight: int
    strength: int
    defence: int
    dice: int

    @property
    def figures(self) -> str:
        values = {
            "fight": self.fight,
            "strength": self.strength,
            "defence": self.defence,
            "attacks": self.dice,
        }
        return joined((f"{short_name(name)}{value}" for name, value in values.items()), " ")


def match_up(army: Army, opponent: Army, paper: Paper) -> list[Strip]:
    strips = paragraph(t("middle-earth-sheet.versus-key"), paper.width, ASIDE)
    mine, theirs = _labelled(army), list(_labelled(opponent).items())
    batches = -(-len(theirs) // _ACROSS)
    for batch in range(batches):
        foes = dict(theirs[batch * len(theirs) // batches : (batch + 1) * len(theirs) // batches])
        columns = [Column(f"{label}\n{foe.figures}", None, "centre") for foe, label in foes.items()]
        table = Table([Column(army.name, 40), *columns], paper.width, padding=0.8)
        rows = (
            [
                _name(own, label, table.room(0)),
                *(_duel(own, foe, army.catalog, table.room(1)) for foe in foes),
            ]
            for own, label in mine.items()
        )
        strips += [gap(2), *table.rows(rows)]
    threats = [
        strip
        for rule in _threats(opponent)
        for strip in rule_entry(rule, opponent.catalog, paper.width, paper, who_has(rule, paper.units))
    ]
    return (
        [*strips, *heading(t("middle-earth-sheet.his-rules"), paper.width), *threats] if threats else strips
    )


def _fighters(model: Model) -> Iterator[Fighter]:
    """An engine fights no duel, and Tom Bombadil wins his without a roll."""
    for number, part in enumerate(model.parts):
        if not isinstance(part.stats.fight, int) or part.role == "object":
            continue
        own = part.stats
        lent = own if number else _fighting_mount(model) or own
        fight, strength, attacks = (max(own.number(name), lent.number(name)) for name in _LENT)
        dice = max(attacks, 1 if number else duel_dice(model))
        yield Fighter(str(part.name), fight, strength, own.number("defence"), dice)


def _fighting_mount(model: Model) -> Stats | None:
    """A warg's attack is its own, by the house rule; any other mount with Attacks fights with its rider."""
    mount = model.mount
    return mount.stats if mount and mount.stats.number("attacks") and "own-body" not in mount.tags else None


def _labelled(army: Army) -> dict[Fighter, str]:
    """Lines that fight alike share a row. Those that only look alike are told apart by what they carry."""
    lines: dict[Fighter, list[Model]] = {}
    for model in army.models:
        for fighter in _fighters(model):
            lines.setdefault(fighter, []).append(model)
    namesakes = Counter(fighter.name for fighter in lines)
    labels = {}
    for fighter, models in lines.items():
        marks = dict.fromkeys(_mark(model, fighter) for model in models)
        told_apart = t("common.bracketed", main=fighter.name, aside=joined(marks, " / "))
        labels[fighter] = told_apart if namesakes[fighter.name] > 1 else fighter.name
    return labels


def _mark(model: Model, fighter: Fighter) -> str:
    """What the player chose for the line; or else the title or the engine that its name leaves out."""
    title = str(model.profile.name).removeprefix(fighter.name).strip(", ")
    return joined(filter(None, [title, *model.details, *model.advance_words])) or t(
        "middle-earth-sheet.plain"
    )


def _name(fighter: Fighter, label: str, width: float) -> Strip:
    return stack([*paragraph(label, width, SMALL_STRONG), *paragraph(fighter.figures, width, ASIDE)])


def _duel(own: Fighter, foe: Fighter, catalog: MiddleEarthCatalog, width: float) -> Strip:
    chance = chance_to_win(own.fight, own.dice, foe.fight, foe.dice)
    rolls = [
        roll_to_wound(striker.strength, target.defence, catalog) or "–"
        for striker, target in ((own, foe), (foe, own))
    ]
    odds = paragraph(_percent(chance), width, STRONG, "centre")
    return stack([*odds, *paragraph(joined(rolls, " · "), width, SMALL, "centre")])


def _percent(chance: Fraction) -> str:
    """Only a sure thing reads 0 or 100."""
    rounded = round_half_up(chance * 100)
    if chance.denominator > 1 and rounded in (0, 100):
        return "<" + t("common.percent", n=1) if rounded == 0 else ">" + t("common.percent", n=99)
    return t("common.percent", n=rounded)


def _threats(opponent: Army) -> list[Worded]:
    """The house rules say which of theirs bear on the enemy. Any of the base game's may."""
    catalog = opponent.catalog
    kinds = dict.fromkeys(ranks.key for ranks in opponent.formations)
    rules = [*army_rules(opponent), *(worded(catalog.formations[key], catalog) for key in kinds)]
    threats = [
        rule
        for rule in rules
        if rule.scope == "play"
        and (
            rule.rule.affects_enemy or rule.is_spell or not (rule.runs_the_game or rule.rule.origin == "text")
        )
    ]
    return sorted(by_title(threats), key=lambda rule: rule.is_spell)
