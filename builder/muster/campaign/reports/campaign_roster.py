"""An army's campaign roster on paper: what it has, its veterans, its repairs, and the rules of upkeep."""

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.records import RESULTS
from muster.campaign.state import Campaign
from muster.lists.assessment import Line, total_of
from muster.paper.blocks import Column, RuledTable, heading, paragraph, paragraphs, rich, run_in
from muster.paper.booklet import Booklet
from muster.paper.cards import INNER, Card
from muster.paper.marks import Strip, beside, box, gap, stack
from muster.paper.pages import Section, set_text
from muster.paper.roster import masthead
from muster.paper.style import ASIDE, BODY, FIGURE, STRONG, Paper
from muster.text.language import amount, dot_joined, joined, t

_PENCIL = 6.5  # The height of a row to write in.
_PENCIL_ROWS = 12
_TICK = 2.6
_JOB_COLUMNS = 2


def campaign_roster(campaign: Campaign, army: AnyCampaignArmy, paper: Paper) -> Booklet:
    title, width = t("upkeep.roster"), paper.width
    strips = [
        *_head(campaign, army, width),
        *_veterans(army, width),
        *_repairs(army, width),
        *_next_battle(army, width),
    ]
    if army.upkeep:
        strips += heading(t("upkeep.rules"), width)
        strips += [*_rules(army, width), *paragraph(t("upkeep.musters-own"), width, ASIDE)]
    pages = set_text([Section(title, strips)], paper)
    return Booklet(f"{army.label} · {title}", pages, campaign.game, army.assessed().emblem)


def rules_card(army: AnyCampaignArmy) -> Card:
    return Card(t("upkeep.card-kind"), t("upkeep.rules"), _rules(army, INNER))


def _rules(army: AnyCampaignArmy, width: float) -> list[Strip]:
    return [strip for title, words in army.upkeep_card() for strip in run_in(title, words, width)]


def _head(campaign: Campaign, army: AnyCampaignArmy, width: float) -> list[Strip]:
    strips = masthead(army.label, "", t("upkeep.roster"), width, campaign.game.id)
    record = t("upkeep.record", **{key: army.results[key] for key in RESULTS})
    strips += [*paragraph(dot_joined(campaign.name, army.player, record), width), gap(1.5)]
    figures = [*army.resources(), *([] if army.limit is None else [(t("common.limit"), amount(army.limit))])]
    runs = [run for label, value in figures for run in ((f"{label} ", BODY), (f"{value}      ", FIGURE))]
    strips += rich(runs, width) if runs else []
    return strips + paragraphs(army.reminders(), width)


def _veterans(army: AnyCampaignArmy, width: float) -> list[Strip]:
    def title(key: str) -> str:
        return str(campaign_words(army.game.id, key))

    counts = [Column(title(f"column-{key}"), 18, "right", BODY) for key in ("battles", "victories", "fell")]
    columns = [Column(title("column-hero"), 55, style=STRONG), *counts, Column(width=2)]
    table = RuledTable([*columns, Column(t("upkeep.scars-and-deeds"), style=BODY)], width)
    rows = [
        (hero.name, *hero.figures, "", joined(hero.honours)) for hero in army.hero_records() if hero.serving
    ]
    return [*heading(title("heroes"), width), *table.rows(rows)] if rows else []


def _repairs(army: AnyCampaignArmy, width: float) -> list[Strip]:
    """Return each outstanding job with its price and a box to tick, unit by unit."""
    strips, names, span, is_priced = [], army.unit_labels(), width / _JOB_COLUMNS, army.purse is not None
    for unit, lines in army.repair_bills().items():
        name = t("common.pair", label=names[unit], value=total_of(lines)) if is_priced else names[unit]
        jobs = [_job(line, span - 5, is_priced=is_priced) for line in lines]
        rows = (jobs[start : start + _JOB_COLUMNS] for start in range(0, len(jobs), _JOB_COLUMNS))
        strips += [gap(1), stack(paragraph(name, width, STRONG))]
        strips[-1].keep = True
        strips += [beside(*((n * span, job) for n, job in enumerate(row))) for row in rows]
    return [*heading(t("upkeep.outstanding"), width), *strips] if strips else []


def _job(line: Line, width: float, *, is_priced: bool) -> Strip:
    price = paragraph(amount(line.amount) if is_priced else "", 12, STRONG, "right")
    tick = Strip(_TICK, [box(0, 0.4, _TICK, _TICK)])
    return beside((0, tick), (_TICK + 1.2, paragraph(line.label, width - 17)), (width - 12, price))


def _next_battle(army: AnyCampaignArmy, width: float) -> list[Strip]:
    """Return room to pencil in a battle: its result, what befell the units, and the accounts."""
    keys = ["foe", "scenario", "result", "gain", *(["spent", "left"] if army.purse is not None else [])]
    result = RuledTable(
        [Column(t(f"upkeep.pencil-{key}"), None if n < 2 else 23) for n, key in enumerate(keys)], width
    )
    keys = ["losses", *(["roll"] if army.dice_per_roll else []), "deeds"]
    columns = [Column(t(f"upkeep.pencil-{key}"), 23 if key == "roll" else None) for key in keys]
    units = RuledTable([Column(t("paper.unit"), 70, style=BODY), *columns], width)
    names = army.unit_labels()
    named = sorted(names, key=lambda unit: unit not in army.heroes)[:_PENCIL_ROWS]
    return [
        *heading(t("upkeep.next-battle"), width),
        *result.rows([[gap(_PENCIL)]]),
        gap(1.5),
        *units.rows([names[unit], gap(_PENCIL)] for unit in named),
    ]
