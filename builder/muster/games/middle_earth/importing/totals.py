"""Reads the sums that close a list ("Total : 497 pts, 29 figs"), and checks ours against them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, takewhile

from muster.games.middle_earth.importing.parsed import Mention, ParsedList, StatedSum
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind, has_word
from muster.games.middle_earth.importing.words.vocabulary import is_worded_as, pattern_of
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.models import Model
from muster.importing.report import Role, SourceLine
from muster.importing.typed import number_in
from muster.text.amounts import add_up

_WHOLE_ARMY = 450  # A smaller total may be a warband's.
_CHEAPEST_HERO = 10
_MOST_MIGHT = 30
_ROOM = Fraction(15, 100)  # A list that leaves this much of its limit unspent may go on in a sentence.
_TOTAL_SLACK = Fraction(3, 10)  # Other editions price a whole army within this of ours.


def read_sums_line(text: str, tokens: Sequence[Token], line: SourceLine, parsed: ParsedList) -> None:
    read_model_count(text, line, parsed)
    bare, sentence = pattern_of("bare-total").search(text), takewhile(lambda token: token.text != ".", tokens)
    total = next((token.value for token in sentence if _is_points(token)), None)
    is_labelled = bare and (":" in bare[0] or len(bare[1]) > 2)  # Not the 6 of "Might: 6 Points: 496".
    if bare and (is_labelled or not total) and not pattern_of("models-counted").match(text, bare.start(1)):
        total = number_in(bare[1])
    if not total or has_word(tokens, "warbands"):
        return
    if parsed.mentions or parsed.report.host or total % 50:
        parsed.totals.append(StatedSum(line, total))
    else:  # A round "Points: 500" above the units is the size of the game.
        line.note("exchange.title-limit", limit=parsed.keys.setdefault("limit", total))


def _is_points(token: Token) -> bool:
    """Say whether a token is a price, and not the Might of "9 tirs / 7 P"."""
    return token.kind is TokenKind.PRICE and not (token.text.endswith("P") and token.value < _MOST_MIGHT)


def read_model_count(text: str, line: SourceLine, parsed: ParsedList) -> None:
    patterns = map(pattern_of, ("models-labelled", "models-counted", "warriors-counted"))
    found = next(filter(None, (pattern.search(text) for pattern in patterns)), None)
    if found and not is_worded_as("threshold", text[: found.start()]):
        parsed.model_counts.append(StatedSum(line, Fraction(found[1])))


def check_stated_sums(parsed: ParsedList, owners: Sequence[Mention], army: Army) -> None:
    """Doubt each sum which shows that something was missed; or note it, if an unread line explains it.

    `owners` has the mention of each of the army's lines.
    """
    ours, count = army.total, sum(model.count for model in army.models)
    own_sum = add_up(max((*each.prices, *each.numbers), default=Fraction()) for each in set(owners))
    limit = parsed.keys.get("limit")
    is_full = isinstance(limit, Fraction) and 0 <= limit - own_sum < _CHEAPEST_HERO
    # Only the largest sums can be the whole army's, and not even a total that leaves room for more.
    has_room = isinstance(limit, Fraction) and limit - max(ours, own_sum) > limit * _ROOM
    models, points = (max(dict(each).values(), default=None) for each in (parsed.model_counts, parsed.totals))
    if is_full or models == count or (points in (ours, own_sum) and not has_room):
        _pass_over_remarks(parsed)
    is_explained = any(line.doubts and line.role is Role.UNREAD for line in parsed.report.lines)
    for line, typed in parsed.model_counts:
        above = sum(each.line.number <= line.number for each in owners)
        if typed not in set(_model_counts(army.models, above)):
            say = line.note if is_explained else line.doubt
            say("middle-earth-formats.models-differ", typed=typed, ours=count)
    if not parsed.totals or parsed.report.host:
        return
    line, typed = max(parsed.totals, key=lambda stated: stated.value)
    # A bare "Total: 13" may count models. Totals of whole armies are not added up: there are two lists.
    is_sum = typed == count or any(abs(typed - each) <= typed / 20 for each in (ours, own_sum))
    stated = typed if typed >= _WHOLE_ARMY else add_up(each.value for each in parsed.totals)
    is_far = typed > ours * (1 + _TOTAL_SLACK) or stated * (1 + 2 * _TOTAL_SLACK) < ours
    if is_far and not (is_sum or is_explained):
        line.doubt("middle-earth-formats.total-far", typed=typed, ours=ours)
    elif typed != ours:
        line.note("exchange.price-differs", typed=typed, ours=ours)


def _pass_over_remarks(parsed: ParsedList) -> None:
    """Drop the doubts about unknown words and signatures, for which the post's own sums leave no room."""

    def is_remark(mention: Mention) -> bool:
        name = mention.name
        is_unit = name.is_known or mention.has_figure or has_word(name.words, "lacking", "ranks")
        return mention.may_be_no_unit or not (is_unit or mention.is_left_out)

    for line, mentions in groupby(parsed.mentions, key=lambda mention: mention.line):
        if all(map(is_remark, mentions)):
            line.role, line.doubts, line.readings = Role.NOISE, [], []
            line.note("middle-earth-formats.only-a-remark")


def _model_counts(models: Sequence[Model], at: int) -> Iterator[int]:
    """Yield the counts that a line after `at` models may give: the army's, or a warband's beside it."""
    above, below = models[:at], models[at:]
    upward = [above[n:] for n in reversed(range(at)) if above[n].is_hero]
    downward = [below[:n] for n in range(1, len(below)) if below[n].is_hero]
    runs = [models, *upward, *downward, below] if above and below else [models, *upward[:1], *downward[:1]]
    runs += [[*upward[0], *(*downward, below)[0]]] if upward else []  # On its leader's line.
    for run in runs:
        for counted in (run, [each for each in run if not each.is_hero]):
            yield sum(each.count for each in counted)
            yield sum(each.count * part.bodies for each in counted for part in each.parts)  # With the crews.
