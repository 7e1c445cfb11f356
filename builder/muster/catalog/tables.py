"""Reads the tables of a shipped catalog. An entry is validated when it is first used."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from muster.resources import Table, read_shipped

EntryT = TypeVar("EntryT", covariant=True)


class EntryTable(Mapping[str, EntryT]):
    """Entries by id. A command uses a few dozen out of a thousand, so the rest are never validated."""

    def __init__(
        self,
        parse: Callable[[], Mapping[str, Table]],
        validate: Callable[[str, Table], EntryT],
        validated: Mapping[str, EntryT] | None = None,
    ) -> None:
        self._parse, self._validate = parse, validate
        self._validated = dict(validated or {})

    @cached_property
    def _parsed(self) -> Mapping[str, Table]:
        return self._parse()

    def __getitem__(self, key: str) -> EntryT:
        if key not in self._validated:
            self._validated[key] = self._validate(key, self._parsed[key])
        return self._validated[key]

    def __contains__(self, key: object) -> bool:
        return key in self._parsed

    def __iter__(self) -> Iterator[str]:
        return iter(self._parsed)

    def __len__(self) -> int:
        return len(self._parsed)

    def unvalidated(self) -> dict[str, Table]:
        """Return the entries that have not been used yet, as their files have them."""
        return {key: table for key, table in self._parsed.items() if key not in self._validated}

    def overlaid(self, entries: Mapping[str, EntryT], without: Collection[str] = ()) -> "EntryTable[EntryT]":
        """Return a table in which `entries` are added or take the place of others."""
        if not (entries or without):
            return self
        parsed = {key: table for key, table in self._parsed.items() if key not in without}
        validated = {key: entry for key, entry in self._validated.items() if key not in without}
        return EntryTable(
            lambda: parsed | dict.fromkeys(entries, Table()), self._validate, {**validated, **entries}
        )


def read_tables(paths: Iterable[Path]) -> dict[str, dict[str, Table]]:
    """Return the entries of these files, by table and id. A table may be spread over several files."""
    tables: dict[str, dict[str, Table]] = defaultdict(dict)
    for path in paths:
        for name, entries in read_shipped(path).items():
            repeated = tables[name].keys() & entries.keys()
            assert not repeated, f"{path.name} repeats {name} of another file: {sorted(repeated)}"
            tables[name] |= entries
    return tables
