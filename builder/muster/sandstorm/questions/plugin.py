"""The menus' entries for a Sandstorm force."""

from collections.abc import Callable
from functools import partial
from typing import Any

from muster.ask.desk import Action, Desk, GameQuestions
from muster.ask.editor import edit_line
from muster.ask.question import Choice
from muster.core.text.language import joined, t
from muster.sandstorm.questions.chassis import bare_mech, other_unit
from muster.sandstorm.questions.workshop import Workshop, workbench
from muster.sandstorm.rules.design import MECH
from muster.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.sandstorm.rules.force import Force, armament, type_words
from muster.sandstorm.rules.machines import id_stem, machine_of

SandstormDesk = Desk[SandstormList]


class SandstormQuestions(GameQuestions[SandstormList]):
    usual_limit = 5000

    def additions(self, desk: SandstormDesk) -> list[Choice[Action]]:
        def browse(*, mechs: bool) -> SandstormUnit:
            return desk.ask.pick(t("sandstorm-ask.which-design"), _stock(desk, mechs=mechs))

        found: list[Choice[Action]] = [
            Choice(
                partial(_add, desk, each.value.changed),
                t("ask.add", name=each.label),
                each.aside,
                each.help,
                each.names,
                hidden=True,
            )
            for each in (*_stock(desk, mechs=True), *_stock(desk, mechs=False))
        ]
        return [
            Choice(
                partial(_add, desk, partial(browse, mechs=True)),
                t("sandstorm-ask.add-stock"),
                help=t("ask.add-help"),
            ),
            Choice(partial(_add, desk, partial(bare_mech, desk), workshop=True), t("sandstorm-ask.add-bare")),
            Choice(
                partial(_add, desk, partial(other_unit, desk, _stock(desk, mechs=False)), workshop=True),
                t("sandstorm-ask.add-other"),
            ),
            *found,
        ]

    def line_actions(self, desk: SandstormDesk, unit_id: str) -> list[Choice[Action]]:
        if machine := next((each for each in desk.assess().machines if each.id == unit_id), None):
            return Workshop(desk, machine).entries()
        old = desk.choices.unit(unit_id)
        mend = desk.action(
            lambda: desk.choices.replacing(
                bare_mech(desk).changed(
                    id=unit_id, equipment=old.equipment, armour=old.armour, pilot=old.pilot
                )
            )
        )
        return [Choice(mend, t("sandstorm-ask.rebuild"))]

    def list_actions(self, desk: SandstormDesk) -> list[Choice[Action]]:
        def terms() -> SandstormList:
            tons = desk.ask.limit(t("sandstorm-ask.tons-limit"), desk.choices.tons_limit)
            classic = desk.ask.confirm(t("sandstorm-ask.classic-pack"), default=bool(desk.choices.packs))
            return desk.choices.changed(tons_limit=tons, packs=("classic",) if classic else None)

        return [] if desk.campaign else [Choice(desk.action(terms), t("sandstorm-ask.terms"))]

    def workbench(self, army: Force, unit_id: str | None) -> list[str]:
        return next((workbench(machine, army) for machine in army.machines if machine.id == unit_id), [])


def _stock(desk: SandstormDesk, *, mechs: bool) -> list[Choice[SandstormUnit]]:
    catalog, choices = desk.context.catalog, []
    for key, design in catalog.designs.items():
        unit = SandstormUnit(design=key)
        if (machine := machine_of(unit, catalog)) and (machine.kind == MECH) == mechs:
            kind = machine.chassis.spellings if machine.chassis else ()
            cost = partial(_cost, desk, unit, type_words(machine))
            choices.append(
                Choice(
                    unit,
                    design.name,
                    cost,
                    partial(_armament, machine),
                    (design.name, key, *design.spellings, *kind),
                )
            )
    return choices


def _cost(desk: SandstormDesk, unit: SandstormUnit, kind: object) -> str:
    return f"{kind}  {desk.assess(desk.choices.changed(units=(unit,))).total!s:>5}"


def _armament(machine: Any) -> str:
    return joined(armament(machine))


def _add(desk: SandstormDesk, choose: Callable[[], SandstormUnit], *, workshop: bool = False) -> None:
    def steps() -> SandstormList:
        unit = choose()
        return desk.choices.adding(unit, id_stem(unit, desk.context.catalog))

    if desk.change(steps):
        if workshop and not desk.choices.units[-1].design:
            edit_line(desk, desk.choices.units[-1].key)
        else:
            desk.ask.notice = t("sandstorm-ask.added")


PLUGIN = SandstormQuestions()
