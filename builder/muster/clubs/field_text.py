"""Puts the values of a form's fields into a player's words, and says how two forms differ."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from muster.catalog.distances import distance, with_distances
from muster.clubs.form_fields import FormField
from muster.text.language import Message, Words, amount, joined, language, percent, t, typable


def value_text(field: FormField) -> str:
    """Return a field's value as a player reads it, or "" if it says nothing."""
    value = field.now
    if value is None:
        return ""
    match field.kind:
        case "table":
            rows = [_row_text(row, with_origins=True) for row in field.fields if not row.is_translation]
            return joined(rows, t("clubs.semicolon") if any("," in row for row in rows) else ", ")
        case "group":
            return _group_text(field)
        case "one-of" | "several-of" if field.vocabulary:
            return joined(map(field.vocabulary.name, field.chosen))
        case "numbers":
            return joined(value, " / ")
        case "texts":
            return joined(value, t("clubs.semicolon"))
        case "flag":
            return t("clubs.yes") if value else ""
        case "amount":
            return amount(Fraction(value))
        case "share":
            return percent(Fraction(value))
        case "distance":
            return distance(value, field.units)
        case "figure" | "whole":
            return field.view.figure_text(field.place.field, str(value))
    return with_distances(value[field.language], field.units) if isinstance(value, dict) else str(value)


def shipped_text(field: FormField) -> str:
    """Return the value that Muster's own catalog gives a field."""
    return value_text(replace(field, now=field.was))


def summary_text(field: FormField) -> str:
    """Return what stands beside a field's label in a menu, even when it is empty."""
    text = value_text(field)
    if field.kind == "flag" and not text:
        return t("clubs.no")
    if field.kind == "texts" and text:  # Other names are in any language.
        return t("clubs.in-all", n=len(field.now))
    if field.unset and not text:
        return t("clubs.nothing") if field.is_set else str(field.unset)
    return text or "–"


def typed_values(field: FormField) -> tuple[str, ...]:
    """Return what a player would type or pick to set a field as it is."""
    if field.now is None or field.kind in ("group", "table"):
        return ()
    if field.is_picked:
        return field.chosen
    if field.kind == "amount":
        return (typable(Fraction(field.now)),)
    if field.kind == "distance":
        return (field.now.replace("in", '"').replace("cm", " cm"),)
    return (value_text(field),)


def figure_lines(form: FormField) -> Iterator[str]:
    """Yield a line for each figure that a reader needs, with any origin that is not the entry's own."""
    # Most of an entry's other names are English ones, which only help a search or an import.
    unsaid = ("name", "note", "aliases") if language() == "fr" else ("name", "note")
    for field in form.fields:
        if (own := field.view.field_lines(field.place, field.units)) is not None:
            yield from own
        elif field.kind == "group" and field.type.required:
            yield from figure_lines(field)
        elif _says_something(field) and field.key not in unsaid:
            text = _with_origin(value_text(field), field.origin())
            if field.kind == "several-of" and field.vocabulary and not field.origin():
                name = field.vocabulary.name
                text = joined(_with_origin(str(name(each)), field.origin(each)) for each in field.chosen)
            yield t("common.pair", label=field.label, value=text)


def differences(before: FormField, after: FormField) -> Iterator[Words]:
    """Yield each figure that differs between two states of a form, with its old and its new value."""
    earlier = {each.key: each for each in before.fields}
    for new in after.fields:
        old = earlier.get(new.key)
        if old is None or old.now == new.now:
            continue
        if not new.fields and (value_text(old), typed_values(old)) == (value_text(new), typed_values(new)):
            continue  # What differs does not show, as with a name in the other language.
        if new.fields and [each.key for each in old.fields] == [each.key for each in new.fields]:
            for words in differences(old, new):
                yield Message("clubs.within", outer=new.label, inner=words)
        elif new.kind in ("table", "several-of"):
            old_rows, new_rows = _row_names(old), _row_names(new)
            signed = [f"+ {each}" for each in new_rows if each not in old_rows]
            signed += [f"− {each}" for each in old_rows if each not in new_rows]
            yield Message("common.bracketed", main=new.label, aside=signed or summary_text(new))
        elif new.kind == "wording":
            yield Message("clubs.reworded", label=new.label)
        else:
            text = value_text if new.kind == "texts" else summary_text
            yield Message("common.cell-moved", label=new.label, old=text(old) or "–", new=text(new) or "–")


def _row_names(field: FormField) -> list[str]:
    if field.kind == "table":
        return [_row_text(row, with_origins=False) for row in field.fields]
    return [str(each.label) for each in field.choices if each.value in field.chosen]


def _row_text(row: FormField, *, with_origins: bool) -> str:
    if isinstance(row.label, Message) and row.label.key == "clubs.row-number":
        return value_text(row) or t("clubs.no-condition")
    origins = (each.origin() for each in (row, *row.fields) if with_origins)
    return _with_origin(f"{row.label} {value_text(row)}".strip(), next(filter(None, origins), None))


def _with_origin(text: str, origin: str | None) -> str:
    return f"{text} [{t(f'common.origin-{origin}')}]" if origin else text


def _says_something(field: FormField) -> bool:
    """Whether a reader needs a field: not if it is empty, nor if it is what an entry has by default."""
    is_usual = not field.type.required and field.now == field.type.default and not field.changed
    return not (is_usual or field.is_translation) and bool(value_text(field))


def _group_text(group: FormField) -> str:
    """Return a group's figures on one line. In a row, the first needs no label: "Shield 1 (Defence 1)"."""
    said = [each for each in group.fields if each.place.field != "name" and _says_something(each)]
    has_lead = group.is_row and said and said[0].type.required and said[0].kind != "group"
    lead = value_text(said.pop(0)) if has_lead else ""
    rest = joined(map(_labelled, said))
    if group.is_row and rest and (lead or isinstance(group.keys[-1], str)):
        return f"{lead} ({rest})".strip()
    return lead or rest


def _labelled(field: FormField) -> Words:
    if field.kind == "flag":
        return field.label
    if field.kind in ("one-of", "several-of", "table", "wording"):
        return t("common.pair", label=field.label, value=value_text(field))
    return f"{field.label} {value_text(field)}"
