"""Tells a file's format from its content, and hands it to the right reader."""

import re
from collections.abc import Sequence

from muster.core import limits
from muster.core.files.reading import decode
from muster.core.model.findings import refusal
from muster.core.model.lists import ListFile
from muster.exchange.archives import ZIP_MARK, open_archive, read_member
from muster.exchange.import_report import ImportReport
from muster.exchange.list_sheet import as_lines, is_list_sheet
from muster.exchange.sheets import csv_rows, xlsx_sheets
from muster.exchange.typed import read_typed

_OUR_LIST = re.compile(r"(?im)^\s*(\[\[units\]\]|game\s*=)")
_MTF_KEY = re.compile(r"(?m)^[ \t]*(mass|config|walk mp|heat sinks|chassis|myomer)[ \t]*:")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*\{)')


def read_any(data: bytes, name: str, account: ImportReport) -> ListFile:
    if data.startswith(ZIP_MARK):
        archive = open_archive(data, name)
        if "xl/workbook.xml" in archive.namelist():
            return _read_workbook(data, name, account)
        rosters = [
            member
            for member in archive.namelist()
            if member.lower().endswith(".ros") and "__MACOSX" not in member
        ]
        if len(rosters) != 1:
            raise refusal("exchange.not-one-roster", name, n=len(rosters))
        data = read_member(archive, rosters[0], name)
    text = decode(data, name)
    if not text.strip():
        raise refusal("exchange.nothing-found", name)
    if re.match(r"\s*<(\?xml|!|(\w+:)?roster\b)", text):
        from muster.middle_earth.formats.battlescribe import read_roster

        return read_roster(text, name, account)
    if _JSON.match(text) or '"warbands"' in text:
        from muster.middle_earth.formats.list_builder import read_list_builder

        return read_list_builder(text, name, account)
    if _OUR_LIST.search(text):
        raise refusal("exchange.already-ours", name)
    if text.count("\n") > limits.TEXT_LINES:
        raise refusal("exchange.too-many-lines", name, most=limits.TEXT_LINES)
    if len(set(_MTF_KEY.findall(text.lower()))) > 2:
        from muster.sandstorm.formats.megamek import read_mtf

        return read_mtf(text, name, account)
    rows = csv_rows(text, name, strict=False)
    return read_typed(as_lines(rows, account) if is_list_sheet(rows) else text.split("\n"), name, account)


def _read_workbook(data: bytes, name: str, account: ImportReport) -> ListFile:
    sheets = {title: rows for title, rows in xlsx_sheets(data, name).items() if rows}
    title = next((title for title, rows in sheets.items() if is_list_sheet(rows)), None)
    if title is None:
        raise refusal("exchange.no-list-sheet", name)
    for other in sheets:
        if other != title:
            account.lose(other, "exchange.other-sheet")
    return read_typed(as_lines(sheets[title], account), name, account)


def merged(lists: Sequence[ListFile], name: str) -> ListFile:
    """Several files make one list. Their units are numbered afresh where ids would clash."""
    first, *others = lists
    for other in others:
        first = merge_lists(first, other)
    return first.changed(name=name) if others else first


def merge_lists(host: ListFile, other: ListFile) -> ListFile:
    if other.game != host.game:
        raise refusal("exchange.mixed-games")
    ids = {}
    for unit in other.units:
        host = host.adding(unit, unit.key)
        ids[unit.key] = host.units[-1].key
    for key in ("packs", "rules", "hero_rules"):
        if extra := getattr(other, key, None):
            host = host.changed(**{key: tuple(dict.fromkeys([*(getattr(host, key) or ()), *extra]))})
    formations = [
        each.changed(
            officer=ids.get(each.officer),
            members={ids.get(unit, unit): n for unit, n in each.members.items()},
        )
        for each in getattr(other, "formations", ())
    ]
    return host.changed(formations=(*getattr(host, "formations", ()), *formations)) if formations else host
