"""What the browser's workshop shows of one machine beside its offers: gauges, locations and sums."""

from fractions import Fraction
from string import digits

from muster.games.sandstorm.drawing import drawing_of
from muster.games.sandstorm.fitting import ammunition_for, free_room
from muster.games.sandstorm.offers.equipment import EquipmentOffers, item_figures
from muster.games.sandstorm.rules.catalog import Item
from muster.games.sandstorm.rules.construction import most_armour, weight_lines
from muster.games.sandstorm.rules.design import LOCATIONS, REAR, location_code, location_name
from muster.games.sandstorm.rules.explanation import heat_summary
from muster.games.sandstorm.rules.force import SandstormDocument
from muster.games.sandstorm.rules.heat import heat_balance
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.rules.slots import layout_of
from muster.games.sandstorm.rules.value import value_lines
from muster.lists.offers import EditOffer, offers_in
from muster.offers import Values
from muster.text.names import fold

_USUAL_LOCATION = "ct"


class CarriedItem:
    """A mounted item, with the offers to remove it and, where it can, to move it and to turn it round."""

    def __init__(self, machine: Machine, equipment: EquipmentOffers, number: int) -> None:
        part = machine.parts[number]
        item = machine.catalog.item(part.item)
        self.name = item.name if item else part.item
        self.figures = item_figures(item) if item else ""
        self.at, self.offers = part.at, list(offers_in([equipment.part_entry(number)]))


class ArmouryRow:
    """A weapon that may be mounted. Its weight and price include any ammunition that comes with it."""

    def __init__(self, machine: Machine, item: Item, offer: EditOffer, place: Values) -> None:
        weapon, ammunition = item.weapon, ammunition_for(machine, item)
        self.offer, self.with_ammunition = offer, ammunition is not None
        # To sort by: its words, then its size, so that 5 comes before 10.
        self.name = fold(str(item.name)).rstrip(digits), int("".join(filter(str.isdecimal, item.key)) or 0)
        self.dice, self.heat = machine.dice_of(weapon), weapon.heat
        self.ranges, self.reach = weapon.ranges, weapon.ranges[-1]
        self.tons, self.slots = item.tons + (ammunition.tons if ammunition else 0), item.slots
        self.price = offer.cost_with(**place) or Fraction()


class MechLocation:
    """One location of a mech, with its armour by facing and what it carries."""

    def __init__(self, machine: Machine, at: str, free_slots: int, carried: list[CarriedItem]) -> None:
        self.key, self.name, self.code = at, location_name(at), location_code(at)
        self.armour = {facing: machine.armour[facing] for facing in (at, REAR.get(at)) if facing}
        self.most_armour = most_armour(machine, at)
        self.free_slots = free_slots  # Below 0 where it is overfull.
        self.carried = [each for each in carried if each.at == at]


class MachineView:
    """A machine in the workshop. For a mech, what is carried and what may be mounted are of one location."""

    def __init__(self, document: SandstormDocument, machine: Machine, picked: str) -> None:
        self._machine, self._equipment = machine, EquipmentOffers(document, machine)
        self.free_tons, self.free_slots = free_room(machine)
        self.value = document.bare_assessment.priced(machine).value
        self.sums = {"sandstorm-edit.weight": weight_lines(machine), "sandstorm.value": value_lines(machine)}
        self.carried = [CarriedItem(machine, self._equipment, n) for n in range(len(machine.parts))]
        self.is_mech, self.place, self.slots_here = not machine.chassis, {}, self.free_slots
        if self.is_mech:
            self.silhouette, self.heat = drawing_of(machine), heat_summary(machine)
            self.most_heat = heat_balance(machine)["run"]
            layout = layout_of(machine)
            free = {at: layout.room[at] - layout.excess.get(at, 0) for at in LOCATIONS}
            self.locations = {at: MechLocation(machine, at, free[at], self.carried) for at in LOCATIONS}
            self.picked = self.locations.get(picked, self.locations[_USUAL_LOCATION])
            self.place, self.slots_here = {"at": self.picked.key}, self.picked.free_slots
            self.carried = [each for each in self.carried if each.at in (self.picked.key, None)]

    def armoury(self) -> tuple[list[ArmouryRow], list[EditOffer]]:
        """Return the weapons that it may mount, and the offers of ammunition for those that it has."""
        offers = {offer.key.removeprefix("mount-"): offer for offer in offers_in(self._equipment.families())}
        items = [(item, offers[key]) for key, item in self._machine.catalog.items.items() if key in offers]
        weapons = [ArmouryRow(self._machine, *each, self.place) for each in items if not each[0].is_ammo]
        return weapons, [offer for item, offer in items if item.is_ammo]
