"""The menus' entries for a Middle-earth list."""

from functools import partial

from muster.ask.desk import Action, Desk, GameQuestions
from muster.ask.question import Choice
from muster.core.language import t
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
from muster.middle_earth.rules.files import EarthList


class EarthQuestions(GameQuestions[EarthList]):
    usual_limit = 500

    def additions(self, desk: Desk[EarthList]) -> list[Choice[Action]]:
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
                t("earthask.add"),
                help=t("ask.add-help"),
            ),
            *found,
        ]

    def line_actions(self, desk: Desk[EarthList], unit_id: str) -> list[Choice[Action]]:
        unit = desk.choices.unit(unit_id)
        steps = (
            {"earthask.options": re_equip}
            if desk.assess().model(unit_id)
            else {"earthask.swap": swap_profile}
        )
        steps |= {"earthask.count": recount} | ({"earthask.split": split} if unit.count > 1 else {})
        return [Choice(desk.last_action(partial(step, desk, unit_id)), t(key)) for key, step in steps.items()]

    def list_actions(self, desk: Desk[EarthList]) -> list[Choice[Action]]:
        entries: list[Choice[Action]] = [
            Choice(desk.action(partial(choose_rules, desk)), t("earthask.rules"))
        ]
        if desk.choices.units:
            entries.insert(0, Choice(partial(formations_menu, desk), t("earth.formations")))
        if not desk.context:
            entries.append(Choice(desk.action(partial(choose_rulings, desk)), t("earthask.rulings")))
        return entries

    def workbench(self, army: Army, unit_id: str | None) -> list[str]:
        titles = [ranks.title for ranks in army.formations]
        return [t("common.pair", label=t("earth.formations"), value=titles)] if titles else []

    def without(self, choices: EarthList, unit_id: str) -> EarthList:
        return without_unit(choices, unit_id)


PLUGIN = EarthQuestions()
