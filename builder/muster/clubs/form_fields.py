"""A catalog entry, or a club's settings, as a tree of fields that any front end can show and ask for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from muster.catalog.distances import with_distances
from muster.catalog.entries import Catalog, Entry, Named, Rule
from muster.catalog.view import SETTINGS, CatalogView, FieldPath, Vocabulary
from muster.clubs.field_types import FieldType
from muster.files.validation import KeyPath
from muster.offers import Alternative
from muster.text.language import Message, Words, language
from muster.text.names import fold, namesake_numbers

Stored = Any  # A value as a file stores it: text, a number, a flag, a list, a table, or None.
FieldKind = Literal[
    # Typed on one line.
    "amount", "share", "whole", "numbers", "figure", "distance", "text", "texts",
    # Typed at length.
    "wording",
    # Picked from `choices`. A flag's are "true" and "false".
    "flag", "one-of", "several-of",
    # Made of `fields`: a group's members, or a table's rows.
    "group", "table",
]  # fmt: skip
_NEVER_SHOWN = frozenset({"origin", "origins", "former_ids", "format", "game"})
_FIRST = ("name", "points")
_HINTED = ("amount", "share", "numbers", "distance", "texts")
_FLAG = Vocabulary(lambda: ("true", "false"), lambda word: Message("ask.yes" if word == "true" else "ask.no"))


@dataclass(frozen=True, eq=False)
class FormField:
    """One value of an entry or of the settings, with those within it. The outermost is the whole form."""

    view: CatalogView[Catalog]
    units: str
    place: FieldPath
    type: FieldType
    now: Stored
    was: Stored  # As Muster ships it.
    keys: KeyPath = ()  # They lead to its value from the top of the form.
    title: Words = ""  # In place of the label that the game gives it.
    entry: Entry | None = None  # The one whose form this is.
    is_own: bool = False  # Part of an entry that the club has made.
    is_row: bool = False
    is_translation: bool = False  # A text in the language that the player is not using.
    taken: Collection[str] = ()  # Left out of its choices.

    @property
    def key(self) -> str:
        """A name that is unique within its form, such as "stats.defence" or "options.spear.points"."""
        return ".".join(map(str, self.keys)) + ("/other" if self.is_translation else "")

    @property
    def label(self) -> Words:
        if not self.keys:
            return self.title or self.view.entry_name(self.place.table, self.place.entry)
        return self.title or self.view.label(self.place)

    @cached_property
    def kind(self) -> FieldKind:
        item = self.type.item
        if item and (self.type.holds == "table" or item.holds == "record"):
            return "table"
        if self.type.holds != "record" and self.vocabulary:
            return "several-of" if item else "one-of"
        match self.type.holds:
            case "list":
                return "texts" if item and item.holds in ("text", "key") else "numbers"
            case "record" | "table":
                return "group"
            case "name" | "key" | "word":
                return "text"
            case holds:
                return holds

    @property
    def is_picked(self) -> bool:
        return self.kind in ("flag", "one-of", "several-of")

    @property
    def hint(self) -> Words:
        """How to type it."""
        return Message(f"clubs.hint-{self.kind}") if self.kind in _HINTED else ""

    @property
    def language(self) -> str:
        """Which of a text's two languages it shows."""
        return other_language() if self.is_translation else language()

    @property
    def is_set(self) -> bool:
        return self.now is not None

    @property
    def changed(self) -> bool:
        """Whether the club has changed it, so that a reset has something to do."""
        if not self.keys:
            return self.is_own or any(each.changed for each in self.fields)
        return bool(self.now != self.was) and not self.is_translation

    @property
    def unset(self) -> Words:
        """What having no value means, where that needs saying."""
        return self.view.unset(self.place) or ""

    @property
    def optional(self) -> bool:
        """Whether it can be removed: a row, or a field that may have no value."""
        return not self.is_translation and (self.is_row or self.type.optional or bool(self.unset))

    def origin(self, *within: str) -> str | None:
        """Return the origin of its value, or of a part of it, if that is not the entry's own."""
        if self.entry is None:
            return None
        origin = self.entry.origin_of(".".join([self.key, *within]))
        return None if origin == self.entry.origin else origin

    @cached_property
    def fields(self) -> list["FormField"]:
        """Its rows or members. A text that the club has written is followed by its translation."""
        if self.now is None:
            return []
        if self.kind == "table":
            keys = self.now if self.type.key else range(len(self.now))
            inner = [self._row(key, self._row_title(key, number)) for number, key in enumerate(keys, 1)]
        else:
            inner = self._members()
        return [each for field in inner for each in (field, *field._translation())]

    def walk(self) -> Iterator["FormField"]:
        """Yield every field within it, at any depth."""
        for field in self.fields:
            yield field
            yield from field.walk()

    def find(self, key: str) -> "FormField | None":
        return next((each for each in self.walk() if each.key == key), None)

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        """What it may hold or, for a table, what its rows may be called."""
        if self.is_row or not self.keys:
            return None
        words = (self.type.key or self.type.item or self.type).words
        given = self.view.vocabulary(self.place)
        return given or (self.view.words(self.place.field, lambda: words) if words else None)

    @property
    def chosen(self) -> tuple[str, ...]:
        """Which of its `choices` it holds."""
        held = () if self.now is None else self.now if self.kind == "several-of" else (self.now,)
        return tuple(str(each).lower() if isinstance(each, bool) else str(each) for each in held)

    @cached_property
    def choices(self) -> list[Alternative]:
        """What may be picked, always with what it holds. Entries are many, so they come in order of name."""
        vocabulary = self.vocabulary or (_FLAG if self.kind == "flag" else None)
        if vocabulary is None or self.kind == "table":
            return []
        values = dict.fromkeys([*vocabulary.values(), *self.chosen])
        choices = [self._choice(vocabulary, value) for value in values]
        if vocabulary.table:
            choices.sort(key=lambda each: fold(str(each.label)))
        return [each for each in _told_apart(choices) if each.value not in self.taken]

    @property
    def can_add(self) -> bool:
        """Whether something can be added to it: a row to a table, or a group that the entry lacks."""
        return self.kind == "table" or (self.kind == "group" and not self.fields)

    @cached_property
    def asks(self) -> list["FormField"]:
        """The empty fields that adding needs, in the order in which they are answered."""
        if not self.can_add:
            return []
        return [*filter(None, [self.row_key]), *self.added("").required()]

    @property
    def row_key(self) -> "FormField | None":
        """The empty field that names a table's new row, where the player is the one to name it."""
        key = self.type.key
        if key is None or not (self.vocabulary or key.holds == "text"):
            return None
        title = "" if self.vocabulary else Message("clubs.row-name")
        return replace(self, type=key, now=None, was=None, title=title, taken=self.now or ())

    def added(self, key: str) -> "FormField":
        """Return the field that adding makes: a table's row of this key, a list's next row, or a group."""
        if self.kind != "table":
            return self
        return self._row(key if self.type.key else len(self.now or ()))

    def required(self) -> Iterator["FormField"]:
        """Yield, as empty fields, the values that it cannot be made without."""
        if self.type.holds != "record":
            yield replace(self, now=None, was=None, title="")
        for member in self._members():
            if member.type.required:
                yield from member.required()

    def _members(self) -> list["FormField"]:
        hidden = _NEVER_SHOWN | self.view.hidden_fields
        if not self.keys and self.place.table == SETTINGS:
            hidden |= self.view.catalog.entry_models().keys()
        members = {name: each for name, each in self.type.members.items() if name not in hidden}
        return [
            self._inner(name, type=members[name], place=self.place.within(name), is_row=False, title="")
            for name in sorted(members, key=lambda name: (name not in _FIRST, name == "note"))
        ]

    def _row(self, key: str | int, title: Words = "") -> "FormField":
        row = self._inner(key, type=self.type.item, is_row=True, title=title)
        # A row that is only numbered moves up when another goes, so it has no shipped self to go back to.
        return replace(row, was=row.now) if isinstance(key, int) else row

    def _inner(self, key: str | int, **changes: Any) -> "FormField":
        return replace(
            self, now=_at(self.now, key), was=_at(self.was, key), keys=(*self.keys, key), **changes
        )

    def _row_title(self, key: str | int, number: int) -> Words:
        if self.vocabulary and isinstance(key, str):
            return self.vocabulary.name(key)
        if self.type.key and self.type.key.holds == "text":
            return str(key)
        if self.type.item and "name" in self.type.item.members:
            return str(self.now[key]["name"][language()])
        return Message("clubs.row-number", n=number)

    def _translation(self) -> list["FormField"]:
        if self.type.holds not in ("name", "wording") or not (self.now and (self.is_own or self.changed)):
            return []
        title = Message(f"clubs.in-{other_language()}", label=self.label)
        return [replace(self, is_translation=True, title=title)]

    def _choice(self, vocabulary: Vocabulary, value: str) -> Alternative:
        table = vocabulary.table
        if table is None or (entry := self.view.catalog.table(table).get(value)) is None:
            return Alternative(value, vocabulary.name(value))
        return Alternative(
            value,
            vocabulary.name(value),
            self.view.summary(table, value, self.units),
            lambda units: with_distances(entry.text, units) if isinstance(entry, Rule) and entry.text else "",
            entry.spellings if isinstance(entry, Named) else (),
        )


def other_language() -> str:
    return "en" if language() == "fr" else "fr"


def _at(holder: Stored, key: str | int) -> Stored:
    if isinstance(holder, dict):
        return holder.get(key)
    return holder[key] if holder and isinstance(key, int) and key < len(holder) else None


def _told_apart(choices: list[Alternative]) -> Iterator[Alternative]:
    """Number the choices that would look alike."""
    numbers = namesake_numbers([(str(each.label), str(each.aside)) for each in choices])
    for choice, number in zip(choices, numbers, strict=True):
        yield replace(choice, label=f"{choice.label} ({number})") if number else choice
