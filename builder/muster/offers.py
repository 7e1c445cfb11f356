"""Offers: what a player may do now, and the typed fields that he fills in to do it.

A game describes an edit, an order or a loss once, as an `Offer`. The questionnaire, the flags and the web
forms all draw that description and read their answers through it, so they cannot allow different things.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from muster import limits
from muster.files.fields import (
    FieldError,
    quoted,
    refused_at,
    stored_amount,
    to_amount,
    to_flag,
    to_label,
    to_whole,
)
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.language import LANGUAGES, Words, speaking
from muster.text.names import NameIndex, suggest_among

ResultT_co = TypeVar("ResultT_co", covariant=True)
Values = Mapping[str, Any]  # By field name. Only what JSON can hold, so that they can travel in a link.
Help = Callable[[str], str]  # Gives a few lines of help, in the player's units of distance.


def no_help(units: str) -> str:
    return ""


@dataclass(frozen=True)
class OfferField(ABC):
    """One value that an offer needs. Each subclass has a `default`."""

    kind: ClassVar[str]  # Tells a template which control to draw.
    name: str
    label: Words  # Beside its box in a form, and before a refusal.
    _: KW_ONLY
    default: Any
    question: Words = ""  # What the questionnaire asks, if the label will not do.
    hint: Words = ""  # Under its box in a form.

    @abstractmethod
    def read(self, given: object) -> Any:
        """Return the value that typed text or plain data stands for, or raise `FieldError`."""


@dataclass(frozen=True, kw_only=True)
class WholeField(OfferField):
    """A whole number from `low` to `high`. An empty box is 0, where 0 is allowed."""

    kind = "whole"
    default: int = 0
    low: int = 0
    high: int = limits.COUNT

    def read(self, given: object) -> int:
        try:
            return to_whole(0 if given == "" else given, self.low, self.high)
        except FieldError:
            raise FieldError("ask.whole-number", low=self.low, high=self.high) from None


@dataclass(frozen=True, kw_only=True)
class AmountField(OfferField):
    """An amount of points or tons. The value is 12 or "9/2", which `Fraction` takes. An empty box is 0."""

    kind = "amount"
    default: Fraction | int = 0

    def read(self, given: object) -> int | str:
        return stored_amount(to_amount(0 if given in ("", "-") else given))


@dataclass(frozen=True, kw_only=True)
class TextField(OfferField):
    """A line of text, which may be empty. `check` returns it as it is kept, or raises `FieldError`."""

    kind = "text"
    default: str = ""
    check: Callable[[Any], str] = to_label

    def read(self, given: object) -> str:
        return self.check(given)


@dataclass(frozen=True, kw_only=True)
class YesNoField(OfferField):
    kind = "yes-no"
    default: bool = False

    def read(self, given: object) -> bool:
        return to_flag(given)


@dataclass(frozen=True)
class Alternative:
    """One of the values that a `OneOfField` or a `SeveralOfField` allows."""

    value: str | int
    label: Words
    aside: Words = ""
    about: Help = no_help
    names: Sequence[object] = ()  # Other words that find it.


@dataclass(frozen=True, kw_only=True)
class OneOfField(OfferField):
    """One of the alternatives, given by its value or by a name. With no `default`, one must be given."""

    kind = "one-of"
    alternatives: Sequence[Alternative]
    default: str | int | None = None

    def read(self, given: object) -> str | int:
        return _alternative_called(given, self.alternatives)


@dataclass(frozen=True, kw_only=True)
class SeveralOfField(OfferField):
    """Any of the alternatives, or none. The value is a list, in the order of the alternatives."""

    kind = "several-of"
    alternatives: Sequence[Alternative]
    default: Sequence[str | int] = ()

    def read(self, given: object) -> list[str | int]:
        words = given if isinstance(given, list | tuple) else [given]
        chosen = {_alternative_called(word, self.alternatives) for word in words if word != ""}
        return [each.value for each in self.alternatives if each.value in chosen]


@dataclass(frozen=True, kw_only=True)
class CountsField(OfferField):
    """A whole number for each row. The value has those that are not 0, by the rows' names.

    A row that is not given keeps its default. The numbers may not add up to more than `most`.
    """

    kind = "counts"
    rows: Sequence[WholeField]
    most: int | None = None
    default: Mapping[str, int] | None = None

    def __post_init__(self) -> None:
        if self.default is None:
            object.__setattr__(self, "default", {row.name: row.default for row in self.rows})

    def read(self, given: object) -> dict[str, int]:
        if not isinstance(given, Mapping):
            raise FieldError("offer.not-counts")
        _refuse_unknown_names(given, [row.name for row in self.rows])
        counts = {row.name: read_field(row, given.get(row.name)) for row in self.rows}
        if self.most is not None and sum(counts.values()) > self.most:
            raise FieldError("offer.too-many", n=sum(counts.values()), most=self.most)
        return {name: count for name, count in counts.items() if count}


@dataclass(frozen=True)
class Offer(Generic[ResultT_co]):
    """Something that a player may do now.

    Where a field depends on an earlier answer, `fields` is a generator function. It is given the values so
    far, which have each field's answer by the time that it resumes after yielding that field.
    """

    key: str  # Tells it from the other offers of the moment, and stays the same while it is offered.
    label: Words
    make: Callable[..., ResultT_co]  # Makes the edit or the order. It is given the values, as keywords.
    fields: Sequence[OfferField] | Callable[[Values], Iterable[OfferField]] = ()
    _: KW_ONLY
    verb: Words = ""  # On the button of its form.
    aside: Words = ""  # A few words beside the label.
    about: Help = no_help
    names: Sequence[object] = ()  # Other words that find it.
    held: bool | None = None  # For an offer that ticks or unticks something: whether it is ticked now.
    refused: Words = ""  # Why it is not allowed now, if it is not.
    cost_of: Callable[[Any], Fraction] | None = None  # Prices what `make` gives.

    def fill(self, answer: Callable[[OfferField], object]) -> dict[str, Any]:
        """Return the checked values. `answer` gives each field's text or data, or None for its default."""
        if self.refused:
            raise refusal("common.words", words=self.refused)
        values: dict[str, Any] = {}
        for field in self.fields(values) if callable(self.fields) else self.fields:
            values[field.name] = read_field(field, answer(field))
        return values

    def read(self, given: Values) -> dict[str, Any]:
        """Return the checked values from flags or a link. One that no field takes is refused."""
        values = self.fill(lambda field: given.get(field.name))
        _refuse_unknown_names({name: value for name, value in given.items() if value is not None}, values)
        return values

    def result(self, **given: object) -> ResultT_co:
        """Return the edit or the order for these values, with defaults for the others."""
        return self.make(**self.read(given))

    def form_fields(self) -> list[OfferField]:
        """Return all its fields at once. Those that depend on others are as the defaults leave them."""
        values: dict[str, Any] = {}
        found = []
        for field in self.fields(values) if callable(self.fields) else self.fields:
            found.append(field)
            values[field.name] = field.default
            if isinstance(field, OneOfField) and field.default is None and field.alternatives:
                values[field.name] = field.alternatives[0].value
        return found

    def cost_with(self, **given: object) -> Fraction | None:
        """Return what it costs with these values, or None if it has no price or would be refused."""
        if self.cost_of:
            with suppress(MusterError):
                return self.cost_of(self.result(**given))
        return None

    @cached_property
    def cost(self) -> Fraction | None:
        """What it costs with its default values, worked out only if it is shown."""
        return self.cost_with()

    @property
    def has_help(self) -> bool:
        return self.about is not no_help

    @property
    def price(self) -> Fraction | None:
        """What the thing adds to the total, whether it is held now or not."""
        return -self.cost if self.held and self.cost else self.cost

    def changed(self, **changes: Any) -> Self:
        return replace(self, **changes)


AnyOffer = Offer[Any]
OfferT = TypeVar("OfferT", bound=AnyOffer)


def find_offer(offers: Iterable[OfferT], key: str) -> OfferT:
    """Return the offer that has this key, or refuse one that is no longer made."""
    for offer in offers:
        if offer.key == key:
            return offer
    raise refusal("offer.not-offered")


def read_field(field: OfferField, given: object) -> Any:
    """Return a field's checked value, or its default for None. A refusal names the field by its label."""
    with refused_at(field.label):
        if given is None and field.default is None:
            raise FieldError("offer.value-needed")
        return field.read(field.default if given is None else given)


def _alternative_called(given: object, alternatives: Sequence[Alternative]) -> str | int:
    values = {str(each.value): each.value for each in alternatives}
    if str(given) in values:
        return values[str(given)]
    names: dict[str, list[str]] = {key: [] for key in values}
    for code in LANGUAGES:
        with speaking(code):
            for each in alternatives:
                names[str(each.value)] += map(str, (each.label, *each.names))
    if (key := NameIndex(names).find(quoted(given))) is None:
        hint = suggest_among(quoted(given), filter(None, values))
        raise FieldError(FileCode.UNKNOWN_VALUE, value=quoted(given), hint=hint)
    return values[key]


def _refuse_unknown_names(given: Iterable[object], known: Iterable[str]) -> None:
    if unknown := [quoted(name) for name in given if name not in set(known)]:
        raise refusal("offer.no-such-field", names=unknown)
