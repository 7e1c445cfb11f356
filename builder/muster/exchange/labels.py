"""The labelled lines ("Limite : 500") that our text export writes and reads back, in either language."""

from functools import cache

from muster.core.text.language import both, t
from muster.core.text.names import fold

_LABELS = (
    "list game limit club total rules hero-rules rulings formation fee error warning verdict "
    "tons-limit packs design kind type tons walk jump heat-sinks strength armour equipment "
    "pilot piloting rank"
)
_OTHER_SPELLINGS = {
    "regles": "rules",
    "rules": "rules",
    "points": "total",
    "format": "limit",
    "nom": "list",
    "name": "list",
}


@cache
def _spellings() -> dict[str, str]:
    return {
        fold(word): label for label in _LABELS.split() for word in both(f"exchange.label-{label}")
    } | _OTHER_SPELLINGS


def label_of(word: str) -> str | None:
    return _spellings().get(fold(word))


def labelled(label: str, value: object) -> str:
    return t("common.pair", label=t(f"exchange.label-{label}"), value=value)


def split_label(line: str) -> tuple[str, str] | None:
    word, colon, value = line.partition(":")
    label = label_of(word) if colon else None
    return (label, value.strip()) if label else None
