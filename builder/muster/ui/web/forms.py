"""Reads posted forms: plain boxes, and those that `offers.html` draws. A refusal names a box by its label."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import PurePath
from typing import TypeVar, cast
from urllib.parse import parse_qsl

from flask import request
from werkzeug.datastructures import MultiDict

from muster.files.fields import FieldError, refused_at, to_amount, to_label
from muster.offers import CountsField, Offer, OfferField, SeveralOfField, Values, WholeField, find_offer
from muster.text.findings import refusal
from muster.text.language import Words

T = TypeVar("T")
_MOST_FILES = 200


def typed(name: str, label: Words, read: Callable[[str], T]) -> T | None:
    """Return what was typed in a form's box, read by `read`; or None if it was left empty."""
    text = request.form.get(name, "").strip()
    with refused_at(label):
        return read(text) if text else None


def uploads() -> list[tuple[str, bytes]]:
    """Return the name and the content of each file that was posted as "files"."""
    files = request.files.getlist("files")
    if len(files) > _MOST_FILES:
        raise refusal("web.too-many-files", most=_MOST_FILES)
    return [(PurePath(each.filename).name, each.read()) for each in files if each.filename]


def typed_label(name: str, label: Words) -> str:
    return typed(name, label, to_label) or ""


def typed_amount(name: str, label: Words) -> Fraction | None:
    return typed(name, label, to_amount) or None


def posted_result(offers: Iterable[Offer[T]]) -> T:
    """Return the edit or the order that the posted form makes. Its box "offer" says which of `offers`."""
    offer = find_offer(offers, posted_boxes()["offer"])
    return offer.make(**posted_values(offer))


def posted_values(offer: Offer[object], prefix: str = "") -> Values:
    """Return an offer's checked values. A field that the form does not have takes its default."""
    boxes = posted_boxes()
    return offer.fill(lambda field: _posted(boxes, field, prefix + field.name))


def as_posted(offer: Offer[T], prefix: str = "") -> Offer[T]:
    """Return the offer with what was posted, unchecked, as its defaults. Drawing it keeps what was typed."""
    boxes = posted_boxes()
    return offer.changed(
        fields=[_showing_posted(boxes, field, prefix + field.name) for field in offer.form_fields()]
    )


def _showing_posted(boxes: MultiDict[str, str], field: OfferField, name: str) -> OfferField:
    if isinstance(field, CountsField):
        rows = [cast(WholeField, _showing_posted(boxes, row, f"{name}.{row.name}")) for row in field.rows]
        return replace(field, rows=rows)
    if (posted := _posted(boxes, field, name)) is None:
        return field
    try:
        return replace(field, default=field.read(posted))
    except FieldError:
        return replace(field, default=posted)


def posted_boxes() -> MultiDict[str, str]:
    """Return the posted form. A button has one value, so it posts further boxes as "KEY?name=value"."""
    key, _, query = request.form.get("offer", "").partition("?")
    return MultiDict(
        [("offer", key), *request.form.items(multi=True), *parse_qsl(query, keep_blank_values=True)]
    )


def _posted(boxes: MultiDict[str, str], field: OfferField, name: str) -> object:
    if isinstance(field, CountsField):
        return {row.name: _posted(boxes, row, f"{name}.{row.name}") for row in field.rows}
    if not (texts := [text.strip() for text in boxes.getlist(name)]):
        return None
    # A checkbox follows a hidden box of the same name, which is all that is sent when it is unticked.
    return texts if isinstance(field, SeveralOfField) else texts[-1]
