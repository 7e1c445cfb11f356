"""The checklists of a whole list: its optional rules and hero rules, and its rulings."""

from collections.abc import Iterator, Sequence
from functools import partial

from muster.games.middle_earth.offers.summaries import rule_summary
from muster.games.middle_earth.rules.army import MiddleEarthDocument
from muster.games.middle_earth.rules.files import MiddleEarthList, hero_rules, optional_rules
from muster.games.middle_earth.rules.rulings import RULINGS, ruling_words
from muster.lists.offers import EditOffer, OfferGroup, cost_in
from muster.text.language import Message, t


def rules_checklist(document: MiddleEarthDocument) -> OfferGroup:
    imposed = _club_rules(document) is not None
    return OfferGroup(
        "rule",
        Message("middle-earth-edit.optional-rules"),
        partial(_rule_offers, document),
        menu_label=Message("middle-earth-edit.rules"),
        question=Message("middle-earth-edit.rules-imposed" if imposed else "middle-earth-edit.which-rules"),
        hint=Message("middle-earth-edit.club-sets-rules") if imposed else "",
        checklist=True,
    )


def rulings_checklist(document: MiddleEarthDocument) -> OfferGroup:
    return OfferGroup(
        "ruling",
        Message("middle-earth-edit.rulings"),
        partial(_ruling_offers, document),
        question=Message("middle-earth-edit.which-rulings"),
        checklist=True,
    )


def _club_rules(document: MiddleEarthDocument) -> Sequence[str] | None:
    return document.context.club.rules if document.context.club else None


def _rule_offers(document: MiddleEarthDocument) -> Iterator[EditOffer]:
    """Leave out the other side's rules, and those that the club has settled unless the list differs."""
    choices, imposed = document.choices, _club_rules(document)
    listed = choices.rules or ()
    if imposed is None:
        optional: Sequence[str] = optional_rules()
    else:
        optional = () if document.in_campaign or {*listed} == {*imposed} else listed
    sides = {model.profile.side for model in document.bare_assessment.models}
    for key in (*optional, *hero_rules()):
        rule, held = document.context.catalog.reference[key], key in (*listed, *choices.hero_rules)
        if held or not rule.side or not sides or rule.side in sides:
            yield EditOffer(
                f"rule-{key}",
                rule.name,
                partial(_with_rule_switched, choices, key),
                about=partial(rule_summary, rule),
                held=held,
                cost_of=cost_in(document),
            )


def _with_rule_switched(choices: MiddleEarthList, rule: str) -> MiddleEarthList:
    held = {*(choices.rules or ()), *choices.hero_rules} ^ {rule}
    if rule in hero_rules():
        return choices.changed(hero_rules=tuple(key for key in hero_rules() if key in held))
    return choices.changed(rules=tuple(key for key in optional_rules() if key in held) or None)


def _ruling_offers(document: MiddleEarthDocument) -> Iterator[EditOffer]:
    """Leave out those that the club has settled, unless the list differs."""
    choices, club = document.choices, document.context.club
    settled = club.rulings.stated() if club else ()
    contested = {*choices.rulings.switched} - {*club.rulings.switched} if club else ()
    for key in RULINGS:
        if key not in settled or key in contested:
            yield EditOffer(
                f"ruling-{key}",
                ruling_words(key),
                partial(choices.changed, rulings=choices.rulings.flipped(key)),
                about=partial(_usual_reading, key),
                names=[key],
                held=key in choices.rulings.switched,
                cost_of=cost_in(document),
            )


def _usual_reading(key: str, units: str) -> str:
    return t("middle-earth-edit.usually", ruling=ruling_words(key, switched=False))
