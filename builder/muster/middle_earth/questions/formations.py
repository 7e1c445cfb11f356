"""Building formations: one that is ready with one key, or any by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from muster.ask.asker import back_choice
from muster.ask.desk import Action, Desk
from muster.ask.question import Choice
from muster.core.text.language import t
from muster.middle_earth.advice.formations import best_members, formation_tips, free_models
from muster.middle_earth.questions.options import rule_summary
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.files import Formation, MiddleEarthList
from muster.middle_earth.rules.formations import formation_title
from muster.middle_earth.rules.stats import short_name

MiddleEarthDesk = Desk[MiddleEarthList]


def formations_menu(desk: MiddleEarthDesk) -> None:
    def entries() -> list[Choice[Action]]:
        catalog = desk.context.catalog
        tips = formation_tips(desk.choices, desk.context, desk.assess())
        ready, near = [tip for tip in tips if tip.result], [tip for tip in tips if not tip.result]
        choices: list[Choice[Action]] = []
        for tip in (*ready, *near):
            kind = catalog.formations[tip.data["kind"]]
            steps: Callable[[], Any] = (
                partial(tip.result.changed)
                if tip.result
                else partial(_build, desk, desk.choices, tip.data["kind"])
            )
            choices.append(
                Choice(
                    desk.last_action(steps),
                    tip.words,
                    t("ask.apply") if tip.result else "",
                    rule_summary(kind.name, kind.text),
                )
            )
        choices.append(
            Choice(
                desk.last_action(partial(_build, desk, desk.choices)), t("middle-earth-ask.formation-by-hand")
            )
        )
        for number, formation in enumerate(desk.choices.formations):
            rest = desk.choices.changed(
                formations=desk.choices.formations[:number] + desk.choices.formations[number + 1 :]
            )
            key = catalog.find("formations", formation.kind)
            title = formation_title(catalog.formations[key], formation.size) if key else formation.kind
            choices.append(
                Choice(
                    desk.last_action(partial(_build, desk, rest, key, formation)),
                    t("middle-earth-ask.formation-edit", formation=title),
                )
            )
            choices.append(
                Choice(desk.action(rest.changed), t("middle-earth-ask.formation-remove", formation=title))
            )
        return [*choices, back_choice()]

    desk.menu(lambda: t("middle-earth.formations"), entries)


def _build(
    desk: MiddleEarthDesk, choices: MiddleEarthList, usual: str | None = None, old: Formation | None = None
) -> MiddleEarthList | None:
    army: Army = desk.assess(choices)
    ask, kinds = desk.ask, army.catalog.formations
    key = ask.pick(
        t("middle-earth-ask.which-formation"),
        [Choice(k, kind.name, help=rule_summary(kind.name, kind.text)) for k, kind in kinds.items()],
        usual,
    )
    sizes = zip(kinds[key].sizes, kinds[key].courage, strict=True)
    size = ask.pick(
        t("middle-earth-ask.which-size"),
        [Choice(n, n, t("middle-earth-ask.needs-courage", n=courage)) for n, courage in sizes],
        old and old.size,
    )
    heroes = sorted(
        (model for model in army.models if model.is_hero), key=lambda model: not model.unit.officer
    )
    leaders: list[Choice[str | None]] = [
        Choice(m.id, m.label, f"{short_name('courage')} {m.stats.shown('courage')}") for m in heroes
    ]
    officer = ask.pick(
        t("middle-earth-ask.which-officer"),
        [*leaders, Choice(None, t("middle-earth-ask.officer-later"))],
        old.officer if old else "",
    )
    if officer and not choices.unit(officer).officer:
        choices = choices.replacing(choices.unit(officer).changed(officer=True))
    members: dict[str, int] = {}
    usual_members = old.members if old else best_members(key, size, choices, army)
    pool = sorted(free_models(choices, army).items(), key=lambda pair: pair[0].id not in usual_members)
    for model, free in pool:
        if (wanted := size - sum(members.values())) > 0:
            most = min(free, wanted)
            question = t("middle-earth-ask.how-many-members", name=model.label, free=free, wanted=wanted)
            members[model.id] = ask.whole(question, min(most, usual_members.get(model.id, 0)), 0, most)
    members = {unit: count for unit, count in members.items() if count}
    if not members:
        ask.notice = t("middle-earth-ask.no-members")
        return None
    return choices.changed(
        formations=(*choices.formations, Formation(kind=key, officer=officer, members=members))
    )
