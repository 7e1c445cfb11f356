"""The units that may be added to a list, by faction, each at its cost in that army."""

from collections.abc import Iterator, Sequence
from functools import partial

from muster.games.middle_earth.offers.lines import count_field, named_profiles, search_names
from muster.games.middle_earth.offers.options import OPTIONS, cost_of_lines
from muster.games.middle_earth.offers.summaries import profile_summary
from muster.games.middle_earth.rules.army import MiddleEarthDocument
from muster.games.middle_earth.rules.army_checks import side_name
from muster.games.middle_earth.rules.files import MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.lines import with_unit
from muster.lists.offers import EditOffer, OfferGroup
from muster.offers import WholeField
from muster.text.language import Message, Words, amount

_NO_FACTION = "-"


class _NewcomersField(WholeField):
    """How many models to add. An empty box is one."""

    def read(self, given: object) -> int:
        return super().read(1 if given == "" else given)


class Additions:
    """Makes the offers that add a unit to one list."""

    def __init__(self, document: MiddleEarthDocument) -> None:
        self._document, self._catalog = document, document.context.catalog
        self._models = document.bare_assessment.models
        self._fielded = {each: model for model in self._models for each in model.profile.characters}

    def group(self) -> OfferGroup:
        """Return the one way to add a unit. Its cursor starts on the faction of the last line."""
        last = self._models[-1].profile.factions if self._models else ()
        return OfferGroup(
            "add",
            Message("middle-earth-edit.add"),
            self._factions,
            question=Message("middle-earth-edit.which-faction"),
            about=lambda units: str(Message("ask.add-help")),
            usual=last[0] if last else "",
            adds=True,
        )

    def _factions(self) -> Iterator[OfferGroup]:
        """Yield the factions: the army's own first, then those of its side, so that a search prefers them."""
        profiles, factions = self._catalog.profiles, self._catalog.factions
        members: dict[str, list[str]] = {key: [] for key in factions}
        for key in named_profiles(self._catalog):
            for each in profiles[key].factions or (_NO_FACTION,):
                members.setdefault(each, []).append(key)
        own = dict.fromkeys(key for model in self._models for key in model.profile.factions)
        sides = {model.profile.side for model in self._models}
        stocked = [key for key in dict.fromkeys([*own, *members]) if members.get(key)]
        for key in sorted(stocked, key=lambda key: profiles[members[key][0]].side not in sides):
            faction = factions.get(key)
            yield OfferGroup(
                key,
                faction.name if faction else Message("middle-earth-edit.no-faction"),
                partial(self._offers, members[key], faction.warrior if faction else None),
                question=Message("middle-earth-edit.which-profile"),
                hint=side_name(profiles[members[key][0]].side),
                names=faction.spellings if faction else (),
            )

    def _offers(self, keys: Sequence[str], plain_warrior: str | None) -> Iterator[EditOffer]:
        profiles = self._catalog.profiles
        for key in sorted(keys, key=lambda key: (key != plain_warrior, profiles[key].kind == "hero")):
            profile = profiles[key]
            yield EditOffer(
                f"add-{key}",
                profile.name,
                partial(self._added, key),
                [] if profile.kind == "hero" else [count_field(profile.name, 1)],
                aside=Message(f"middle-earth-edit.kind-{profile.kind}"),
                about=partial(profile_summary, key, self._catalog),
                names=search_names(key, self._catalog),
                refused=self._refusal(key),
                cost_of=partial(cost_of_lines, self._document),
                then=OPTIONS,
                variants=partial(self._equipped_offers, key),
            )

    def _refusal(self, key: str) -> Words:
        """Say if the character is in the army already, under this profile or another."""
        for character in self._catalog.profiles[key].characters & self._fielded.keys():
            if (model := self._fielded[character]).key == key:
                return Message("web.fielded")
            return Message("middle-earth-edit.fielded-as", name=model.profile.name)
        return ""

    def _equipped_offers(self, key: str) -> Iterator[EditOffer]:
        """Yield the ways to add troops with one piece of gear, or with none. Each says what a model costs."""
        army, profile = self._document.bare_assessment, self._catalog.profiles[key]
        if profile.kind == "hero":
            return
        gear = sorted(profile.options, key=lambda option: self._catalog.options[option].one_bearer)
        for options in [(), *((option,) for option in gear)]:
            if (model := army.newcomer(MiddleEarthUnit(profile=key, options=options))) is None:
                continue
            bare = Message("building.no-option" if gear else "web.add")
            yield EditOffer(
                f"add-{key}--{''.join(options)}",
                self._catalog.options[options[0]].name if options else bare,
                partial(self._added, key, options=options),
                [_NewcomersField("count", profile.name, default=1, low=1)],
                aside=amount(army.price_of(model).each),
            )

    def _added(self, profile: str, count: int = 1, options: tuple[str, ...] = ()) -> MiddleEarthList:
        unit = MiddleEarthUnit(profile=profile, count=count, options=options)
        return with_unit(self._document.choices, unit, self._catalog)
