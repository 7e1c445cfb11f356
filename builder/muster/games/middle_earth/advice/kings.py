"""Works out what the King or Dark Lord rule saves for each possible king."""

from fractions import Fraction

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.lines import change_some
from muster.games.middle_earth.rules.models import Model
from muster.lists.advice import Tip
from muster.text.language import Message, Words


def king_tips(army: Army) -> list[Tip]:
    tips = []
    for king in army.models:
        if king.may_reign:
            peoples = (king.reigns_over,) if king.reigns_over else king.profile.king_of or (None,)
            weighed = [_weigh(army, king, people) for people in peoples]
            tips.append(max(weighed, key=lambda pair: pair[0])[1])
    return tips


def _weigh(army: Army, king: Model, people: str | None) -> tuple[Fraction, Tip]:
    """Return what his rule saves against no king of his people at all, since a people has only one."""
    kingless = army.choices
    for model in army.models:
        if model is king or (people and model.reigns_over == people):
            kingless = kingless.replacing(model.unit.changed(king=False, people=None))
    declared = people if len(king.profile.king_of) > 1 else None
    crowned = change_some(kingless, king.id, 1, army.catalog, king=True, people=declared)
    without, with_rule = army.with_choices(kingless), army.with_choices(crowned)
    saving = without.total - with_rule.total
    rule = army.catalog.figures["king-discount" if people else "dark-lord-discount"].name
    key = "middle-earth.king-saves" if saving >= 0 else "middle-earth.king-loses"
    words = Message(key, rule=rule, name=king.short_name, n=abs(saving))
    data: dict[str, object] = {"unit": king.id, "saving": str(saving), "pays_from": None}
    if turning := _break_even(king, without, with_rule):
        data["pays_from"] = turning[0]
        words = Message("middle-earth.king-pays-from", verdict=words, n=turning[0], troops=turning[1])
    better, action = (with_rule, "middle-earth.crown") if saving > 0 else (without, "middle-earth.uncrown")
    # Nobody is advised to take the place of a king who saves more.
    is_advised = (saving > 0) != king.unit.king and better.total <= army.total
    return saving, Tip(words, data, better.choices if is_advised else None, Message(action))


def _break_even(king: Model, without: Army, with_rule: Army) -> tuple[int, Words] | None:
    """Return the number of the army's commonest subjects from which their discount exceeds his surcharge."""
    cuts = {
        model: without.prices[model.id].unit.each - with_rule.prices[model.id].unit.each
        for model in without.models
    }
    subjects = [model for model, cut in cuts.items() if cut > 0 and not model.is_hero]
    if not subjects:
        return None
    discounts = sum(cut * model.count for model, cut in cuts.items() if model.id != king.id)
    surcharge = with_rule.total - without.total + discounts
    troops = max(subjects, key=lambda model: model.count)
    return surcharge // cuts[troops] + 1, troops.label
