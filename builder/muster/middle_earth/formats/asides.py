"""Sentences and headings. They are judged last, since what they mean depends on the list around them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from muster.core.text.language import Message
from muster.core.text.names import fold
from muster.exchange.import_report import Role, SourceLine, TextLine
from muster.middle_earth.formats import vocabulary
from muster.middle_earth.formats.clauses import Clauses
from muster.middle_earth.formats.draft import Draft, Mention
from muster.middle_earth.formats.lexicon import Fit, is_everyday
from muster.middle_earth.formats.names import NameFinder, NameSpan, bag, words_at
from muster.middle_earth.formats.tokens import Kind, Token

TakeTitle = Callable[[TextLine, Sequence[Token]], None]
_CHEAP = 30


@dataclass
class Aside:
    line: TextLine
    tokens: list[Token]
    heading: tuple[str, ...]
    is_heading: bool
    mention: Mention | None = None  # Read as a unit for now, though it stands where a title does.


def is_sentence(tokens: Sequence[Token], names: NameFinder) -> bool:
    """A line that starts as a unit does is none, whatever remark follows."""
    at = int(tokens[0].kind in (Kind.NUMBER, Kind.TIMES) and not tokens[0].is_article)
    if at and tokens[0].text[:1].isdigit() and (tokens[0].number < 100 or names.at(tokens, at)):
        return False
    if (name := names.at(tokens, at)) and name.is_firm:
        following = words_at(tokens, at + len(name.tokens))[:1]
        if not any(fold(token.text) in vocabulary.SENTENCE for token in following):
            return False
    typed = {fold(token.text) for token in tokens}
    unknown = sum(token.kind is Kind.WORD and not names.lexicon.knows(token) for token in tokens)
    is_led = any(token.kind is Kind.LEADING for token in tokens) and not name
    is_spoken = bool(typed & (vocabulary.SENTENCE | vocabulary.GREETINGS)) or tokens[-1].text in ("?", "!")
    return is_spoken or is_led or unknown >= 5


def settle_asides(asides: Sequence[Aside], draft: Draft, take_title: TakeTitle) -> None:
    for aside in asides:
        if aside.mention and _is_title(aside, aside.mention, draft):
            draft.mentions.remove(aside.mention)
            aside.line.source.doubts.clear()
            draft.head(aside.line.text, aside.line.source)
            aside.mention = None
            take_title(aside.line, aside.tokens)
    has_list = sum(mention.is_known for mention in draft.mentions) > 1
    for aside in asides:
        if not aside.is_heading:
            _read_sentence(aside, draft, has_list=has_list)
            if not aside.line.source.doubts and aside.line.source.role is Role.NOISE:
                take_title(aside.line, aside.tokens)
    draft.mentions.sort(key=lambda mention: mention.line.number)
    for aside in asides:
        if aside.is_heading and not aside.mention:
            _offer_namesake(aside, draft)
    draft.mentions.sort(key=lambda mention: mention.line.number)


def _is_title(aside: Aside, mention: Mention, draft: Draft) -> bool:
    others = [each for each in draft.mentions if each.line.number > mention.line.number]
    if not others or mention.lots or len(mention.lines) > 1 or bag(aside.tokens) & vocabulary.STRANGERS:
        return False
    if persons := draft.characters(mention):
        return mention.is_bare and any(persons & draft.characters(each) for each in others)
    figures = [*mention.prices, *mention.numbers]
    if any(figure < 150 for figure in figures):
        return False
    if not mention.is_known:
        return not _sounds_like_unit(aside.tokens, mention, draft, is_led=_is_led(others[0], draft))
    profile = draft.catalog.profiles[mention.candidates[0].profile]
    if any(draft.lexicon.gear_length(wish.words) for wish in mention.wishes):
        return False
    if mention.is_plural and not profile.parts:
        return True
    is_counting = all(each.count or each.numbers or each.lots or _is_led(each, draft) for each in others)
    return profile.kind == "warrior" and profile.points < _CHEAP and is_counting


def _is_led(mention: Mention, draft: Draft) -> bool:
    keys = [group.profile for group in mention.exact] or [each.profile for each in mention.candidates]
    return mention.is_known and draft.catalog.profiles[keys[0]].kind == "hero"


def _sounds_like_unit(tokens: Sequence[Token], mention: Mention, draft: Draft, *, is_led: bool) -> bool:
    """Where warriors come next, and no hero, the line was more likely their leader."""
    lexicon = draft.lexicon
    words = lexicon.beyond_factions([token for token in tokens if token.kind is Kind.WORD])
    if any(bag(wish.words) in lexicon.gear for wish in mention.wishes) or bag(words) & vocabulary.RANKS:
        return True
    if len(mention.typed.split()) == 1 == len(words) and lexicon.is_nearly_a_person(words[0]):
        return True
    is_named = any(lexicon.is_name_word(token.stem) and not token.is_mended for token in words)
    return is_named and not mention.is_plural and not is_led


def _names_in(tokens: Sequence[Token], names: NameFinder) -> Iterator[tuple[int, NameSpan]]:
    at = 0
    while at < len(tokens):
        name = names.at(tokens, at)
        if name and (not name.is_mended or (name.is_firm and len(name.words) > 1)):
            yield at, name
        at += len(name.tokens) if name else 1


def _absentees(tokens: Sequence[Token], draft: Draft) -> list[NameSpan]:
    """The characters named here, and nowhere in the list."""
    names = NameFinder(draft.lexicon)
    present = set[str]().union(*map(draft.characters, draft.mentions))
    present.update(word for each in draft.mentions for word in fold(each.typed).split())
    return [
        name
        for _, name in _names_in(tokens, names)
        if names.is_person(name)
        and (name.typed[:1].isupper() or len(name.typed) > 4)  # Not the "bill" of a sentence.
        and present.isdisjoint(draft.catalog.profiles[each.profile].character for each in name.candidates)
    ]


def _offer_namesake(aside: Aside, draft: Draft) -> None:
    """ "Lurtz's warband" may be all that says he leads it."""
    source = aside.line.source
    following = next((each for each in draft.mentions if each.line.number >= source.number), None)
    if following is None or _is_led(following, draft):
        return
    words = [token for token in aside.tokens if token.kind is Kind.WORD]
    for name in _absentees(draft.lexicon.beyond_factions(words), draft)[:1]:
        doubt = Message("middle-earth-formats.named-in-heading", typed=name.typed)
        mention = Mention(source, name.typed, name.candidates, heading=aside.heading, doubts=[doubt])
        draft.mentions.insert(draft.mentions.index(following), mention)


def _read_sentence(aside: Aside, draft: Draft, *, has_list: bool) -> None:
    source, tokens, names = aside.line.source, aside.tokens, NameFinder(draft.lexicon)
    counted = [
        at - 1
        for at, name in _names_in(tokens, names)
        if at and tokens[at - 1].kind is Kind.NUMBER and _is_counted(tokens[at - 1], name, draft, has_list)
    ]
    absent = _absentees(tokens, draft)
    if has_list and tokens[-1].text == "?":
        return
    if bag(tokens) & vocabulary.STRANGERS or (has_list and not counted and _gives_gear(tokens, draft)):
        source.doubt("middle-earth-formats.sentence-unread")
    if not counted and not absent:
        if _is_set_as_unit(aside, draft) and not source.doubts:
            source.doubt("middle-earth-formats.sentence-unread")
        return
    start = min([*counted, *(tokens.index(name.tokens[0]) for name in absent)])
    named = (at for at, name in _names_in(tokens, names) if name.is_firm and not _is_place(name, draft))
    if (first := next(named, start)) < start and all(_only_lists(token, draft) for token in tokens[:first]):
        start = first
    while start and (tokens[start - 1].kind is Kind.NUMBER or names.at(tokens, start - 1)):
        start -= 1
    scratch = SourceLine(source.number, source.text)
    is_plain = all(_only_lists(token, draft) for token in tokens[:start]) and not (has_list and counted)
    mentions = Clauses(draft, source if is_plain else scratch).read(tokens[start:])
    is_plain = is_plain and not any(
        fold(token.text) in vocabulary.SENTENCE - vocabulary.LISTING for token in tokens
    )
    present = set[str]().union(*map(draft.characters, draft.mentions))
    for mention in mentions:
        if draft.characters(mention) & present:
            continue
        _move(mention, source)
        if not is_plain:
            mention.is_left_out = has_list
            mention.doubts.append(Message("middle-earth-formats.in-a-sentence"))
        draft.add(mention).heading = aside.heading
        source.role = Role.UNIT


def _is_set_as_unit(aside: Aside, draft: Draft) -> bool:
    """It ends in a unit's price, or has a bullet and stands between two units."""
    ending = [token for token in aside.tokens if token.kind not in (Kind.CLOSE, Kind.STOP)][-2:]
    is_priced = [token.kind for token in ending] in ([Kind.COMMA, Kind.PRICE], [Kind.OPEN, Kind.PRICE])
    around = {each.line.number - aside.line.source.number for each in draft.mentions}
    return (is_priced and ending[-1].value < 200) or (bool(aside.line.marker) and {-1, 1} <= around)


def _is_counted(number: Token, name: NameSpan, draft: Draft, has_list: bool) -> bool:
    if len(name.words) <= draft.lexicon.gear_length(name.words) - name.is_firm:
        return False
    if number.is_article:
        return name.is_firm and not (has_list and _is_fielded(name, draft))
    is_telling = name.fit is not Fit.PART or not _is_place(name, draft)
    return number.number < 100 and is_telling


def _is_place(name: NameSpan, draft: Draft) -> bool:
    return not draft.lexicon.beyond_factions(name.words)


def _is_fielded(name: NameSpan, draft: Draft) -> bool:
    return any(each.candidates[:1] == name.candidates[:1] for each in draft.mentions)


def _move(mention: Mention, source: SourceLine) -> None:
    mention.line = source
    for wish in (*mention.wishes, *(wish for lot in mention.lots for wish in lot.wishes)):
        wish.line = source
    for lot in mention.lots:
        lot.line = source


def _only_lists(token: Token, draft: Draft) -> bool:
    if token.kind is not Kind.WORD:
        return token.kind not in (Kind.WITHOUT, Kind.OR)
    is_harmless = is_everyday(token) and fold(token.text) not in vocabulary.SENTENCE - vocabulary.LISTING
    return is_harmless or not draft.lexicon.beyond_factions([token])


def _gives_gear(tokens: Sequence[Token], draft: Draft) -> bool:
    """As "All the orcs have shields" does."""
    words = [token for token in tokens if token.kind is Kind.WORD]
    has_gear = any(
        (bag([token]) in draft.lexicon.gear and not is_everyday(token)) or token.stem == "bow"
        for token in words
    )
    is_told = any(token.kind is Kind.EACH or fold(token.text) in _GIVING for token in tokens)
    return has_gear and is_told and len(words) < 12


_GIVING = ("has", "have", "ont", "sont", "est", "is", "are", "carry", "carries", "porte", "portent", "gets")
