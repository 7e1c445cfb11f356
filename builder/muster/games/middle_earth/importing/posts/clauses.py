"""Cuts a line's tokens into clauses. Each has one name, or one run of other words.

clause = mark* count? joiner* (name | word+) figure*
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from muster.games.middle_earth.importing.words.lexicon import Lexicon
from muster.games.middle_earth.importing.words.names import TypedName, name_at
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind, has_word, words_at
from muster.text.names import fold

MOST_COUNTED = 100  # A larger number is a price.
_COUNTS = (TokenKind.NUMBER, TokenKind.TIMES, TokenKind.MODELS)
FIGURES = (*_COUNTS, TokenKind.PRICE)
_AFTER_A_COUNT = (TokenKind.WITH, TokenKind.WITHOUT, TokenKind.MORE, TokenKind.EACH, TokenKind.AMONG)
_AFTER_A_FIRST_COUNT = (*_AFTER_A_COUNT, TokenKind.COMMA, TokenKind.COLON, TokenKind.OPEN)
_IDLE = ("listing", "describing")
_ENGLISH_ADJECTIVES = ("uruk hai", "elven", "elvish", "dwarven", "dwarvish")


@dataclass(eq=False)
class Clause:
    marks: list[Token] = field(default_factory=list)
    count: Token | None = None
    joiners: list[Token] = field(default_factory=list)
    words: list[Token] = field(default_factory=list)
    name: TypedName | None = None
    figures: list[Token] = field(default_factory=list)  # Prices, bare numbers, "x4", and a name in quotes.
    run: list[Token] = field(default_factory=list)  # Its words, and those that follow with no mark between.
    gear: int = 0  # How many words of the run are the name of some gear.

    def follows(self, *kinds: TokenKind) -> bool:
        return any(token.kind in kinds for token in (*self.marks, *self.joiners))

    @property
    def is_glued(self) -> bool:
        """Whether nothing stands between it and the words before."""
        return not (self.marks or self.count)

    @property
    def number(self) -> int:
        """Its count, before or after; or 0. An article counts nothing."""
        before = [self.count] if self.count and not self.count.is_article else []
        counts = (*before, *(each for each in self.figures if each.kind is TokenKind.TIMES))
        return next((int(each.value) for each in counts if each.value < MOST_COUNTED), 0)

    @property
    def adds_unit(self) -> bool:
        """Whether it counts some unit's models, and not "the 6 orcs" that were named before."""
        return bool(self.number and self.unit and self.count and not self.count.filler)

    @property
    def is_gear(self) -> bool:
        """Whether it names gear that may be bought, and not what every model has."""
        words = self.run[: self.gear]
        return not (has_word(words, "leader") or all(word.is_in("plain-gear") for word in words))

    @property
    def unit(self) -> TypedName | None:
        """Its name, unless that may as well be some gear's."""
        return self.name if self.name and len(self.words) > self.gear else None


def clauses_of(tokens: Sequence[Token], lexicon: Lexicon) -> list[Clause]:
    clauses, pending = list[Clause](), Clause()
    at = 0
    while at < len(tokens):
        token, length = tokens[at], 1
        if token.kind is TokenKind.WORD:
            clause = _words_clause(tokens, at, pending, lexicon)
            length = len(clause.name.tokens if clause.name else clause.words)
            last = clauses[-1] if clauses and clause.is_glued else None
            if last and not (last.name or last.figures or clause.name or (clause.gear and not last.gear)):
                last.words += clause.words
            elif clause.name or lexicon.knows(token) or not _only_lists(clause.run, lexicon):
                clauses.append(clause)
                pending = Clause()
        elif _counts_what_follows(tokens, at, clauses):
            pending.count = pending.count or token  # "1 avec une lance" counts one model.
        elif token.kind in (*FIGURES, TokenKind.QUOTED):
            (clauses[-1] if clauses else pending).figures += [] if token.is_article else [token]
        elif token.kind is TokenKind.CLOSE and TokenKind.OPEN in (each.kind for each in pending.marks[-1:]):
            pending.marks[-1] = token  # The brackets held only a number, so what follows is not within them.
        else:
            (pending.joiners if pending.count else pending.marks).append(token)
        at += length
    if clauses and pending.count and not pending.count.is_article:
        clauses[-1].figures.append(pending.count)
    return [*clauses, Clause(pending.marks)] if pending.marks else clauses


def _words_clause(tokens: Sequence[Token], at: int, pending: Clause, lexicon: Lexicon) -> Clause:
    """Return the clause of the longest name that starts here: a unit's, some gear's or a place's."""
    run, name = words_at(tokens, at), name_at(tokens, at, lexicon)
    gear, place = lexicon.gear_length(run), lexicon.faction_length(run)
    length = len(name.words) if name else 0
    is_counted = bool(pending.count and not pending.joiners)
    if name and length < gear and _is_noun(name, run[length], is_counted=is_counted):
        gear, run = 0, name.words
    if name and length >= max(gear, place + (place > 1 and bool(name.persons))):
        return replace(pending, words=name.words, name=name, run=run, gear=gear)
    return replace(pending, words=run[: max(gear, place, 1)], run=run, gear=gear)


def _only_lists(run: list[Token], lexicon: Lexicon) -> bool:
    """Say whether a run starts with idle words before those that tell, as in "puis Gimli"."""
    telling = next((word for word in run if not word.is_in(*_IDLE) or lexicon.knows(word)), None)
    return run[0].is_in(*_IDLE) and (telling is None or lexicon.knows(telling))


def _is_noun(name: TypedName, following: Token, *, is_counted: bool) -> bool:
    """Say whether a name is a unit before its gear, as in "orcs bow" and "4 uruk arc", but not "orc bow"."""
    first, lexicon = name.words[0], name.lexicon
    is_adjective = first.is_owner or lexicon.gear_length([first]) or not (name.is_firm or name.is_plural)
    is_adjective = is_adjective or (first.is_in("qualities") and first.stem not in lexicon.homeland_words)
    if is_adjective or not following.text:
        return False
    if name.persons or following.text == "arc":  # French puts the people last: "arc orque".
        return not (name.persons and first.is_plural)  # "Durins axe"
    is_english = any(fold(following.text).removesuffix("s") in key for key in lexicon.catalog.options)
    return fold(first.text) not in (first.stem, *_ENGLISH_ADJECTIVES) or (is_counted and not is_english)


def _counts_what_follows(tokens: Sequence[Token], at: int, clauses: list[Clause]) -> bool:
    kind, passed = tokens[at].kind, _AFTER_A_COUNT if clauses else _AFTER_A_FIRST_COUNT
    following = (each.kind for each in tokens[at + 1 :] if each.kind not in passed and not each.is_article)
    if kind not in _COUNTS or next(following, None) is not TokenKind.WORD:
        return False
    if kind is TokenKind.TIMES and clauses:  # "Orcs, x4 bows" counts orcs, unless they have a count.
        has_count = any(each.count or each.number for each in clauses)
        return has_count and tokens[at - 1].kind is not TokenKind.WORD
    return not clauses or (kind is TokenKind.NUMBER and tokens[at].value < MOST_COUNTED)


def without_remarks(
    clauses: Sequence[Clause], lexicon: Lexicon, resumes: Callable[[Clause], bool], *, is_prose: bool = False
) -> tuple[list[Clause], list[Clause]]:
    """Part the clauses about units from those of a remark, as in "Kardush : pour la furie".

    A remark runs to a clause that `resumes` the list. Prose starts as one.
    """
    kept, remarks, is_remark = list[Clause](), list[Clause](), is_prose
    for clause in clauses:
        is_remark = not resumes(clause) if is_remark else bool(kept) and _starts_remark(clause, lexicon)
        (remarks if is_remark else kept).append(clause)
    return kept, [clause for clause in remarks if clause.words]


def _starts_remark(clause: Clause, lexicon: Lexicon) -> bool:
    """Say whether a clause's words are prose, and no unit or gear."""
    strays = sum(word.text.islower() and not word.is_corrected for word in lexicon.strays(clause.run))
    has_article = clause.run and clause.run[0].filler and not clause.is_glued
    is_wordy = strays >= (1 if has_article or has_word(clause.run, "sentence", "purpose") else 2)
    is_set_off = clause.follows(TokenKind.OPEN, TokenKind.COLON)
    is_aside = is_set_off and has_word(clause.run[:1], "purpose", "hesitations")
    is_gear = (clause.gear or lexicon.gear_length(clause.run[1:2])) and not clause.follows(TokenKind.STOP)
    return (is_wordy or is_aside) and not (clause.name or is_gear or clause.number)
