"""The imports that wait to be settled. They are stored, since a phone reloads a tab that was left."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from pydantic import ConfigDict, TypeAdapter

from muster import limits
from muster.files.links import FoundLink
from muster.files.preferences import home
from muster.files.writing import write_file
from muster.importing.importer import NeedsRefit
from muster.importing.messages import links_in
from muster.importing.sources import ListImport
from muster.text.findings import MusterError
from muster.workspace.folder import Workspace

_MOST_PENDING = 4
_KEPT_FOR = timedelta(days=7)  # A pasted e-mail or chat should not stay for ever.


@dataclass
class SentSource:
    name: str
    data: bytes
    answers: dict[int, str] = field(default_factory=dict)


@dataclass
class PendingImport:
    sources: list[SentSource]
    club: str
    text: str = ""  # What was pasted.
    name: str = ""  # Typed for the list.
    day: date = field(default_factory=date.today)

    def is_read_again_by(self, other: "PendingImport") -> bool:
        """Say whether another import is of the same pasted text alone, under the same club."""
        is_text_alone = bool(self.text) and len(self.sources) == len(other.sources) == 1
        return is_text_alone and (self.text, self.club) == (other.text, other.club)

    def links(self) -> list[FoundLink]:
        return [link for source in self.sources for link in links_in(source.data, source.name)]

    def read(self, workspace: Workspace) -> ListImport:
        try:
            return self._read(ListImport(workspace.club(self.club)))
        except NeedsRefit:  # The review lists each swap, and the player need not keep the list.
            return self._read(ListImport(workspace.club(self.club), refit=True))

    def _read(self, job: ListImport) -> ListImport:
        for source in self.sources:
            job.read(source.data, source.name, source.answers)
        return job


class PendingImports(dict[str, PendingImport]):
    """The latest few, by a token that stands in their page's address."""

    def __init__(self) -> None:
        self._path = home() / "imports.json"
        as_text = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
        self._stored = TypeAdapter(dict[str, PendingImport], config=as_text)
        with suppress(OSError, ValueError):
            stored = self._stored.validate_json(self._path.read_bytes())
            self.update(
                {token: each for token, each in stored.items() if date.today() - each.day <= _KEPT_FOR}
            )

    def add(self, pending: PendingImport) -> str:
        """Hold an import in the place of the oldest, and return its token."""
        self[token := os.urandom(6).hex()] = pending
        if len(self) > _MOST_PENDING:
            del self[next(iter(self))]
        self.save()
        return token

    def save(self) -> None:
        """Store all but the large ones, which would slow each answer. What is not stored stays in memory."""
        small = {
            token: pending
            for token, pending in self.items()
            if sum(len(source.data) for source in pending.sources) <= limits.FILE_BYTES
        }
        with suppress(MusterError):
            write_file(self._path, self._stored.dump_json(small))
