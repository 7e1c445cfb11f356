"""Corrects typing slips, words cut short and words run together, towards the catalog's words."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from muster.games.middle_earth.importing.words.lexicon import Lexicon
from muster.games.middle_earth.importing.words.tokens import (
    Token,
    TokenKind,
    WordSet,
    spelled_out,
    stem,
    tokenize,
    words_in,
)
from muster.games.middle_earth.importing.words.vocabulary import SYNONYMS
from muster.text.names import fold


@lru_cache(maxsize=1024)  # A post is read again after each answer.
def read_tokens(text: str, lexicon: Lexicon) -> list[Token]:
    """Return a typed text's tokens, with its shorthand spelled out and its slips corrected."""
    tokens = [part for token in tokenize(spelled_out(text)) for part in _unquoted(token, lexicon)]
    read: list[Token] = []
    for at, token in enumerate(tokens):
        is_known = lexicon.knows(token) or token.is_everyday or token.is_in("lacking", "occasions", "purpose")
        if is_known or token.kind is not TokenKind.WORD:
            read.append(token)
        else:
            beside = [each.stem for each in (*read[-1:], *tokens[at + 1 : at + 2])]
            read += _parted(token, lexicon) or [_corrected(token, beside, lexicon)]
    return read


def _unquoted(token: Token, lexicon: Lexicon) -> list[Token]:
    """Take the quotes off the catalog's own words. Others are a hero's own name.

    A name such as "Thorin" may be either, so it stays apart, as if in brackets.
    """
    inner = tokenize(token.text) if token.kind is TokenKind.QUOTED else []
    words = words_in(inner)
    if not (words and all(map(lexicon.knows, words))):
        return [token]
    return tokenize(f"({token.text})") if len(words) == 1 else inner


def _corrected(token: Token, beside: list[str], lexicon: Lexicon) -> Token:
    typed = fold(token.text)
    if same := _by_sound(lexicon).get(_sound(typed)):  # No cause for doubt, unless like "Haldor" or "train".
        may_be_another = same[0] != typed[0] or (len(typed) < 6 and token.text.islower())
        return token._replace(stem=stem(same), is_corrected=may_be_another)
    for words in _guesses(token, beside, lexicon):
        if len({frozenset(lexicon.profiles_by_word.get(word, [word])) for word in words}) == 1:
            return token._replace(stem=min(words), is_corrected=True)
    return token


def _guesses(token: Token, beside: list[str], lexicon: Lexicon) -> Iterator[set[str]]:
    """Yield sets of words that a token may be, the surest first.

    A short word or a larger slip needs a neighbour that goes with it, as "Scouts" does with "Urak".
    """
    typed = fold(token.text)
    near, longer = _near_words(typed, lexicon) if len(typed) > 2 else ({}, set())
    for slips in (1, 2):
        close = [word for word in near if near[word] == slips and (slips == 1 or word[0] == typed[0])]
        yield {
            stem(word) for word in close if any(_go_together(stem(word), each, lexicon) for each in beside)
        }
        if len(typed) >= (5 if slips == 1 else 8):
            yield {stem(word) for word in close if word[0] == typed[0]}
    yield {word for word in longer if any(_go_together(word, each, lexicon) for each in beside)}
    if len(token.stem) > 3:  # As "capa" and "Boro" are short for gear and a hero.
        yield {
            word
            for word in longer
            if WordSet([word]) in lexicon.gear or (token.text.istitle() and _is_person(word, lexicon))
        }


def alike_words(token: Token, lexicon: Lexicon) -> set[str]:
    """Return all the words that an unknown one may be: by a slip or two, cut short, or as a pet name."""
    typed = fold(token.text)
    near = _near_words(typed, lexicon)[0] if len(typed) > 4 else {}
    longer = _near_words(typed[: max(4, len(typed) - 1)], lexicon)[1] if len(typed) > 3 else set()
    return longer | {stem(word) for word in near if near[word] == 1 or word[:3] == typed[:3]}


@lru_cache(maxsize=4096)
def _near_words(typed: str, lexicon: Lexicon) -> tuple[dict[str, int], set[str]]:
    """Return the known words within two slips, each with how many; and those that start with this one."""
    from rapidfuzz import distance, process  # A large library, which only a slip needs.

    spellings, slips = _spellings(lexicon), 1 + (len(typed) > 5)
    near = process.extract(typed, spellings, scorer=distance.OSA.distance, score_cutoff=slips, limit=None)
    start = stem(typed)
    longer = takewhile(lambda word: word.startswith(start), spellings[bisect(spellings, start) :])
    return {word: int(away) for word, away, _ in near}, set(map(stem, longer))


def _parted(token: Token, lexicon: Lexicon) -> list[Token]:
    """Return two words of a name that were typed as one, as in "Shadowlord"; or none."""
    word = fold(token.text)
    for first, second in ((stem(word[:n]), stem(word[n:])) for n in range(3, len(word) - 2)):
        if _go_together(first, second, lexicon):
            return [token._replace(stem=first), Token(TokenKind.WORD, "", second)]
    return []


def _go_together(word: str, other: str, lexicon: Lexicon) -> bool:
    pair, bearers = WordSet([word, other]), lexicon.profiles_by_word.get(word, ())
    return len(pair) == 2 and (
        pair in lexicon.gear or any(pair <= name for key in bearers for name in lexicon.names[key])
    )


def _is_person(word: str, lexicon: Lexicon) -> bool:
    return any(lexicon.is_own_name_of(word, key) for key in lexicon.profiles_by_word.get(word, ()))


@lru_cache(maxsize=4)
def _spellings(lexicon: Lexicon) -> list[str]:
    return sorted(word + end for word in {*lexicon.known, *SYNONYMS} if len(word) > 2 for end in ("", "s"))


def _sound(word: str) -> str:
    """Return a word without its silent letters: an h, a doubled letter, and a long word's last e."""
    return re.sub(r"(?<![cps])h|(.)(?=\1)|(?<=.{6})e(?=s?$)", "", word).replace("y", "i")


@lru_cache(maxsize=4)
def _by_sound(lexicon: Lexicon) -> dict[str, str]:
    return {_sound(word): word for word in _spellings(lexicon) if len(_sound(word)) > 3}
