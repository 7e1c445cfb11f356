"""Cuts a typed line into numbers, names, gear and the words that join them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from muster.core.text.names import fold
from muster.middle_earth.formats.lexicon import FILLERS, Bag, Lexicon, stem

_PIECES = re.compile(
    r"w/|[,;:/+&()\[\].]|\s[-–—]+\s|[0-9]+|[x×*](?=\s*[0-9])|(?<=[0-9])[x×*]|[^\W\d_]+", re.IGNORECASE
)
_NUMBERS = (
    "un une one; deux two; trois three; quatre four; cinq five; six; sept seven; huit eight; "
    "neuf nine; dix ten; "
    "onze eleven; douze twelve; treize thirteen; quatorze fourteen; quinze fifteen; seize "
    "sixteen; seventeen; "
    "eighteen; nineteen; vingt twenty"
)
_NUMBER_WORDS = {word: n for n, words in enumerate(_NUMBERS.split("; "), 1) for word in words.split()}
_NUMBER_WORDS |= {"trente": 30, "thirty": 30, "quarante": 40, "forty": 40, "cinquante": 50, "fifty": 50}
_KINDS = {
    "with": "avec with w sur on a an au en equipe equipes equipee equipees arme armes armed equipped "
    "portant porte carrying riding muni munis having ont",
    "and": "et and plus",
    "among": "dont including incl which",
    "more": "autre autres other others more",
    "without": "sans without no pas ni nor aucun aucune",
    "or": "ou or",
    "half": "half moitie",
    "each": "chacun chacune each",
    "skip": "x tous toutes all son sa ses leur leurs his her their them eux entre je j ai joue prends i play",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_LONGEST_NAME = 7


class Phrase(NamedTuple):
    kind: str  # number, times, name, gear, either, unknown, stop, comma, or a key of _KINDS.
    text: str = ""
    words: tuple[str, ...] = ()
    number: int = 0
    mended: bool = False  # A typo was corrected.


def phrases(line: str, lexicon: Lexicon) -> list[Phrase]:
    line = re.sub(r"(?i)\bw/o\b", "without", line)
    pieces = [piece for piece in _PIECES.findall(line) if fold(piece) not in FILLERS]
    folded = [fold(piece) for piece in pieces]
    stems = [
        stem(word) if word in _KIND_OF or word in _NUMBER_WORDS else lexicon.corrected(stem(word))
        for word in folded
    ]
    return list(_summed(list(_scan(pieces, folded, stems, lexicon))))


def _scan(pieces: list[str], folded: list[str], stems: list[str], lexicon: Lexicon) -> Iterator[Phrase]:
    at = 0
    while at < len(pieces):
        word, bag, gear, name = folded[at], Bag(), at, at
        for end, following in enumerate(stems[at : at + _LONGEST_NAME], at + 1):
            if not following or following in bag:
                break
            bag |= {following}
            gear = end if bag in lexicon.gear else gear
            name = end if bag in lexicon.profiles else name
        if word not in _KIND_OF and word not in _NUMBER_WORDS:
            name = max(name, _loose_name(at, stems, lexicon) if gear == at or name > gear else at)
        end = max(gear, name)
        if end > at and not (end == at + 1 and word in _KIND_OF):
            kind = "either" if gear == name else "gear" if gear > name else "name"
            mended = stems[at:end] != [stem(each) for each in folded[at:end]]
            yield Phrase(kind, " ".join(pieces[at:end]), tuple(stems[at:end]), mended=mended)
        else:
            yield from _small_word(pieces[at], word, at + 1 < len(pieces) and pieces[at + 1].isdigit())
        at = max(end, at + 1)


def _loose_name(start: int, stems: list[str], lexicon: Lexicon) -> int:
    """Where a run of words ends that all belong to one profile, short of any gear that follows."""
    end = start
    while (
        end < min(len(stems), start + _LONGEST_NAME)
        and stems[end] in lexicon.name_words
        and stems[end] not in _KIND_OF
    ):
        is_gear = end > start and any(Bag(stems[end : end + n]) in lexicon.gear for n in (1, 2))
        if (
            is_gear
            or stems[end] in stems[start:end]
            or not lexicon.read(stems[start : end + 1], ()).candidates
        ):
            break
        end += 1
    return end


def _small_word(piece: str, word: str, before_digits: bool) -> Iterator[Phrase]:
    if piece.isascii() and piece.isdigit():
        yield Phrase("number", piece, number=int(piece[:9]))
    elif word in _NUMBER_WORDS:
        yield Phrase("number", piece, number=_NUMBER_WORDS[word])
    elif piece.lower() in "x×*":
        yield from [Phrase("times")] * before_digits
    elif word in _KIND_OF:
        if _KIND_OF[word] != "skip":
            yield Phrase(_KIND_OF[word], piece)
    elif word:
        yield Phrase("unknown", piece, (word,))
    else:
        yield Phrase("and" if piece in "+&" else "stop" if piece in ".;" else "comma", piece.strip())


def _summed(found: list[Phrase]) -> Iterator[Phrase]:
    """Makes one number of "vingt-quatre" or "dix-huit"."""
    skip = False
    for phrase, after in zip(found, [*found[1:], Phrase("stop")], strict=False):
        tens = phrase.kind == after.kind == "number" and phrase.text.isalpha() and after.text.isalpha()
        if not skip:
            compound = tens and phrase.number % 10 == 0 and after.number < 10
            yield Phrase("number", phrase.text, number=phrase.number + after.number) if compound else phrase
        skip = not skip and tens and phrase.number % 10 == 0 and after.number < 10
