"""Finding codes. Scripts read them, so a released one never changes, however its message is reworded."""

from enum import StrEnum
from typing import Self


class Code(StrEnum):
    """A finding's code, declared with the key of its message. Each game has its own subclass."""

    key: str

    def __new__(cls, code: str, key: str) -> Self:
        member = str.__new__(cls, code)
        member._value_, member.key = code, key
        return member


class FileCode(Code):
    """Why a file cannot be read or written."""

    NOT_FOUND = "not-found", "file.not-found"
    EXISTS = "exists", "file.exists"
    IS_FOLDER = "is-folder", "file.is-folder"
    NO_FOLDER = "no-folder", "file.no-folder"
    DISK_FULL = "disk-full", "file.disk-full"
    DENIED = "denied", "file.denied"
    READ_ONLY = "read-only", "file.read-only"
    SYSTEM_ERROR = "system-error", "file.system-error"
    TOO_LARGE = "too-large", "file.too-large"
    NOT_TEXT = "not-text", "file.not-text"
    GARBLED = "garbled-accents", "file.garbled-accents"
    EMPTY = "empty", "file.empty"
    TOO_DEEP = "too-deep", "file.too-deep"
    SYNTAX = "syntax", "file.syntax"
    BACKSLASH = "backslash", "file.backslash"
    REPEATED = "repeated", "file.repeated"
    LATER_FORMAT = "later-format", "file.later-format"
    MISSING_KEY = "missing-key", "file.missing-key"
    UNKNOWN_KEY = "unknown-key", "file.unknown-key"
    KEY_TWICE = "key-twice", "file.key-twice"
    UNKNOWN_VALUE = "unknown-value", "file.unknown-value"
    UNKNOWN_ID = "unknown-id", "file.unknown-id"
    UNKNOWN_ENTRY = "unknown-entry", "file.unknown-entry"
    NOT_A_NUMBER = "not-a-number", "file.not-a-number"
    AMBIGUOUS_NUMBER = "ambiguous-number", "file.ambiguous-number"
    NUMBER_TOO_LARGE = "number-too-large", "file.number-too-large"
    NOT_WHOLE = "not-whole", "file.not-whole"
    OUT_OF_RANGE = "out-of-range", "file.out-of-range"
    NOT_A_SHARE = "not-a-share", "file.not-a-share"
    NOT_A_FLAG = "not-a-flag", "file.not-a-flag"
    NOT_TEXT_VALUE = "not-text-value", "file.not-text-value"
    NOT_BILINGUAL = "not-bilingual", "file.not-bilingual"
    TEXT_TOO_LONG = "text-too-long", "file.text-too-long"
    TOO_MANY = "too-many", "file.too-many"
    EMPTY_ID = "empty-id", "file.empty-id"
    NOT_A_LIST = "not-a-list", "file.not-a-list"
    NOT_A_TABLE = "not-a-table", "file.not-a-table"
    BAD_VALUE = "bad-value", "file.bad-value"
    NO_GAME = "no-game", "file.no-game"
    UNKNOWN_GAME = "unknown-game", "file.unknown-game"
    LIST_NOT_CLUB = "list-not-club", "file.list-not-club"
    CAMPAIGN_NOT_LIST = "campaign-not-list", "file.campaign-not-list"
    CLUB_MISSING = "club-missing", "file.club-missing"
    CLUB_OF_OTHER_GAME = "club-of-other-game", "file.club-of-other-game"
    NOT_A_DISTANCE = "not-a-distance", "file.not-a-distance"
    NO_LISTS = "no-lists", "cli.no-lists"


class ListCode(Code):
    """What can be wrong with a list of any game."""

    EMPTY_LIST = "empty-list", "common.empty-list"
    OVER_LIMIT = "over-limit", "common.over-limit"
    DUPLICATE_ID = "duplicate-id", "common.duplicate-id"
    CLUB_WINS = "club-wins", "common.club-wins"
    CLUB_REPLACED = "club-replaced", "common.club-replaced"
    UNSETTLED_LINE = "unsettled-line", "common.unsettled-line"
    PRICE_MOVED = "price-moved", "common.price-moved"
    FIGURES_MOVED = "figures-moved", "common.figures-moved"


class ImportCode(Code):
    """Refusals that an importer's caller tells apart from the rest."""

    WHICH_TABLE = "which-table", "exchange.which-table"


class PaperCode(Code):
    MISSING_GLYPH = "missing-glyph", "paper.missing-glyph"
    NOT_A_PDF = "not-a-pdf", "paper.not-a-pdf"
    RULES_DIFFER = "rules-differ", "paper.rules-differ"
    OTHER_GAME = "other-game", "paper.other-game"


class SimulationCode(Code):
    OTHER_GAME = "other-game", "simulation.other-game"
    NO_SIMULATION = "no-simulation", "simulation.no-simulation"
    BAD_GAMES = "bad-games", "simulation.bad-games"


REFUSED = "refused"  # The code of a refusal that no JSON or Python result carries.
