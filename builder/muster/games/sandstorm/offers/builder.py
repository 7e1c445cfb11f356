"""Gathers the offers of a Sandstorm force."""

from collections.abc import Iterator
from fractions import Fraction

from muster.games.sandstorm.advice import free_room
from muster.games.sandstorm.offers.additions import additions, machine_glance, rebuild_offer
from muster.games.sandstorm.offers.equipment import EquipmentOffers
from muster.games.sandstorm.offers.machine_view import MachineView
from muster.games.sandstorm.offers.workshop import frame_offers, name_offer, pilot_offer
from muster.games.sandstorm.rules.explanation import heat_summary
from muster.games.sandstorm.rules.files import SandstormList
from muster.games.sandstorm.rules.force import SandstormDocument, initiative_order, pilot_words
from muster.games.sandstorm.rules.machines import Machine
from muster.lists.offers import EditOffer, ListOffers, OfferEntry, advice_group
from muster.offers import AmountField, YesNoField
from muster.text.language import Message, Words, joined, t


class SandstormOffers(ListOffers[SandstormDocument]):
    usual_limit = 5000
    line_menu_stays_open = True

    def additions(self, document: SandstormDocument) -> list[OfferEntry]:
        return additions(document)

    def additions_basis(self, document: SandstormDocument) -> None:
        """Return nothing, since a machine costs the same in any force."""

    def line_offers(self, document: SandstormDocument, unit: str) -> Iterator[OfferEntry]:
        if (machine := _machine(document, unit)) is None:
            yield rebuild_offer(document, unit)
            return
        yield from EquipmentOffers(document, machine).entries()
        if machine.chassis is None:
            yield from frame_offers(document, machine)
        yield pilot_offer(document, machine)
        yield name_offer(document, machine)
        yield advice_group(document, unit)

    def list_offers(self, document: SandstormDocument) -> list[OfferEntry]:
        return [] if document.in_campaign else [_terms_offer(document.choices)]

    def panel_notes(self, document: SandstormDocument, unit: str | None) -> list[str]:
        if (machine := _machine(document, unit)) is None:
            return []
        tons, slots = free_room(machine)
        value = document.bare_assessment.priced(machine).value
        notes = [t("sandstorm-edit.room-and-value", tons=tons, slots=slots, value=value)]
        if machine.chassis is None:
            notes.append(t("sandstorm-edit.heat-summary", heat=heat_summary(machine)))
        return [*notes, joined(each.label for each in machine.mounted)] if machine.mounted else notes

    def line_view(self, document: SandstormDocument, unit: str, picked: str) -> MachineView | None:
        """Return what the workshop shows beside the offers. `picked` is the location being looked at."""
        machine = _machine(document, unit)
        return MachineView(document, machine, picked) if machine else None

    def glance(self, document: SandstormDocument, unit: str, units: str) -> str:
        return machine_glance(machine) if (machine := _machine(document, unit)) else ""

    def initiative(self, document: SandstormDocument) -> list[tuple[int, Words, Words]]:
        """Return the order of initiative: each machine's place, name and pilot."""
        order = initiative_order(document.bare_assessment.machines)
        return [(place, machine.name, pilot_words(machine)) for place, machine in order]


def _machine(document: SandstormDocument, unit: str | None) -> Machine | None:
    return next((each for each in document.bare_assessment.machines if each.id == unit), None)


def _terms_offer(choices: SandstormList) -> EditOffer:
    def agreed(limit: int | str, classic: bool) -> SandstormList:
        return choices.changed(tons_limit=Fraction(limit) or None, packs=("classic",) if classic else None)

    limit = AmountField(
        "limit",
        Message("sandstorm-edit.tons-limit"),
        default=choices.tons_limit or 0,
        question=Message("sandstorm-edit.which-tons-limit"),
        hint=Message("web.limit-hint"),
    )
    classic = YesNoField(
        "classic",
        Message("sandstorm-edit.classic"),
        default=bool(choices.packs),
        question=Message("sandstorm-edit.classic-pack"),
    )
    return EditOffer("terms", Message("sandstorm-edit.terms"), agreed, [limit, classic])
