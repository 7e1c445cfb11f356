"""The account of an import: what was matched, what was guessed, and what could not be carried over."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from muster.core.model.document import Club, context_for
from muster.core.model.game import ArmyT, ContextT, Game, ListT
from muster.core.text.language import Message, Words, t
from muster.core.text.names import one_line

# Given a name as typed and its candidates (id and name), the id that the player means, or None.
Chooser = Callable[[str, Sequence[tuple[str, Words]]], str | None]
_SHOWN_LENGTH = 120
_WHOLE_LIST = ("exchange.title-limit", "exchange.price-differs")


@dataclass
class ImportReport:
    club: Club | None = None
    choose: Chooser = lambda typed, candidates: None
    matched: list[Message] = field(default_factory=list)
    guessed: list[Message] = field(default_factory=list)
    lost: list[Message] = field(default_factory=list)

    def context(self, game: Game[ListT, ContextT, ArmyT]) -> ContextT:
        return cast(ContextT, context_for(game, self.club))

    def likely_context(self, game: Game[ListT, ContextT, ArmyT]) -> ContextT:
        """For telling which game a text is about, when the club may be another game's."""
        return self.context(game) if self.club and self.club.game is game else game.context()

    def match(self, source: str, what: object) -> None:
        self.matched.append(Message("exchange.arrow", source=_short(source), what=what))

    def guess(self, source: str, key: str, /, **params: object) -> None:
        self.guessed.append(Message("exchange.arrow", source=_short(source), what=Message(key, **params)))

    def lose(self, source: str, key: str, /, **params: object) -> None:
        self.lost.append(Message("exchange.arrow", source=_short(source), what=Message(key, **params)))

    def lines(self, *, pasted: bool = False) -> Iterator[str]:
        """Units pasted into a list take its limit and discounts, so those notes do not apply."""
        guessed = [
            note
            for note in self.guessed
            if not (pasted and getattr(note.params["what"], "key", "") in _WHOLE_LIST)
        ]
        for title, notes in (("matched", self.matched), ("guessed", guessed), ("lost", self.lost)):
            if notes:
                yield t(f"exchange.{title}", n=len(notes))
                yield from (f"  {note}" for note in dict.fromkeys(map(str, notes)))

    def comments(self) -> str:
        """What was not carried over stays in the list's file, for the player to finish by hand."""
        lines = [t("exchange.lost", n=len(self.lost)), *map(str, self.lost)] if self.lost else []
        return "".join(f"# {one_line(line)}\n" for line in lines)


def _short(source: str) -> str:
    source = " ".join(source.split())
    return source if len(source) <= _SHOWN_LENGTH else source[:_SHOWN_LENGTH] + "…"
