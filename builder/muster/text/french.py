"""Elides and contracts the small word before a French name: d’Éomer, du Roi, à l’Anneau, aux Nains."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from muster.resources import data_folder, read_shipped

SPECS = ("de", "à", "que", "le", "de-le", "à-le")
_ARTICLE = re.compile(r"(?:(les?|la) +|(l)['’])(?=\w)", re.IGNORECASE)
_ENGLISH_ARTICLE = re.compile(r"the +(?=\w)", re.IGNORECASE)
_WORD = re.compile(r"[\w-]+")
_VOWEL = re.compile(r"[aeiouæœ]|y[^aeiou]")
_CONTRACTED = {("de", "le "): "du ", ("de", "les "): "des ", ("à", "le "): "au ", ("à", "les "): "aux "}
_ELIDED = {"de": "d’", "que": "qu’"}


class _Lexicon(NamedTuple):
    articles: dict[str, str]  # By noun.
    adjectives: frozenset[str]
    mute_h: tuple[str, ...]


def before_name(spec: str, name: str) -> str:
    """Return the name after one of `SPECS`, which takes a capital to start a sentence.

    An article that the name has is always contracted. With "le", a common noun is given one too.
    """
    words = spec.lower().split("-")
    article, bare = _own_article(name)
    if not article and "le" in words:
        article = _article_for(bare)
    phrase = _opening("" if words[0] == "le" else words[0], article, bare) + bare
    return capitalised(phrase) if spec[0].isupper() else phrase


def without_article(name: str) -> str:
    """Drop a name's article in either language, for use after a count: "1 × Roi Sorcier"."""
    found = _ARTICLE.match(name) or _ENGLISH_ARTICLE.match(name)
    return capitalised(name[found.end() :]) if found else name


def capitalised(text: str) -> str:
    """Return text with a capital first letter. Unlike `str.capitalize`, it keeps the other capitals."""
    return text[:1].upper() + text[1:]


def _opening(preposition: str, article: str, name: str) -> str:
    if not preposition:
        return article
    if not article and preposition in _ELIDED and _elides(name):
        return _ELIDED[preposition]
    return _CONTRACTED.get((preposition, article), f"{preposition} {article}")


def _own_article(name: str) -> tuple[str, str]:
    if found := _ARTICLE.match(name):
        return f"{found[1].lower()} " if found[1] else "l’", name[found.end() :]
    return "", name


def _article_for(name: str) -> str:
    """Return the article that a common noun takes, or nothing for a proper name."""
    lexicon = _lexicon()
    if not name[:1].isalpha():
        return ""
    noun = next((word for word in _WORD.findall(name.lower()) if word not in lexicon.adjectives), "")
    for word in (noun, noun.split("-")[0]):
        if word in lexicon.articles:
            return "l’" if _elides(name) else lexicon.articles[word]
        if word.endswith(("s", "x")) and word[:-1] in lexicon.articles:
            return "les "
    return ""


def _elides(name: str) -> bool:
    start = name.lower()
    unaccented = unicodedata.normalize("NFD", start[:1])[:1] + unicodedata.normalize("NFD", start[1:2])[:1]
    return bool(_VOWEL.match(unaccented)) or start.startswith(_lexicon().mute_h)


@cache
def _lexicon() -> _Lexicon:
    table = read_shipped(data_folder("templates") / "grammar" / "french.toml")
    articles = dict.fromkeys(table["masculine"].split(), "le ")
    articles |= dict.fromkeys(table["feminine"].split(), "la ")
    return _Lexicon(articles, frozenset(table["adjectives"].split()), tuple(table["mute_h"].split()))
