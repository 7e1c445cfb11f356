"""Middle-earth lists, to and from other tools."""

import re
from collections.abc import Sequence

from muster.exchange.formats import Claim, FileReader, Formats
from muster.exchange.import_report import ImportReport
from muster.exchange.post import Post
from muster.middle_earth.formats.text import formation_lines, term_lines
from muster.middle_earth.game import PLUGIN as MIDDLE_EARTH
from muster.middle_earth.game import MiddleEarthDocument
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.files import MiddleEarthList
from muster.middle_earth.rules.terms import MiddleEarthContext

_XML = re.compile(r"\s*<(\?xml|!|(\w+:)?roster\b)")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*\{)')


class MiddleEarthFormats(Formats[MiddleEarthList, MiddleEarthContext, Army]):
    nicknames = ("sda", "seigneur", "lord", "sbg")
    tick_columns = {"king": ("king", "roi"), "officer": ("officer", "officier")}

    def file_reader(self, text: str) -> FileReader[MiddleEarthList] | None:
        if _XML.match(text):
            from muster.middle_earth.formats.battlescribe import read_roster

            return read_roster
        if _JSON.match(text) or '"warbands"' in text:
            from muster.middle_earth.formats.list_builder import read_list_builder

            return read_list_builder
        return None

    def claim(self, lines: Sequence[str], report: ImportReport) -> Claim:
        from muster.middle_earth.formats.lexicon import lexicon_of
        from muster.middle_earth.formats.phrases import phrases

        lexicon = lexicon_of(report.likely_context(MIDDLE_EARTH).catalog)
        naming = sum(any(each.kind == "name" for each in phrases(line[:200], lexicon)) for line in lines)
        return Claim.SURE if naming > len(lines) / 2 else Claim.FALLBACK

    def read_lines(self, lines: Sequence[str], report: ImportReport, *, exported: bool) -> MiddleEarthList:
        from muster.middle_earth.formats.typed import read_army

        return read_army(lines, report, exact=exported)

    def complete_post(self, post: Post, document: MiddleEarthDocument) -> None:
        post.head += term_lines(document.assess())
        post.foot += formation_lines(document.choices, document.assess())


PLUGIN = MiddleEarthFormats()
