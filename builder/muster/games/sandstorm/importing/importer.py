"""Chooses the reader of a Sandstorm force: a MegaMek file, or text."""

import re
from collections.abc import Sequence

from muster.game import find_game
from muster.games.sandstorm.importing.megamek import read_mtf
from muster.games.sandstorm.importing.text import designs_named, read_force, stock_line
from muster.games.sandstorm.rules.catalog import GAME_ID
from muster.games.sandstorm.rules.files import SandstormList
from muster.importing.importer import Confidence, FileReader, Importer
from muster.importing.report import ImportReport, TextLine
from muster.text.findings import refusal

_OTHER_FILE = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(unit|mech)\b")
_MTF_KEY = re.compile(r"(?m)^[ \t]*(mass|config|walk mp|heat sinks|chassis|myomer)[ \t]*:")


class SandstormImporter(Importer[SandstormList]):
    def file_reader(self, text: str) -> FileReader[SandstormList] | None:
        if root := _OTHER_FILE.match(text):
            raise refusal("sandstorm-formats.not-mul" if root[1] == "unit" else "sandstorm-formats.not-ssw")
        return read_mtf if len(set(_MTF_KEY.findall(text.lower()))) > 2 else None

    def confidence(self, lines: Sequence[str], report: ImportReport) -> Confidence:
        catalog = report.likely_context(find_game(GAME_ID)).catalog
        naming = sum(bool(stock_line(line, catalog) or designs_named(line, catalog)) for line in lines)
        is_titled = naming and GAME_ID in lines[0].lower()
        return Confidence.LIKELY if is_titled or naming > len(lines) / 3 else Confidence.NONE

    def read_lines(self, lines: Sequence[TextLine], report: ImportReport, *, exported: bool) -> SandstormList:
        return read_force(lines, report)
