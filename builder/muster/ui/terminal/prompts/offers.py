"""Asks an offer's fields in the questionnaire."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from muster.files.preferences import preference
from muster.offers import (
    Alternative,
    AmountField,
    CountsField,
    Offer,
    OfferField,
    OfferT,
    OneOfField,
    SeveralOfField,
    Values,
    WholeField,
    YesNoField,
)
from muster.text.language import amount, joined, t, typable
from muster.ui.terminal.prompts.asker import Asker, done_choice
from muster.ui.terminal.prompts.question import Choice

T = TypeVar("T")
_Ticked = frozenset[str | int]


def ask_offer(ask: Asker, offer: Offer[T], preview: Callable[[Values], object] | None = None) -> T:
    """Ask each field, and return the edit or the order. Inside `ask.flow`, Back steps through the fields.

    From the second question on, `preview` is first given the answers so far.
    """
    answers: dict[str, object] = {}

    def answer(field: OfferField) -> object:
        # Its rows are asked one by one, so a preview with their defaults would soon be wrong.
        if preview and answers and not isinstance(field, CountsField):
            preview(answers)
        answers[field.name] = ask_field(ask, field)
        return answers[field.name]

    return offer.make(**offer.fill(answer))


def offer_choice(offer: OfferT) -> Choice[OfferT]:
    """Return the offer as a row of a menu, with its price or the reason why it is not allowed."""

    def aside() -> str:
        price = "" if offer.price is None else f"{amount(offer.price, signed=True):>6}"
        return joined(filter(None, [offer.refused or offer.aside, price]), "  ").strip()

    return Choice(offer, offer.label, aside, lambda: offer.about(preference("units")), offer.names)


def ask_field(ask: Asker, field: OfferField) -> Any:
    question = str(field.question or field.label)
    match field:
        case WholeField():
            return ask.typed(question, field.read, str(max(field.low, min(field.default, field.high))))
        case AmountField():
            return ask.typed(question, field.read, typable(Fraction(field.default)))
        case YesNoField():
            return ask.confirm(question, default=field.default)
        case OneOfField():
            return ask.pick(
                question, [_choice(each, each.value) for each in field.alternatives], field.default
            )
        case SeveralOfField():
            return ask_several(ask, field)
        case CountsField():
            return (
                _ask_any_rows(ask, field) if field.most is None else _ask_rows_in_turn(ask, field, field.most)
            )
    return ask.typed(question, lambda text: field.read("" if text == "-" else text), field.default)


def _choice(alternative: Alternative, value: T, *, ticked: bool | None = None) -> Choice[T]:
    return Choice(
        value,
        alternative.label,
        alternative.aside,
        lambda: alternative.about(preference("units")),
        alternative.names,
        ticked=ticked,
    )


def ask_several(ask: Asker, field: SeveralOfField, keep_one: str = "") -> list[str | int]:
    """Return the values ticked, in order. With the notice `keep_one`, the last box cannot be unticked."""

    def toggled(held: _Ticked, value: str | int) -> _Ticked:
        if keep_one and held == {value}:
            ask.notice = keep_one
            return held
        return held ^ {value}

    def boxes(held: _Ticked) -> list[Choice[Callable[[], _Ticked]]]:
        return [
            _choice(each, partial(toggled, held, each.value), ticked=each.value in held)
            for each in field.alternatives
        ]

    ticked = ask.tick(str(field.question or field.label), frozenset(field.default), boxes)
    return [each.value for each in field.alternatives if each.value in ticked]


def _ask_rows_in_turn(ask: Asker, field: CountsField, most: int) -> dict[str, int]:
    """Ask one row after another, until the numbers add up to `most`."""
    counts: dict[str, int] = {}
    for row in field.rows:
        left = most - sum(counts.values())
        question = t("offer.still-to-place", question=row.question or row.label, n=left)
        high = min(row.high, left)
        counts[row.name] = ask_field(ask, replace(row, question=question, high=high)) if high else 0
    return counts


def _ask_any_rows(ask: Asker, field: CountsField) -> dict[str, int]:
    """Let the player pick the rows to change. Picking one that can only be 0 or 1 switches it."""
    counts = {row.name: row.default for row in field.rows}
    while True:
        rows: list[Choice[WholeField | None]] = [
            Choice(row, f"{number}. {row.label}", counts[row.name] or "", names=[row.label])
            for number, row in enumerate(field.rows, 1)
        ]
        row = ask.pick(str(field.question or field.label), [done_choice(None), *rows])
        if row is None:
            return counts
        if (row.low, row.high) == (0, 1):
            counts[row.name] = 1 - counts[row.name]
        else:
            counts[row.name] = ask_field(ask, replace(row, default=counts[row.name]))
