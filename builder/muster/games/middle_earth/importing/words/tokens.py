"""Cuts typed text into words, numbers, prices and the marks that join them."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from muster.games.middle_earth.importing.words import vocabulary
from muster.games.middle_earth.importing.words.vocabulary import pattern_of, words_of_class
from muster.importing.typed import number_in
from muster.text.names import fold

WordSet = frozenset[str]
_EVERYDAY = ("listing", "sentence", "greetings", "titles", "warbands", "headings", "models", "sums", "summed")


class TokenKind(StrEnum):
    WORD = auto()
    NUMBER = auto()
    PRICE = auto()
    TIMES = auto()  # The count of "x12".
    MODELS = auto()  # The count of "12 models".
    QUOTED = auto()
    COMMA = auto()
    COLON = auto()  # Or a dash.
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()
    # The joiners of words.toml.
    WITH = auto()
    AND = auto()
    AMONG = auto()
    MORE = auto()
    REST = auto()
    WITHOUT = auto()
    OR = auto()
    HALF = auto()
    EACH = auto()
    LEADING = auto()


class Token(NamedTuple):
    kind: TokenKind
    text: str = ""
    stem: str = ""  # Only a word has one: without accent or plural, and the same for all synonyms.
    value: Fraction = Fraction()
    gap: str = ""  # What was passed over before it: spaces, and any "of" or "the".
    is_owner: bool = False  # As in "Gimli's".
    is_corrected: bool = False

    @property
    def filler(self) -> str:
        return next((word for word in fold(self.gap).split() if word not in ("s", "hai")), "")

    @property
    def follows_of(self) -> bool:
        return self.filler in words_of_class("of")

    @property
    def is_plural(self) -> bool:
        word = fold(self.text).partition(" ")[0]
        return word.endswith(("s", "ux", "men")) and word not in words_of_class("not-plural")

    @property
    def is_article(self) -> bool:
        return self.text.lower() in ("un", "une", "a", "an") and self.kind is TokenKind.NUMBER

    @property
    def is_everyday(self) -> bool:
        """Whether it is a word of ordinary speech, of a heading or of a sum."""
        return self.is_in(*_EVERYDAY)

    def is_in(self, *classes: str) -> bool:
        return has_word((self,), *classes)


_AMOUNT = r"\d{1,7}(?:[.,]\d{1,3}(?= ?p|\W*$))?"
_IDIOMS = "|".join(f"(?P<{name}>{pattern})" for name, pattern in vocabulary.IDIOMS.items())
_PIECES = re.compile(
    rf"\b(?:{_IDIOMS})\b"
    r"|[\"“«] ?(?P<quoted>[^\"“”«»]{1,60}?) ?[\"”»]"
    rf"|(?P<price>{_AMOUNT}) ?(?:pts?|pnts?|points?|p)\b"
    r"(?! (?:d[e'’] ?|of )?(?:pui|vol|des|might|will|fate))\.?"
    rf"|(?:[=@→]|-+>|=>)+ ?(?P<sum>{_AMOUNT})(?![\d.,]| ?(?:p|[x×*]|[^\W\d]))"
    r"|(?<![^\W\d])[x×*] ?(?P<times>\d{1,4})\b(?! ?p(?:ts?|oints?)\b)"
    r"|\b(?P<code>(?-i:[A-WYZ])\d|\d(?:st|nd|rd|th|er|[èe]?re|[èe]me|e))\b"
    r"|(?P<number>\d{1,9})(?: ?[x×*](?![^\W\d])|x(?=[^\W\d]{3})(?!bow))?"
    r"|(?P<word>[^\W\d_]+)(?P<owner>['’]s\b)?"
    r"|(?P<mark>[,;:/|+&()\[\]!?]|\.+|(?<!\w)[-–—]+|[-–—]+(?!\w))",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(r"['’`´ ] ?\w")
_MARKS = {"and": "+&", "open": "([", "close": ")]", "stop": ".!?", "colon": ":-–—"}
_KIND_OF_MARK = {mark: TokenKind(kind) for kind, marks in _MARKS.items() for mark in marks}


def spelled_out(text: str) -> str:
    """Return a line without its shorthand: "2 x 6", "4/4 shield/bow", "Might 3", and those of words.toml."""
    text = pattern_of("in-step").sub(_paired, text)
    text = pattern_of("squads").sub(lambda found: str(_product(found)), text)
    if (first := pattern_of("first-points").search(text)) and first["word"]:
        text = pattern_of("points-before").sub(r"\2 \1,", text)
    if (found := pattern_of("unit-price").match(text)) and _product(found) == int(found["total"]):
        text = text[: found.start("times")] + text[found.end("times") :]
    for pattern, replacement in vocabulary.REWRITES:
        text = pattern.sub(replacement, text)
    return pattern_of("product").sub(lambda found: f"{_product(found)} pts", text)


def _product(found: re.Match[str]) -> int:
    return int(found["count"]) * int(found["each"])


def _paired(found: re.Match[str]) -> str:
    numbers, words = found[1].split("/"), found[2].split("/")
    pairs = map(" ".join, zip(numbers, words, strict=False))
    return ", ".join(pairs) if len(numbers) == len(words) else found[0]


def stem(word: str) -> str:
    """Return a folded word without its plural, as the one that stands for all its synonyms."""
    bare = word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word
    return vocabulary.SYNONYMS.get(word) or vocabulary.SYNONYMS.get(bare, bare)


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    end = 0
    for found in _PIECES.finditer(text):
        # A letter alone is an initial in "4 orcs (S)", and an article in "l'arc".
        is_initial = len(found[0]) == 1 and not _NEXT_WORD.match(text, found.end())
        if fold(found["word"] or "") in words_of_class("fillers") and not is_initial:
            continue
        for token in _tokens_in(found[0], found.lastgroup or "", text[end : found.start()]):
            if joined := tokens and _compound(tokens[-1], token):
                tokens[-1] = joined
            else:
                tokens.append(token)
        end = found.end()
    return tokens


def _tokens_in(text: str, group: str, gap: str) -> tuple[Token, ...]:
    """Return the tokens of one piece of text, which matched this group of `_PIECES`."""
    if group in ("with", "without", "leading"):
        return (Token(TokenKind(group), text, gap=gap),)
    if group == "mark":
        return (Token(_KIND_OF_MARK.get(text[0], TokenKind.COMMA), text, gap=gap),)
    if group == "quoted":
        return (Token(TokenKind.QUOTED, text[1:-1].strip(), gap=gap),)
    if group in ("price", "sum", "times", "number"):
        kind, value = TokenKind.PRICE if group == "sum" else TokenKind(group), number_in(text)
        return (Token(kind, text, value=Fraction(10**9) if value is None else value, gap=gap),)
    bare = text[:-2] if group == "owner" else text
    word = "" if group in vocabulary.IDIOMS else fold(bare).lstrip("0123456789")
    if word in vocabulary.NUMBERS:
        return (Token(TokenKind.NUMBER, text, value=Fraction(vocabulary.NUMBERS[word]), gap=gap),)
    if word in vocabulary.JOINERS and (word, fold(gap)) != ("or", "d"):
        return (Token(TokenKind(vocabulary.JOINERS[word]), text, gap=gap),)
    expanded = vocabulary.EXPANSIONS.get(text) or vocabulary.EXPANSIONS.get(word, word)
    first, *others = expanded.split() or group.split("_")
    head = Token(TokenKind.WORD, text, stem(first), gap=gap, is_owner=group == "owner")
    return (head, *(Token(TokenKind.WORD, "", stem(other)) for other in others))


def _compound(first: Token, second: Token) -> Token | None:
    """Return one token for two that belong together: "vingt-quatre", "12 models", "w/" or "8 a cheval"."""
    if first.kind is TokenKind.WITH and second.text == "/":
        return first
    if first.kind is not TokenKind.NUMBER:
        return None
    if second.is_in("models") and not first.is_article:
        return first._replace(kind=TokenKind.MODELS)
    if second.kind is TokenKind.NUMBER and first.text.isalpha() and second.text.isalpha():
        is_tens = first.value % 10 == 0 and second.value < 10
        return second if first.is_article else first._replace(value=first.value + second.value * is_tens)
    return first if second.text == "a" and first.value < 30 else None


def words_at(tokens: Sequence[Token], at: int) -> list[Token]:
    """Return the run of words that starts here."""
    return list(takewhile(lambda token: token.stem, tokens[at:]))


def words_in(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.stem]


def word_set(tokens: Iterable[Token]) -> WordSet:
    return WordSet([token.stem for token in tokens if token.stem])


@lru_cache(maxsize=4096)
def word_set_of(name: str) -> WordSet:
    return word_set(tokenize(name))


def has_word(tokens: Iterable[Token], *classes: str) -> bool:
    """Say whether any of these tokens is in one of these classes of words.toml."""
    words = words_of_class(*classes)
    return any(token.stem in words or fold(token.text) in words for token in tokens)


def typed_text(tokens: Sequence[Token]) -> str:
    return " ".join("".join(token.gap * bool(at) + token.text for at, token in enumerate(tokens)).split())
