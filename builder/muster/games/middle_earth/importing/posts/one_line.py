"""Cuts a whole list that stands on one line into its title, its warbands and its sums."""

from dataclasses import replace
from itertools import pairwise

from muster import limits
from muster.games.middle_earth.importing.posts.clauses import clauses_of
from muster.games.middle_earth.importing.words.lexicon import Lexicon
from muster.games.middle_earth.importing.words.spelling import read_tokens
from muster.games.middle_earth.importing.words.tokens import has_word, words_in
from muster.games.middle_earth.importing.words.vocabulary import pattern_of
from muster.importing.report import TextLine

_FEWEST_UNITS = 3  # With fewer, a line's numbers may be those of its own units.


def parts_of(line: TextLine, lexicon: Lexicon) -> list[TextLine]:
    """Return the lines that a whole list would have had. A sentence, or any other line, is left as it is."""
    text = line.text[: limits.LINE_LENGTH]
    cuts = [found.end() for found in pattern_of("list-parts").finditer(text)]
    sums = [found.start() for found in pattern_of("list-sums").finditer(text)][-2:]  # Points, and models.
    if not (cuts or sums) or text != line.text or _units_in(text, lexicon) < _FEWEST_UNITS:
        return [line]
    if has_word(read_tokens(text, lexicon), "sentence"):
        return [line]
    endings = {at: words_in(read_tokens(text[at:], lexicon)) for at in sums}
    cuts += [at for at, words in endings.items() if all(word.is_everyday for word in words)][:1]
    first, *others = (text[at:end].strip(" .,;:=(–—-") for at, end in pairwise([0, *sorted(cuts), None]))
    return [replace(line, text=first), *(TextLine(line.source, each) for each in others if each)]


def _units_in(text: str, lexicon: Lexicon) -> int:
    """Return how many heroes and counted units a text names."""
    clauses = clauses_of(read_tokens(text, lexicon), lexicon)
    return sum(bool(each.number or each.unit.is_hero) for each in clauses if each.unit)
