"""The tables of a list's file that stand above and below its lines."""

from muster.core.files.toml_reader import TomlFile
from muster.core.files.toml_writer import write_table
from muster.core.model.document import Document
from muster.core.model.game import AnyGame
from muster.core.model.lists import ListFile
from muster.core.resources import Table

LAST_PRICED = "last_priced"


def as_typed(game: AnyGame, file: TomlFile) -> ListFile:
    choices: ListFile = file.read(game.list_model).changed(game=game.id)
    return choices


def head_of(stored: Table, document: Document) -> Table:
    head = {key: value for key, value in stored.items() if key not in (*document.choices.arrays, LAST_PRICED)}
    return head if stored.get("units") else head | {"units": []}


def last_priced_text(stored: Table) -> list[str]:
    return [write_table(stored[LAST_PRICED], f"[{LAST_PRICED}]")] if LAST_PRICED in stored else []
