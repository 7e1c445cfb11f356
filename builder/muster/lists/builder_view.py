"""What the browser's builder shows of any list: its groups and rows, and the catalog beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple, cast

from muster.lists.assessment import ArmyGroup, Assessment, PricedUnit
from muster.lists.document import Document
from muster.lists.offers import EditOffer, OfferEntry, OfferGroup, offers_in, offers_of
from muster.offers import WholeField
from muster.text.codes import ListCode
from muster.text.findings import Finding
from muster.text.french import without_article
from muster.text.language import joined, t
from muster.text.names import best_matches, fold, searchable_text

_MOST_FOUND = 25  # Each is priced in the army.
# The pane where a finding is mended, if that is not its own line or group.
_PANES: dict[str, str] = {
    ListCode.OVER_LIMIT: "advice",
    ListCode.EMPTY_LIST: "add",
    ListCode.UNSETTLED_LINE: "doubts",
    ListCode.PRICE_MOVED: "army",
    ListCode.FIGURES_MOVED: "army",
}


class ArmyRow(NamedTuple):
    """A line of the list, or the part of it that stands in one group, as plain values."""

    key: str  # The line's id, unless an earlier group has a part of the line too.
    line: str
    name: str
    details: str
    glance: str
    total: Fraction
    severity: str  # Of its worst finding, or "".
    is_current: bool
    size: int
    count_offer: str  # The key of the offer that resizes it, or "".
    counts: range  # Those that this offer allows.


class CatalogPane:
    """The catalog's sections, and the one of them that is open."""

    def __init__(self, document: Document, section_key: str) -> None:
        additions = list(offers_of(document).additions())
        self._all = list(_sections(additions))
        self.sections = _by_hint(self._all)
        self.section = min(self._all, key=lambda each: each.key != section_key, default=None)
        self.others = [entry for entry in additions if isinstance(entry, EditOffer)]  # In no section.

    def offers(self, search: str) -> tuple[list[EditOffer], int]:
        """Return the open section's offers, or what a search finds in all, and how many more it finds."""
        if not fold(search):
            return list(offers_in([self.section] if self.section else [])), 0
        offers = {offer.key: offer for offer in offers_in(self._all)}.values()
        found = best_matches(offers, search, lambda offer: searchable_text([offer.label, *offer.names]))
        return found[:_MOST_FOUND], len(found[_MOST_FOUND:])


def army_sections(
    document: Document, units: str, current: str
) -> Iterator[tuple[ArmyGroup, list[tuple[ArmyRow, PricedUnit]]]]:
    army, offers = document.assess(), offers_of(document)
    worst = {finding.unit: finding.severity for finding in (*army.warnings, *army.errors)}
    profiles, seen = Counter(unit.profile for unit in army.units), set[str]()

    def row(unit: PricedUnit, group: ArmyGroup) -> ArmyRow:
        offer = offers.count_offer(unit.id, group.key)
        field = cast(WholeField, offer.form_fields()[0]) if offer else None
        return ArmyRow(
            f"{unit.id}.{group.key}" if unit.id in seen else unit.id,
            unit.id,
            str(unit.name) if offer else unit.title,
            joined(unit.details) or (t("building.no-option") if profiles[unit.profile] > 1 else ""),
            offers.glance(unit.id, units),
            unit.total,
            worst.get(unit.id, ""),
            unit.id == current,
            field.default if field else unit.count,
            offer.key if offer else "",
            range(field.low, field.high + 1) if field else range(0),
        )

    for group in army.groups:
        yield group, [(row(unit, group), unit) for unit in group.units]
        seen.update(unit.id for unit in group.units)


def up_and_down(document: Document, line: str) -> dict[str, int | None]:
    """Return the positions that put a line one up and one down in its group, or None where none does."""

    def peers(document: Document) -> list[str]:
        groups = ([unit.id for unit in group.units] for group in document.bare_assessment.groups)
        return next(ids for ids in groups if line in ids)

    def past(neighbours: list[str]) -> int | None:
        if not neighbours:
            return None
        at = document.choices.position(neighbours[0])
        return at if peers(document.with_choices(document.choices.moving(line, at))) != ids else None

    ids = peers(document)
    return {"up": past(ids[: ids.index(line)][-1:]), "down": past(ids[ids.index(line) + 1 :])}


def cause_of(finding: Finding, army: Assessment) -> dict[str, str | None]:
    """Return the query of the page on which a finding is mended."""
    if pane := _PANES.get(finding.code):
        return {"pane": pane, "group": None}
    if any(group.key == finding.part for group in army.groups):
        return {"pane": "army", "group": finding.part}
    if finding.unit:
        return {"pane": "line", "line": finding.unit, "part": finding.part or None}
    return {"pane": "army" if finding.part else "terms", "group": None}


def factions_by_side(document: Document) -> list[tuple[str, list[OfferGroup]]]:
    """Return the catalog's sections under their sides, or nothing in a game that has none."""
    return [side for side in _by_hint(_sections(offers_of(document).additions())) if side[0]]


def _by_hint(sections: Iterable[OfferGroup]) -> list[tuple[str, list[OfferGroup]]]:
    """Sort sections by name, under their hints. These come in the order in which they are first met."""
    found: dict[str, list[OfferGroup]] = {}
    for section in sections:
        found.setdefault(str(section.hint), []).append(section)
    return [
        (hint, sorted(members, key=lambda each: fold(without_article(str(each.label)))))
        for hint, members in found.items()
    ]


def _sections(entries: Iterable[OfferEntry]) -> Iterator[OfferGroup]:
    """Yield the groups of additions, or the groups inside those that only sort others."""
    for entry in entries:
        if isinstance(entry, OfferGroup):
            yield from [each for each in entry.entries if isinstance(each, OfferGroup)] or [entry]
