"""Merges a refit with the changes that were recorded while it was being made."""

from dataclasses import dataclass
from typing import Any, Generic

from muster.files.validation import dotted, validate
from muster.game import ListT
from muster.resources import Table

_NOT_MERGED = ("units", "retired_ids", "limit", "club", "last_priced")


@dataclass(frozen=True)
class MergedList(Generic[ListT]):
    choices: ListT
    clashes: list[str | None]  # The units that both changed in different ways; None for the list's own keys.


def merged(base: Table, mine: ListT, theirs: ListT) -> MergedList[ListT]:
    """Return the changes of a refit together with those that were recorded while it was being made.

    `base` is the stored list that both started from. In a clash mine holds, unless its unit has gone.
    """
    versions = (base, mine.stored(), theirs.stored())
    head, clash = _merged(*({k: v for k, v in each.items() if k not in _NOT_MERGED} for each in versions))
    was, wanted, recorded = ({unit["id"]: unit for unit in each.get("units", ())} for each in versions)
    units = {key: _merged(was.get(key), wanted.get(key), recorded.get(key)) for key in wanted | recorded}
    kept = [unit for key, (unit, _) in units.items() if unit and (key in recorded or key not in was)]
    own = {key: value for key, value in versions[1].items() if key in _NOT_MERGED}
    return MergedList(
        validate(type(mine), own | head | {"units": kept}, dotted),
        [*([None] if clash else []), *(key for key, (_, clashes) in units.items() if clashes)],
    )


def _merged(was: Any, wanted: Any, recorded: Any) -> tuple[Any, bool]:
    """Return a value with both changes, and whether they clash. None stands for a key that is not there."""
    if wanted == was:
        return recorded, False
    if recorded in (was, wanted):
        return wanted, False
    if not (isinstance(wanted, dict) and isinstance(recorded, dict)):
        return wanted, True
    parts = {
        key: _merged((was or {}).get(key), wanted.get(key), recorded.get(key)) for key in wanted | recorded
    }
    table = {key: value for key, (value, _) in parts.items() if value is not None}
    return table, any(clash for _, clash in parts.values())
