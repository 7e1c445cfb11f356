"""The menus' entries for a Middle-earth list."""

from functools import partial

from muster.ask.desk import Action, Desk, GameQuestions
from muster.ask.question import Choice
from muster.core.text.language import t
from muster.middle_earth.questions.formations import formations_menu
from muster.middle_earth.questions.terms import choose_rules, choose_rulings
from muster.middle_earth.questions.units import (
    add_profile,
    browse,
    profile_choices,
    re_equip,
    recount,
    split,
    swap_profile,
)
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.edits import without_unit
from muster.middle_earth.rules.files import MiddleEarthList


class MiddleEarthQuestions(GameQuestions[MiddleEarthList]):
    usual_limit = 500

    def additions(self, desk: Desk[MiddleEarthList]) -> list[Choice[Action]]:
        found: list[Choice[Action]] = [
            Choice(
                desk.action(partial(add_profile, desk, each.value)),
                t("ask.add", name=each.label),
                each.aside,
                each.help,
                each.names,
                hidden=True,
            )
            for each in profile_choices(desk)
        ]
        return [
            Choice(
                desk.action(lambda: add_profile(desk, browse(desk))),
                t("middle-earth-ask.add"),
                help=t("ask.add-help"),
            ),
            *found,
        ]

    def line_actions(self, desk: Desk[MiddleEarthList], unit_id: str) -> list[Choice[Action]]:
        unit = desk.choices.unit(unit_id)
        steps = (
            {"middle-earth-ask.options": re_equip}
            if desk.assess().model(unit_id)
            else {"middle-earth-ask.swap": swap_profile}
        )
        steps |= {"middle-earth-ask.count": recount} | (
            {"middle-earth-ask.split": split} if unit.count > 1 else {}
        )
        return [Choice(desk.last_action(partial(step, desk, unit_id)), t(key)) for key, step in steps.items()]

    def list_actions(self, desk: Desk[MiddleEarthList]) -> list[Choice[Action]]:
        entries: list[Choice[Action]] = [
            Choice(desk.action(partial(choose_rules, desk)), t("middle-earth-ask.rules"))
        ]
        if desk.choices.units:
            entries.insert(0, Choice(partial(formations_menu, desk), t("middle-earth.formations")))
        if not desk.campaign:
            entries.append(Choice(desk.action(partial(choose_rulings, desk)), t("middle-earth-ask.rulings")))
        return entries

    def workbench(self, army: Army, unit_id: str | None) -> list[str]:
        titles = [ranks.title for ranks in army.formations]
        return [t("common.pair", label=t("middle-earth.formations"), value=titles)] if titles else []

    def without(self, choices: MiddleEarthList, unit_id: str) -> MiddleEarthList:
        return without_unit(choices, unit_id)


PLUGIN = MiddleEarthQuestions()
