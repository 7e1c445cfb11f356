"""What a unit's sheet records turn by turn: its move, what that does to fire at it, and its heat."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from muster.games.sandstorm.combat.rulebook import BEST_ROLL, Adjustment, HeatEffects, Move, Rulebook
from muster.games.sandstorm.sheets.wording import adjustment_words, signed
from muster.paper.blocks import label, rich
from muster.paper.fonts import Run, shortened
from muster.paper.marks import Mark, Strip, Text, box, gap, rule
from muster.paper.style import FAINT, HAIRLINE, LABEL, SMALL, SMALL_STRONG, TINT, TINY, TINY_STRONG
from muster.text.language import t

MOVE_ROWS = ("sandstorm-sheet.strip-move", "sandstorm-sheet.strip-steps")
MECH_ROWS = (*MOVE_ROWS, "sandstorm-sheet.strip-heat")
_TITLES, _LINE = 37.0, 3.2
_MOST_TURNS = 30  # A club may set any length.
_LEVELS = 31  # Across one band of the heat scale.


def turn_strip(rules: Rulebook, rows: Sequence[str], width: float, height: float) -> Strip:
    """Return a box of this `height` for each turn of a battle, in each of the rows."""
    turns = max(1, min(rules.figures["battle-turns"], _MOST_TURNS))
    cell = (width - _TITLES) / turns
    marks = _numbered_head(t("sandstorm-sheet.strip-turn"), range(1, turns + 1), cell, width)
    for row, title in enumerate(rows):
        y = _LINE + row * height
        marks.append(Text(0.5, y + (height - LABEL.leading) / 2, t(title), LABEL))
        marks += [box(_TITLES + n * cell, y, cell, height, HAIRLINE * 1.5, 0.3) for n in range(turns)]
    return Strip(_LINE + len(rows) * height, marks)


def evasion_key(rules: Rulebook, run: int, jump: int, width: float) -> list[Strip]:
    """Return the steps that a unit's move gives to fire at it, for each distance that it can cover."""
    starts = [0, *(hexes for hexes in rules.speed_bands if 0 < hexes <= max(run, jump))]
    runs = [(f"{t('sandstorm-sheet.strip-steps')}  ", SMALL_STRONG)]
    for first, following in zip_longest(starts, starts[1:]):
        span = "from" if following is None else "exactly" if following == first + 1 else "between"
        span = "any" if starts == [0] else span
        hexes = t(f"sandstorm-sheet.hexes-{span}", n=first, last=(following or 0) - 1)
        runs += _pair(hexes, rules.for_target(Move.WALK, first))
    if jump:
        runs += _pair(t("sandstorm-sheet.when-jumped"), rules.modifiers["target-jumped"])
    return [gap(0.4), *rich(runs, width)]


def _pair(situation: str, steps: Adjustment) -> list[Run]:
    return [
        (t("common.pair", label=situation, value=""), SMALL),
        (f"{adjustment_words(steps)}      ", SMALL_STRONG),
    ]


def _avoided_on(target: int) -> str:
    return "×" if target > BEST_ROLL else f"{target}+" if target else ""


def _fire(effects: HeatEffects) -> str:
    if effects.fire.dice:
        return t("sandstorm-sheet.plain-dice-short", n=effects.fire.dice)
    return signed(effects.fire.steps) if effects.fire.steps else ""


HEAT_ROWS: dict[str, Callable[[HeatEffects], str]] = {
    "sandstorm-sheet.heat-move": lambda effects: signed(effects.move) if effects.move else "",
    "sandstorm-sheet.heat-fire": _fire,
    "sandstorm-sheet.heat-shutdown": lambda effects: _avoided_on(effects.shutdown),
    "sandstorm-sheet.heat-explosion": lambda effects: _avoided_on(effects.explosion),
}


def heat_scale(rules: Rulebook, width: float) -> list[Strip]:
    """Return the scale, with all that applies under each level. A club's longer one has several bands."""
    levels = range(rules.top_heat + 1)
    return [
        Strip((1 + len(HEAT_ROWS)) * _LINE, list(_band(rules, levels[first : first + _LEVELS], width)))
        for first in levels[::_LEVELS]
    ]


def _band(rules: Rulebook, levels: range, width: float) -> Iterator[Mark]:
    cell = (width - _TITLES) / _LEVELS
    yield from _numbered_head(t("sandstorm-sheet.heat-scale", n=rules.top_heat + 1), levels, cell, width)
    for row, (title, reading) in enumerate(HEAT_ROWS.items(), 1):
        y = row * _LINE
        yield from (Text(0.5, y + 0.1, t(title), TINY), rule(0, y + _LINE, width, HAIRLINE, FAINT))
        before = reading(rules.at_heat(max(0, levels[0] - 1)))
        for column, level in enumerate(levels):
            x, text = _TITLES + column * cell, reading(rules.at_heat(level))
            if text:
                style = TINY if text == before else TINY_STRONG
                yield label(x + cell / 2, y + 0.1, shortened(text, style, cell), style, "centre")
            before = text


def _numbered_head(title: str, numbers: range, cell: float, width: float) -> list[Mark]:
    figures = (
        label(_TITLES + (n + 0.5) * cell, 0.1, str(each), LABEL, "centre") for n, each in enumerate(numbers)
    )
    return [box(0, 0, width, _LINE, 0, TINT, TINT), Text(0.5, 0.1, title, LABEL), *figures]
