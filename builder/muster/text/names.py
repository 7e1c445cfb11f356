"""Matches and searches names without regard to case, accents or punctuation, and makes text safe to show."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import TypeVar

from muster.text.language import Message, Words

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ł": "l", "ø": "o"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\W_]+")
_LINE_BREAKS = re.compile("[\t\n\r\v\f\x85\u2028\u2029]+")
_LAYOUT = re.compile(r"(\r?\n|\t)")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
T = TypeVar("T")
_NO_MATCH = 4


@lru_cache(maxsize=20_000)
def fold(text: str) -> str:
    """Return a name in small letters, without accents or punctuation.

    Cached, since every search folds a catalog.
    """
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", as_read(text)).casefold().translate(_LIGATURES))
    return _SEPARATORS.sub(" ", bare).strip()


def slug(text: str) -> str:
    """Return a name as an id: "uruk-hai", from "Uruk-haï"."""
    return fold(text).replace(" ", "-")


def as_read(text: str) -> str:
    """Return text as it comes back from a file: without byte-order marks, and with its accents composed."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def one_line(text: str) -> str:
    """Return text that cannot steer a terminal or break out of its line."""
    return _CONTROLS.sub("?", _LINE_BREAKS.sub(" ", as_read(text)))


def printable(text: str) -> str:
    """Return text of several lines that cannot steer a terminal."""
    return "".join(part if _LAYOUT.fullmatch(part) else one_line(part) for part in _LAYOUT.split(text))


def numbered(stem: str, taken: Container[str]) -> str:
    """Return the first of stem, stem-2, stem-3 and so on that is not taken."""
    return next(free_names(stem, taken))


def free_names(stem: str, taken: Container[str]) -> Iterator[str]:
    """Yield the stem itself if free, otherwise stem-2, stem-3 and so on."""
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return (name for name in names if name not in taken)


def namesake_numbers(names: Sequence[Hashable]) -> Iterator[int]:
    """Yield each name's number among those equal to it, counted from 1, or 0 if it is the only one."""
    totals, seen = Counter(names), Counter[Hashable]()
    for name in names:
        seen[name] += 1
        yield seen[name] if totals[name] > 1 else 0


class NameIndex:
    """Finds ids from any of their names. An id outranks a name that is spelled like it."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self._own = {fold(key): key for key in names}
        self.spellings: dict[str, list[str]] = {own: [key] for own, key in self._own.items()}
        for key, others in names.items():
            for name in others:
                owners = self.spellings.setdefault(fold(name), [])
                if key not in owners:
                    owners.append(key)

    def find(self, typed: str) -> str | None:
        folded = fold(typed)
        owners = self.spellings.get(folded, [])
        return self._own.get(folded) or (owners[0] if len(owners) == 1 else None)

    def owners(self, typed: str) -> list[str]:
        return self.spellings.get(fold(typed), [])

    def nearest(self, typed: str) -> list[str]:
        """Return up to three ids whose names are closest to a misspelt one."""
        from rapidfuzz import fuzz, process  # A large library, which only a slip needs.

        folded = fold(typed)
        if folded in self.spellings:
            return self.spellings[folded]
        close = process.extract(folded, list(self.spellings), scorer=fuzz.ratio, limit=12, score_cutoff=62)
        found = [name for name, score, _ in close if score >= close[0][1] - 10]
        found += [name for name in self.spellings if len(folded) > 2 and f" {folded} " in f" {name} "]
        return list(dict.fromkeys(key for name in found for key in self.spellings[name]))[:3]


def suggestion(candidates: Iterable[Words]) -> Message:
    names = list(candidates)
    return Message("common.did-you-mean", names=names) if names else Message("common.no-near-name")


def suggest_among(typed: str, known: Iterable[str]) -> Message:
    """Suggest the nearest of a short set of words, or else the whole set."""
    names = list(known)
    nearest = NameIndex(dict.fromkeys(names, ())).nearest(typed)
    return suggestion(nearest) if nearest else Message("common.choose-among", names=names[:30])


def searchable_text(names: Iterable[object]) -> str:
    """Fold an item's names for `best_matches`. The first two are those in view, and outrank an alias."""
    return "|".join(fold(str(name)) for name in names)


def best_matches(items: Iterable[T], typed: str, search_text: Callable[[T], str]) -> list[T]:
    """Return the items that match what was typed, best first.

    A search never guesses, so there may be none.
    """
    query = fold(typed)
    stems = [word[:-1] if len(word) > 3 and word[-1] in "sx" else word for word in query.split()]
    ranked = []
    for item in items:
        names = search_text(item)
        if all(stem in names for stem in stems):
            rank = min((_rank(name, query, stems), n > 1) for n, name in enumerate(names.split("|")))
            if rank[0] < _NO_MATCH:
                ranked.append((rank, item))
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _rank(name: str, query: str, stems: list[str]) -> int:
    if name in (query, " ".join(stems)):
        return 0
    if name.startswith(query):
        return 1
    if _begin_words(stems, name.split()):
        return 2
    return 3 if len(query) > 3 and query in name else _NO_MATCH


def _begin_words(stems: list[str], words: list[str]) -> bool:
    """Tell whether each stem begins a word of its own: "armour arm" needs more than "armour"."""
    for stem in sorted(stems, key=len, reverse=True):
        if (word := next((each for each in words if each.startswith(stem)), None)) is None:
            return False
        words.remove(word)
    return True
