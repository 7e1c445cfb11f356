"""The offers that mount, move and remove a machine's weapons and ammunition."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from muster import limits
from muster.games.sandstorm.catalog_view import weapon_summary
from muster.games.sandstorm.fitting import ammunition_for, best_place, lost_limbs, may_carry
from muster.games.sandstorm.offers.workshop import refitted
from muster.games.sandstorm.rules.catalog import Item
from muster.games.sandstorm.rules.design import ARMS, LOCATIONS, Part, location_name
from muster.games.sandstorm.rules.files import SandstormList
from muster.games.sandstorm.rules.force import SandstormDocument
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.rules.slots import layout_of
from muster.lists.offers import EditOffer, OfferEntry, OfferGroup, cost_in
from muster.offers import Alternative, OfferField, OneOfField, Values
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.french import capitalised
from muster.text.language import Message, Words, joined, t

_MOST_TONS_OF_AMMUNITION = 3
_REAR = "-rear"  # After a location, in the value of a place.


class EquipmentOffers:
    """Makes the offers on one machine's equipment. What is too heavy or bulky is mounted, with a finding."""

    def __init__(self, document: SandstormDocument, machine: Machine) -> None:
        self._document, self._machine = document, machine
        self._parts = machine.unit.equipment or ()

    def entries(self) -> Iterator[OfferEntry]:
        yield OfferGroup(
            "mount",
            Message("sandstorm-edit.add-item"),
            self.families,
            question=Message("sandstorm-edit.which-family"),
            adds=True,
        )
        for item in {each.item.key: each.item for each in self._machine.weapons}.values():
            if ammunition_for(self._machine, item):
                yield self._loading_offer(item)
        if self._parts:
            yield OfferGroup(
                "part",
                Message("sandstorm-edit.change-item"),
                lambda: map(self.part_entry, range(len(self._parts))),
                question=Message("sandstorm-edit.which-item"),
            )

    def families(self) -> Iterator[OfferGroup]:
        """Yield the weapons that it may carry, by type, and the ammunition for those that it has."""
        machine, packs = self._machine, self._document.bare_assessment.packs
        armed = {each.item.key for each in machine.weapons}
        families: dict[str, list[Item]] = {}
        for item in machine.catalog.items.values():
            if may_carry(machine, item, packs) and (not item.is_ammo or item.weapon_key in armed):
                families.setdefault("ammo" if item.is_ammo else item.weapon.type, []).append(item)
        for key, items in families.items():
            yield OfferGroup(
                f"family-{key}",
                _family_name(items),
                partial(map, self._mounting_offer, items),
                question=Message("sandstorm-edit.which-item"),
                about=partial(self._rules_of, items[0]),
            )

    def _mounting_offer(self, item: Item) -> EditOffer:
        def fields(values: Values) -> Iterator[OfferField]:
            yield from self._place_fields(item, 1)
            if ammunition_for(self._machine, item):
                parts = (*self._parts, _placed(Part(item=item.key), values.get("at", "")))
                armed = replace(self._machine, unit=self._machine.unit.changed(equipment=parts))
                yield from EquipmentOffers(self._document, armed)._load_fields(item, values)

        def mounted(at: str = "", **load: str) -> SandstormList:
            return self._with(_placed(Part(item=item.key), at), *self._bins(item, **load))

        return EditOffer(
            f"mount-{item.key}",
            item.name,
            mounted,
            fields,
            aside=item_figures(item),
            about=partial(self._rules_of, item),
            names=() if item.is_ammo else (item.key, *item.weapon.spellings),
            cost_of=cost_in(self._document),
        )

    def _loading_offer(self, weapon: Item) -> EditOffer:
        """Return the offer that gives ammunition to a weapon that has none."""
        return EditOffer(
            f"load-{weapon.key}",
            Message("sandstorm-edit.ammo-for", weapon=weapon.name),
            lambda **load: self._with(*self._bins(weapon, **load)),
            partial(self._load_fields, weapon),
            verb=Message("sandstorm-edit.load"),
        )

    def _loads(self, weapon: Item) -> dict[str, tuple[Item, int]]:
        """Return the amounts of ammunition on offer, each as a bin and how many of it."""
        items = self._machine.catalog.items
        loads = {str(n): (items[f"{weapon.key}-ammo"], n) for n in range(1, _MOST_TONS_OF_AMMUNITION + 1)}
        return loads | ({"half": (half, 1)} if (half := items.get(f"{weapon.key}-ammo-half")) else {})

    def _load_fields(self, weapon: Item, values: Values) -> Iterator[OfferField]:
        loads = self._loads(weapon)
        sizes = [Alternative(key, item_figures(*load)) for key, load in loads.items()]
        yield OneOfField(
            "load",
            Message("sandstorm-edit.ammo-for", weapon=weapon.name),
            alternatives=[*sizes, Alternative("", Message("sandstorm-edit.no-ammo"))],
            default="1",
            question=Message("sandstorm-edit.how-much-ammo", weapon=weapon.name),
        )
        if values["load"]:
            yield from (replace(each, name="stowed") for each in self._place_fields(*loads[values["load"]]))

    def _bins(self, weapon: Item, load: str = "", stowed: str = "") -> list[Part]:
        if not load:
            return []
        item, count = self._loads(weapon)[load]
        return [_placed(Part(item=item.key), stowed)] * count

    def _with(self, *parts: Part) -> SandstormList:
        if len(self._parts) + len(parts) > limits.ITEMS:
            raise refusal(FileCode.TOO_MANY, self._machine.name, most=limits.ITEMS)
        return refitted(self._document, self._machine, equipment=(*self._parts, *parts))

    def _without(self, number: int) -> SandstormList:
        """Take an item off. The last weapon of its kind takes its ammunition along."""
        item_of = self._machine.catalog.item
        gone, kept = item_of(self._parts[number].item), self._parts[:number] + self._parts[number + 1 :]
        if gone and not gone.is_ammo and all(item_of(part.item) != gone for part in kept):
            kept = tuple(p for p in kept if not ((item := item_of(p.item)) and item.weapon_key == gone.key))
        return refitted(self._document, self._machine, equipment=kept)

    def part_entry(self, number: int) -> OfferEntry:
        """Return what may be done to one mounted item. Only a mech's known items can do more than go."""
        machine, part = self._machine, self._parts[number]
        mounted = next((each for each in machine.mounted if each.id == machine.parts[number].id), None)
        name = mounted.label if mounted else part.item
        removal = EditOffer(f"unmount-{number}", name, partial(self._without, number))
        if mounted is None or machine.chassis:
            return removal

        def moved(at: str) -> SandstormList:
            """Move the item. It keeps its id, and with it any damage that it has in a campaign."""
            parts = (*self._parts[:number], _placed(part, at), *self._parts[number + 1 :])
            return refitted(self._document, machine, equipment=parts)

        def offers() -> Iterator[EditOffer]:
            yield removal.changed(label=Message("ask.remove"))
            here = (part.at or "") + (_REAR if part.rear else "")
            yield EditOffer(
                f"move-{number}", Message("ask.move"), moved, self._place_fields(mounted.item, 1, here)
            )
            if part.at in _rear_locations(mounted.item):
                turned = part.at if part.rear else part.at + _REAR
                label = Message("sandstorm-edit.faces-rear")
                yield EditOffer(f"turn-{number}", label, partial(moved, turned), held=part.rear)

        return OfferGroup(f"part-{number}", name, offers)

    def _place_fields(self, item: Item, count: int, usual: str | None = None) -> list[OfferField]:
        """Return the field that asks where an item goes, for a mech. Its default is the best place."""
        machine = self._machine
        if machine.chassis:
            return []
        free = {at: Message("sandstorm-edit.free-slots", n=room) for at, room in self._room.items()}
        places = [Alternative(at, location_name(at), free[at], names=[at]) for at in LOCATIONS]
        places += [
            Alternative(at + _REAR, Message("sandstorm-edit.facing-rear", at=location_name(at)), free[at])
            for at in _rear_locations(item)
        ]
        if usual is None:
            damage = (self._document.context.careers or {}).get(machine.id)
            lost = lost_limbs(machine, damage) if damage else frozenset()
            usual = best_place(machine, item, lost) or "ct"
        elif not usual:
            places.insert(0, Alternative("", "–"))
        question = Message("sandstorm-edit.where", item=item.name, n=item.slots * count)
        label = Message("sandstorm-edit.location")
        return [OneOfField("at", label, alternatives=places, default=usual, question=question)]

    @cached_property
    def _room(self) -> dict[str, int]:
        return layout_of(self._machine).room

    def _rules_of(self, item: Item, units: str) -> str:
        reference = self._machine.catalog.rules_in_force
        rules = [rule.text for rule in reference if f"type:{item.weapon.type}" in rule.when]
        return joined([*rules, f"({t(f'common.origin-{item.origin}')})"], " ")


def item_figures(item: Item, count: int = 1) -> Words:
    if item.is_ammo:
        return Message("sandstorm-edit.bin", tons=item.tons * count, n=item.rounds * count)
    return weapon_summary(item.weapon)


def _rear_locations(item: Item) -> list[str]:
    """Return the locations where an item may face the rear."""
    return [] if item.is_ammo else [at for at in LOCATIONS if at not in ARMS]


def _placed(part: Part, place: str) -> Part:
    return part.changed(at=place.removesuffix(_REAR) or None, rear=place.endswith(_REAR))


def _family_name(items: list[Item]) -> str:
    """Return the words that the names share: "Autocannon", from "Autocannon 2" to "Autocannon 20"."""
    if items[0].is_ammo:
        return t("sandstorm-sheet.ammunition")
    first, *others = (str(item.name).split() for item in items)
    shared = [word for word in first if all(word.lower() in map(str.lower, other) for other in others)]
    return capitalised(" ".join(shared or first))
