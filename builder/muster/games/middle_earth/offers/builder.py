"""Gathers the offers of a Middle-earth list, and what its own templates show beside them."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from muster.games.middle_earth.advice.formations import free_models, has_troops
from muster.games.middle_earth.offers import formations, lines
from muster.games.middle_earth.offers.additions import Additions
from muster.games.middle_earth.offers.options import OPTIONS, options_checklist
from muster.games.middle_earth.offers.summaries import rule_summary, stats_glance
from muster.games.middle_earth.offers.terms import rules_checklist, rulings_checklist
from muster.games.middle_earth.profile_view import profile_table, rule_texts
from muster.games.middle_earth.rules.army import Army, MiddleEarthDocument
from muster.games.middle_earth.rules.formations import RECTANGLE_ARMS, AssessedFormation, rank_shapes
from muster.games.middle_earth.rules.pricing import BALROG
from muster.games.middle_earth.rules.wording import model_rules
from muster.lists.offers import EditOffer, ListOffers, OfferEntry, offers_in
from muster.text.language import Message

_MOST_SUGGESTED = 4


class FormationView:
    """What `group.html` shows under a formation: what completes it and, once opened, all that changes it."""

    def __init__(self, formation: AssessedFormation, army: Army) -> None:
        self.completion = formations.completing_offer(army, formation)
        self.forms = (offer for offer in formations.changing_offers(army, formation) if offer.fields)
        self.disband = formations.disband_offer(army, formation.number)
        self.kind, self.wording = formation.key, partial(rule_summary, formation.kind)
        self.ranks = rank_shapes(formation)
        self.legend = RECTANGLE_ARMS if formation.key == "rectangle" else {}


class NewFormations:
    """What `new_group.html` shows under the army: the formations that its free models can make."""

    def __init__(self, army: Army) -> None:
        self.has_troops = has_troops(free_models(army))
        self.suggested = islice(formations.suggestions(army), _MOST_SUGGESTED)
        self.by_hand = partial(formations.forming_offer, army)
        # A formation of a kind that the catalog lacks can only be disbanded.
        unknown = set(range(len(army.choices.formations))) - {each.number for each in army.formations}
        self.unknown = [formations.disband_offer(army, number) for number in sorted(unknown)]


class MiddleEarthOffers(ListOffers[MiddleEarthDocument]):
    usual_limit = 500

    def additions(self, document: MiddleEarthDocument) -> list[OfferEntry]:
        return [Additions(document).group()]

    def additions_basis(self, document: MiddleEarthDocument) -> object:
        army = document.bare_assessment
        balrogs = [army.price_of(model).total for model in army.models if model.key == BALROG]  # For Gothmog.
        profiles = list(dict.fromkeys(model.key for model in army.models))
        terms = sorted(army.agreed.rules), army.agreed.rulings, list(army.hero_rules)
        return profiles, army.discounts, balrogs, terms

    def line_offers(self, document: MiddleEarthDocument, unit: str) -> Iterator[OfferEntry]:
        return lines.line_offers(document, unit)

    def count_offer(self, document: MiddleEarthDocument, unit: str, group: str) -> EditOffer | None:
        return lines.count_offer(document, unit, group)

    def list_offers(self, document: MiddleEarthDocument) -> Iterator[OfferEntry]:
        if document.choices.units or document.choices.formations:
            yield formations.formations_group(document.bare_assessment)
        yield rules_checklist(document)
        if not document.in_campaign:
            yield rulings_checklist(document)

    def starting_offers(self, document: MiddleEarthDocument) -> list[EditOffer]:
        rulings, label = offers_in([rulings_checklist(document)]), Message("middle-earth-edit.whole-points")
        return [offer.changed(label=label) for offer in rulings if offer.key == "ruling-rounding"]

    def glance(self, document: MiddleEarthDocument, unit: str, units: str) -> str:
        model = document.bare_assessment.model(unit)
        return stats_glance(model.stats, units) if model else ""

    def line_view(self, document: MiddleEarthDocument, unit: str, units: str) -> dict[str, object]:
        """Return a line's profile and the wording of its rules, or nothing if its profile is unknown."""
        army = document.bare_assessment
        if (model := army.model(unit)) is None:
            return {}
        rules = rule_texts(model_rules([model], army), units)
        return {"profile": profile_table(model, units), "rules": rules}

    def usual_options(self, document: MiddleEarthDocument, unit: str) -> list[EditOffer]:
        """Return a line's boxes, without the rings, relics, spells and other gear that anyone may buy."""
        if (model := document.bare_assessment.model(unit)) is None:
            return []
        rare = {f"{OPTIONS}-{key}" for key in model.catalog.options.keys() - model.profile.options.keys()}
        boxes = (offer for offer in offers_in([options_checklist(document, model)]) if offer.held is not None)
        return [offer for offer in boxes if offer.held or offer.key not in rare]

    def formation_view(self, document: MiddleEarthDocument, group: str) -> FormationView | None:
        army = document.bare_assessment
        return next((FormationView(each, army) for each in army.formations if each.group_key == group), None)

    def new_formations(self, document: MiddleEarthDocument) -> NewFormations:
        return NewFormations(document.bare_assessment)
