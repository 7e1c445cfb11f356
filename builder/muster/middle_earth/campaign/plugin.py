"""Middle-earth in a campaign: its questions and its result slip."""

from typing import TYPE_CHECKING, Any

from muster.ask.asker import Asker
from muster.ask.question import Choice
from muster.campaign.company import CampaignPlugin
from muster.core.findings import refusal
from muster.core.language import t
from muster.middle_earth.campaign.company import EarthCompany, EarthReport
from muster.middle_earth.rules.stats import CHARACTERISTICS, stat_name

if TYPE_CHECKING:
    from muster.paper.marks import Strip


def ask_report(ask: Asker, army: EarthCompany, won: bool, earlier: EarthReport | None) -> EarthReport:
    earlier, lost = earlier or EarthReport(), {}
    units = army.document().assess().units
    if units and ask.confirm(
        t("earthcampaign.any-losses", army=army.name), default=won or bool(earlier.lost)
    ):
        for unit in units:
            question = t("earthcampaign.how-many-lost", army=army.name, line=unit.description)
            lost[unit.id] = ask.whole(question, min(unit.count, earlier.lost.get(unit.id, 0)), 0, unit.count)
    banners = ask.whole(t("earthcampaign.how-many-banners", army=army.name), earlier.banners) if won else 0
    return EarthReport(lost={unit: count for unit, count in lost.items() if count}, banners=banners)


def ask_order(ask: Asker, army: EarthCompany, kind: str) -> dict[str, Any]:
    heroes = [model for model in army.assessed().models if any(model.id in due.heroes for due in army.due)]
    if not heroes:
        raise refusal("earthcampaign.no-advance-due", army=army.id)
    hero = ask.pick(t("earthcampaign.which-hero"), [Choice(model.id, model.label) for model in heroes])
    stats = next(model.stats for model in heroes if model.id == hero)
    choices = [
        Choice(name, stat_name(name), stats.shown(name))
        for name in CHARACTERISTICS
        if stats.can_improve(name)
    ]
    return army.read_order(kind, [hero, ask.pick(t("earthcampaign.which-stat"), choices)], {})


def slip(army: EarthCompany | None, width: float) -> list["Strip"]:
    from muster.middle_earth.sheets.slip import result_slip

    return result_slip(army.assessed() if army else None, width)


PLUGIN = CampaignPlugin(EarthCompany, ask_report, ask_order, slip)
