"""Defines the field types of every file, which are lenient about spelling and strict about meaning."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin
from unicodedata import category

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator
from pydantic_core import CoreSchema, core_schema

from muster import limits
from muster.resources import Table
from muster.text.amounts import AmountError, read_amount, read_stored
from muster.text.codes import Code, FileCode
from muster.text.findings import MusterError, reason
from muster.text.language import Name, Words
from muster.text.names import as_read, fold, one_line, printable, slug, suggest_among

FORMAT = 1
CAMPAIGN_FORMAT = 3
_POINTS = re.compile(r"(\d)\s?(?:pts?|points?)\.?\s*$", re.IGNORECASE)
_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_YES = {"true", "yes", "oui", "vrai", "1"}
_NO = {"false", "no", "non", "faux", "0"}


class FieldError(ValueError):
    """A value that cannot be read. `refused_at` or `validate` adds the place."""

    def __init__(self, why: Code | str, /, **params: object) -> None:
        self.finding = reason(why, **params)
        self.words = self.finding.words
        super().__init__(why)


@contextmanager
def refused_at(place: Words = "") -> Iterator[None]:
    """Turn a `FieldError` into a refusal that names this place."""
    try:
        yield
    except FieldError as problem:
        raise MusterError([problem.finding.at(place) if place else problem.finding]) from None


class FieldCodec:
    """Annotates a field with its reader, its JSON Schema and how it is stored.

    pydantic's own annotations would each build a schema for the underlying type, at every start.
    """

    def __init__(
        self, convert: Callable[[object], object], json: Table, store: Callable[[Any], object] | None = None
    ) -> None:
        self.convert, self.json, self.store = convert, json, store

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(self.store) if self.store else None
        return core_schema.no_info_plain_validator_function(self.convert, serialization=stored)

    def __get_pydantic_json_schema__(self, schema: object, handler: object) -> Table:
        return dict(self.json)


def quoted(value: object) -> str:
    """Return a user's value as a message quotes it: on one line, and cut at 60 characters."""
    text = str(value).lower() if isinstance(value, bool) else one_line(str(value)[:61])
    return text if len(text) <= 60 else text[:60] + "…"


def to_number(value: object) -> Fraction:
    if isinstance(value, str):
        try:
            number = read_amount(value)
        except AmountError as problem:
            raise FieldError(problem.code, value=quoted(value)) from None
    elif isinstance(value, float):
        # Only from shipped TOML and spreadsheets, where it was typed as a decimal.
        return to_number(Decimal(repr(value)))
    elif isinstance(value, Decimal) and value.is_finite():
        if (
            abs(value.adjusted()) > limits.NUMBER_DIGITS
            or len(value.as_tuple().digits) > limits.NUMBER_DIGITS
        ):
            raise FieldError(FileCode.NUMBER_TOO_LARGE)
        number = Fraction(value)
    elif isinstance(value, int | Fraction) and not isinstance(value, bool):
        number = Fraction(value)
    else:
        raise FieldError(FileCode.NOT_A_NUMBER, value=quoted(value))
    if abs(number) > limits.NUMBER:
        raise FieldError(FileCode.NUMBER_TOO_LARGE)
    return number


def to_amount(value: object) -> Fraction:
    """Read an amount of 0 or more. It may be typed with its unit, as in "750 pts"."""
    number = to_number(_POINTS.sub(r"\1", value) if isinstance(value, str) else value)
    if number < 0:
        raise FieldError(FileCode.OUT_OF_RANGE, value=number, low=0, high=limits.NUMBER)
    return number


def _to_price(value: object) -> Fraction:
    """Read an amount that Muster worked out, which may be longer and larger than any that can be typed."""
    stored = read_stored(str(value)) if isinstance(value, str | int | Fraction) else None
    return to_amount(value) if stored is None else stored


def _to_share(value: object) -> Fraction:
    if (number := to_amount(value)) > 1:
        raise FieldError(FileCode.NOT_A_SHARE, value=number)
    return number


def stored_amount(value: Fraction) -> int | str:
    return int(value) if value.denominator == 1 else str(value)


def to_whole(value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    number = to_number(value)
    if number.denominator != 1:
        raise FieldError(FileCode.NOT_WHOLE, value=number)
    if not low <= number <= high:
        raise FieldError(FileCode.OUT_OF_RANGE, value=number, low=low, high=high)
    return int(number)


def whole(low: int, high: int) -> FieldCodec:
    return FieldCodec(
        lambda value: to_whole(value, low, high), {"type": "integer", "minimum": low, "maximum": high}
    )


def to_flag(value: object) -> bool:
    word = fold(str(value))
    if word not in _YES | _NO:
        raise FieldError(FileCode.NOT_A_FLAG, value=quoted(value))
    return word in _YES


def _text(value: object, most: int) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise FieldError(FileCode.NOT_TEXT_VALUE)
    if len(text := as_read(str(value))) > most and not _only_marks_over(text, most):
        raise FieldError(FileCode.TEXT_TOO_LONG, most=most)
    return text.strip()


def _only_marks_over(text: str, most: int) -> bool:
    """Tell whether only combining marks make a text too long: reading splits letters such as U+0958."""
    return len(text) <= 3 * most and sum(not category(each).startswith("M") for each in text) <= most


def to_label(value: object) -> str:
    return one_line(_text(value, limits.NAME_LENGTH))


def _to_key(value: object) -> str:
    if isinstance(value, str) and len(value) <= limits.NAME_LENGTH and _SLUG.fullmatch(value):
        return value  # As Muster writes them, by the thousand in a campaign.
    if not (key := slug(to_label(value))):
        raise FieldError(FileCode.EMPTY_ID)
    return key


def to_passage(value: object) -> str:
    return one_line(_text(value, limits.LINE_LENGTH))


def _bilingual(read: Callable[[object], str]) -> FieldCodec:
    def convert(value: object) -> Name:
        if isinstance(value, Name):
            return value
        if not isinstance(value, dict):
            return Name(read(value), read(value))
        texts = {fold(str(code)): read(text) for code, text in value.items()}
        if not texts or texts.keys() - {"en", "fr"}:
            raise FieldError(FileCode.NOT_BILINGUAL)
        return Name(texts.get("en") or texts.get("fr", ""), texts.get("fr") or texts.get("en", ""))

    return FieldCodec(convert, {"type": ["string", "object"]}, lambda name: {"en": name.en, "fr": name.fr})


def one_of(*words: str, also: Mapping[str, str] | None = None) -> FieldCodec:
    """Accept these words in any case, and the other spellings in `also`."""
    known = {fold(word): word for word in words} | {fold(name): word for name, word in (also or {}).items()}

    def convert(value: object) -> str:
        if (word := known.get(fold(str(value)))) is None:
            raise FieldError(
                FileCode.UNKNOWN_VALUE, value=quoted(value), hint=suggest_among(quoted(value), words)
            )
        return word

    return FieldCodec(convert, {"enum": list(words)})


def _distinct_keys(table: object, spell: Callable[[str], str]) -> object:
    if not isinstance(table, dict):
        return table
    spelled = {spell(str(key)): value for key, value in table.items()}
    if len(spelled) < len(table):
        keys = [spell(str(key)) for key in table]
        raise FieldError(FileCode.KEY_TWICE, key=next(key for key in keys if keys.count(key) > 1))
    return spelled


def key_spelling(key: str) -> str:
    """Return a typed key as the code spells it: "heat_sinks", from "Heat sinks"."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _as_list(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) > limits.ITEMS:
        raise FieldError(FileCode.TOO_MANY, most=limits.ITEMS)
    return [value] if isinstance(value, str) else value


_NUMBER = {"type": ["number", "string"]}

Amount = Annotated[Fraction, FieldCodec(to_amount, _NUMBER, stored_amount)]  # As a player types one.
Price = Annotated[Fraction, FieldCodec(_to_price, _NUMBER, stored_amount)]  # As Muster works one out.
Share = Annotated[Fraction, FieldCodec(_to_share, _NUMBER, stored_amount)]
Count = Annotated[int, whole(1, limits.COUNT)]
Whole = Annotated[int, whole(0, limits.COUNT)]
Number = Annotated[int, whole(0, limits.NUMBER)]  # A whole number that may be far larger.
Signed = Annotated[int, whole(-limits.COUNT, limits.COUNT)]
Flag = Annotated[bool, FieldCodec(to_flag, {"type": "boolean"})]
Label = Annotated[str, FieldCodec(to_label, {"type": "string"})]  # A name.
Passage = Annotated[str, FieldCodec(to_passage, {"type": "string"})]  # A longer text, on one line.
Key = Annotated[str, FieldCodec(_to_key, {"type": "string"})]  # An id.
Bilingual = Annotated[Name, _bilingual(to_label)]  # A name in both languages.
Wording = Annotated[Name, _bilingual(lambda value: printable(_text(value, limits.WORDING_LENGTH)))]
Several = BeforeValidator(_as_list)  # Marks a list. A single value may be typed without its brackets.
ByKey = BeforeValidator(lambda table: _distinct_keys(table, slug))  # Marks a table whose keys are ids.
Labels = Annotated[tuple[Label, ...], Several]
Keys = Annotated[tuple[Key, ...], Several]


class Record(BaseModel):
    """A table of a file, validated. It cannot change, and it refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, table: object) -> object:
        return _distinct_keys(table, key_spelling)

    def changed(self, **changes: object) -> Self:
        """Return a copy with these values.

        Nothing is converted, so a wrong key or type is a fault in the code.
        """
        allowed = _field_types(type(self))
        for key, value in changes.items():
            if key not in allowed:
                raise TypeError(f"{type(self).__name__} has no key {key!r}")
            if not isinstance(value, allowed[key]):
                raise TypeError(f"{type(self).__name__}.{key} cannot be {value!r}")
        copy = self.model_copy(update=changes)
        for cached in copy.__dict__.keys() - allowed.keys():
            del copy.__dict__[cached]
        return copy

    def stored(self) -> Table:
        """Return the record as a file holds it, without the keys that have their default."""
        return self.model_dump(mode="json", exclude_defaults=True)


@cache
def _field_types(model: type[Record]) -> dict[str, tuple[type, ...]]:
    return {key: tuple(_classes_in(field.annotation)) for key, field in model.model_fields.items()}


def _classes_in(annotation: object) -> Iterator[type]:
    """Yield the outermost classes that an annotation allows: `tuple`, for `tuple[str, ...]`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _classes_in(arguments[0])
    elif origin in (Union, UnionType):
        for argument in arguments:
            yield from _classes_in(argument)
    elif origin is Literal:
        yield from map(type, arguments)
    else:
        outer = origin or annotation
        yield outer if isinstance(outer, type) and outer is not Any else object
