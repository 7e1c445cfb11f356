"""Writes and reads the labelled lines of an export ("Limite : 500"), in either language."""

from functools import cache

from muster.resources import game_homes
from muster.text.language import all_translations, entries_of, has_message, t
from muster.text.names import fold


def _files() -> tuple[str, ...]:
    """Return the translation files whose entries `label-…` are labels."""
    return ("exchange", *(f"{game}-formats" for game in game_homes()))


@cache
def _spellings(files: tuple[str, ...]) -> dict[str, str]:
    """Return the label of each spelling. An entry may list, under `also`, others that players type."""
    return {
        fold(word): label
        for file in files
        for label in entries_of(file, "label-")
        for words in all_translations(f"{file}.label-{label}")
        for word in words.split("|")
    }


def label_of(word: str) -> str | None:
    return _spellings(_files()).get(fold(word))


def labelled(label: str, value: object) -> str:
    key = next(filter(has_message, (f"{file}.label-{label}" for file in reversed(_files()))))
    return t("common.pair", label=t(key), value=value)


def split_label(line: str) -> tuple[str, str] | None:
    word, colon, value = line.partition(":")
    label = label_of(word) if colon else None
    return (label, value.strip()) if label else None
