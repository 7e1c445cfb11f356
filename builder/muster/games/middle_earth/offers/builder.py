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
        self.disband = partial(formations.disband_offer, army, formation.number)
        self.kind, self.wording = formation.key, partial(rule_summary, formation.kind)
        self.ranks = rank_shapes(formation)
        self.legend = RECTANGLE_ARMS if formation.key == "rectangle" else {}


class MiddleEarthOffers(ListOffers[MiddleEarthDocument]):
    usual_limit = 500

    @property
    def _army(self) -> Army:
        return self.document.bare_assessment

    def additions(self) -> list[OfferEntry]:
        return [Additions(self.document).group()]

    def additions_basis(self) -> object:
        army = self._army
        balrogs = [army.price_of(model).total for model in army.models if model.key == BALROG]  # For Gothmog.
        profiles = list(dict.fromkeys(model.key for model in army.models))
        terms = sorted(army.agreed.rules), army.agreed.rulings, list(army.hero_rules)
        return profiles, army.discounts, balrogs, terms

    def line_offers(self, unit: str) -> Iterator[OfferEntry]:
        return lines.line_offers(self.document, unit)

    def count_offer(self, unit: str, group: str) -> EditOffer | None:
        return lines.count_offer(self.document, unit, group)

    def list_offers(self) -> Iterator[OfferEntry]:
        if self.document.choices.units or self.document.choices.formations:
            yield formations.formations_group(self._army)
        yield rules_checklist(self.document)
        if not self.document.in_campaign:
            yield rulings_checklist(self.document)

    def starting_offers(self) -> list[EditOffer]:
        rulings = offers_in([rulings_checklist(self.document)])
        label = Message("middle-earth-edit.whole-points")
        return [offer.changed(label=label) for offer in rulings if offer.key == "ruling-rounding"]

    def glance(self, unit: str, units: str) -> str:
        return stats_glance(model.stats, units) if (model := self._army.model(unit)) else ""

    def line_view(self, unit: str, units: str) -> dict[str, object]:
        """Return a line's profile and the wording of its rules, or nothing if its profile is unknown."""
        if (model := self._army.model(unit)) is None:
            return {}
        rules = rule_texts(model_rules([model], self._army), units)
        return {"profile": profile_table(model, units), "rules": rules}

    def usual_options(self, unit: str) -> list[EditOffer]:
        """Return a line's boxes, without the rings, relics, spells and other gear that anyone may buy."""
        if (model := self._army.model(unit)) is None:
            return []
        rare = {f"{OPTIONS}-{key}" for key in model.catalog.options.keys() - model.profile.options.keys()}
        offers = offers_in([options_checklist(self.document, model)])
        return [offer for offer in offers if offer.held or (offer.held is not None and offer.key not in rare)]

    def formation_view(self, group: str) -> FormationView | None:
        army = self._army
        return next((FormationView(each, army) for each in army.formations if each.group_key == group), None)

    def has_free_troops(self) -> bool:
        return has_troops(free_models(self._army))

    def suggested_formations(self) -> Iterator[EditOffer]:
        return islice(formations.suggestions(self._army), _MOST_SUGGESTED)

    def formation_by_hand(self) -> EditOffer:
        return formations.forming_offer(self._army)

    def unknown_formations(self) -> Iterator[EditOffer]:
        return formations.unknown_formations(self._army)
