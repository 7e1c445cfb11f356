"""Tells the layout of a whole text, and hands it to the reader of that layout."""

from collections.abc import Sequence

from muster.core.text.names import fold
from muster.exchange.import_report import ImportReport, TextLine
from muster.middle_earth.formats.battlescribe_text import is_battlescribe_text, read_battlescribe_text
from muster.middle_earth.formats.builder import build
from muster.middle_earth.formats.builder_text import is_builder_text, read_builder_text
from muster.middle_earth.formats.draft import Draft
from muster.middle_earth.formats.forum import ForumReader
from muster.middle_earth.rules.files import MiddleEarthList

_FRENCH = {"de", "du", "des", "avec", "et", "le", "la", "les", "guerriers", "capitaine", "bouclier", "orques"}
_ENGLISH = {"of", "with", "w", "and", "the", "warrior", "warriors", "captain", "shield", "shields", "horse"}


def read_army(lines: Sequence[TextLine], report: ImportReport, *, is_ours: bool) -> MiddleEarthList:
    draft = Draft(report)
    words = [word for line in lines for word in fold(line.text).split()]
    draft.is_french = sum(word in _FRENCH for word in words) >= sum(word in _ENGLISH for word in words)
    if not is_ours and is_battlescribe_text(lines):
        read_battlescribe_text(lines, draft)
    elif not is_ours and is_builder_text(lines):
        read_builder_text(lines, draft)
    else:
        ForumReader(draft, is_ours=is_ours).read_all(lines)
    return build(draft)
