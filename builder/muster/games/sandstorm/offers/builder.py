"""Gathers the offers of a Sandstorm force."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, reduce
from operator import and_

from muster.games.sandstorm.fitting import free_room
from muster.games.sandstorm.offers.additions import additions, machine_glance, rebuild_offer
from muster.games.sandstorm.offers.equipment import EquipmentOffers
from muster.games.sandstorm.offers.machine_view import MachineView
from muster.games.sandstorm.offers.workshop import frame_offers, name_offer, pilot_offer
from muster.games.sandstorm.rules.explanation import heat_summary
from muster.games.sandstorm.rules.files import SandstormList
from muster.games.sandstorm.rules.force import (
    SandstormDocument,
    distinct_names,
    initiative_order,
    pilot_words,
)
from muster.games.sandstorm.rules.machines import Machine
from muster.lists.offers import EditOffer, ListOffers, OfferEntry, advice_group
from muster.offers import AmountField, YesNoField
from muster.text.language import Message, Words, counted, dot_joined, joined, t


class SandstormOffers(ListOffers[SandstormDocument]):
    usual_limit = 5000
    line_menu_stays_open = True

    def additions(self) -> list[OfferEntry]:
        return additions(self.document)

    def additions_basis(self) -> None:
        """The units on offer and their prices do not depend on the list."""

    def line_offers(self, unit: str) -> Iterator[OfferEntry]:
        if (machine := self._machine(unit)) is None:
            yield rebuild_offer(self.document, unit)
            return
        yield from EquipmentOffers(self.document, machine).entries()
        if machine.chassis is None:
            yield from frame_offers(self.document, machine)
        yield pilot_offer(self.document, machine)
        yield name_offer(self.document, machine)
        yield advice_group(self.document, unit)

    def list_offers(self) -> list[OfferEntry]:
        return [] if self.document.in_campaign else [_terms_offer(self.document.choices)]

    def panel_notes(self, unit: str | None) -> list[str]:
        if (machine := self._machine(unit)) is None:
            return []
        tons, slots = free_room(machine)
        value = self.document.bare_assessment.priced(machine).value
        notes = [t("sandstorm-edit.room-and-value", tons=tons, slots=slots, value=value)]
        if machine.chassis is None:
            notes.append(t("sandstorm-edit.heat-summary", heat=heat_summary(machine)))
        return [*notes, joined(each.label for each in machine.mounted)] if machine.mounted else notes

    def line_view(self, unit: str, picked: str) -> MachineView | None:
        """Return what the workshop shows beside the offers. `picked` is the location being looked at."""
        machine = self._machine(unit)
        return MachineView(self.document, machine, picked) if machine else None

    def glance(self, unit: str, units: str) -> str:
        return self._glances.get(unit, "")

    def initiative(self) -> list[tuple[int, Words, Words]]:
        """Return the order of initiative: each machine's place, name and pilot."""
        machines = self.document.bare_assessment.machines
        names = distinct_names(machines)
        return [(place, names[each.id], pilot_words(each)) for place, each in initiative_order(machines)]

    @cached_property
    def _glances(self) -> dict[str, str]:
        """Each machine's main figures, by id. Those that would read alike add the gear that differs."""
        alike = defaultdict[tuple[str, str], dict[str, Counter[str]]](dict)
        for machine in self.document.bare_assessment.machines:
            alike[str(machine.name), machine_glance(machine)][machine.id] = _gear(machine)
        glances = {}
        for (_, figures), machines in alike.items():
            shared = reduce(and_, machines.values())
            for key, gear in machines.items():
                own = [counted(name, n) for name, n in gear.items() if n > shared[name]]
                glances[key] = dot_joined(figures, joined(own))
        return glances

    def _machine(self, unit: str | None) -> Machine | None:
        return next((each for each in self.document.bare_assessment.machines if each.id == unit), None)


def _gear(machine: Machine) -> Counter[str]:
    """Count a machine's weapons and ammunition, each at its place, and name its heat sinks."""
    sinks = [] if machine.chassis else [t("sandstorm.sinks-line", n=machine.sinks)]
    return Counter([*(str(each.label) for each in machine.mounted), *sinks])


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
