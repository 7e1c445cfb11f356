"""Middle-earth lists, to and from other tools."""

import re
from collections.abc import Sequence

from muster.exchange.formats import Claim, FileReader, Formats
from muster.exchange.import_report import ImportReport, TextLine
from muster.exchange.post import Post
from muster.middle_earth.formats.text import formation_lines, term_lines
from muster.middle_earth.game import PLUGIN as MIDDLE_EARTH
from muster.middle_earth.game import MiddleEarthDocument
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.files import MiddleEarthList
from muster.middle_earth.rules.terms import MiddleEarthContext

_XML = re.compile(r"(?s)\s*(?:<[?!].*?)?<(?:\w+:)?roster\b")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*\{)')


class MiddleEarthFormats(Formats[MiddleEarthList, MiddleEarthContext, Army]):
    nicknames = ("sda", "seigneur", "lord", "sbg")
    tick_columns = {"king": ("king", "roi"), "officer": ("officer", "officier")}

    def file_reader(self, text: str) -> FileReader[MiddleEarthList] | None:
        if _XML.match(text):
            from muster.middle_earth.formats.battlescribe import read_roster

            return read_roster
        if _JSON.match(text) or '"warbands"' in text:
            from muster.middle_earth.formats.json_files import read_json

            return read_json
        return None

    def claim(self, lines: Sequence[str], report: ImportReport) -> Claim:
        from muster.middle_earth.formats.lexicon import lexicon_of
        from muster.middle_earth.formats.spelling import speller_of

        lexicon = lexicon_of(report.likely_context(MIDDLE_EARTH).catalog)
        speller = speller_of(lexicon)
        naming = sum(
            any(lexicon.is_name_word(each.stem) for each in speller.tokens(line[:200])) for line in lines
        )
        return Claim.SURE if naming > len(lines) / 2 else Claim.FALLBACK

    def read_lines(
        self, lines: Sequence[TextLine], report: ImportReport, *, exported: bool
    ) -> MiddleEarthList:
        from muster.middle_earth.formats.layouts import read_army

        return read_army(lines, report, is_ours=exported)

    def complete_post(self, post: Post, document: MiddleEarthDocument) -> None:
        post.head += term_lines(document.assess())
        post.foot += formation_lines(document.choices, document.assess())


PLUGIN = MiddleEarthFormats()
