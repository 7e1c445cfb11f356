"""Decides who has the gear that follows several names, as in "Elladan and Elrohir on horses"."""

from functools import partial
from itertools import groupby, takewhile

from muster.games.middle_earth.importing.parsed import Mention, ParsedList


def share_gear(mentions: list[Mention], parsed: ParsedList) -> None:
    """Offer each unit's gear to the bare names just before it on its line."""
    for _, group in groupby(mentions, key=lambda each: each.line):
        units = list(group)
        for at, last in ((at, each) for at, each in enumerate(units) if each.phrases):
            others = list(takewhile(partial(_may_share, last), reversed(units[:at])))
            for other in others:
                _share(last, other, parsed, is_pair=len(others) == 1)


def _may_share(last: Mention, other: Mention) -> bool:
    is_alike = other.name.is_hero == last.name.is_hero
    return other.is_bare and not (other.is_priced and last.is_priced) and (is_alike or last.shares_its_gear)


def _share(last: Mention, other: Mention, parsed: ParsedList, *, is_pair: bool) -> None:
    """Give one unit's gear to another if it is likely for both, and ask unless it plainly is."""
    if not (last.name.is_known and other.name.is_known):
        return
    own, gear = parsed.likely_gear(last)[0], parsed.likely_gear(other)[0]
    bought = [each for each in last.phrases if own.choose([each]).options or gear.choose([each]).options]
    if not (gear.choose(bought).options and all(gear.takes(each.words) for each in bought)):
        return
    rides = gear.gives_mount(bought)
    is_plural = any(word.is_plural for phrase in bought for word in phrase.words)
    if last.shares_its_gear:  # "Gorbag + 12 orques, tous..." are rather his warriors, unless they all ride.
        is_shared = is_sure = rides or other.name.is_hero == last.name.is_hero
    elif last.follows_and and not other.name.may_be(last.name):
        is_shared = not last.count and bool(other.name.persons or not other.count)
        are_twins = other.name.likeliest.stats == last.name.likeliest.stats
        # "Javelots" are plural even for one man, so of three heroes only the last may have them.
        is_sure = is_shared and (are_twins or (is_plural and (is_pair or rides)))
    else:
        is_shared, is_sure = False, bool(other.count) or not (is_plural or rides)
    other.phrases = bought if is_shared else []
    if not (is_sure or last.doubts):
        last.doubt("gear-for-whom")
