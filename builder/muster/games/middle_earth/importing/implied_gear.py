"""Adds the gear that a unit's line does not name, but that its heading or its other gear shows."""

from muster.games.middle_earth.importing.gear import ChosenGear, GearPhrase, ProfileGear
from muster.games.middle_earth.importing.parsed import Mention
from muster.games.middle_earth.importing.words.vocabulary import NAMES

_WEAPONS = ("bow", "crossbow", "spear", "lance", "pike", "twohanded")  # A line that names one needs no other.


def add_implied_gear(mention: Mention, gear: ProfileGear, chosen: ChosenGear) -> list[str]:
    """Add it to the options chosen. Return those that are only assumed, and must be asked about."""
    if mention.from_program:
        return []
    held, typed, mounts = gear.choose(mention.all_phrases).options, mention.gear_words, gear.catalog.mounts
    above = gear.choose([GearPhrase(mention.line, mention.gear_above)]).options
    may_mount = "onfoot" not in typed and held.keys().isdisjoint(mounts)
    may_arm = mention.is_troop and typed.isdisjoint(_WEAPONS)
    is_open = may_arm if above.keys().isdisjoint(mounts) else may_mount
    assumed = list(above) if is_open and gear.has_own(mention.gear_above) else []
    is_priced_without = mention.size * gear.price(held) in (*mention.prices, *mention.numbers)
    if mention.is_gear_above_sure and not is_priced_without:
        chosen.options |= dict.fromkeys(assumed, 1)
    if "onfoot" in typed and "horse" not in held:  # Even if their name is that of riders.
        chosen.options.pop("horse", None)
    if mention.is_troop and not is_priced_without:
        assumed += [NAMES["plain-weapons"].get(word, "") for word in typed if len(typed) == 1]
        assumed += ["horse"] if "lance" in held and may_mount else []
    assumed = [key for key in assumed if key in gear.profile.options and key not in chosen.options]
    chosen.options |= dict.fromkeys(assumed, 1)
    return assumed
