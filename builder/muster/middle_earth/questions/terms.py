"""Choosing the optional rules, the hero rules and the rulings."""

from collections.abc import Callable
from functools import partial

from muster.ask.desk import Desk
from muster.ask.question import Choice
from muster.core.text.language import t
from muster.middle_earth.questions.options import rule_summary
from muster.middle_earth.rules.files import MiddleEarthList, hero_rules, optional_rules
from muster.middle_earth.rules.rulings import RULINGS, ruling_words

Ticks = list[Choice[Callable[[], MiddleEarthList]]]


def choose_rules(desk: Desk[MiddleEarthList]) -> MiddleEarthList:
    catalog, club = desk.context.catalog, desk.context.club
    imposed = club is not None and club.rules is not None

    def entries(choices: MiddleEarthList) -> Ticks:
        army, ticks = desk.preview(choices), Ticks()
        sides = {model.profile.side for model in army.models}
        for field, keys in (("rules", [] if imposed else optional_rules()), ("hero_rules", hero_rules())):
            chosen = getattr(choices, field) or ()
            for key in keys:
                rule = catalog.reference[key]
                if key in chosen or not (rule.side and sides and rule.side not in sides):
                    toggled = tuple(other for other in keys if (other in chosen) != (other == key))
                    change = partial(
                        choices.changed, **{field: toggled or (None if field == "rules" else ())}
                    )
                    ticks.append(
                        Choice(
                            change,
                            rule.name,
                            desk.cost(change, army, held=key in chosen),
                            rule_summary(rule.name, rule.text),
                            ticked=key in chosen,
                        )
                    )
        return ticks

    return desk.ask.tick(
        t("middle-earth-ask.rules-imposed" if imposed else "middle-earth-ask.which-rules"),
        desk.choices,
        entries,
    )


def choose_rulings(desk: Desk[MiddleEarthList]) -> MiddleEarthList:
    club = desk.context.club

    def entries(choices: MiddleEarthList) -> Ticks:
        army, ticks = desk.preview(choices), Ticks()
        for key in RULINGS:
            if club is None or key not in club.rulings.stated():
                switched = key in army.agreed.rulings.switched
                change = partial(choices.changed, rulings=choices.rulings.flipped(key))
                usual = t("middle-earth-ask.usually", ruling=ruling_words(key, switched=False))
                ticks.append(
                    Choice(
                        change,
                        ruling_words(key),
                        desk.cost(change, army, held=switched),
                        usual,
                        [key],
                        ticked=switched,
                    )
                )
        return ticks

    return desk.ask.tick(t("middle-earth-ask.which-rulings"), desk.choices, entries)
