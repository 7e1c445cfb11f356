"""Writes an assessment and its advice as lines of text, and as the JSON objects that scripts read."""

from collections.abc import Iterable, Iterator

from muster.game import game_names
from muster.lists.assessment import Assessment, Line, PricedUnit
from muster.lists.document import Document
from muster.resources import Table
from muster.text.findings import Finding, MusterError
from muster.text.language import amount, dot_joined, t


def report(army: Assessment, *, receipts: bool = False) -> Iterator[str]:
    yield dot_joined(army.name, game_names()[army.game], army.club)
    totals = (*(unit.total for unit in army.units), *(fee.amount for fee in army.fees))
    width = max((len(amount(total)) for total in totals), default=0)
    for unit in army.units:
        yield f"  {amount(unit.total):>{width}}  {unit.description}"
        yield from (f"{'':{width + 6}}{line}" for line in (receipt_lines(unit) if receipts else ()))
    yield from (f"  {amount(fee.amount):>{width}}  {fee.label}" for fee in army.fees)
    yield dot_joined(t("common.pair", label=t("common.total"), value=army.score), *army.facts)
    yield dot_joined(*army.term_lines())
    yield army.verdict
    yield from (f"  {finding.with_severity}" for finding in (*army.errors, *army.warnings))


def receipt_lines(unit: PricedUnit) -> Iterator[str]:
    yield from (_receipt_line(line, signed=number > 0) for number, line in enumerate(unit.receipt))
    if unit.count > 1:
        yield f"= {amount(unit.each)} × {unit.count} = {amount(unit.each * unit.count)}"
    elif len(unit.receipt) > 1:
        yield f"= {amount(unit.each)}"
    if unit.rounding:
        yield _receipt_line(unit.rounding, signed=True)
        yield f"= {amount(unit.total)}"


def _receipt_line(line: Line, *, signed: bool) -> str:
    text = t("common.pair", label=line.label, value=amount(line.amount, signed=signed))
    return text if line.origin == "text" else f"{text}  [{t(f'common.origin-{line.origin}')}]"


def explained_report(document: Document, units: str) -> Iterator[str]:
    yield from report(document.assess(), receipts=True)
    for title, lines in document.game.explain(document.choices, document.context, units):
        if lines:
            yield from ("", str(title), *(f"  {line}" for line in lines))


def findings_json(findings: Iterable[Finding]) -> list[Table]:
    return [{"code": f.code, "severity": f.severity, "unit": f.unit, "message": str(f)} for f in findings]


def assessment_json(army: Assessment, *, receipts: bool = False) -> Table:
    def lines(receipt: Iterable[Line]) -> list[dict[str, str]]:
        return [
            {"label": str(line.label), "amount": str(line.amount), "origin": line.origin} for line in receipt
        ]

    units = [
        {
            "id": unit.id,
            "profile": unit.profile,
            "count": unit.count,
            "each": str(unit.each),
            "total": str(unit.total),
        }
        | {key: str(value) for key, value in unit.measures.items()}
        | ({"name": unit.own_name} if unit.own_name else {})
        | ({"rounding": str(unit.rounding.amount)} if unit.rounding else {})
        | ({"receipt": lines(unit.receipt)} if receipts else {})
        for unit in army.units
    ]
    return {
        "game": army.game,
        "name": army.name,
        "legal": army.legal,
        "total": str(army.total),
        "limit": None if army.limit is None else str(army.limit),
        "units": units,
        "fees": lines(army.fees),
        "findings": findings_json(army.findings),
    }


def explanation_json(document: Document, units: str) -> list[Table]:
    parts = document.game.explain(document.choices, document.context, units)
    return [{"title": str(title), "lines": lines} for title, lines in parts if lines]


def unreadable_json(problem: MusterError) -> Table:
    unknown = dict.fromkeys(("game", "legal", "total", "limit"))
    return {**unknown, "units": [], "findings": findings_json(problem.findings)}


def advice_lines(document: Document) -> Iterator[str]:
    army = document.assess()
    yield f"{army.name} · {army.score} · {army.verdict}"
    for topic in document.advice():
        yield from ("", str(topic.title))
        yield from (f"  {words}" for words in [tip.words for tip in topic.tips] or [topic.otherwise])


def advice_json(document: Document) -> Table:
    army = document.assess()
    topics: Table = {}
    for topic in document.advice():
        topics[topic.key] = [tip.data | {"message": str(tip.words)} for tip in topic.tips]
    return {"game": army.game, "legal": army.legal, "total": str(army.total), **topics}
