"""Middle-earth in a campaign: its questions and its result slip."""

from typing import TYPE_CHECKING, Any

from muster.ask.asker import Asker, done_choice
from muster.ask.question import Choice
from muster.campaign.company import CampaignPlugin
from muster.core.model.findings import refusal
from muster.core.text.language import t
from muster.middle_earth.campaign.company import MiddleEarthCompany, MiddleEarthReport
from muster.middle_earth.rules.stats import CHARACTERISTICS, stat_name

if TYPE_CHECKING:
    from muster.paper.marks import Strip


def ask_report(
    ask: Asker, army: MiddleEarthCompany, won: bool, earlier: MiddleEarthReport | None
) -> MiddleEarthReport:
    earlier, units = earlier or MiddleEarthReport(), {unit.id: unit for unit in army.assessed().units}
    lost = {key: min(count, units[key].count) for key, count in earlier.lost.items() if key in units}
    while True:
        lines = [
            Choice(key, unit.description, f"−{lost[key]}" if lost.get(key) else "", names=[unit.name])
            for key, unit in units.items()
        ]
        key = ask.pick(t("middle-earth-campaign.which-losses", army=army.name), [done_choice(""), *lines])
        if not key:
            break
        question, count = (
            t("middle-earth-campaign.how-many-lost", line=units[key].description),
            units[key].count,
        )
        lost[key] = 1 - lost.get(key, 0) if count == 1 else ask.whole(question, lost.get(key, 0), 0, count)
    banners = (
        ask.whole(t("middle-earth-campaign.how-many-banners", army=army.name), earlier.banners) if won else 0
    )
    return MiddleEarthReport(lost={unit: count for unit, count in lost.items() if count}, banners=banners)


def ask_order(ask: Asker, army: MiddleEarthCompany, kind: str) -> dict[str, Any]:
    heroes = [model for model in army.assessed().models if any(model.id in due.heroes for due in army.due)]
    if not heroes:
        raise refusal("middle-earth-campaign.no-advance-due", army=army.id)
    hero = ask.pick(
        t("middle-earth-campaign.which-hero"), [Choice(model.id, model.label) for model in heroes]
    )
    stats = next(model.stats for model in heroes if model.id == hero)
    choices = [
        Choice(name, stat_name(name), stats.shown(name))
        for name in CHARACTERISTICS
        if stats.can_improve(name)
    ]
    return army.read_order(kind, [hero, ask.pick(t("middle-earth-campaign.which-stat"), choices)], {})


def slip(army: MiddleEarthCompany | None, width: float) -> list["Strip"]:
    from muster.middle_earth.sheets.slip import result_slip

    return result_slip(army.assessed() if army else None, width)


PLUGIN = CampaignPlugin(MiddleEarthCompany, ask_report, ask_order, slip)
