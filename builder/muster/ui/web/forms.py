"""Reading what was typed into a form. A refusal names the box by its label."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import PurePath
from typing import TypeVar

from flask import request

from muster.files.fields import FieldError, to_amount, to_label
from muster.text.findings import MusterError, refusal
from muster.text.language import Words

T = TypeVar("T")
_MOST_FILES = 200


def typed(name: str, label: Words, read: Callable[[str], T]) -> T | None:
    """Return what was typed in a form's box, read by `read`; or None if it was left empty."""
    text = request.form.get(name, "").strip()
    try:
        return read(text) if text else None
    except FieldError as problem:
        raise MusterError([problem.finding.at(label)]) from None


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
