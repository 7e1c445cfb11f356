"""What is wrong with a list, and why an input is refused."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from muster.core.text.language import Message, Words, t


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Literal["error", "warning"]
    words: Message
    unit: str | None = None
    place: Words | None = None

    @property
    def code(self) -> str:
        return self.words.key.split(".", 1)[1]

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def at(self, place: Words) -> "Finding":
        return replace(self, place=place)

    def __str__(self) -> str:
        return t("common.pair", label=self.place, value=self.words) if self.place else str(self.words)


def error(key: str, unit: str | None = None, /, **params: object) -> Finding:
    return Finding("error", Message(key, **params), unit)


def warning(key: str, unit: str | None = None, /, **params: object) -> Finding:
    return Finding("warning", Message(key, **params), unit)


class MusterError(Exception):
    """Input that cannot be read, or a request that is refused. `str()` gives every reason."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def refusal(key: str, place: object = None, /, **params: object) -> MusterError:
    finding = error(key, **params)
    where = place if isinstance(place, Message) or place is None else str(place)
    return MusterError([finding.at(where) if where else finding])
