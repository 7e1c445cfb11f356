"""Asking what befell a Sandstorm force, and what it repairs, rearms or promotes."""

from collections import Counter

from muster.ask.asker import Asker, done_choice
from muster.ask.question import Choice
from muster.campaign.company import BattleFact, OrderCommand
from muster.campaign.questions import CampaignQuestions
from muster.core.model.findings import refusal
from muster.core.text.language import t
from muster.sandstorm.campaign.company import SandstormCompany
from muster.sandstorm.campaign.harm import LAYER_OF_FACT, SandstormReport, targets
from muster.sandstorm.campaign.orders import Promote, Rearm, Repair
from muster.sandstorm.rules.design import RANKS, rank_name
from muster.sandstorm.rules.force import pilot_words
from muster.sandstorm.rules.machines import Machine

Entered = Counter[tuple[str, str, str]]  # By unit, kind of fact and part.
_MOST_KILLS = 99


class SandstormCampaignQuestions(CampaignQuestions[SandstormCompany, SandstormReport]):
    def ask_facts(
        self, ask: Asker, army: SandstormCompany, earlier: SandstormReport, *, won: bool
    ) -> list[BattleFact]:
        entered = _entered(earlier)
        machines = {each.id: each for each in army.assessed().machines if not army.damage[each.id].wrecked}
        while True:
            noted = {unit for unit, _, _ in +entered}
            units = [
                Choice(key, machine.name, t("sandstorm-campaign.noted") if key in noted else "", names=[key])
                for key, machine in machines.items()
            ]
            unit = ask.pick(t("sandstorm-campaign.which-unit", army=army.name), [done_choice(""), *units])
            if not unit:
                return [
                    BattleFact(army.id, what, n, key, part) for (key, what, part), n in (+entered).items()
                ]
            _ask_harm(ask, army, machines[unit], entered)

    def ask_order(self, ask: Asker, army: SandstormCompany, kind: str) -> OrderCommand:
        if kind == Promote.kind:
            return _ask_promotion(ask, army)
        return _ask_upkeep(ask, army, Rearm if kind == Rearm.kind else Repair)


def _entered(report: SandstormReport) -> Entered:
    entered = Entered({(unit, "lost", ""): count for unit, count in report.lost.items()})
    entered.update({(unit, "kills", ""): count for unit, count in report.kills.items()})
    for what, layer in LAYER_OF_FACT.items():
        for unit, parts in getattr(report, layer).items():
            entered.update({(unit, what, part): count for part, count in parts.items()})
    return entered


def _ask_harm(ask: Asker, army: SandstormCompany, machine: Machine, entered: Entered) -> None:
    """One list of all that the unit can lose, which a few letters narrow down."""
    damage = army.damage[machine.id]
    loss = t("sandstorm-campaign.soldiers-lost" if machine.strength > 1 else "sandstorm-campaign.wrecked")
    fields = {
        ("lost", ""): (loss, machine.strength - damage.soldiers),
        ("kills", ""): (t("sandstorm-campaign.column-kills"), _MOST_KILLS),
    }
    for what in ("armour", "structure", "ammo", "critical"):
        layer = LAYER_OF_FACT[what]
        for key, each in targets(machine, damage, layer).items():
            if each.left:
                label = t("common.pair", label=t(f"sandstorm-campaign.layer-{layer}"), value=each.label)
                fields[what, key] = (label, each.left)
    while True:
        choices = [
            Choice(key, label, _mark(entered[machine.id, *key], most))
            for key, (label, most) in fields.items()
        ]
        field = ask.pick(
            t("sandstorm-campaign.which-harm", name=machine.name), [done_choice(("", "")), *choices]
        )
        if field not in fields:
            return
        (label, most), now = fields[field], entered[machine.id, *field]
        if most == 1:
            entered[machine.id, *field] = 0 if now else 1
        else:
            question = t("sandstorm-campaign.how-many", what=label, most=most)
            entered[machine.id, *field] = ask.whole(question, now, 0, most)


def _mark(count: int, most: int) -> str:
    if not count:
        return ""
    return "✓" if most == 1 else str(count)


def _ask_promotion(ask: Asker, army: SandstormCompany) -> Promote:
    pilots = [Choice(each.id, each.name, pilot_words(each)) for each in army.assessed().machines]
    machine = army.machine(ask.pick(t("sandstorm-ask.which-unit"), pilots))
    usual = RANKS[min(RANKS.index(machine.unit.pilot.rank) + 1, len(RANKS) - 1)]
    rank = ask.pick(t("sandstorm-ask.rank"), [Choice(rank, rank_name(rank)) for rank in RANKS], usual)
    best = int(machine.catalog.figure("best-piloting"))
    piloting = ask.whole(t("sandstorm-ask.piloting", most=best), machine.piloting, 1, best)
    return Promote(army.id, machine.id, rank, piloting)


def _ask_upkeep(ask: Asker, army: SandstormCompany, order: type[Repair | Rearm]) -> Repair | Rearm:
    def is_needy(machine: Machine) -> bool:
        damage = army.damage[machine.id]
        return bool(+damage.spent) if order is Rearm else damage.needs_repair

    needy = [Choice(each.id, each.name) for each in army.assessed().machines if is_needy(each)]
    if not needy:
        raise refusal(f"sandstorm-campaign.nothing-to-{order.kind}", army=army.id)
    everything = Choice("", t("sandstorm-campaign.everything").capitalize())
    unit = ask.pick(t("sandstorm-ask.which-unit"), [everything, *needy])
    if not unit:
        return order(army.id)
    machine, damage = army.machine(unit), army.damage[unit]
    labels = {
        key: each.label
        for layer in (["spent"] if order is Rearm else ["armour", "structure", "criticals"])
        for key, each in targets(machine, damage, layer).items()
        if getattr(damage, layer)[key]
    }
    parts = [Choice(key, label) for key, label in labels.items()]
    part = ask.pick(t("sandstorm-campaign.which-part"), [everything, *parts])
    return order(army.id, unit, [part] if part else [])


PLUGIN = SandstormCampaignQuestions()
