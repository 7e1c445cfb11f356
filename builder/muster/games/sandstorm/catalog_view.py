"""The Sandstorm catalog, as a player reads it."""

from collections.abc import Callable, Sequence

from muster.catalog.entries import Rate
from muster.catalog.view import (
    EACH_LIST_CHOOSES,
    SETTINGS,
    CatalogView,
    FieldPath,
    Vocabulary,
)
from muster.games.sandstorm.rules.catalog import PACKS, SandstormCatalog, Weapon
from muster.games.sandstorm.rules.design import FACINGS, KINDS, LOCATIONS, Part, kind_name, location_name
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.force import armament, type_words
from muster.games.sandstorm.rules.machines import machine_of
from muster.text.language import Message, Words, amount, joined, t


class SandstormView(CatalogView[SandstormCatalog]):
    hidden_fields = frozenset({"when", "rule", "cites", "id"})

    def summary(self, table: str, key: str, units: str) -> str:
        if table == "weapons":
            return weapon_summary(self.catalog.weapons[key])
        if table == "designs" and (machine := machine_of(SandstormUnit(design=key), self.catalog)):
            return joined([type_words(machine), *armament(machine)])
        if table == "chassis":
            chassis = self.catalog.chassis[key]
            return t("sandstorm.payload-summary", tons=chassis.payload, slots=chassis.slots)
        return amount(entry.value) if isinstance(entry := self.catalog.table(table)[key], Rate) else ""

    def unset(self, place: FieldPath) -> Words | None:
        return EACH_LIST_CHOOSES if place.table == SETTINGS and place.field != "name" else None

    def vocabulary(self, place: FieldPath) -> Vocabulary | None:
        match place.field:
            case "scenario":
                return self.entry_ids("scenarios")
            case "family":
                return self.entry_ids("dice")
            case "refit":
                return self.entry_ids("weapons")
            case "bite":
                return self.entry_ids("bite")
            case "item":
                return Vocabulary(lambda: self.catalog.items, self._item_name)
            case "group":
                return self.chapters()
            case "type":
                kinds = self.catalog.weapons if place.table == "weapons" else self.catalog.chassis
                return self.words("type", lambda: dict.fromkeys(each.type for each in kinds.values()))
            case "kind" | "only_for":
                return _known(KINDS, kind_name)
            case "pack" | "packs":
                return _known(PACKS, lambda pack: Message(f"sandstorm.pack-{pack}"))
            case "at" | "left" | "front" | "right":
                return _known(LOCATIONS, location_name)
            case "armour" if place.table == "designs":
                return _known(FACINGS, location_name)
        return None

    def field_lines(self, place: FieldPath, units: str) -> list[str] | None:
        if place.field != "equipment":
            return None
        parts = self.catalog.designs[place.entry].equipment or ()
        mounted = [self._mounted(part) for part in parts]
        return [t("common.pair", label=self.label(place), value=mounted)] if mounted else []

    def _item_name(self, typed: str) -> Words:
        item = self.catalog.item(typed)
        return item.name if item else typed

    def _mounted(self, part: Part) -> Words:
        name = self._item_name(part.item)
        return Message("common.bracketed", main=name, aside=location_name(part.at)) if part.at else name


def _known(words: Sequence[str], name: Callable[[str], Words]) -> Vocabulary:
    return Vocabulary(lambda: words, lambda word: name(word) if word in words else word)


def weapon_summary(weapon: Weapon) -> str:
    figures = {"tons": weapon.tons, "slots": weapon.slots, "heat": weapon.heat, "dice": weapon.dice}
    return t("sandstorm.weapon-summary", ranges=joined(weapon.ranges, "/"), **figures)
