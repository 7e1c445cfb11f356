"""Translates into French and English. Rules build messages, which become text only when they are shown."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from muster.resources import read_shipped, translation_file
from muster.text import french
from muster.text.amounts import write_amount

LANGUAGES = ("fr", "en")
_current: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _current.get()


def switch_language(code: str) -> None:
    _current.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language for the length of a `with` block."""
    token = _current.set(code)
    try:
        yield
    finally:
        _current.reset(token)


@dataclass(frozen=True, slots=True)
class Name:
    """Words from a catalog, in both languages."""

    en: str
    fr: str

    @staticmethod
    def of(key: str, /, **params: object) -> "Name":
        with speaking("en"):
            english = t(key, **params)
        with speaking("fr"):
            return Name(english, t(key, **params))

    def __str__(self) -> str:
        return self.fr if language() == "fr" else self.en


class Message:
    """A key `<file>.<entry>` of a translation file, with its parameters."""

    __slots__ = ("key", "params")

    def __init__(self, key: str, /, **params: object) -> None:
        self.key = key
        self.params = params

    def __str__(self) -> str:
        return t(self.key, **self.params)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.params!r})"


Words = str | Name | Message


def t(key: str, /, **params: object) -> str:
    """Return a message in the current language.

    In a template, `{n:model/models}` picks the form that agrees with n, and `{name:bare}` drops a name's
    article. In French, `{name:de}` and the rest of `french.SPECS` elide and contract before a name.
    """
    file, entry = key.split(".", 1)
    template: str = _translations(file)[entry][language()]
    return template.format_map({name: _Parameter(value) for name, value in params.items()})


def has_message(key: str) -> bool:
    file, entry = key.split(".", 1)
    return entry in _translations(file)


def entries_of(file: str, prefix: str) -> list[str]:
    """Return what follows `prefix` in each of a file's entries that start with it."""
    return [entry.removeprefix(prefix) for entry in _translations(file) if entry.startswith(prefix)]


def all_translations(key: str) -> tuple[str, ...]:
    """Return a fixed phrase in every language, for readers that accept either."""
    file, entry = key.split(".", 1)
    return tuple(_translations(file)[entry].values())


def amount(value: Fraction | int, *, signed: bool = False) -> str:
    """Write an amount with the current language's decimal mark."""
    text = write_amount(value, "," if language() == "fr" else ".")
    return f"+{text}" if signed and value > 0 else text


def typable(value: Fraction) -> str:
    """Write an amount so that it reads back as itself: three decimals could be taken for thousands."""
    return str(value) if value.denominator % 8 == 0 or value.denominator % 125 == 0 else amount(value)


def percent(share: Fraction) -> str:
    """Return a share as players say it: 25 % where that is whole, otherwise 1/3."""
    return t("common.percent", n=share * 100) if (share * 100).denominator == 1 else str(share)


def joined(values: Iterable[object], separator: str = ", ") -> str:
    return separator.join(map(shown, values))


def dot_joined(*parts: object) -> str:
    """Return the parts that are not empty, with a middle dot between them."""
    return joined(filter(None, parts), " · ")


def counted(name: Words, count: int) -> Words:
    """Return a name after its count, unless there is only one."""
    return name if count == 1 else Message("common.counted", n=count, name=name)


def shown(value: object) -> str:
    """Write any value as a message shows it: an amount, a list or a text."""
    if isinstance(value, Fraction):
        return amount(value)
    if isinstance(value, list | tuple):
        return joined(value)
    return str(value)


@dataclass(frozen=True, slots=True)
class _Parameter:
    value: Any

    def __format__(self, spec: str) -> str:
        if not spec:
            return shown(self.value)
        if spec == "+":
            return amount(self.value, signed=True)
        if spec == "%":
            return percent(self.value)
        if spec == "bare":
            return french.without_article(shown(self.value))
        if spec.lower() in french.SPECS:
            return french.before_name(spec, shown(self.value))
        one, many = spec.split("/")
        singular = abs(self.value) < 2 if language() == "fr" else self.value == 1
        return one if singular else many


@cache
def _translations(file: str) -> dict[str, dict[str, str]]:
    path = translation_file(file)
    return read_shipped(path) if path.is_file() else {}
