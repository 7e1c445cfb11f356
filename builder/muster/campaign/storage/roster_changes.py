"""Stores a refitted roster as its difference from the army's previous one, and restores it.

A difference has the shape of the table that it changes, with only the keys that differ. An array of tables
that have ids, such as a list's units, counts as a table by id.
"""

from muster.files.fields import Record
from muster.resources import Table

REMOVED = "-"  # In a difference: the keys that have gone,
ORDER = "="  # and an array's ids, unless the old ones have kept their order and the new ones follow.


def difference(old: Table, new: Table) -> Table:
    """Return what `patched` needs to turn `old` into `new`."""
    found = {key: _change(old.get(key), value) for key, value in new.items() if old.get(key) != value}
    return found | ({REMOVED: gone} if (gone := [key for key in old if key not in new]) else {})


def _change(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        return difference(old, new)
    before, after = _by_id(old), _by_id(new)
    if not (before and after):
        return new
    usual_order = [key for key in before | after if key in after]
    return difference(before, after) | ({} if usual_order == list(after) else {ORDER: list(after)})


def patched(old: Table, changes: Table) -> Table:
    """Return `old` with a difference applied. Raise KeyError or TypeError for one that does not fit it."""
    changed = (key for key in changes if key not in (REMOVED, ORDER))
    table = old | {key: _changed(old.get(key), changes[key]) for key in changed}
    gone = changes.get(REMOVED, ())
    return {key: table[key] for key in changes.get(ORDER, table) if key not in gone}


def _changed(old: object, change: object) -> object:
    if isinstance(change, dict):
        if isinstance(old, dict):
            return patched(old, change)
        if tables := _by_id(old):
            return list(patched(tables, change).values())
    return change


def with_records_of(read: object, old: object, new: object) -> object:
    """Return `new` for validation, with the records that were `read` from `old` wherever the two agree.

    A refit changes a few units, or a few parts of them, and the others need not be validated again.
    """
    if isinstance(read, Record) and isinstance(old, dict) and isinstance(new, dict):
        if old == new:
            return read
        return new | {
            key: with_records_of(getattr(read, key, None), old.get(key), value)
            for key, value in new.items()
            if isinstance(value, dict | list)
        }
    if isinstance(read, tuple) and (before := _by_id(old)) and (after := _by_id(new)):
        records = dict(zip(before, read, strict=True))
        return [with_records_of(records.get(key), before.get(key), table) for key, table in after.items()]
    return new


def _by_id(array: object) -> Table | None:
    """Return an array's tables by id, or None unless it is an array of tables that each have their own."""
    if not isinstance(array, list):
        return None
    tables = {
        each["id"]: each for each in array if isinstance(each, dict) and isinstance(each.get("id"), str)
    }
    return tables if len(tables) == len(array) else None
