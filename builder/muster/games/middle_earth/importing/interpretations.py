"""Lists the ways to take a mention's numbers: which is a count, which a price, and who carries what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations, product
from math import prod

from muster import limits
from muster.games.middle_earth.importing.gear import ChosenGear, GearPhrase, ProfileGear
from muster.games.middle_earth.importing.implied_gear import add_implied_gear
from muster.games.middle_earth.importing.parsed import CountScope, ListLine, Mention
from muster.games.middle_earth.importing.words.candidates import Candidate
from muster.games.middle_earth.importing.words.tokens import tokenize, word_set
from muster.games.middle_earth.importing.words.vocabulary import WEIGHTS, is_worded_as
from muster.importing.report import SourceLine
from muster.text.language import Message

_DEAR = 30  # A model of this price is seldom counted in dozens.
_MOST_ON_A_LINE = 60
_OPEN, _LEANING, _UNLIKELY, _ABSURD = (WEIGHTS[each] for each in ("open", "leaning", "unlikely", "absurd"))


@dataclass
class Interpretation:
    """One way to take a whole mention as a given profile. `cost` is how unlikely it is."""

    candidate: Candidate
    gear: ProfileGear
    prices: Sequence[Fraction]
    cost: float = 0
    chosen_gears: Sequence[ChosenGear] = ()  # The whole unit's, then each subgroup's.
    assumed: Sequence[str] = ()  # Options that the line does not name.
    rare: Sequence[str] = ()  # Options that the line gives to the unit, and one model alone carries.
    groups: tuple[ListLine, ...] = ()
    doubts: list[tuple[SourceLine, Message]] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    def doubt(self, line: SourceLine, key: str, /, **params: object) -> None:
        self.doubts.append((line, Message(f"middle-earth-formats.{key}", **params)))


def interpretations_of(mention: Mention, gear: ProfileGear, candidate: Candidate) -> Iterator[Interpretation]:
    line, implied = mention.line, candidate.gear
    common = gear.choose([GearPhrase(line, tokenize(implied)), *mention.phrases])
    assumed = add_implied_gear(mention, gear, common)
    chosen_gears = [common, *(gear.choose(each.phrases) for each in mention.subgroups)]
    for count, prices, count_cost, doubt in _counts(mention, gear, gear.price(common.options)):
        if not 1 <= count <= limits.COUNT:
            continue
        bearers = _single_bearers(mention, common, count, gear, implied)
        scopes = _count_scopes(mention, count, implied)
        for (rare, rare_cost), (is_within, scope_cost) in product(bearers, scopes):
            cost = count_cost + rare_cost + scope_cost
            taken = Interpretation(candidate, gear, prices, cost, chosen_gears, assumed, rare)
            if doubt:
                taken.doubt(line, doubt, n=min(prices, default=0))
            for key in assumed:
                taken.doubt(line, "assumed-gear", name=gear.catalog.name_of("options", key))
            if count > 1 and (_is_mixed(mention, common) or _is_paid_for_all(mention, gear, count)):
                taken.doubt(line, "numbers-unclear")
            models = _models(mention, taken, count, is_within=is_within)
            kits = Counter(tuple((key, n) for key, n in model.items() if n) for model in models)
            stands_in = not (mention.name.is_known or gear.profile.character)
            own_name = mention.own_name or (str(mention.name) if stands_in else "")
            own_name = own_name[: limits.NAME_LENGTH] if len(models) == 1 else ""
            taken.groups = tuple(
                ListLine(gear.key, number, kit, own_name, None if at else mention.id, common.people)
                for at, (kit, number) in enumerate(kits.items())
            )
            yield taken


def _is_mixed(mention: Mention, common: ChosenGear) -> bool:
    """Say whether a unit's gear is rather that of several kinds of model: "shields, spears and bows"."""
    shields = sum(word_set(each.words) == {"shield"} for each in mention.phrases)
    held = common.options
    is_overloaded = _has_bow(held) and "shield" in held and held.keys() & {"spear", "pike"}
    return not mention.from_program and (shields > 1 or bool(is_overloaded))


def _is_paid_for_all(mention: Mention, gear: ProfileGear, count: int) -> bool:
    """Say whether the price shows that "(1 lance + 1 bouclier)" is what each model carries."""
    is_ones = {each.count for each in mention.subgroups} == {1}
    return is_ones and count * gear.price(gear.choose(mention.all_phrases).options) in mention.prices


def _has_bow(options: dict[str, int]) -> bool:
    return any(key.endswith("bow") for key in options)


def _counts(
    mention: Mention, gear: ProfileGear, each: Fraction
) -> Iterator[tuple[int, list[Fraction], float, str]]:
    """Yield each way to split a mention's numbers into a count and prices, with its cost and any doubt."""
    profile, prices, is_plural = gear.profile, [*mention.prices, *mention.numbers], mention.name.is_plural
    is_dear = profile.kind == "hero" or profile.points >= _DEAR
    if mention.count is not None:
        is_price_first = is_dear and mention.count >= max(10, profile.points // 2) and not is_plural
        teams = _teams_of_models(mention, gear)
        doubt = "numbers-unclear" if mention.count > _MOST_ON_A_LINE and not mention.from_program else ""
        yield mention.count, prices, _ABSURD * is_price_first + _OPEN * bool(teams and prices), doubt
        if is_price_first:  # "60 Uglúk"
            yield 1, [Fraction(mention.count), *prices], _UNLIKELY * bool(prices), ""
        if teams:
            yield teams, prices, 0, ""
        return
    if mention.subgroups and (mention.is_troop or is_plural):
        counted = sum(subgroup.count for subgroup in mention.subgroups)
        size, *others = mention.numbers or [Fraction()]
        if counted == size or (counted < size < _DEAR and size.denominator == 1):  # "Orcs (12), 4 with bows"
            yield int(size), [*mention.prices, *others], 0, ""
        yield counted, prices, 0, ""
        return
    if len(mention.numbers) == 2 and prod(mention.numbers) in mention.prices:  # "13 x 8 = 104"
        orders = [mention.numbers] if mention.numbers[1] == each else permutations(mention.numbers)
        yield from ((int(count), [price], 0, "") for count, price in orders)
        return
    cost, doubt = 0.0, ""
    if mention.numbers:  # The lone number of "Rangers (5)" or "Orc Captain 40"
        number, others = mention.numbers[0], [*mention.prices, *mention.numbers[1:]]
        doubt = "stray-number" if number < 5 and not others else ""
        if not (profile.character or (is_dear and number > _MOST_ON_A_LINE)) and number.denominator == 1:
            is_too_many = number > _MOST_ON_A_LINE or (number >= 10 and is_dear)
            # After one hero's name, it may as well be his rank among his like, or count his warriors.
            is_unclear = profile.kind == "hero" and number > 1 and not (is_plural or others)
            may_be_price = number >= 25 and profile.points and number % profile.points == 0
            is_no_price = bool(others) or mention.is_unpriced or number < profile.points / 2
            is_count = is_no_price or (is_plural and not may_be_price)
            is_too_many |= number == each >= 25 and not (is_plural or others)  # "Warrior with banner 32"
            as_count = _ABSURD if is_too_many else 0 if is_count else _OPEN
            yield int(number), others, as_count, "numbers-unclear" if is_unclear else ""
            cost = _UNLIKELY if is_no_price else WEIGHTS["plural-unpriced"] * is_plural  # As a price, below.
    if not is_plural or mention.from_program:
        yield 1, prices, cost, doubt
    else:  # What its price would buy.
        count = max(1, round(max(prices) / each)) if prices and each else 1
        yield count, prices, cost, doubt if count == 1 and prices and each >= 20 else "count-missing"


def _teams_of_models(mention: Mention, gear: ProfileGear) -> int:
    """Return the teams that a count makes if it is of their models, as in "4 Vault Wardens"; or else 0."""
    is_team = gear.key.endswith(("-team", "-drum", "-drummers"))
    if not is_team or mention.from_program or is_worded_as("teams", mention.line.text):
        return 0
    teams, left = divmod(mention.count or 0, max(2, gear.profile.part_count))
    return 0 if left else teams


def _single_bearers(
    mention: Mention, common: ChosenGear, count: int, gear: ProfileGear, implied: str
) -> list[tuple[list[str], float]]:
    """Return the options that one model alone may carry, as in "12 warriors with shields and banner"."""
    rare = [key for key, n in common.options.items() if n and gear.has_one_bearer(key)]
    if count == 1 or mention.has_gear_on_all or implied in rare:
        return [([], 0)]
    if not rare:
        singles = list(gear.choose(each for each in mention.phrases if each.is_single).options)
        return [([], 0), (singles, _LEANING)] if len(singles) == 1 else [([], 0)]
    plurals = (
        GearPhrase(each.line, [word]) for each in mention.phrases for word in each.words if word.is_plural
    )
    if gear.choose(plurals).options.keys() & rare:
        return [(rare, _UNLIKELY if count <= 3 else _OPEN), ([], 0)]
    if count == 2:
        return [(rare, _OPEN), ([], 0)]
    return [(rare, 0), ([], _OPEN if count <= 3 else _ABSURD)]


def _count_scopes(mention: Mention, count: int, implied: str) -> list[tuple[bool, float]]:
    """Return whether the undecided subgroups are within the unit's count, each answer with its cost."""
    undecided = [each for each in mention.subgroups if each.scope in (CountScope.SAME_LINE, CountScope.APART)]
    if not undecided or mention.count is None:
        return [(True, 0)]
    first, has_gear = undecided[0], implied or any(each.words[0].stem != "banner" for each in mention.phrases)
    counted = sum(each.count for each in mention.subgroups if each.scope is not CountScope.MORE)
    # Under "8 with shields", "8 with spear and shield" are others.
    again = word_set(word for each in first.phrases for word in each.words)
    held = [word_set(each.words) for each in mention.phrases]
    is_told_again = any(each <= again for each in held)
    has_full_hands = {"shield"} in held or {"pike"} in held
    are_others = is_told_again or (first.is_worn and again & {"bow", "crossbow"} and has_full_hands)
    if any(each.count > count for each in undecided) or (has_gear and counted > count) or are_others:
        return [(False, 0)]
    if counted > count and all(each.is_worn and each.count == count for each in undecided):
        return [(True, _OPEN), (False, 0)]  # "4 guerriers, 4 avec bouclier, 4 avec arc"
    if len(mention.subgroups) == 1 and not first.is_worn and first.phrases[0].words[0].stem == "banner":
        return [(True, _OPEN), (False, 0)]
    if not has_gear and (counted == count or not first.is_worn or first.scope is CountScope.SAME_LINE):
        return [(True, 0), (False, _UNLIKELY)]  # "12 orcs, 4 with bows", or "4 Bows" below them.
    if first.scope is CountScope.APART and first.line is mention.line:
        return [(True, _UNLIKELY if has_gear else _OPEN), (False, 0)]  # "5 avec bouclier et 5 avec arc"
    # In "4 with bows, 1 with banner", only a price tells whether the last is one of the four.
    are_more = counted * 2 > count or (has_gear and first.scope is CountScope.APART)
    return [(True, _LEANING * are_more), (False, _LEANING * (not are_more))]


def _models(mention: Mention, taken: Interpretation, count: int, *, is_within: bool) -> list[dict[str, int]]:
    """Return each model's options, and doubt the subgroups that do not add up."""
    common, *chosen_gears = (each.options for each in taken.chosen_gears)
    gear, rare = taken.gear, list(taken.rare)
    models = [{key: n for key, n in common.items() if key not in rare}] * count
    turns, handed_out = [0] * count, 0

    def hand_out(options: dict[str, int], number: int) -> None:
        """Give gear to the models that have had least, archers last."""
        archers = [bool(turns[n]) and _has_bow(models[n]) for n in range(count)]
        for n in sorted(range(count), key=lambda n: (archers[n], turns[n]))[:number]:
            models[n], turns[n] = models[n] | options, turns[n] + 1

    shares = list(zip(mention.subgroups, chosen_gears, strict=True))
    if sum(each.count for each in mention.subgroups) > count:  # So that it is not the archers who carry two.
        shares.sort(key=lambda share: not _has_bow(share[1]))
    for subgroup, options in shares:
        line, number, scope = subgroup.line, subgroup.count, subgroup.scope
        is_more = scope is CountScope.MORE or not (is_within or scope is CountScope.WITHIN)
        if number > count and (count == 1 or not is_more or scope is CountScope.SAME_LINE):
            taken.doubt(line, "share-too-large", n=number, count=count)
            if count == 1 and not mention.is_troop:  # "2 servants" make no more engines.
                number, is_more = 1, False
        if is_more or number > count:
            models += [options] * min(number, limits.COUNT - len(models))
            continue
        are_overloaded = _has_bow(options) and not common.keys().isdisjoint(("shield", "pike"))
        is_restated = options.items() <= common.items() and (number < count if options else common)
        if are_overloaded or is_restated:  # Then they may be others.
            taken.doubt(line, "numbers-unclear")
        if number < count < handed_out + number:
            taken.doubt(line, "shares-overlap")
        single = {key: 1 for key in options if gear.has_one_bearer(key) and number > 1 and len(options) > 1}
        if single:  # "5 with spears and a banner"
            taken.doubt(line, "numbers-unclear")
            rare += single
        hand_out({key: n for key, n in options.items() if key not in single}, number)
        handed_out += number % count
    for key in rare:
        hand_out({key: 1}, 1)
    return models
