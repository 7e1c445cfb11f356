"""One rule on paper: its name, who has it and what it says; and the note of where such rules come from."""

from collections.abc import Iterable

from muster.catalog.distances import with_distances
from muster.games.middle_earth.rules.army_checks import names
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.phrases import casting_words
from muster.games.middle_earth.rules.wording import WordedRule
from muster.paper.blocks import Column, RuledTable, rich, writing_lines
from muster.paper.fonts import Run
from muster.paper.marks import Strip, gap, together
from muster.paper.reference import origins_note
from muster.paper.style import ASIDE, SMALL, SMALL_STRONG, TextStyle
from muster.text.language import joined, t
from muster.text.names import fold

_ENTRY_GAP = 0.9
_MOST_KEPT_LINES = 12  # A longer entry may break between two columns.


def rule_entry(
    rule: WordedRule, width: float, units: str, aside: str = "", closing: str = "", style: TextStyle = SMALL
) -> list[Strip]:
    """Return a rule under its name. `aside` follows the name in brackets, and `closing` the text."""
    lead: list[Run] = [(f"{rule.title}  ", style._replace(bold=True))]
    if aside:
        lead.append((f"({aside}) ", style._replace(grey=ASIDE.grey)))
    unworded = t("middle-earth-sheet.unworded") if rule.is_blank else ""
    first, *others = joined(filter(None, [*rule.texts(units), closing, unworded]), " ").split("\n")
    table = RuledTable([Column(width=8, align="centre", style=SMALL_STRONG), Column()], width, padding=0.2)
    strips = [
        *rich([*lead, (first, style)], width),
        *(strip for other in others for strip in rich([(other, style)], width)),
        *table.rows(
            (roll.replace("-", "–"), with_distances(text, units)) for roll, text in rule.rows.items()
        ),
        *writing_lines(1 if rule.is_blank else 0, width, 5),
    ]
    return [*(together(strips) if len(strips) <= _MOST_KEPT_LINES else strips), gap(_ENTRY_GAP)]


def sources_note(rules: Iterable[WordedRule], width: float) -> list[Strip]:
    """Return the note that names each rule that is not the base game's, under its source."""
    sources = [(rule.title, {_source(origin) for origin in rule.origins}) for rule in rules]
    return origins_note(sources, t("middle-earth-sheet.source-base"), width)


def _source(origin: str) -> str:
    if origin.startswith("base-"):
        return t("middle-earth-sheet.source-base")
    return t(f"middle-earth-sheet.source-{origin if origin in ('text', 'house') else 'club'}")


def who_has(rule: WordedRule, units: str) -> str:
    """Name the models that have a rule; for a spell, each with his range and casting number."""
    if not rule.is_spell:
        return joined(names(rule.owners))
    casters: dict[str, list[Model]] = {}
    for model in rule.owners:
        casters.setdefault(casting_of(rule, model, units), []).append(model)
    return joined((f"{joined(names(models))} {casting}" for casting, models in casters.items()), " · ")


def casting_of(spell: WordedRule, caster: Model, units: str) -> str:
    """Return a caster's own range and number for a spell."""
    known = (own for own in caster.spells if caster.catalog.options[own.key] is spell.rule)
    return joined(casting_words(own.range, own.cast, units) for own in known)


def by_title(rules: Iterable[WordedRule]) -> list[WordedRule]:
    return sorted(rules, key=lambda rule: fold(rule.title))
