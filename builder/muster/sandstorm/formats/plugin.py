"""Sandstorm forces, to and from other tools."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from muster.exchange.formats import Claim, FileReader, Formats, RefitOffer
from muster.exchange.import_report import ImportReport
from muster.exchange.post import Post

if TYPE_CHECKING:  # The rules are slow to load, and most imports are not about them.
    from muster.sandstorm.game import SandstormDocument
    from muster.sandstorm.rules.files import SandstormContext, SandstormList  # noqa: F401
    from muster.sandstorm.rules.force import Force  # noqa: F401

_MTF_KEY = re.compile(r"(?m)^[ \t]*(mass|config|walk mp|heat sinks|chassis|myomer)[ \t]*:")


class SandstormFormats(Formats["SandstormList", "SandstormContext", "Force"]):
    def file_reader(self, text: str) -> "FileReader[SandstormList] | None":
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

    def read_lines(self, lines: Sequence[str], report: ImportReport, *, exported: bool) -> "SandstormList":
        from muster.sandstorm.formats.text import read_force

        return read_force(lines, report)

    def refit_offer(self, choices: "SandstormList") -> RefitOffer | None:
        return (
            RefitOffer("sandstorm-formats.ask-refit", "sandstorm-formats.refit-offer")
            if choices.packs
            else None
        )

    def refitted(self, choices: "SandstormList", report: ImportReport) -> "SandstormList":
        from muster.sandstorm.formats.megamek import refitted

        return refitted(choices, report)

    def complete_post(self, post: Post, document: "SandstormDocument") -> None:
        from muster.sandstorm.formats.text import term_lines, unit_lines

        post.head += term_lines(document.choices, document.assess())
        for entry, unit in zip(post.entries, document.choices.units, strict=True):
            entry.details, entry.lines = "", list(unit_lines(unit, document.context.catalog))


PLUGIN = SandstormFormats()
