"""Chooses the reader of a Middle-earth list: XML, JSON, a builder's text export, or a typed post."""

import json
import re
from collections.abc import Sequence

from muster import limits
from muster.game import find_game
from muster.games.middle_earth.importing.assembly import assemble_list
from muster.games.middle_earth.importing.parsed import ParsedList
from muster.games.middle_earth.importing.posts.one_line import parts_of
from muster.games.middle_earth.importing.posts.reader import PostReader
from muster.games.middle_earth.importing.programs import battlescribe, battlescribe_text, tracker
from muster.games.middle_earth.importing.programs.list_builder_json import read_list_builder
from muster.games.middle_earth.importing.words.lexicon import lexicon_of
from muster.games.middle_earth.importing.words.tokens import word_set_of
from muster.games.middle_earth.importing.words.vocabulary import words_of_class
from muster.games.middle_earth.rules.catalog import GAME_ID
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.importing.importer import Confidence, FileReader, Importer
from muster.importing.report import ImportReport, TextLine
from muster.importing.typed import text_lines
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message
from muster.text.names import fold

_XML = re.compile(r"(?s)\s*(?:<[?!].*?)?<(?:\w+:)?roster\b")
_JSON = re.compile(r'\A\s*(\{\s*["}]|\[\s*\{)|"(warbands|forces)"')


class MiddleEarthImporter(Importer[MiddleEarthList]):
    nicknames = ("sda", "seigneur", "lord", "sbg")
    tick_columns = {"king": ("king", "roi"), "officer": ("officer", "officier")}
    number_columns = {
        "Might": ("might", "puissance"),
        "Will": ("will", "volonte"),
        "Fate": ("fate", "destin"),
    }

    def file_reader(self, text: str) -> FileReader[MiddleEarthList] | None:
        if _XML.match(text):
            return battlescribe.read_roster
        if _JSON.search(text):
            return _read_json
        return self._read_printout if tracker.is_printout(text.split("\n")) else None

    def _read_printout(self, text: str, name: str, report: ImportReport) -> MiddleEarthList:
        parsed = ParsedList(report)
        tracker.read_printout(text_lines(enumerate(text.split("\n"), 1), name, report), parsed)
        return assemble_list(parsed)

    def confidence(self, lines: Sequence[str], report: ImportReport) -> Confidence:
        lexicon = lexicon_of(report.likely_context(find_game(GAME_ID)).catalog)
        naming = sum(not word_set_of(line[:200]).isdisjoint(lexicon.profiles_by_word) for line in lines)
        return Confidence.SURE if naming > len(lines) / 2 else Confidence.FALLBACK

    def read_lines(
        self, lines: Sequence[TextLine], report: ImportReport, *, exported: bool
    ) -> MiddleEarthList:
        parsed = ParsedList(report)
        words = [word for line in lines for word in fold(line.text).split()]
        french, english = (sum(word in words_of_class(each) for word in words) for each in ("fr", "en"))
        parsed.is_french = french >= english
        if not exported and battlescribe_text.is_battlescribe_text(lines):
            battlescribe_text.TextExportReader(parsed, lines).read_all()
        else:
            parts = lines if exported else [part for line in lines for part in parts_of(line, parsed.lexicon)]
            PostReader(parsed, parts, is_own_export=exported).read_all()
        return assemble_list(parsed)


def _read_json(text: str, name: str, report: ImportReport) -> MiddleEarthList:
    """Read a roster of the MESBG List Builder or of New Recruit, whichever this JSON is."""
    data = _load_json(text, name)
    data = data[0] if isinstance(data, list) and len(data) == 1 else data
    if isinstance(data, dict) and "warbands" in (key.strip().lower() for key in data):
        return read_list_builder(data, name, report)
    if isinstance(data, dict) and isinstance(roster := data.get("roster", data), dict) and "forces" in roster:
        return battlescribe.read_roster_json(roster, name, report)
    raise refusal("middle-earth-formats.not-list-builder", name)


def _load_json(text: str, name: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as problem:
        place = Message("file.line", file=name, line=problem.lineno)
        raise refusal("middle-earth-formats.bad-json", place) from None
    except RecursionError:
        raise refusal(FileCode.TOO_DEEP, name, most=limits.NESTING) from None
    except ValueError:
        raise refusal(FileCode.NUMBER_TOO_LARGE, name) from None
