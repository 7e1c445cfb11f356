"""Reads a tournament site's printout, whose rows give an army, a count, a unit, options and a price."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from muster.games.middle_earth.importing.parsed import ParsedList, StatedSum
from muster.games.middle_earth.importing.posts.clause_facts import LineSoFar
from muster.games.middle_earth.importing.posts.clauses import clauses_of
from muster.games.middle_earth.importing.posts.grammar import read_units
from muster.games.middle_earth.importing.posts.reader import PostReader
from muster.games.middle_earth.importing.words.spelling import read_tokens
from muster.games.middle_earth.importing.words.tokens import tokenize, words_in
from muster.games.middle_earth.importing.words.vocabulary import is_worded_as
from muster.importing.report import Role, SourceLine, TextLine
from muster.text.amounts import add_up
from muster.text.names import fold

_ROW = re.compile(
    r"(?P<army>[^\W\d][^\d:,+(\[]{2,60}) (?P<count>\d\d?) (?P<unit>[^\W\d]{3}.*) (?P<price>\d{1,4})(?: ?pts)?"
)
_SUMMARY = re.compile(r"(?i)\[(\d{1,3}) (?:models?|mod[èe]les?|fig\w*), (\d{1,5}) ?(?:pts|points)\]$")


def _row(text: str) -> re.Match[str] | None:
    found = _ROW.fullmatch(" ".join(text.replace("|", " ").split()))
    return None if found is None or is_worded_as("printout", text) else found


def is_printout(texts: Sequence[str]) -> bool:
    """Say whether most lines from the first row on are rows, and an army's name starts several."""
    rows = [_row(text) for text in texts if text.strip()]
    armies = Counter(row["army"] for row in rows if row)
    first = next((at for at, row in enumerate(rows) if row), 0)
    repeated = [word for army, n in armies.items() if n > 1 for word in words_in(tokenize(army))]
    # "Bande", "avec" and "suivi de" are no armies.
    is_repeated = not all(word.is_everyday for word in repeated)
    return (is_repeated or any(map(_SUMMARY.search, texts))) and armies.total() > len(rows[first:]) / 2


def read_printout(lines: Sequence[TextLine], parsed: ParsedList) -> None:
    """Read the rows. Above them stand the list's name, its general, and figures worked out from the rows."""
    post, rows = PostReader(parsed, lines), [_row(line.text) for line in lines]
    units = " ".join(fold(row["unit"]) for row in rows if row)
    armies, summaries = {row["army"] for row in rows if row}, []
    for at, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if row:
            post.above = None
            _read_row(row, line.source, parsed)
        elif summary := _SUMMARY.search(line.text):
            line.source.role = Role.HEADING
            summaries.append((line.source, Fraction(summary[1]), Fraction(summary[2])))
        elif is_worded_as("printout", line.text) or (not parsed.mentions and fold(line.text) in units):
            line.source.role = Role.NOISE
        elif any(re.match(rf"\W*{re.escape(army)}\W+\w", line.text) for army in armies):  # A damaged row.
            line.source.doubt("exchange.not-understood")
        else:
            post.read(at)
    post.close()
    if summaries:
        sources, models, points = zip(*summaries, strict=True)
        parsed.model_counts.append(StatedSum(sources[-1], add_up(models)))
        parsed.totals.append(StatedSum(sources[-1], add_up(points)))


def _read_row(row: re.Match[str], line: SourceLine, parsed: ParsedList) -> None:
    """Add a row's unit. An engine is counted 0, and its crew follows at no price."""
    count, price = int(row["count"]) or 1, Fraction(row["price"])
    if not price and any(each.name.has_parts for each in parsed.mentions[-4:]):
        line.role = Role.NOISE
        line.note("middle-earth-formats.crew")
        return
    parsed.head(row["army"])
    clauses = clauses_of(read_tokens(row["unit"], parsed.lexicon), parsed.lexicon)
    mentions = read_units(LineSoFar(parsed, line, clauses))
    for mention in mentions:
        mention.has_gear_on_all, mention.shares_its_gear, line.role = True, True, Role.UNIT
        parsed.add(mention)
    if len(mentions) == 1:
        mentions[0].count, mentions[0].prices = count, [price * count]
    elif not all(each.name.persons for each in mentions) or not mentions:
        line.doubt("exchange.not-understood")
