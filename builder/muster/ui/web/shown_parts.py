"""The parts of a page that the player has before him. The others are not drawn until he turns to them.

The pages' script, in `parts.js`, names them in a header. A request without it is given every pane and form.
"""

import zlib
from urllib.parse import unquote

from flask import g, request

from muster.text.language import language


class ShownParts:
    def __init__(self) -> None:
        self._words = set(unquote(request.headers.get("Muster-Shown", "")).split())

    @property
    def panes(self) -> int:
        """How many of the builder's panes fit side by side."""
        return next((count for count in (1, 2) if f"panes-{count}" in self._words), 3)

    def has(self, word: str) -> bool:
        """Tell whether the page has an open fold of this id, or a part of this signature."""
        return word in self._words

    def needs(self, fold: str) -> bool:
        """Tell whether a fold's content is drawn: it is open, or no script will ask for it."""
        return fold in self._words or not self._words

    def folds(self, prefix: str) -> list[str]:
        """Return the open folds whose ids start so."""
        return sorted(word for word in self._words if word.startswith(prefix))

    @staticmethod
    def signature(*values: object) -> str:
        """Return a word that changes with the values that a part is drawn from, as `repr` writes them."""
        return f"{zlib.crc32(ascii((language(), values)).encode()):x}"


def shown_parts() -> ShownParts:
    if "shown_parts" not in g:
        g.shown_parts = ShownParts()
    found: ShownParts = g.shown_parts
    return found
