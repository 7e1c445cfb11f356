"""Sandstorm in a campaign: its questions and its result slip."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Any

from muster.ask.asker import Asker, done_choice
from muster.ask.question import Choice
from muster.campaign.company import CampaignPlugin
from muster.core.model.findings import refusal
from muster.core.text.language import t
from muster.sandstorm.campaign.company import SandstormCompany
from muster.sandstorm.campaign.harm import LAYERS, SandstormReport, targets
from muster.sandstorm.rules.design import RANKS, rank_name
from muster.sandstorm.rules.force import pilot_words
from muster.sandstorm.rules.machines import Machine

if TYPE_CHECKING:
    from muster.paper.marks import Strip

Entered = Counter[tuple[str, str, str]]  # By unit, field and part.


def ask_report(
    ask: Asker, army: SandstormCompany, won: bool, earlier: SandstormReport | None
) -> SandstormReport:
    entered = _entered(earlier or SandstormReport())
    machines = {
        machine.id: machine for machine in army.assessed().machines if not army.damage[machine.id].wrecked
    }
    while True:
        noted = {unit for unit, _, _ in +entered}
        units = [
            Choice(key, machine.name, t("sandstorm-campaign.noted") if key in noted else "", names=[key])
            for key, machine in machines.items()
        ]
        if not (
            unit := ask.pick(
                t("sandstorm-campaign.which-unit", army=army.name),
                [done_choice(""), *units],
            )
        ):
            break
        _ask_unit(ask, army, machines[unit], entered)
    counts: dict[str, Counter[str]] = {"lost": Counter(), "kills": Counter()}
    harm: dict[str, dict[str, Counter[str]]] = {layer: defaultdict(Counter) for layer in LAYERS}
    for (unit, field, part), number in (+entered).items():
        if field in counts:
            counts[field][unit] = number
        else:
            harm[field][unit][part] = number
    return army.checked_report(counts["lost"], counts["kills"], harm)


def _entered(report: SandstormReport) -> Entered:
    entered = Entered(
        {(unit, field, ""): n for field in ("lost", "kills") for unit, n in getattr(report, field).items()}
    )
    entered.update(
        {
            (unit, layer, part): n
            for layer in LAYERS
            for unit, parts in getattr(report, layer).items()
            for part, n in parts.items()
        }
    )
    return entered


def _ask_unit(ask: Asker, army: SandstormCompany, machine: Machine, entered: Entered) -> None:
    """One list of all that the unit can lose, which a few letters narrow down."""
    damage = army.damage[machine.id]
    fields = {
        ("lost", ""): (
            t("sandstorm-campaign.soldiers-lost" if machine.strength > 1 else "sandstorm-campaign.wrecked"),
            machine.strength - damage.soldiers,
        ),
        ("kills", ""): (t("campaign.column-kills"), 99),
    }
    for layer in ("armour", "structure", "spent", "criticals"):
        for key, each in targets(machine, damage, layer).items():
            if each.left:
                fields[layer, key] = (
                    t("common.pair", label=t(f"sandstorm-campaign.layer-{layer}"), value=each.label),
                    each.left,
                )
    while True:
        marks = {key: entered[machine.id, *key] for key in fields}
        choices = [
            Choice(key, label, "" if not marks[key] else "✓" if most == 1 else marks[key])
            for key, (label, most) in fields.items()
        ]
        field = ask.pick(
            t("sandstorm-campaign.which-harm", name=machine.name),
            [done_choice(("", "")), *choices],
        )
        if field not in fields:
            return
        (label, most), now = fields[field], entered[machine.id, *field]
        entered[machine.id, *field] = (
            1 - now
            if most == 1
            else ask.whole(t("sandstorm-campaign.how-many", what=label, most=most), now, 0, most)
        )


def ask_order(ask: Asker, army: SandstormCompany, kind: str) -> dict[str, Any]:
    machines = army.assessed().machines
    if kind == "promote":
        machine = army.machine(
            ask.pick(t("sandstorm-ask.which-unit"), [Choice(m.id, m.name, pilot_words(m)) for m in machines])
        )
        usual = RANKS[min(RANKS.index(machine.unit.pilot.rank) + 1, len(RANKS) - 1)]
        rank = ask.pick(t("sandstorm-ask.rank"), [Choice(rank, rank_name(rank)) for rank in RANKS], usual)
        best = int(machine.catalog.figure("best-piloting"))
        return army.read_order(
            kind,
            [machine.id],
            {
                "rank": rank,
                "piloting": ask.whole(t("sandstorm-ask.piloting", most=best), machine.piloting, 1, best),
            },
        )
    needy = [
        m
        for m in machines
        if (+army.damage[m.id].spent if kind == "rearm" else army.damage[m.id].needs_repair)
    ]
    if not needy:
        raise refusal(f"sandstorm-campaign.nothing-to-{kind}", army=army.id)
    everything = Choice("", t("sandstorm-campaign.everything").capitalize())
    if not (
        unit := ask.pick(t("sandstorm-ask.which-unit"), [everything, *(Choice(m.id, m.name) for m in needy)])
    ):
        return {}
    machine, damage = army.machine(unit), army.damage[unit]
    layers = ["spent"] if kind == "rearm" else ["armour", "structure", "criticals"]
    labels = {
        key: each.label
        for layer in layers
        for key, each in targets(machine, damage, layer).items()
        if getattr(damage, layer)[key]
    }
    part = ask.pick(
        t("sandstorm-campaign.which-part"),
        [everything, *(Choice(key, label) for key, label in labels.items())],
    )
    return army.read_order(kind, [unit], {"parts": [part] if part else []})


def slip(army: SandstormCompany | None, width: float) -> list["Strip"]:
    from muster.sandstorm.sheets.slip import result_slip

    return result_slip(army.assessed() if army else None, width)


PLUGIN = CampaignPlugin(SandstormCompany, ask_report, ask_order, slip)
