"""The menus' entries for a Sandstorm force."""

from collections.abc import Callable
from functools import partial
from typing import Any

from muster.ask.desk import Action, Desk, GameQuestions
from muster.ask.editor import edit_line
from muster.ask.question import Choice
from muster.core.language import joined, t
from muster.sandstorm.questions.chassis import bare_mech, other_unit
from muster.sandstorm.questions.workshop import Workshop, workbench
from muster.sandstorm.rules.design import MECH
from muster.sandstorm.rules.files import StormList, StormUnit
from muster.sandstorm.rules.force import Force, armament, type_words
from muster.sandstorm.rules.machines import id_stem, machine_of

StormDesk = Desk[StormList]


class StormQuestions(GameQuestions[StormList]):
    usual_limit = 5000

    def additions(self, desk: StormDesk) -> list[Choice[Action]]:
        def browse(*, mechs: bool) -> StormUnit:
            return desk.ask.pick(t("stormask.which-design"), _stock(desk, mechs=mechs))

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
                t("stormask.add-stock"),
                help=t("ask.add-help"),
            ),
            Choice(partial(_add, desk, partial(bare_mech, desk), workshop=True), t("stormask.add-bare")),
            Choice(
                partial(_add, desk, partial(other_unit, desk, _stock(desk, mechs=False)), workshop=True),
                t("stormask.add-other"),
            ),
            *found,
        ]

    def line_actions(self, desk: StormDesk, unit_id: str) -> list[Choice[Action]]:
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
        return [Choice(mend, t("stormask.rebuild"))]

    def list_actions(self, desk: StormDesk) -> list[Choice[Action]]:
        def terms() -> StormList:
            tons = desk.ask.limit(t("stormask.tons-limit"), desk.choices.tons_limit)
            classic = desk.ask.confirm(t("stormask.classic-pack"), default=bool(desk.choices.packs))
            return desk.choices.changed(tons_limit=tons, packs=("classic",) if classic else None)

        return [] if desk.context else [Choice(desk.action(terms), t("stormask.terms"))]

    def workbench(self, army: Force, unit_id: str | None) -> list[str]:
        return next((workbench(machine, army) for machine in army.machines if machine.id == unit_id), [])


def _stock(desk: StormDesk, *, mechs: bool) -> list[Choice[StormUnit]]:
    catalog, choices = desk.setting.catalog, []
    for key, design in catalog.designs.items():
        unit = StormUnit(design=key)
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


def _cost(desk: StormDesk, unit: StormUnit, kind: object) -> str:
    return f"{kind}  {desk.assess(desk.choices.changed(units=(unit,))).total!s:>5}"


def _armament(machine: Any) -> str:
    return joined(armament(machine))


def _add(desk: StormDesk, choose: Callable[[], StormUnit], *, workshop: bool = False) -> None:
    def steps() -> StormList:
        unit = choose()
        return desk.choices.adding(unit, id_stem(unit, desk.setting.catalog))

    if desk.change(steps):
        if workshop and not desk.choices.units[-1].design:
            edit_line(desk, desk.choices.units[-1].key)
        else:
            desk.ask.notice = t("stormask.added")


PLUGIN = StormQuestions()
