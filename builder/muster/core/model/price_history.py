"""Tells a player what has moved a saved list's price, from its `[last_priced]` table."""

import json
import zlib
from collections.abc import Iterator
from fractions import Fraction

from muster.core.codes import ListCode
from muster.core.model.assessment import Assessment
from muster.core.model.findings import Finding, warning
from muster.core.model.lists import LastPriced, ListFile
from muster.core.text.amounts import AmountError, read_amount
from muster.core.text.language import Message


def stamp(choices: ListFile, assessment: Assessment) -> LastPriced:
    return LastPriced(
        total=str(assessment.total),
        catalog=assessment.catalog_version,
        club=assessment.club,
        choices=_fingerprint(choices),
        figures={key: figure.value for key, figure in assessment.figures().items()},
    )


def what_moved(choices: ListFile, assessment: Assessment) -> Iterator[Finding]:
    last = choices.last_priced
    before = _number(last.total) if last else None
    if last is None or not isinstance(before, Fraction):
        return
    causes = []
    for key, figure in assessment.figures().items():
        same_catalog = last.catalog == assessment.catalog_version
        unrecorded = figure.value if same_catalog or figure.formerly is None else figure.formerly
        if (old := str(last.figures.get(key, unrecorded))) != figure.value:
            by_club = figure.origin == "club" or (same_catalog and last.club)
            source = Message(
                "common.by-club" if by_club else "common.by-catalog", version=assessment.catalog_version
            )
            causes.append(
                Message(
                    "common.moved",
                    label=figure.label,
                    old=_number(old),
                    new=_number(figure.value),
                    why=source,
                )
            )
    if last.choices != _fingerprint(choices):
        if causes:  # The player has edited the list too, so the two totals cannot be compared.
            yield warning(ListCode.FIGURES_MOVED, causes=causes)
    elif causes or before != assessment.total:
        why = causes or Message("common.by-catalog", version=assessment.catalog_version)
        yield warning(ListCode.PRICE_MOVED, old=before, new=assessment.total, causes=why)


def _number(text: str | None) -> Fraction | str | Message:
    try:
        return read_amount(text or "")
    except AmountError:
        return text or Message("common.none")


def _fingerprint(choices: ListFile) -> str:
    priced = choices.changed(
        last_priced=None, name="", player="", limit=None, club=None, retired_ids=()
    ).stored()
    return f"{zlib.crc32(json.dumps(priced, sort_keys=True).encode()):08x}"
