"""The Middle-earth catalog and a club's settings, as a player reads them."""

from collections.abc import Iterator
from functools import cached_property

from muster.catalog.distances import with_distances
from muster.catalog.entries import Rate
from muster.catalog.view import (
    EACH_LIST_CHOOSES,
    SETTINGS,
    CatalogView,
    FieldPath,
    Vocabulary,
    word_name,
)
from muster.games.middle_earth.rules.catalog import (
    MiddleEarthCatalog,
    Option,
    PartProfile,
    Profile,
    TableRule,
)
from muster.games.middle_earth.rules.files import optional_rules
from muster.games.middle_earth.rules.phrases import part_lines
from muster.games.middle_earth.rules.rulings import other_reading, ruling_words, usual_reading
from muster.games.middle_earth.rules.stats import CHARACTERISTICS, LACKING, SPECIAL, stat_name
from muster.text.language import Message, Words, amount, t

_ROLLS = ("shoot", "cast", "cast_for")
_FOR_ARMIES = ("optional", "heroes", "campaign")  # Groups of rules that no profile has.
_CHANGES = ("add", "parts")


class MiddleEarthView(CatalogView[MiddleEarthCatalog]):
    hidden_fields = frozenset({"when", "rule", "cites", "rates", "place"})

    def summary(self, table: str, key: str, units: str) -> str:
        entry = self.catalog.table(table)[key]
        if isinstance(entry, Profile | Option) and entry.points is not None:
            return t("common.pts", n=entry.points)
        if table == "mounts":
            return self.catalog.mounts[key].stats.line(units)
        return amount(entry.value) if isinstance(entry, Rate) else ""

    def search_words(self, table: str, key: str) -> list[Words]:
        factions = self.catalog.profiles[key].factions if table == "profiles" else ()
        return [self.catalog.name_of("factions", faction) for faction in factions]

    def entry_name(self, table: str, key: str) -> Words:
        if table == "wounds":
            return Message("middle-earth-figure.wound-step", n=self.catalog.wounds[key].up_to)
        return self.catalog.name_of(table, key)

    def entry_kind(self, table: str, key: str) -> Words:
        entry = self.catalog.table(table)[key]
        if isinstance(entry, Profile | Option):
            return word_name(self.catalog, "kind", entry.kind)
        return super().entry_kind(table, key)

    def unset(self, place: FieldPath) -> Words | None:
        if place.table == SETTINGS and (place.field == "rules" or place.fields[:-1] == ("rulings",)):
            return EACH_LIST_CHOOSES
        return super().unset(place)

    def vocabulary(self, place: FieldPath) -> Vocabulary | None:
        if place.table == SETTINGS:
            return self._setting(place)
        match place.field:
            case "scenario":
                return self.entry_ids("scenarios")
            case "spells" | "grants":
                return self.entry_ids("options", lambda key: self.catalog.options[key].kind == "spell")
            case "wargear" | "replaces":
                return self.entry_ids("options", lambda key: self.catalog.options[key].kind != "spell")
            case "special_rules":
                return self.entry_ids(
                    "reference", lambda key: self.catalog.reference[key].group not in _FOR_ARMIES
                )
            case "breed":
                return self.entry_ids("mounts")
            case "add" | "becomes" | "starred":
                return Vocabulary(lambda: CHARACTERISTICS, stat_name)
            case "tags":
                return self.words("tags", lambda: self.catalog.known_tags)
            case "group":
                return self.chapters()
            case "character" | "characters":
                return self._characters(place)
            case "parts" if place.fields == ("options", "parts"):
                parts = self.catalog.profiles[place.entry].parts
                return Vocabulary(lambda: parts, lambda key: parts[key].name if key in parts else key)
        table = self.catalog.table_named_by(place.field)
        return self.entry_ids(table) if table else None

    def field_lines(self, place: FieldPath, units: str) -> list[str] | None:
        if place.fields == ("variants",) and isinstance(
            rule := self.catalog.table(place.table)[place.entry], TableRule
        ):
            return list(self._other_wordings(rule, units))
        return list(part_lines(place.entry, self.catalog, units)) if place.fields == ("parts",) else None

    def figure_text(self, field: str, figure: str) -> str:
        if field in _CHANGES:
            return amount(int(figure), signed=True)
        if figure.removeprefix("-").isdigit():
            return f"{figure}+" if field in _ROLLS else figure
        if figure == LACKING:
            return "–"
        if figure == SPECIAL:
            return t("middle-earth.special-value")
        return t("middle-earth.per-turn", n=figure.split()[0])

    def _other_wordings(self, rule: TableRule, units: str) -> Iterator[str]:
        if rule.same_as and not rule.text and (text := self.catalog.reference[rule.same_as].text):
            yield with_distances(text, units)
        for variant in rule.variants.values():
            yield t(
                "middle-earth-figure.variant",
                profiles=[self.catalog.name_of("profiles", key) for key in variant.profiles],
                text=with_distances(variant.text, units),
                origin=t(f"common.origin-{variant.origin}"),
            )

    def _setting(self, place: FieldPath) -> Vocabulary | None:
        if place.field == "rules":
            return Vocabulary(optional_rules, lambda key: self.catalog.name_of("reference", key), "reference")
        if place.fields[:-1] == ("rulings",):
            usual, other = (str(reading(place.field)).lower() for reading in (usual_reading, other_reading))
            return Vocabulary(
                lambda: (usual, other), lambda word: ruling_words(place.field, switched=word == other)
            )
        if place.field == "preset":
            tournament = Message(
                "middle-earth-figure.value-tournament",
                least=self.catalog.figure("tournament-min-models"),
                most=self.catalog.figure("tournament-max-models"),
                heroes=self.catalog.figure("tournament-min-heroes"),
                bows=self.catalog.figure("tournament-bow-share"),
            )
            return Vocabulary(lambda: ["tournament"], lambda _: tournament)
        return None

    def _characters(self, place: FieldPath) -> Vocabulary:
        """Return the named characters. A profile that is not yet one can become one of its own."""

        def keys() -> list[str]:
            return [*([place.entry] if place.fields == ("character",) else []), *self._character_names]

        def name(key: str) -> Words:
            if key in self.catalog.profiles:
                return self.catalog.profiles[key].name
            return self._character_names.get(key, key)

        return Vocabulary(keys, name)

    @cached_property
    def _character_names(self) -> dict[str, Words]:
        """Name each character by the shortest name among its profiles."""
        bearers: list[Profile | PartProfile] = list(self.catalog.profiles.values())
        bearers += [part for profile in self.catalog.profiles.values() for part in profile.parts.values()]
        longest_first = sorted(bearers, key=lambda each: -len(each.name.en))
        return dict(sorted({each.character: each.name for each in longest_first if each.character}.items()))
