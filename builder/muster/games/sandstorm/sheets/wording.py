"""Rules and figures put into words, with the mark of what a club has changed."""

from muster.catalog.entries import Entry, Rule
from muster.games.sandstorm.combat.rulebook import Adjustment
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.tables import PlayRule
from muster.paper.blocks import run_in
from muster.paper.marks import Strip, gap, together
from muster.text.language import amount, t

CLUB = " ‡"


def signed(number: int) -> str:
    return amount(number, signed=True)


def adjustment_words(adjustment: Adjustment) -> str:
    """Put an adjustment into words. Steps are a bare number; a club's plain dice say that they are dice."""
    dice = t("sandstorm-sheet.plain-dice", n=adjustment.dice) if adjustment.dice else ""
    return f"{signed(adjustment.steps)} {dice}".strip() if adjustment.steps or not dice else dice


def club_mark(entry: Entry) -> str:
    return CLUB if entry.corrected else ""


def rule_strips(rule: Rule, catalog: SandstormCatalog, width: float) -> list[Strip]:
    """Return a rule's name and text, then each of its figures that the club has replaced."""
    cited = [catalog.figures[key] for key in rule.cites] if isinstance(rule, PlayRule) else []
    changed = [
        t("sandstorm-sheet.club-instead", name=each.name, value=each.value)
        for each in cited
        if each.corrected
    ]
    words = " ".join([str(rule.text or ""), *changed])
    return [*together(run_in(f"{rule.name}{club_mark(rule)}", words, width)), gap(1)]
