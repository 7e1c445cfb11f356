"""Reads the text exports of BattleScribe and New Recruit: dotted, bulleted, or copied from the page."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from muster.games.middle_earth.importing.parsed import Mention, ParsedList, StatedSum
from muster.games.middle_earth.importing.posts.reader import PostReader
from muster.games.middle_earth.importing.programs.units import add_gear, add_unit, split_gear
from muster.games.middle_earth.importing.words.names import program_name
from muster.games.middle_earth.importing.words.tokens import tokenize, word_set_of
from muster.games.middle_earth.importing.words.vocabulary import is_worded_as
from muster.importing.report import Role, TextLine
from muster.importing.typed import number_in
from muster.text.names import fold

_ENTRY = re.compile(
    r"(?:(\d{1,4})x )?([^\[\]:]+?) ?(?:\[([^\]]*)\]|\((\d+ ?(?:pts|points))\))?(?: ?:(.*))?", re.I
)
_POINTS = re.compile(r"(?i)(?<![\d.])(\d{1,6}(?:\.\d+)?) ?(?:points?|pts)")
_WARRIORS = re.compile(r"(?i)(\d{1,4}) ?warriors?")
_COST = re.compile(r"(?i)(?:(?!\d+x )-?[\d.]+[\w ]*)?")
_ITEM = re.compile(r"(?:[^,\[(]|\[[^\]]*\]|\([^)]*\))+")
_TITLE = re.compile(r"(.+?) \((?:Middle.Earth|Lord of the Rings)")


class _Entry(NamedTuple):
    """A line such as "6x Warrior [48 pts]: Shield, Spear", or one of its items."""

    line: TextLine
    name: str
    number: int | None = None
    points: Fraction | None = None
    warriors: int | None = None
    items: str = ""


def is_battlescribe_text(lines: Sequence[TextLine]) -> bool:
    signs = [line.text for line in lines if is_worded_as("export", line.text) and not line.text.endswith("?")]
    has_entries = any("[" in line.text or line.marker.startswith(".") for line in lines)
    is_laid_out = any("[" in text or text.startswith("Selections") for text in signs)
    return bool(signs) and has_entries and (is_laid_out or any(line.marker for line in lines))


def _entry(text: str, line: TextLine) -> _Entry | None:
    if (found := _ENTRY.fullmatch(text.strip(" +"))) is None:
        return None
    costs = found[3] or found[4] or ""
    points, warriors = _POINTS.search(costs), _WARRIORS.search(costs)
    # Older exports list what is taken between the brackets, where newer ones give the costs.
    listed = [item for item in costs.split(",") if not _COST.fullmatch(item.strip())]
    return _Entry(
        line,
        found[2].strip(),
        int(found[1]) if found[1] else None,
        number_in(points[1]) if points else None,
        int(warriors[1]) if warriors else None,
        ", ".join(filter(None, [*listed, found[5]])),
    )


def _items(entry: _Entry) -> list[_Entry]:
    texts = filter(None, map(str.strip, _ITEM.findall(entry.items)))
    return [_entry(text, entry.line) or _Entry(entry.line, text) for text in texts]


class TextExportReader:
    """Adds an export's units to a parsed list. What the player typed around them is read as a post."""

    def __init__(self, parsed: ParsedList, lines: Sequence[TextLine]) -> None:
        self.lines, self.parsed, self.post = lines, parsed, PostReader(parsed, lines)
        self.entries = [_entry(line.text, line) for line in lines]
        self.unit: Mention | None = None  # The one being read, then its line and its items so far.
        self.unit_line, self.items = lines[0], list[_Entry]()
        # Where some items show a price, those that show none are free.
        self.has_prices = any(
            _POINTS.search(line.text.partition(":")[2]) for line in lines if "otal" not in line.text
        )

    def read_all(self) -> None:
        for at, line in enumerate(self.lines):
            self._read_line(at, line)
        self._close_unit()
        self.post.close()

    def _read_line(self, at: int, line: TextLine) -> None:
        source, entry, unit = line.source, self.entries[at], self.unit
        name = fold(entry.name if entry else line.text)
        is_section = is_worded_as("export-section", name)
        is_framed = line.text.endswith("+") or "++" in line.text or line.marker.startswith(("#", "++"))
        if unit and entry and name == "selections":
            source.role, self.items = Role.GEAR, [*self.items, *_items(entry)]
        elif is_worded_as("export-details", line.text) or is_worded_as("export-settings", name):
            source.role = Role.NOISE
        elif name.startswith("total") and (points := _POINTS.search(line.text)):
            self.parsed.totals.append(StatedSum(source, Fraction(points[1])))
            source.role = Role.NOISE
        elif is_framed or is_section or "strategy battle game" in name:
            self._close_unit()
            self.parsed.head("" if is_section else line.text)
            source.role = Role.HEADING
            if (title := _TITLE.match(line.text)) and not self.parsed.mentions:
                self.parsed.name_list(title[1])
        elif entry is None or not self._is_exported(entry):
            self._close_unit()
            self.post.read(at)
        elif unit and line.depth > self.unit_line.depth and self._belongs_to(unit, entry):
            source.role, self.items = Role.GEAR, [*self.items, entry, *_items(entry)]
        elif self._heads_warband(entry, at):
            self._close_unit()
            source.role = Role.HEADING
        else:
            self._open_unit(entry)

    def _is_exported(self, entry: _Entry) -> bool:
        """Say whether a line belongs to the export, and was not typed around it by the player."""
        if entry.line is self.lines[0] and entry.name.endswith("-"):  # The title.
            return False
        if not (entry.number or self.parsed.lexicon.beyond_factions(tokenize(entry.name))):  # An army's name.
            return False
        is_marked = (entry.points, entry.warriors) != (None, None) or entry.line.marker.startswith((".", "•"))
        return is_marked or program_name(entry.name, self.parsed.lexicon).is_firm

    def _heads_warband(self, entry: _Entry, at: int) -> bool:
        """Say whether a hero's name only heads his warband, and comes again for the hero himself."""
        following = filter(None, self.entries[at + 1 : at + 4])
        later = next((each for each in following if not is_worded_as("export-details", each.line.text)), None)
        if entry.items.strip() or entry.number or later is None:
            return False
        words, later_words = word_set_of(entry.name), word_set_of(later.name)
        is_short_name = later_words < words and program_name(later.name, self.parsed.lexicon).persons
        if later_words == words or is_short_name:
            return later.points != entry.points or entry.warriors is not None or bool(later.items)
        namesakes = (each for each in self.entries if each and each.name == entry.name and each.line.depth)
        return fold(later.name) == "warband" and any(each.points != entry.points for each in namesakes)

    def _belongs_to(self, unit: Mention, entry: _Entry) -> bool:
        """Say whether an indented entry is a part of the unit above, and no unit of its own."""
        lexicon, words = self.parsed.lexicon, word_set_of(entry.name)
        if self._is_counter(unit, entry) or not program_name(split_gear(entry.name)[0], lexicon).is_firm:
            return True
        is_named_so = words in lexicon.gear or words <= word_set_of(str(unit.name))
        is_bare = not (entry.number or entry.warriors or entry.items)
        return is_bare and (is_named_so or unit.name.has_parts or not unit.name.is_known)

    def _is_counter(self, unit: Mention, entry: _Entry) -> bool:
        """Say whether an entry only counts the unit's models: "6x Warrior" under "Warrior of Rohan"."""
        words = word_set_of(split_gear(entry.name)[0])
        if unit.name.is_hero or not words:
            return False
        is_named_so = words <= word_set_of(str(unit.name)) or words == {"warrior"}
        return bool(entry.warriors) or (is_named_so and words not in self.parsed.lexicon.gear)

    def _open_unit(self, entry: _Entry) -> None:
        self._close_unit()
        unit = self.unit = add_unit(self.parsed, entry.line.source, entry.name, entry.number)
        unit.prices += [] if entry.points is None else [entry.points]
        self.unit_line, self.items, self.post.above = entry.line, _items(entry), None
        if unit.count is None and entry.warriors and not (unit.name.is_hero or unit.name.has_parts):
            unit.count = entry.warriors

    def _close_unit(self) -> None:
        unit, self.unit = self.unit, None
        if unit is None:
            return
        squads = [] if unit.name.has_parts else self._squads(unit)
        if not squads:
            self._equip(unit, [each for each in self.items if not self._is_counter(unit, each)])
        for at, (count, items) in enumerate(squads):
            squad = add_unit(self.parsed, unit.line, str(unit.name), None) if at else unit
            squad.count, squad.prices = count, squad.prices if len(squads) == 1 else []
            self._equip(squad, items)

    def _squads(self, unit: Mention) -> list[tuple[int, list[_Entry]]]:
        """Return each counter's count and gear; or one squad of all, if some gear is under no counter."""
        squads, loose, counter = list[tuple[int, list[_Entry]]](), list[_Entry](), self.unit_line
        for entry in self.items:
            line, count = entry.line, entry.number or 1
            if self._is_counter(unit, entry):
                counter, gear = line, split_gear(entry.name)[1]
                squads.append((count, [_Entry(line, gear, count)] if gear else []))
            elif squads and (line.depth > counter.depth or (line is counter and line is not self.unit_line)):
                squads[-1][1].append(entry)
            else:
                loose.append(entry)
        if squads and loose:
            held = [each for _, items in squads for each in items]
            return [(sum(count for count, _ in squads), [*held, *loose])]
        return squads

    def _equip(self, unit: Mention, items: list[_Entry]) -> None:
        for line, name, number, points, *_ in items:
            cost = (points or Fraction()) if self.has_prices else None
            add_gear(self.parsed, unit, line.source, name, number, cost)
