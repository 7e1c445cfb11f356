"""A list as people type it. Each line is a sum, a heading, a sentence, or units and their gear."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from muster.core import limits
from muster.core.text.language import Message
from muster.core.text.names import fold, slug
from muster.exchange.import_report import Role, SourceLine, TextLine
from muster.exchange.typed import take_id
from muster.middle_earth.formats import vocabulary
from muster.middle_earth.formats.asides import Aside, is_sentence, settle_asides
from muster.middle_earth.formats.clauses import Clauses
from muster.middle_earth.formats.draft import Draft, Mention, Stance, Tally
from muster.middle_earth.formats.drills import take_drill
from muster.middle_earth.formats.hazards import warn_of_wording
from muster.middle_earth.formats.lexicon import is_everyday
from muster.middle_earth.formats.names import NameFinder, bag, words_at
from muster.middle_earth.formats.our_words import exact_mentions, read_labelled
from muster.middle_earth.formats.shorthand import spelled_out
from muster.middle_earth.formats.tallies import is_tally, read_model_count, read_tally
from muster.middle_earth.formats.tokens import END, Kind, Token
from muster.middle_earth.rules.files import hero_rules

_SMALLEST_ARMY = 150
_TITLE_LENGTH = 70
_SIZE = re.compile(r"(?i)(?:\b(?:à|a|de|en|at)\s+)?[(\[]?\b\d{3,5} ?(?:pts?|points?|p)?\b\.?[)\]]?")
_OUT_OF = re.compile(r"(?i)^(?:total|points|rules|règles|formation) ?:")


class ForumReader:
    """With `is_ours`, the text is Muster's own export."""

    def __init__(self, draft: Draft, *, is_ours: bool = False, above: Mention | None = None) -> None:
        self.draft, self.is_ours, self.lexicon = draft, is_ours, draft.lexicon
        self.names = NameFinder(draft.lexicon)
        self.above = above  # The unit that a line of gear belongs to.
        self._above_line: TextLine | None = None
        self._asides: list[Aside] = []
        self._is_signed_off = False
        self._rules = {
            fold(name): key for key in hero_rules() for name in draft.catalog.reference[key].spellings
        }

    def read_all(self, lines: Sequence[TextLine]) -> None:
        for line in lines:
            self.read(line)
        self.close()

    def close(self) -> None:
        settle_asides(self._asides, self.draft, self._title)

    def read(self, line: TextLine) -> None:
        source, draft = line.source, self.draft
        is_plain_label = self.is_ours or not _OUT_OF.match(line.text) or fold(line.text).startswith("r")
        if is_plain_label and read_labelled(line.text, source, draft):
            return
        if self.is_ours and (exact := exact_mentions(line.text, source, draft.catalog)):
            self._add(exact, line)
            return
        if len(line.text) > limits.LINE_LENGTH:
            source.doubt("exchange.not-understood")
            return
        warn_of_wording(line, follows_units=bool(draft.mentions))
        text, unit_id = take_id(line.text.rpartition(" : ")[0] if "} : " in line.text else line.text)
        tokens = take_drill(
            self.lexicon.tokens(spelled_out(line.text.replace(f" {{{unit_id}}}", ""))), source, draft
        )
        if not tokens or self._read_rule(text, source):
            source.role = Role.HEADING if source.role is Role.UNREAD else source.role
        elif is_tally(tokens, is_apart=self.above is None or line.follows_blank):
            read_tally(line.text, tokens, source, draft)
            self._take_total_as_limit(source)
            self.above = None
        elif not any(token.kind in (Kind.WORD, Kind.QUOTED) for token in tokens):
            self._read_figures(tokens, line)
        else:
            for mention in self._read_words(tokens, line)[:1]:
                mention.id = slug(unit_id or "") or None

    def _take_total_as_limit(self, source: SourceLine) -> None:
        """Above the units, a round "Points: 500" is the size of the game."""
        draft = self.draft
        if draft.totals and not draft.mentions and not draft.report.host and draft.totals[-1].value % 50 == 0:
            draft.keys.setdefault("limit", draft.totals.pop().value)
            source.note("exchange.title-limit", limit=draft.keys["limit"])

    def _read_rule(self, text: str, source: SourceLine) -> bool:
        """A hero rule on a line of its own is the whole army's."""
        if key := self._rules.get(fold(text)):
            self.draft.add_rule(key)
        return bool(key)

    def _read_figures(self, tokens: list[Token], line: TextLine) -> None:
        """No word: the size of the game, the price or the count of the unit above, or a total."""
        source, figures = line.source, [token for token in tokens if token.value]
        source.role = Role.NOISE
        if not figures:
            return
        if not self.draft.mentions:
            self._title(line, tokens)
        elif figures[0].kind is Kind.TIMES and self.above and self.above.count is None:
            self.above.count = figures[0].number
        elif figures[0].value >= _SMALLEST_ARMY:
            self.draft.totals.append(Tally(source, figures[0].value))
        elif figures[0].kind is not Kind.PRICE:
            source.doubt("middle-earth-formats.stray-number", n=figures[0].value)

    def _read_words(self, tokens: list[Token], line: TextLine) -> list[Mention]:
        source = line.source
        label = self._label_length(tokens)
        if label:
            self.draft.head(" ".join(token.text for token in tokens[:label]))
            self._aside(line, tokens[:label], is_heading=True)
        rest = tokens[label:]
        if self._is_heading(rest, line, is_labelled=bool(label)):
            self.draft.head(line.text, source)
            self._aside(line, rest, is_heading=True)
            self.above = None
            if not bag(tokens) & vocabulary.WARBANDS or not any(t.kind is Kind.NUMBER for t in tokens):
                self._title(line, tokens)
            return []
        if is_sentence(rest, self.names):
            source.role, self.above = Role.NOISE, None
            self._is_signed_off |= bool(
                self.draft.mentions and {fold(t.text) for t in rest} & vocabulary.GREETINGS
            )
            self._aside(line, rest, is_heading=False)
            return []
        return self._read_units(rest, line, is_labelled=bool(label))

    def _aside(self, line: TextLine, tokens: list[Token], *, is_heading: bool) -> None:
        self._asides.append(Aside(line, tokens, self.draft.heading, is_heading))

    def _label_length(self, tokens: list[Token]) -> int:
        """Of a start such as "Warband 2:", "Leader -" or a column that names the faction."""
        if tokens[0].stem in vocabulary.WARBANDS and len(tokens) > 2 and tokens[1].kind is Kind.NUMBER:
            name = self.names.at(tokens, 2)
            if not (name and name.is_plural and not self.names.is_person(name)):
                return 2 + (tokens[2].kind is Kind.COMMA)
        end = next((n for n, token in enumerate(tokens) if token.kind is Kind.COMMA and token.text != ","), 0)
        if end and self._starts_with_unit(tokens[end + 1 :]) and self._is_label(tokens[:end]):
            return end + 1
        words = words_at(tokens, 0)
        is_counted = len(words) < len(tokens) and tokens[len(words)].kind is Kind.NUMBER
        is_column = words and is_counted and self._starts_with_unit(tokens[len(words) :])
        others = self.lexicon.beyond_factions(words) if is_column else words
        return len(words) if is_column and all(t.stem in vocabulary.HEADINGS for t in others) else 0

    def _is_label(self, tokens: list[Token]) -> bool:
        words = [token for token in tokens if token.kind is Kind.WORD]
        if bag(words) & (vocabulary.WARBANDS | vocabulary.TITLES) or self._is_possessive(words):
            return not self._has_counted_unit(tokens)
        others = self.lexicon.beyond_factions(words)
        is_plain = all(token.stem in vocabulary.HEADINGS or token.stem == "warrior" for token in others)
        return bool(words) and is_plain and len(words) == len(tokens)

    def _is_possessive(self, words: list[Token]) -> bool:
        """As in "Gimli's Company", which is no unit, unlike "Gothmog's Enforcer"."""
        name = self.names.at(words, 0)
        return (
            bool(words)
            and words[0].is_owner
            and not (name and len(name.tokens) > 1 and name.is_firm)
            and self.names.is_person(self.names.at(words[:1], 0))
        )

    def _starts_with_unit(self, tokens: list[Token]) -> bool:
        at = int(bool(tokens) and tokens[0].kind in (Kind.NUMBER, Kind.TIMES))
        name = self.names.at(tokens, at)
        return (
            name is not None
            and len(name.words) > self.lexicon.gear_length(words_at(tokens, at)) - name.is_firm
        )

    def _has_counted_unit(self, tokens: list[Token]) -> bool:
        for at, (before, token) in enumerate(pairwise([END, *tokens])):
            is_count = token.kind is Kind.NUMBER and token.number < 100 and not token.is_article
            if token.kind is Kind.TIMES or (
                is_count and before.stem not in vocabulary.WARBANDS and self.names.at(tokens, at + 1)
            ):
                return True
        return False

    def _is_heading(self, tokens: list[Token], line: TextLine, *, is_labelled: bool) -> bool:
        words = [token for token in tokens if token.kind is Kind.WORD]
        if not words:
            return is_labelled
        if self._has_counted_unit(tokens) or bag(words) & vocabulary.STRANGERS:
            return False
        is_numbered = bag(words) & (vocabulary.WARBANDS | vocabulary.TITLES)
        if (
            tokens[0].kind is Kind.NUMBER
            and tokens[0].text[:1].isdigit()
            and tokens[0].number < 100
            and not is_numbered
        ):
            return False
        if self.above and bag(words) <= vocabulary.LEADER | {"army"} and not line.text.endswith(":"):
            return False
        name = self.names.at(tokens, 0)
        others = self.lexicon.beyond_factions(words)
        figures = [token for token in tokens if token.kind in (Kind.NUMBER, Kind.PRICE, Kind.MODELS)]
        is_small = any(token.value < _SMALLEST_ARMY for token in figures)
        if all(token.stem in vocabulary.HEADINGS | vocabulary.TITLES for token in others):
            return not (name and name.is_firm and len(name.words) == len(words) and is_small)
        if bag(words) == {"warrior"}:
            return words[0].is_plural and not is_small
        if self._is_possessive(words):
            is_counted = any(token.kind is Kind.NUMBER and token.number < 50 for token in tokens)
            return not is_counted or bool(bag(words) & vocabulary.WARBANDS)
        is_titled = bag(others) & (vocabulary.TITLES | vocabulary.WARBANDS)
        starts_as_unit = name and name.is_firm and self.lexicon.beyond_factions(name.words)
        is_long = is_sentence(tokens, self.names) and len(words) > 5
        return bool(is_titled) and not (
            starts_as_unit
            or is_long
            or self.lexicon.gear_length(words) > 1
            or any(token.kind is Kind.LEADING for token in tokens)
        )

    def _read_units(self, tokens: list[Token], line: TextLine, *, is_labelled: bool) -> list[Mention]:
        source, above = line.source, None if is_labelled else self.above
        is_under = bool(above and self._above_line and line.is_under(self._above_line))
        stance = Stance.WITHIN if is_under else Stance.OWN_LINE
        mentions = Clauses(self.draft, source, above, stance).read(tokens)
        if not mentions:
            source.role = Role.GEAR if above else Role.UNREAD if source.doubts else Role.NOISE
            return []
        if len(mentions) == 1 and self._is_no_unit(mentions[0], tokens, line):
            source.role, self.above = Role.HEADING if line.text.endswith(":") else Role.NOISE, None
            return []
        if is_under and above and (above.count or 0) > 1 and all(each.is_known for each in mentions):
            source.doubt("middle-earth-formats.units-within")
        if "?" in line.text:
            source.doubt("middle-earth-formats.in-a-sentence")
        for mention in mentions if self._is_signed_off else ():
            if mention.count is None and mention.is_bare:
                mention.doubts.append(Message("middle-earth-formats.signature"))
        is_first = not self.draft.mentions and self.draft.report.host is None
        if (is_first or is_labelled) and len(mentions) == 1 and _is_uncounted(mentions[0], tokens):
            self._asides.append(Aside(line, tokens, self.draft.heading, True, mentions[0]))
        self._add(mentions, line)
        return mentions

    def _is_no_unit(self, mention: Mention, tokens: list[Token], line: TextLine) -> bool:
        """Unknown words that head the lines below, or sign the post."""
        if mention.is_known or mention.count is not None or bag(tokens) & vocabulary.STRANGERS:
            return False
        is_priced = bool(mention.prices or mention.numbers)
        words = [token for token in tokens if token.kind is Kind.WORD]
        is_idle = line.text.endswith(":") or self._is_signed_off or all(map(is_everyday, words))
        return is_idle and not is_priced and not bag(words) & vocabulary.RANKS

    def _add(self, mentions: list[Mention], line: TextLine) -> None:
        for mention in mentions:
            self.draft.add(mention)
        line.source.role = Role.UNIT
        self.above, self._above_line = mentions[-1], line

    def _title(self, line: TextLine, tokens: Sequence[Token]) -> None:
        """Above the first unit, a line may name the list and give the size of the game."""
        draft, source = self.draft, line.source
        if draft.report.host or any(each.line.number < source.number for each in draft.mentions):
            return
        draft.head(line.text)
        read_model_count(line.text, source, draft)
        name = " ".join(_SIZE.sub(" ", line.text).split()).strip(" :-–—,.=")
        is_section = bag(tokens) <= vocabulary.HEADINGS | {"warrior"}
        is_chat = {fold(token.text) for token in tokens} & vocabulary.GREETINGS or len(name) > _TITLE_LENGTH
        if name and "name" not in draft.keys and not is_section and not is_chat:
            draft.name_list(name)
            source.role = Role.HEADING
            source.note("exchange.title")
        sizes = [token.value for token in tokens if _is_size(token)]
        is_part = is_section and bag(tokens) - {"good", "evil", "bien", "mal"}
        if len(sizes) == 1 and "limit" not in draft.keys and not is_part and sizes[0] <= limits.NUMBER:
            draft.keys["limit"] = sizes[0]
            source.note("exchange.title-limit", limit=sizes[0])


def _is_uncounted(mention: Mention, tokens: Sequence[Token]) -> bool:
    """A title may start with a number in words: "Two Towers"."""
    return mention.count is None or (not mention.is_known and tokens[0].text.isalpha())


def _is_size(token: Token) -> bool:
    is_round = token.kind is Kind.NUMBER and token.value % 50 == 0 and token.value != 2000
    return token.value >= Fraction(100) and (token.kind is Kind.PRICE or is_round)
