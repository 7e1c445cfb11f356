"""The public Python interface. It gives plain values, so that everything beneath it is free to change."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from muster.files.preferences import CHOICES
from muster.lists.assessment import Line
from muster.lists.document import Document
from muster.lists.loading import open_list
from muster.text import findings
from muster.text.language import LANGUAGES, speaking

FilePath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Finding:
    code: str
    severity: str
    unit: str | None
    message: str


@dataclass(frozen=True, kw_only=True)
class ReceiptLine:
    label: str
    amount: Fraction
    origin: str


@dataclass(frozen=True, kw_only=True)
class Unit:
    id: str
    profile: str
    name: str
    count: int
    each: Fraction
    total: Fraction
    receipt: tuple[ReceiptLine, ...]


@dataclass(frozen=True, kw_only=True)
class Assessment:
    game: str
    name: str
    legal: bool
    total: Fraction
    limit: Fraction | None
    units: tuple[Unit, ...]
    fees: tuple[ReceiptLine, ...]
    findings: tuple[Finding, ...]


class MusterError(Exception):
    """A file that cannot be read or written. `findings` has every reason."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(finding.message for finding in self.findings)


class ArmyList:
    """A list as `load` gives it, to be passed to `assess` and `print_pdf`."""

    def __init__(self, document: Document) -> None:
        self._document = document


def load(path: FilePath, *, club: FilePath | None = None, lang: str = "en") -> ArmyList:
    """Read a list and its club file. `club` is imposed in place of the one that the list names."""
    with _in(lang):
        return ArmyList(open_list(Path(path), Path(club) if club else None))


def assess(army: ArmyList, *, lang: str = "en") -> Assessment:
    """Price and check a list."""
    with _in(lang):
        result = army._document.assess()
        units = tuple(
            Unit(
                id=u.id,
                profile=u.profile,
                name=str(u.name),
                count=u.count,
                each=u.each,
                total=u.total,
                receipt=_lines(u.receipt),
            )
            for u in result.units
        )
        return Assessment(
            game=result.game,
            name=result.name,
            legal=result.legal,
            total=result.total,
            limit=result.limit,
            units=units,
            fees=_lines(result.fees),
            findings=_findings(result.findings),
        )


def print_pdf(
    army: ArmyList,
    path: FilePath,
    *,
    lang: str = "en",
    paper: str = "a4",
    units: str = "cm",
    only: Sequence[str] | None = None,
    versus: ArmyList | None = None,
) -> tuple[Finding, ...]:
    """Write the list's PDF, and give a warning for each character that the font lacks."""
    from muster.paper import booklet, printing  # ReportLab is slow to load.

    parts = [only] if isinstance(only, str) else only or booklet.PARTS
    _require(paper, CHOICES["paper"])
    _require(units, CHOICES["units"])
    for part in parts:
        _require(part, booklet.PARTS)
    with _in(lang):
        opponent = versus._document.assess() if versus else None
        size = printing.paper_for(paper, units)
        job = printing.list_job("", army._document, size, parts, opponent)
        return _findings([finding for finding in job.write(Path(path)) if finding not in job.cautions])


def _require(value: str, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise ValueError(f"{value!r} is not one of {', '.join(allowed)}")


@contextmanager
def _in(lang: str) -> Iterator[None]:
    _require(lang, LANGUAGES)
    with speaking(lang):
        try:
            yield
        except findings.MusterError as problem:
            raise MusterError(_findings(problem.findings)) from None


def _lines(lines: Iterable[Line]) -> tuple[ReceiptLine, ...]:
    return tuple(ReceiptLine(label=str(line.label), amount=line.amount, origin=line.origin) for line in lines)


def _findings(found: Iterable[findings.Finding]) -> tuple[Finding, ...]:
    return tuple(
        Finding(code=each.code, severity=each.severity, unit=each.unit, message=str(each)) for each in found
    )
