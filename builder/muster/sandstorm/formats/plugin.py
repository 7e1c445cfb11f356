"""Sandstorm forces, to and from other tools."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from muster.core.model.findings import refusal
from muster.exchange.formats import Claim, FileReader, Formats
from muster.exchange.import_report import ImportReport, TextLine
from muster.exchange.post import Post

if TYPE_CHECKING:  # The rules are slow to load, and most imports are not about them.
    from muster.sandstorm.game import SandstormDocument
    from muster.sandstorm.rules.files import SandstormContext, SandstormList  # noqa: F401
    from muster.sandstorm.rules.force import Force  # noqa: F401

_OTHER_FILE = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(unit|mech)\b")
_MTF_KEY = re.compile(r"(?m)^[ \t]*(mass|config|walk mp|heat sinks|chassis|myomer)[ \t]*:")


class SandstormFormats(Formats["SandstormList", "SandstormContext", "Force"]):
    def file_reader(self, text: str) -> "FileReader[SandstormList] | None":
        if root := _OTHER_FILE.match(text):
            raise refusal("sandstorm-formats.not-mul" if root[1] == "unit" else "sandstorm-formats.not-ssw")
        if len(set(_MTF_KEY.findall(text.lower()))) <= 2:
            return None
        from muster.sandstorm.formats.megamek import read_mtf

        return read_mtf

    def claim(self, lines: Sequence[str], report: ImportReport) -> Claim:
        from muster.sandstorm.formats.text import stock_line
        from muster.sandstorm.game import PLUGIN as SANDSTORM

        catalog = report.likely_context(SANDSTORM).catalog
        naming = sum(stock_line(line, catalog) is not None for line in lines)
        return Claim.LIKELY if naming > len(lines) / 3 else Claim.NONE

    def read_lines(
        self, lines: Sequence[TextLine], report: ImportReport, *, exported: bool
    ) -> "SandstormList":
        from muster.sandstorm.formats.text import read_force

        return read_force(lines, report)

    def complete_post(self, post: Post, document: "SandstormDocument") -> None:
        from muster.sandstorm.formats.text import term_lines, unit_lines

        post.head += term_lines(document.choices, document.assess())
        for entry, unit in zip(post.entries, document.choices.units, strict=True):
            entry.details, entry.lines = "", list(unit_lines(unit, document.context.catalog))


PLUGIN = SandstormFormats()
