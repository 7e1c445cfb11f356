"""Tells what kind of line of a post each is, by the facts that words/rules.toml asks about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from muster.games.middle_earth.importing.posts.clauses import FIGURES, MOST_COUNTED, Clause, clauses_of
from muster.games.middle_earth.importing.words.lexicon import Lexicon
from muster.games.middle_earth.importing.words.names import TypedName, name_facts
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind, has_word, word_set, words_in
from muster.games.middle_earth.importing.words.vocabulary import GEAR_NOUNS, first_rule, is_worded_as
from muster.importing.report import TextLine

_SMALLEST_ARMY = 150  # Points.
_USUAL_ARMY = 500
_FIRST_YEAR = 1900  # A larger number with no "pts" is a date.
_DEAREST_HERO = 300  # But for a few, whom the catalog has.
_FEW = 10  # Less than any hero costs.
_BARS = ("|", "/")
_WORDINGS = ("byline", "boilerplate", "commentary", "labels-sum", "same-again", "event")
_HEADING_WORDS = ("headings", "warbands", "titles")


@dataclass
class PostLine:
    """A typed line: its label, such as "Warband 2:", and the tokens and clauses that follow."""

    typed: TextLine
    label: list[Token]
    tokens: list[Token]
    lexicon: Lexicon
    kind: str = "heading"  # Until `kind_of` has told.

    def __post_init__(self) -> None:
        self.clauses, self.words = clauses_of(self.tokens, self.lexicon), words_in(self.tokens)
        self.strays = self.lexicon.strays(self.words)
        self.own_words = self.lexicon.beyond_factions(self.words)  # Those that name no army.
        self.figures = [token for token in self.tokens if token.kind in FIGURES and not token.is_article]
        self.counts_a_unit = any(clause.number and clause.name for clause in self.clauses)
        units = [clause.unit for clause in self.clauses if clause.unit and clause.unit.is_firm]
        self.names = [name for name in units if self.lexicon.beyond_factions(name.words)]  # Places aside.
        first = self.first = self.clauses[0] if self.clauses else Clause()
        is_opening = self.tokens and self.tokens[0] in (first.count, *first.words, *first.figures)
        self.opening_name: TypedName | None = first.unit if is_opening else None

    @property
    def opens_with_count(self) -> bool:
        first = self.tokens[0]
        return first.text[:1].isdigit() and first.kind is TokenKind.NUMBER and first.value < MOST_COUNTED

    @property
    def only_gives_units(self) -> bool:
        """Whether it is like "Nom : Aragorn", which gives units where a list's name would stand."""
        return self.counts_a_unit or bool(self.label and self.names and not self.strays)

    @property
    def is_name_alone(self) -> bool:
        """Whether it could be just someone's name, by its length and its capital."""
        is_title = self.words[0].is_plural or has_word(self.words, "titles", "list-nouns")
        is_named = self.words[0] in self.strays and all(each.text.istitle() for each in self.words)
        return is_named and not is_title

    @property
    def is_possessive(self) -> bool:
        """Whether it is like "Gimli's Company", and not a unit like "Gothmog's Enforcer"."""
        name = self.opening_name
        is_short = name and (len(name.words) == 1 or has_word(self.words, "titles"))
        return bool(name and name.persons and name.words[-1].is_owner and is_short)


def cut_line(typed: TextLine, tokens: list[Token], lexicon: Lexicon) -> PostLine:
    """Split off the label: what stands before a colon, "Warband 2", or a faction before a count."""
    start = tokens[:10]
    colons = [at for at, each in enumerate(start, 1) if each.kind is TokenKind.COLON or each.text in _BARS]
    numbers = [at for at, each in enumerate(start) if each.kind is TokenKind.NUMBER and at]
    numbered = [2] if 1 in numbers else []  # The label ends after its number, as "Warband 2" does.
    for end in (*colons[:1], *numbered, *numbers[:1]):
        line = PostLine(typed, tokens[:end], tokens[end:], lexicon)
        if _is_label(PostLine(typed, [], line.label, lexicon), line):
            return line
    return PostLine(typed, [], tokens, lexicon)


def _is_label(label: PostLine, rest: PostLine) -> bool:
    words, kinds, following = label.words, [token.kind for token in label.tokens], rest.first
    is_marked, name = kinds[-1] in (TokenKind.COLON, TokenKind.COMMA), following.name
    if kinds[:2] == [TokenKind.WORD, TokenKind.NUMBER] and len(kinds) == 2 + is_marked:
        if is_marked:
            return words[0].is_in("warbands", "headings")
        counts_them = name and name.is_plural and following.is_glued  # "Troupe 12 orques"
        return words[0].is_in("warbands") and not counts_them
    if has_word(words, "sums"):  # "Démoralisation : 7 morts"
        return False
    if label.opens_with_count and kinds[-1] is TokenKind.COMMA:  # "1 héros, 12 guerriers"
        return False
    if not words or label.counts_a_unit:
        return False
    is_heading = all(word.is_in(*_HEADING_WORDS, "list-nouns") for word in label.own_words)
    if is_heading or word_set(words) == {"warrior"}:
        opening = [following, *(each for each in rest.clauses[1:2] if each.is_glued)]  # "6 mounted knights"
        is_named = following.unit or any(each.name and each.name.is_firm for each in opening)
        return bool(is_named and (following.count or (is_marked and following.unit)))  # "Héros : Gimli"
    if not (name and (following.unit or name.is_firm or following.count)):
        return False
    if not is_marked or label.is_possessive:
        return is_marked
    if len(words) == 1 and has_word(words, "ranks") and name.persons:  # "Captain - Faramir"
        return True
    if label.tokens[-1].text != ":" or label.opens_with_count or label.names or has_word(words, "lacking"):
        return False
    # A pet name, as in "Le mur : 11 nains". That of a hero whom the catalog lacks would be a stray word.
    is_common = not any(word.text.istitle() and not word.is_plural for word in label.strays)
    is_before_unit = (name.is_hero and name.is_firm) or (following.number and not has_word(words, "ranks"))
    return is_common and bool(is_before_unit and (following.unit or name.is_firm))


def gear_heading(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Return the gear that a heading gives to the units below it: "Archers", "Boucliers", "Héros montés"."""
    nouns = GEAR_NOUNS | {"cavalry": "mounted", "cavalerie": "mounted"}
    words = [word._replace(stem=nouns.get(word.stem, word.stem)) for word in words_in(tokens)]
    words = [word for word in words if word.stem not in ("hero", "heroe", "troop", "troupe", "warrior")]
    marks = [token.text for token in tokens if token.kind not in (TokenKind.WORD, TokenKind.WITH)]
    return words if len(words) == 1 and marks in ([], [":"]) and word_set(words) in lexicon.gear else []


def kind_of(line: PostLine, place: Mapping[str, object], below: Sequence[PostLine]) -> str:
    """Return a line's kind. `place` has facts about the lines above. `below` is given until one is a unit."""
    text, tokens = line.typed.text, line.tokens
    is_labelled_sum = ":" in [each.text for each in tokens[1:3]]  # "Arcs : 6"
    is_labelled_sum &= not (place["follows-share"] or place["under-unit"])
    facts = {
        **place,
        **{each: is_worded_as(each, text) for each in _WORDINGS},
        "label": line.label,
        "labels-leader": has_word(line.label, "leader"),
        "words": line.words,
        "names": line.names,
        "top": below,
        "apart": not place["follows-unit"] or line.typed.follows_blank or is_labelled_sum,
        "labelled": is_labelled_sum,
        "ends-with-colon": text.endswith(":"),
    }
    facts |= _sum_facts(line) if tokens else {}
    facts |= _word_facts(line) | _title_facts(line, below) if line.words else {}
    return first_rule("lines", facts)[0]


def _sum_facts(line: PostLine) -> dict[str, object]:
    first = line.tokens[0]
    opening = line.figures[0] if line.figures and not line.words else first  # Past the bracket of "(x3)".
    sentence = list(takewhile(lambda token: token.kind is not TokenKind.STOP, line.tokens))
    words, has_models = words_in(sentence), any(token.kind is TokenKind.MODELS for token in sentence)
    is_told = has_models and not has_word(words, "sentence")  # "600 exactly, 12 models, painted in a week"
    summed = [word for word in words if word.is_in("summed")]
    in_digits = [each for each in line.figures if not each.text.isalpha()]
    return {
        f"opens-{first.kind}": True,  # Such as "opens-price", "opens-models" and "opens-leading".
        "army-size": _has_army_size(line),
        "opens-figure": first in line.figures,
        "opens-sum": words and words[0].is_in("sums", "summed") and not line.opens_with_count,
        "opens-warriors": any(word.stem in ("warrior", "archer") for word in words[:1]),
        "share": "%" in line.typed.text or word_set(words) & {"might", "hero", "heroe"},
        "figure": any(each in line.figures for each in sentence),
        "small": any(each.value < _SMALLEST_ARMY and each.kind is not TokenKind.MODELS for each in in_digits),
        "bracketed": first.kind is TokenKind.OPEN,
        "few": first.value < _FEW,
        "counts-unit": line.counts_a_unit,
        "opens-count": line.opens_with_count,
        "opens-times": opening.kind is TokenKind.TIMES,
        "lone-figure": line.figures == line.tokens == [first],
        "everyday": all(word.is_everyday or (is_told and not line.lexicon.knows(word)) for word in words),
        "models": has_models or has_word(words, "models"),
        "sums": has_word(words, "sums"),
        "summed": summed,
        "summed-gear": all(word.is_in("summed-gear") for word in summed),
    }


def _has_army_size(line: PostLine) -> bool:
    """Say whether a line has a figure that only a whole army costs, and not the units that it names."""
    units = [(each.unit.likeliest.points, each.number) for each in line.clauses if each.unit]
    most = sum(points * (1.5 * count if count > 1 else 3) for points, count in units)
    sizes = [each.value for each in line.figures if each.kind is TokenKind.PRICE or each.value < _FIRST_YEAR]
    is_equipped = line.names and any(each.is_gear and not each.number for each in line.clauses[1:])
    return any(size >= max(most, _DEAREST_HERO) for size in sizes) and not is_equipped


def _word_facts(line: PostLine) -> dict[str, object]:
    words, name, others, strays = line.words, line.opening_name, line.own_words, line.strays
    has_stranger = any(each.text.istitle() for each in strays)
    return name_facts(name) | {
        **{each: has_word(others, each) for each in ("lacking", "ranks", "leaders", "list-nouns")},
        "plural": name.is_plural if name else words[0].is_plural,
        "whole-name": name and len(name.words) == len(words),
        "long-name": name and len(name.words) > 1,
        "opens-unit": name in line.names,
        "opens-gear-word": words[0].is_in("plain-gear") and not words[0].is_in("summed"),
        "opens-gear": line.first.gear > 1,
        "any-name": any(each.name for each in line.clauses),
        "several-names": len(line.names) > 1,
        "gear": any(each.is_gear for each in line.clauses[1:]),
        "leading": any(token.kind is TokenKind.LEADING for token in line.tokens),
        "leader-alone": all(each.is_in("leader") or each.stem == "army" for each in words)
        and line.typed.text[-1] != ":",
        "warriors-alone": word_set(words) in ({"warrior"}, {"man"}),
        "heading-words": all(word.is_in(*_HEADING_WORDS) for word in others),
        "titled": has_word(others, "titles", "warbands"),
        "owner": words[0].is_owner,
        "possessive": line.is_possessive,
        "lone-word": len(line.tokens) == 1,
        "unknown": not any(each.name or each.gear for each in line.clauses)
        and not has_word(words, "ranks")
        and (strays or all(each.is_everyday for each in words)),
        "punctuated": line.typed.text[-1] in ".!" and not has_stranger,
        "strays": len(strays) > 1,
        "long": len(words) > 5,
        "prose": _is_prose(line),
    }


def _is_prose(line: PostLine) -> bool:
    """Say whether a line is a sentence. One that starts with a unit is judged by the words that run on."""
    name, tokens = line.opening_name, line.tokens
    if line.opens_with_count:
        return False
    strays = [word for word in line.strays if not word.is_corrected]
    small = sum(word.text.islower() for word in strays)
    if name and name.is_firm:
        after = tokens[tokens.index(name.tokens[-1]) + 1 :]
        unbroken = takewhile(lambda each: each.stem or each.kind is TokenKind.REST or each.text == "a", after)
        run = words_in(unbroken)
        is_spoken = has_word(run[:3], "sentence") or (small >= 3 and not after[0].filler)
        return bool(run) and is_spoken and not line.lexicon.gear_length(run)
    ending, is_led = tokens[-1].text, any(token.kind is TokenKind.LEADING for token in tokens) and not name
    is_spoken = has_word(tokens, "sentence", "greetings") or ending == "?"
    is_stopped = ending == "." and len(tokens) > 4
    is_wordy = small >= (1 if is_stopped else 2 if len(strays) > 2 else 3)
    return is_spoken or is_led or (is_wordy and not has_word(tokens[:2], "ranks"))


def _title_facts(line: PostLine, below: Sequence[PostLine]) -> dict[str, object]:
    """Return what tells a title from a unit, for a line above the units."""
    units = [each for each in below if each.opening_name]
    if not units:
        return {}
    name, (first, *others), unit = line.opening_name, line.words, units[0]
    named, following = [each.opening_name for each in units if each.opening_name], below[0].first
    goes_on_small = any(each.text.islower() and not each.filler for each in others[:1])
    is_sentence_case = first.text.istitle() and goes_on_small
    is_several = first.is_plural and bool(first.filler or not others)
    size = line.figures[0].value if len(line.figures) == 1 else 0
    is_round = size >= _USUAL_ARMY and size % 50 == 0
    is_general = has_word(line.label, "leader") and named[0].is_hero  # Over warriors, he is their leader.
    is_only_named = is_general or has_word(line.words, "titles") or is_round
    is_same_person = name and any(each.persons & name.persons for each in named)
    is_same_profile = name and any(map(name.may_well_be, named))
    armies = set(line.lexicon.factions_in(word_set(line.words)))
    layouts = {(each.typed.marker, bool(each.figures), each.typed.text.isupper()) for each in (line, unit)}
    return {
        "units-below": True,
        "opens-title": has_word([*line.label, first][:1], "titles") and ":" not in line.typed.text,
        "round": is_round,
        "over-blank": below[0].typed.follows_blank,
        "over-member-details": is_worded_as("member-details", below[0].typed.text),
        "continued": following.gear and not (following.unit or following.words[0].is_everyday),
        "their-army": is_worded_as("company", line.typed.text)
        and named[0].persons
        and named[0].factions & armies,
        "repeated": is_same_person or (is_same_profile and is_only_named),
        "uncounted-troop": name
        and name.is_cheap
        and all(each.figures or other.is_hero for each, other in zip(units, named, strict=True)),
        "name-like": line.strays
        and len(others) < 5
        and not (is_sentence_case or is_several or first.is_everyday),
        "name-over-list": line.is_name_alone
        and len(others) < 2
        and line.tokens == line.words == line.own_words
        and (below[0] is unit or has_word([*below[0].label, *below[0].tokens], "warbands")),
        "like-next": below[0] is unit
        and not unit.label
        and (not named[0].is_hero or (len(layouts) == 1 and not unit.typed.follows_blank)),
    }
