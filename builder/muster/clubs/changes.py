"""A change to a club's form, and the values that it gives the entry or the settings behind that form."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from muster.catalog.view import SETTINGS
from muster.clubs.field_text import typed_values
from muster.clubs.form_fields import FormField, Stored, other_language
from muster.files.fields import refused_at, to_label
from muster.files.validation import KeyPath
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message, language
from muster.text.names import numbered, slug

ChangeAction = Literal["set", "add", "remove", "reset", "copy"]
LONGEST_ID = 60
_BARE_NUMBER = re.compile(r"\d+([.,]\d+)?")
_SEPARATORS = {"numbers": re.compile(r"[\s,;/|]+"), "texts": re.compile(r"[;|]")}


@dataclass(frozen=True)
class ClubChange:
    """What a player asks of a form. It is made of strings, so that a browser can post it.

    - set: gives `field` its `values`. No value clears it, but for several-of, where it means none of them.
    - add: a row to the table `field`, or a group that was absent. `values` answer its `asks`.
    - remove: a row, or the value of an optional field.
    - reset: `field` as Muster ships it. Without a field the whole entry, which goes if it is the club's own.
    - copy: the entry, as one of the club's own under the name in `values`.
    """

    action: ChangeAction
    table: str = SETTINGS
    entry: str = ""
    field: str = ""
    values: tuple[str, ...] = ()


def changed_values(form: FormField, change: ClubChange) -> Table:
    """Return the form's values after a change, as a file would store them and still to be validated."""
    field = form.find(change.field)
    if field is None:
        raise refusal("clubs.no-such-field")
    match change.action:
        case "set":
            return _with_setting(form.now, field, _cleaned(change.values))
        case "add" if field.can_add and len(change.values) == len(field.asks):
            return _with_addition(form.now, field, change.values)
        case "remove" if field.optional:
            return _with_value(form.now, field.keys, None)
        case "reset":
            return _with_value(form.now, field.keys, field.was)
    raise refusal("clubs.cannot-do", field.label)


def typed_name(typed: str) -> str:
    """Return the name of a club, an entry or a row, which cannot be empty."""
    with refused_at():
        name = to_label(typed)
    if not name:
        raise refusal("clubs.needs-value", Message("figure.name"))
    return name


def _with_setting(record: Table, field: FormField, given: list[str]) -> Table:
    imposes_none = field.kind == "several-of" and not field.is_set
    if given == _cleaned(typed_values(field)) and not imposes_none:
        return record  # A field may show less than it stores: a rule's distances in one unit, say.
    value = _stored_value(field, given)
    if value is None and field.type.required:
        raise refusal("clubs.needs-value", field.label)
    record = _with_value(record, field.keys, value)
    holder: Stored = record
    # A row that states its own origin is the club's once the club has changed it.
    for key in field.keys[:-1]:
        holder = holder[key]
        if isinstance(holder, dict) and "origin" in holder:
            holder["origin"] = "club"
    return record


def _with_addition(record: Table, field: FormField, values: Sequence[str]) -> Table:
    for asked, value in zip(field.asks, values, strict=True):
        if not value.strip():
            raise refusal("clubs.needs-value", asked.label)
    if naming := field.row_key:
        key, *values = values
        key = typed_name(_stored_value(naming, _cleaned([key])))
        if key in naming.taken:
            raise refusal("clubs.name-taken", name=key)
    else:  # A row that no player names gets an id from its first value.
        taken = [*(field.now or ()), *(field.was or ())]
        key = numbered(slug("".join(values[:1]))[:LONGEST_ID] or "club", taken)
    new = field.added(key)
    if new.type.holds == "record":  # An option that is offered again has its former effects.
        record = _with_value(record, new.keys, new.was or {})
    for asked, value in zip(new.required(), values, strict=True):
        record = _with_value(record, asked.keys, _stored_value(asked, _cleaned([value])))
    return record


def _cleaned(values: Sequence[str]) -> list[str]:
    return [each.replace("\r\n", "\n").strip() for each in values if each.strip()]


def _stored_value(field: FormField, given: list[str]) -> Stored:
    """Return what was typed or picked as a file stores it, or None if nothing was."""
    if field.is_picked and not {each.value for each in field.choices}.issuperset(given):
        raise refusal("clubs.not-offered", field.label)
    if field.kind == "several-of":
        return list(dict.fromkeys(given))
    if len(given) > 1 or field.kind in ("group", "table"):
        raise refusal("clubs.cannot-do", field.label)
    text = "".join(given)
    if separator := _SEPARATORS.get(field.kind):
        return [part.strip() for part in separator.split(text) if part.strip(" -")]
    if field.is_translation:
        return field.now | {field.language: text}
    if not text:
        return False if field.kind == "flag" else None
    if field.kind == "distance" and _BARE_NUMBER.fullmatch(text):
        return text + field.units
    return _in_both_languages(field, text) if field.type.holds in ("name", "wording") else text


def _in_both_languages(field: FormField, text: str) -> dict[str, str]:
    """Return a typed text as it is stored, in both languages.

    A club's rule replaces Muster's in both, or two players would read different rules. A translation that the
    club has written stays, and so does the other language's name.
    """
    now, other = field.now, other_language()
    is_translated = now is not None and now[other] != now[language()]
    is_musters = field.was is not None and now is not None and now[other] == field.was[other]
    keep = is_translated and (field.type.holds == "name" or field.is_own or not is_musters)
    return {language(): text, other: now[other] if keep else text}


def _with_value(record: Table, keys: KeyPath, value: Stored) -> Table:
    """Return a copy with a value put in. None takes it away, and the index past a list's end adds a row."""
    copy = deepcopy(record)
    holder: Stored = copy
    for key, following in pairwise(keys):
        if isinstance(holder, list) and key == len(holder):
            holder.append({})
        elif isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = [] if isinstance(following, int) else {}
        holder = holder[key]
    last = keys[-1]
    if isinstance(holder, list) and isinstance(last, int):
        holder[last : last + 1] = [] if value is None else [value]
    elif value is None:
        holder.pop(last, None)
    else:
        holder[last] = value
    return copy
