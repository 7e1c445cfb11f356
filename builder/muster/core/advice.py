"""Advice: sentences for the player, some of which come with the list that follows them."""

from dataclasses import dataclass, field
from typing import Any

from muster.core.language import Words
from muster.core.lists import ListFile


@dataclass(frozen=True)
class Tip:
    words: Words
    data: dict[str, Any] = field(default_factory=dict)  # For `advise --json`.
    result: ListFile | None = None
    action: Words = ""  # What applying it does, where the words do not say.


@dataclass(frozen=True)
class Topic:
    key: str
    title: Words
    tips: list[Tip]
    otherwise: Words = ""
