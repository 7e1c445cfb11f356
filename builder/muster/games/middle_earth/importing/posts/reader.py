"""Reads a list as people type it: units and their gear, among headings, sums and prose."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, takewhile

from muster import limits
from muster.games.middle_earth.importing.formations import take_named_formation
from muster.games.middle_earth.importing.own_format import exact_mentions, read_labelled
from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.clause_facts import LineSoFar
from muster.games.middle_earth.importing.posts.clauses import Clause, without_remarks
from muster.games.middle_earth.importing.posts.grammar import read_units
from muster.games.middle_earth.importing.posts.habits import follow_habits
from muster.games.middle_earth.importing.posts.lines import PostLine, cut_line, gear_heading, kind_of
from muster.games.middle_earth.importing.posts.prose import read_heading, read_sentence
from muster.games.middle_earth.importing.posts.shared_gear import share_gear
from muster.games.middle_earth.importing.posts.unlisted import ListedUnits
from muster.games.middle_earth.importing.totals import read_model_count, read_sums_line
from muster.games.middle_earth.importing.words.candidates import WARRIOR
from muster.games.middle_earth.importing.words.spelling import read_tokens
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind, has_word, typed_text, word_set
from muster.games.middle_earth.importing.words.vocabulary import FOOT_NOUNS, NAMES, is_worded_as, pattern_of
from muster.importing.report import DROP_THE_REST, Reading, Role, TextLine
from muster.importing.typed import take_id
from muster.text.language import Message
from muster.text.names import slug

_TITLE_LENGTH = 70
_LINES_AHEAD = 40  # That are looked at, to tell a title from a unit.


class PostReader:
    """Adds typed lines to a parsed list. With `is_own_export`, Muster itself wrote them."""

    def __init__(self, parsed: ParsedList, lines: Sequence[TextLine], *, is_own_export: bool = False) -> None:
        self.parsed, self.lines, self.is_own_export = parsed, lines, is_own_export
        self.above: Mention | None = None  # The unit that a line of gear belongs to.
        self._above_line: TextLine | None = None
        self._read: list[tuple[PostLine, tuple[str, ...]]] = []  # Each with the factions of its heading.
        self._is_signed_off, self._heading_gear = False, list[Token]()
        self._line = cache(self._cut)

    def _cut(self, at: int) -> PostLine:
        text, lexicon = self._without_id(self.lines[at])[0][: limits.LINE_LENGTH], self.parsed.lexicon
        line = cut_line(self.lines[at], read_tokens(text, lexicon), lexicon)
        if (found := pattern_of("of-each").search(text)) and line.opening_name:
            kits = NAMES["boxes"].get(line.opening_name.candidates[0].profile, ())
            text = text.replace(found[0], ", ".join(f"{found[1]} with {kit}" for kit in kits) or found[0])
            return cut_line(self.lines[at], read_tokens(text, lexicon), lexicon)
        return line

    def _without_id(self, line: TextLine) -> tuple[str, str | None]:
        """Take off the id that an export gives in braces. A player rather puts gear there."""
        return take_id(line.text) if self.is_own_export else (line.text, None)

    def read_all(self) -> None:
        for at in range(len(self.lines)):
            self.read(at)
        self.close()

    def close(self) -> None:
        """Read the units of headings and sentences, then check that no name is passed over in silence."""
        typed = [each for each in self.parsed.mentions if each.is_typed]
        follow_habits(typed)
        share_gear(typed, self.parsed)
        listed = ListedUnits(self.parsed)
        for line, heading in self._read:
            self.parsed.heading = heading
            if line.kind == "heading":
                read_heading(line, listed)
            elif line.kind in ("prose", "sums"):
                read_sentence(line, listed)
        listed = ListedUnits(self.parsed)
        for line, _ in self._read:
            listed.check(line)

    def read(self, at: int) -> None:
        """Read one of the lines, as the kind of line that it seems."""
        if self._read_own_words(at):
            return
        line, parsed, above = self._with_unit_repeated(self._line(at)), self.parsed, self.above
        text, source = line.typed.text, line.typed.source
        if (rest := take_named_formation([*line.label, *line.tokens], source, parsed)) is not None:
            line = cut_line(line.typed, rest, parsed.lexicon)
        if line.typed.follows_signature_rule:
            parsed.endings.append(source.number - 1)
        is_top = parsed.report.host is None and not any(each.name.is_known for each in parsed.mentions)
        below = list(self._ahead(at + 1)) if is_top else []
        place = {
            "follows-unit": above,
            "follows-uncounted": above and above.count is None,
            "follows-share": above and any(each.line is not above.line for each in above.subgroups),
            "under-unit": self._is_under(line),
            "follows-hero": above and above.name.is_hero,
            "follows-bare-plural": above and above.name.is_plural and not (above.numbers or above.subgroups),
            "closing": self._is_closing(),
            "signed-off": self._is_signed_off,
            "listed-hero": any(map(parsed.has_person, line.names[:1])),
        }
        kind = line.kind = kind_of(line, place, below)
        following = list(islice(self._ahead(at + 1), 3))
        is_over_prose = following and not (line.names or any(each.opening_name for each in following))
        after_units = ["another-list", "alternative"] if parsed.mentions and not is_over_prose else []
        for wording in ("numbers-unclear", "several-lines", "which-hero", "horse-or-rider", *after_units):
            if kind != "same-again" and is_worded_as(wording, text):
                source.doubt(f"middle-earth-formats.{wording}")
                if wording == "another-list":
                    source.readings.append(Reading(DROP_THE_REST, Message("exchange.drop-the-rest")))
        if line.label:
            parsed.head(typed_text(line.label))
            self._read.append((PostLine(line.typed, [], line.label, line.lexicon), parsed.heading))
        # A table copied with one cell on each line has no figure beside its names.
        lacks_cell = above and not (above.count or above.numbers[1:] or re.search(r"\d", above.line.text))
        if kind == "units":
            self._read_units(line)
        elif kind == "count" and above:
            above.count, source.role = int(line.figures[0].value), Role.GEAR
        elif kind in ("stray-number", "price") and above and lacks_cell and text.isdigit():
            above.numbers.append(line.figures[0].value)
        elif kind == "same-again":
            self._repeat_warband(line)
        elif kind == "stray-number":
            source.doubt("middle-earth-formats.stray-number", n=line.figures[0].value)
        elif kind != "price":
            self._read_aside(line, kind)
        self._read.append((line, parsed.heading))

    def _is_under(self, line: PostLine) -> bool:
        """Say whether a line is a part of the unit above: indented under it, or after its colon."""
        typed, head = line.typed, self._above_line
        are_more = typed.marker == "+" and (line.first.joiners or line.first.adds_unit)
        if are_more or not (self.above and head):  # As "+ 4 avec arc" are.
            return False
        shared = sum(each.count for each in self.above.subgroups)
        is_open = is_worded_as("opens-breakdown", head.text) and shared < (self.above.count or 0)
        named = word_set(word for each in line.clauses if each.unit for word in each.words)
        is_gear = named <= FOOT_NOUNS or (shared > 0 and named == WARRIOR)
        is_open &= not any(each.kind == "price" for each, _ in self._read[-1:])  # That closes the unit.
        return typed.is_under(head) or (is_open and is_gear and self.above.is_troop)

    def _with_unit_repeated(self, line: PostLine) -> PostLine:
        """Return "5 idem + lance" with the name and the gear of the unit above in place of "idem"."""
        found, above = pattern_of("ditto").match(line.typed.text), self.above
        if not (found and above and above.is_troop) or above.subgroups:
            return line
        same = ", ".join([str(above.name), *(typed_text(each.words) for each in above.phrases)])
        tokens = read_tokens(f"{found[1]} {same} {line.typed.text[found.end() :]}", line.lexicon)
        return cut_line(line.typed, tokens, line.lexicon)

    def _ahead(self, at: int) -> Iterator[PostLine]:
        return map(self._line, range(len(self.lines))[at : at + _LINES_AHEAD])

    def _is_closing(self) -> bool:
        """Say whether a line stands in the summary that follows the whole list."""
        if self.above or not any(each.is_troop for each in self.parsed.mentions):
            return False
        return any(has_word(line.tokens, "summaries") for line, _ in self._read[-6:])

    def _repeat_warband(self, line: PostLine) -> None:
        """Read "idem" as the last warband again, under the hero just named if there is one."""
        source, mentions = line.typed.source, [each for each in self.parsed.mentions if each.is_listed]
        is_led = any(each.name.is_hero for each in mentions[-1:])
        warband = list(takewhile(lambda each: not each.name.is_hero, mentions[::-1][is_led:]))[::-1]
        leader = [] if is_led else mentions[-len(warband) - 1 : -len(warband)]
        source.doubt("middle-earth-formats.same-again")
        if copies := [each.copied_to(source) for each in (*leader, *warband) if not each.name.persons]:
            self._add(copies, line.typed)

    def _read_own_words(self, at: int) -> bool:
        """Read a line that means just what it says, as Muster's exports do, and say whether it was one."""
        parsed, typed, source = self.parsed, self.lines[at], self.lines[at].source
        is_typed = is_worded_as("not-our-label", typed.text) or self._line(at).only_gives_units
        if (self.is_own_export or not is_typed) and read_labelled(typed.text, source, parsed):
            return True
        if self.is_own_export and (exact := exact_mentions(typed.text, source, parsed)):
            self._add(exact, typed)
        elif (rule := parsed.catalog.find("reference", typed.text)) and rule in parsed.lexicon.hero_rules:
            parsed.add_rule(rule)
            source.role = Role.HEADING
        elif len(typed.text) > limits.LINE_LENGTH:
            source.doubt("exchange.not-understood")
        else:
            return False
        return True

    def _read_aside(self, line: PostLine, kind: str) -> None:
        source, parsed, self.above = line.typed.source, self.parsed, None
        source.role = Role.HEADING if kind == "heading" else Role.NOISE
        if kind in ("boilerplate", "byline"):
            return
        if kind == "prose" and parsed.mentions:
            read_model_count(line.typed.text, source, parsed)
        elif kind == "sums":
            read_sums_line(line.typed.text, line.tokens, source, parsed)
        elif kind == "heading" or not parsed.mentions:
            parsed.head(line.typed.text)
            is_top = not (parsed.report.host or parsed.mentions)
            if is_top and not (line.counts_a_unit or has_word(line.label, "warbands")):
                _read_title(line, parsed)
        if kind == "heading":
            self._heading_gear = gear_heading([*line.label, *line.tokens], line.lexicon)
        self._is_signed_off |= bool(parsed.mentions) and has_word(line.tokens, "greetings")
        if kind == "sums" or has_word(line.tokens, "greetings"):
            parsed.endings.append(source.number)

    def _read_units(self, line: PostLine) -> None:
        typed, source, above = line.typed, line.typed.source, None if line.label else self.above
        is_under = bool(above) and self._is_under(line)
        clauses, remarks = without_remarks(line.clauses, line.lexicon, _resumes_list)
        if remarks:
            _report_remark(remarks, line)
        above = None if above and above.exact else above  # Our own words are whole, and take no gear.
        if mentions := read_units(LineSoFar(self.parsed, source, clauses, above, is_under)):
            self._check_wording(line, mentions[0])
            mentions[0].is_indented = is_under and typed.marker != "+"
            mentions[-1].has_warband_label = has_word([*line.label, *line.tokens[:1]], "warbands")
            mentions[0].id = slug(self._without_id(typed)[1] or "") or None
            if line.label or (typed.follows_blank and self.above):
                self._heading_gear = []
            if gear := gear_heading(line.label, line.lexicon) or self._heading_gear:
                mentions[0].gear_above, mentions[0].is_gear_above_sure = gear, not above
            self._add(mentions, typed)
        elif above:
            source.role = Role.GEAR
            if typed.text.endswith(":") and any(each.is_gear for each in clauses):
                source.doubt("middle-earth-formats.several-lines")  # "Montés :" rather heads what follows.
                self._heading_gear = []
        else:
            source.role = Role.UNREAD if source.doubts else Role.NOISE

    def _check_wording(self, line: PostLine, first: Mention) -> None:
        """Doubt a unit whose line is worded as if it meant more, or less."""
        above = self.above
        is_each = any(token.kind is TokenKind.EACH for token in line.tokens) and not first.prices
        if is_each and above and above.name.is_hero and above.size > 1 and first.is_troop:
            first.doubt("several-lines")
        if is_worded_as("all-options", line.typed.text):
            first.doubt("all-options")
        if "?" in line.typed.text:
            first.doubt("in-a-sentence")
        if not (first.name.is_known or self.parsed.mentions or line.figures or self.parsed.report.host):
            first.doubt("title-or-hero")
            if first.is_bare:
                self.parsed.name_list(line.typed.text)

    def _add(self, mentions: list[Mention], line: TextLine) -> None:
        for mention in mentions:
            self.parsed.add(mention)
        line.source.role = Role.UNIT
        self.above, self._above_line = mentions[-1], line


def _resumes_list(clause: Clause) -> bool:
    """Say whether a clause ends a remark: it counts a unit, or is some gear that stands apart."""
    is_gear = clause.gear == len(clause.run) and clause.is_gear
    is_apart = clause.number or clause.follows(TokenKind.COMMA, TokenKind.OPEN)
    return clause.adds_unit or clause.follows(TokenKind.CLOSE) or bool(is_gear and is_apart)


def _report_remark(remarks: list[Clause], line: PostLine) -> None:
    """Note a remark on a unit's line; or doubt it, if it may add to the list or be some unknown gear."""
    words = [word for clause in remarks for word in clause.words]
    is_telling = any(each.number or each.gear or (each.unit and each.unit.is_firm) for each in remarks)
    is_telling |= line.lexicon.knows(words[0]) and not words[0].is_everyday
    has_stranger = any(word.text.istitle() for word in line.lexicon.strays(words[1:]))
    is_speech = has_word(words, "sentence", "purpose") or words[0].filler or len(words) > 2
    if is_telling or has_stranger or not is_speech:
        line.typed.source.doubt("middle-earth-formats.remark-unread", typed=typed_text(words))
    else:
        line.typed.source.note("middle-earth-formats.remark", typed=typed_text(words))


def _read_title(line: PostLine, parsed: ParsedList) -> None:
    """Take the list's name and the game's size from a line above the first unit."""
    source, text = line.typed.source, line.typed.text
    name = " ".join(pattern_of("size").sub(" ", text).split()).strip(" :-–—,.=")
    read_model_count(text, source, parsed)
    is_section = all(word.is_in("headings", "warbands") or word.stem == "warrior" for word in line.words)
    is_spoken = has_word(line.words, "greetings") or has_word(line.words[:1], "presenting")
    is_name = 0 < len(name) <= _TITLE_LENGTH and not (is_section or is_spoken)
    if is_name and "name" not in parsed.keys:
        parsed.name_list(name + ")" * (name.count("(") > name.count(")")))  # Of "Raid (Harad, 750 pts)".
        source.role = Role.HEADING
        source.note("exchange.title")
    sums = [each.value for each in line.figures if each.kind is TokenKind.PRICE or _is_round(each.value)]
    sizes = [each for each in sums if 100 <= each <= limits.NUMBER]
    is_part = is_section and not all(word.is_in("sides") for word in line.words)
    if len(sizes) == 1 and "limit" not in parsed.keys and not is_part:
        parsed.keys["limit"] = sizes[0]
        source.note("exchange.title-limit", limit=sizes[0])


def _is_round(number: Fraction) -> bool:
    return number % 50 == 0 and number != 2000  # That is rather a year.
