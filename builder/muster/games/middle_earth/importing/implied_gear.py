"""Adds the gear that a unit's line does not name, but that its heading or its other gear shows."""

from muster.games.middle_earth.importing.gear import ChosenGear, GearPhrase, ProfileGear
from muster.games.middle_earth.importing.parsed import Mention
from muster.games.middle_earth.importing.words.tokens import word_set
from muster.games.middle_earth.importing.words.vocabulary import NAMES


def add_implied_gear(mention: Mention, gear: ProfileGear, chosen: ChosenGear) -> list[str]:
    """Add it to the options chosen. Return those that are only assumed, and must be asked about."""
    if mention.from_program:
        return []
    mounts = gear.catalog.mounts.keys()
    typed = word_set(word for each in mention.all_phrases for word in each.words)
    may_mount = "onfoot" not in typed and mounts.isdisjoint(gear.choose(mention.all_phrases).options)
    if gear.has_own(mention.heading_gear):
        headed = gear.choose([GearPhrase(mention.line, mention.heading_gear)]).options
        if may_mount if mounts & headed.keys() else mention.is_bare and mention.is_troop:
            chosen.options |= headed
    if not mention.is_troop:
        return []
    assumed = [NAMES["plain-weapons"].get(word, "") for word in typed if len(typed) == 1]
    assumed += ["horse"] if "lance" in chosen.options and may_mount else []
    assumed = [key for key in assumed if key in gear.profile.options and key not in chosen.options]
    chosen.options |= dict.fromkeys(assumed, 1)
    return assumed
