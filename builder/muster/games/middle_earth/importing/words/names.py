"""Finds where a unit's name ends in a typed line, and what it may mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from muster.games.middle_earth.importing.words.candidates import Candidate, NameFit, matcher_of
from muster.games.middle_earth.importing.words.lexicon import Lexicon
from muster.games.middle_earth.importing.words.spelling import read_tokens
from muster.games.middle_earth.importing.words.tokens import (
    Token,
    TokenKind,
    has_word,
    typed_text,
    word_set,
    words_at,
    words_in,
)
from muster.games.middle_earth.importing.words.vocabulary import WEIGHTS
from muster.games.middle_earth.rules.catalog import Profile

_LONGEST = 10
_CHEAP = 15  # Points.
CHEAP_HERO = 25  # Points. A number this large before a hero is his price.
_BEFORE_A_TITLE = (TokenKind.COMMA, TokenKind.COLON, TokenKind.OPEN)


@dataclass(frozen=True)
class TypedName:
    """The tokens that make a unit's name, and the profiles that they may mean."""

    tokens: tuple[Token, ...]
    candidates: tuple[Candidate, ...]
    lexicon: Lexicon

    def __str__(self) -> str:
        return typed_text(self.tokens)

    @cached_property
    def words(self) -> list[Token]:
        return words_in(self.tokens)

    @cached_property
    def likeliest(self) -> Profile:
        return self.lexicon.catalog.profiles[self.candidates[0].profile]

    @cached_property
    def likely(self) -> list[Candidate]:
        """The profiles that it may well mean; none, if it only resembles some."""
        most = self.candidates[0].cost + WEIGHTS["likely-within"]
        return [each for each in self.candidates if self.is_known and each.cost < most]

    @cached_property
    def is_known(self) -> bool:
        """Whether it matches some profile, and does not merely resemble one."""
        return self.candidates[0].fit not in (NameFit.NEAR, NameFit.STAND_IN)

    @cached_property
    def is_firm(self) -> bool:
        """Whether it is a profile's whole name, or a person's."""
        return not self.candidates[0].is_part

    @property
    def is_hero(self) -> bool:
        return self.is_known and self.likeliest.kind == "hero"

    @property
    def has_parts(self) -> bool:
        """Whether it is of several bodies, as an engine with its crew is."""
        return self.is_known and bool(self.likeliest.parts)

    @property
    def is_cheap(self) -> bool:
        """Whether it is of warriors who are seldom fielded alone."""
        return self.is_known and self.likeliest.kind == "warrior" and self.likeliest.points < _CHEAP

    @cached_property
    def persons(self) -> set[str]:
        """The named characters that it most likely is."""
        return self.likeliest.characters if self.is_firm else set()

    @cached_property
    def factions(self) -> set[str]:
        """The factions of the profiles that it may well mean."""
        return {key for each in self.likely for key in self.lexicon.catalog.profiles[each.profile].factions}

    def may_be(self, other: "TypedName") -> bool:
        return other.is_known and other.candidates[0].profile in (each.profile for each in self.candidates)

    def may_well_be(self, other: "TypedName") -> bool:
        """Say whether both names may well mean one profile, or one character."""
        meant = {each.profile for each in self.likely if each.gear != "mounted"}
        return bool(self.persons & other.persons) or any(each.profile in meant for each in other.likely)

    @property
    def is_initials(self) -> bool:
        return self.candidates[0].fit is NameFit.PART and not self.lexicon.knows(self.words[0])

    @property
    def is_corrected(self) -> bool:
        return any(token.is_corrected for token in self.tokens)

    @cached_property
    def is_plural(self) -> bool:
        """Whether a word before any "of" is plural: a "Troll des cavernes" is one troll."""
        head = [*self.words[:1], *takewhile(lambda word: not word.follows_of, self.words[1:])]
        return not self.persons and any(word.is_plural for word in head)


def name_facts(name: TypedName | None, prefix: str = "") -> dict[str, object]:
    """Return what the rules of rules.toml ask about a name."""
    if name is None:
        return {}
    facts = {"name": True, "firm": name.is_firm, "hero": name.is_hero, "person": name.persons}
    facts |= {"plural": name.is_plural, "corrected": name.is_corrected, "initials": name.is_initials}
    return {prefix + fact: holds for fact, holds in facts.items()}


def name_at(tokens: Sequence[Token], at: int, lexicon: Lexicon) -> TypedName | None:
    """Return the longest name that starts here. It runs into gear or over a mark only to be whole."""
    matcher, found = matcher_of(lexicon), None
    mark, gear_end = None, 0
    start = at + max(lexicon.name_length(words_at(tokens, at)) - 1, 0)  # A whole name beats all its parts.
    for end, token in enumerate(tokens[start : at + _LONGEST], start + 1):
        span = tuple(tokens[at:end])
        if token.kind is not TokenKind.WORD and found and not mark:
            mark = token
            continue
        if not lexicon.knows(token) or token.stem in word_set(span[:-1]):
            break
        is_named = found and (found.is_firm or lexicon.beyond_factions(found.words))
        if is_named and (gear := lexicon.gear_length(words_at(tokens, end - 1))):
            gear_end = max(gear_end, end - 1 + gear)
        if candidates := matcher.candidates(word_set(span)):
            name, is_whole = TypedName(span, candidates, lexicon), word_set(span) in lexicon.whole_names
            is_clear_of_gear = not gear_end or (bool(name.persons) and end > gear_end)
            is_longer = not found or _runs_on(found, mark, name, is_whole=is_whole)
            if is_longer and (is_whole or is_clear_of_gear):
                found, mark = name, None
    if found is None and (candidates := matcher.by_initials(tokens[at])):
        return TypedName((tokens[at],), candidates, lexicon)
    return found


def _runs_on(short: TypedName, mark: Token | None, name: TypedName, *, is_whole: bool) -> bool:
    """Say whether a longer name takes the place of a short one: "Théoden, roi du Rohan", "Múrin et Drár"."""
    tail = words_in(name.tokens[len(short.tokens) :])
    is_own = word_set(tail) <= name.lexicon.own_words[name.candidates[0].profile]
    only_adds_rank = all(word.is_in("ranks", "honorifics") for word in tail)
    if short.persons and not is_whole and (only_adds_rank or not name.persons):
        return False  # Half a title tells nothing: "Lady of the Galadhrim" is not "Lady of Light".
    if mark is None and short.persons and not (name.persons or short.words[-1].is_owner or name.is_plural):
        return False  # "Haldir elf bow" is not "Haldir's elf".
    if mark is None:
        return is_whole or not short.words[-1].is_owner
    if mark.kind is TokenKind.WITH:
        return is_whole and mark.text.lower() in ("à", "a", "au", "sur", "on")
    if mark.kind is TokenKind.AND:
        return is_whole and bool(name.persons) and not has_word(tail, "ranks")  # "Gorbag + capitaine orque"
    is_titled = short.persons and name.persons and mark.kind in _BEFORE_A_TITLE
    return bool(is_titled) and (is_whole or (is_own and not tail[0].is_plural))


def matched_name(tokens: Sequence[Token], lexicon: Lexicon, count: int | None) -> TypedName:
    """Return all these words as one name, whether or not it has a match."""
    matcher, words = matcher_of(lexicon), words_in(tokens)
    is_one = count == 1 if count else not words[0].is_plural
    candidates = matcher.candidates(word_set(words)) or matcher.unmatched(words, is_one=is_one)
    return TypedName(tuple(tokens), candidates, lexicon)


def program_name(text: str, lexicon: Lexicon, count: int | None = None) -> TypedName:
    """Match a program's text as one name, since a word too many may well mean another profile."""
    tokens = read_tokens(text, lexicon)
    tokens = tokens if words_in(tokens) else [Token(TokenKind.WORD, text, text or "?")]
    name, person = matched_name(tokens, lexicon, count), name_at(tokens, 0, lexicon)
    if person and person.persons and not name.is_firm:
        title = tokens[len(person.tokens) :]
        is_title = any(each.filler for each in title[:1]) or has_word(title, "ranks", "honorifics")
        if is_title and not has_word(title, "lacking"):
            return TypedName(tuple(tokens), person.candidates, lexicon)
    return name
