"""The offers on one line: its profile, its size, its hero's name, and splitting it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from muster.games.middle_earth.offers.options import OPTIONS, options_checklist
from muster.games.middle_earth.offers.summaries import profile_summary
from muster.games.middle_earth.rules.army import MiddleEarthDocument
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.formations import AssessedFormation
from muster.games.middle_earth.rules.lines import change_some, id_stem, resized, split_line, with_members
from muster.games.middle_earth.rules.models import Model
from muster.lists.offers import EditOffer, OfferEntry
from muster.offers import Alternative, OneOfField, TextField, WholeField
from muster.text.language import Message, Name, Words
from muster.text.names import fold


def line_offers(document: MiddleEarthDocument, unit: str) -> Iterator[OfferEntry]:
    line, model = document.choices.unit(unit), document.bare_assessment.model(unit)
    yield options_checklist(document, model) if model else _profile_offer(document, line)
    if count := count_offer(document, unit):
        yield count
        for formation in document.bare_assessment.formations:
            if model and model in formation.members:
                yield _member_count_offer(document.choices, model, formation)
    if model and (model.is_hero or line.name):
        yield _name_offer(document, model)
    if line.count > 1:
        yield _split_offer(document, line)


def count_offer(document: MiddleEarthDocument, unit: str, group: str = "") -> EditOffer | None:
    """Return the offer that resizes a line. A lone character or named hero has none."""
    army = document.bare_assessment
    model = army.model(unit)
    if model and model.count == 1 and (model.profile.character or model.own_name):
        return None
    formation = next((each for each in army.formations if each.group_key == group), None)
    if model and formation and model in formation.members:
        return _member_count_offer(document.choices, model, formation)
    line = model.unit if model else document.choices.unit(unit)
    return EditOffer(
        "count",
        Message("middle-earth-edit.count"),
        partial(resized, document.choices, unit),
        [count_field(model.short_name if model else line.profile, line.count)],
    )


def _member_count_offer(choices: MiddleEarthList, model: Model, formation: AssessedFormation) -> EditOffer:
    """Return the offer that enlists models straight into a formation, or dismisses some of its own."""
    standing = formation.members[model]
    elsewhere = max(0, model.count - standing)

    def counted(count: int) -> MiddleEarthList:
        return resized(
            with_members(choices, formation.number, {model.id: count}), model.id, elsewhere + count
        )

    field = count_field(model.short_name, standing)
    field = replace(field, low=0 if elsewhere else 1, high=field.high - elsewhere)
    label = Message("middle-earth-edit.count-in", formation=formation.title)
    return EditOffer(f"count-{formation.group_key}", label, counted, [field])


def count_field(name: Words, usual: int) -> WholeField:
    question = Message("middle-earth-edit.how-many", name=name)
    return WholeField("count", Message("middle-earth-edit.models"), default=usual, low=1, question=question)


def named_profiles(catalog: MiddleEarthCatalog) -> list[str]:
    """Return the profiles that their own id finds. A club's own profile may have taken one's name."""
    return [key for key in catalog.profiles if catalog.find("profiles", key) == key]


def search_names(key: str, catalog: MiddleEarthCatalog) -> tuple[object, ...]:
    """Return the words that find a profile, such as its name followed by its people's."""
    profile = catalog.profiles[key]
    name, people = profile.name, catalog.peoples[profile.people].name
    return name, key, *profile.spellings, Name(f"{name.en} {people.en}", f"{name.fr} {people.fr}")


def _profile_offer(document: MiddleEarthDocument, line: MiddleEarthUnit) -> EditOffer:
    """Return the offer that mends a line whose profile the catalog lacks."""
    catalog, label = document.context.catalog, Message("middle-earth-edit.swap")
    profiles = [
        Alternative(
            key,
            catalog.profiles[key].name,
            about=partial(profile_summary, key, catalog),
            names=search_names(key, catalog),
        )
        for key in named_profiles(catalog)
    ]
    field = OneOfField(
        "profile",
        label,
        alternatives=sorted(profiles, key=lambda each: fold(str(each.label))),
        question=Message("middle-earth-edit.which-profile"),
    )
    return EditOffer(
        "swap",
        label,
        lambda profile: document.choices.replacing(line.changed(profile=profile)),
        [field],
        verb=Message("web.apply"),
    )


def _name_offer(document: MiddleEarthDocument, model: Model) -> EditOffer:
    def named(name: str) -> MiddleEarthList:
        """Out of a line of several, the one who is named gets a line of his own."""
        choices = document.choices.replacing(model.unit.changed(name=""))
        return change_some(choices, model.id, 1, model.catalog, name=name) if name else choices

    key = "middle-earth-edit.new-hero-name" if model.unit.name else "middle-earth-edit.hero-name"
    field = TextField(
        "name",
        Message("middle-earth-edit.own-name"),
        default=model.unit.name,
        question=Message(key, name=model.short_name),
    )
    return EditOffer("hero-name", Message("middle-earth-edit.name-hero"), named, [field])


def _split_offer(document: MiddleEarthDocument, line: MiddleEarthUnit) -> EditOffer:
    field = WholeField(
        "count",
        Message("middle-earth-edit.models"),
        default=line.count // 2,
        low=1,
        high=line.count - 1,
        question=Message("middle-earth-edit.split-count"),
    )
    stem = id_stem(line, document.context.catalog)
    return EditOffer(
        "split",
        Message("middle-earth-edit.split"),
        lambda count: split_line(document.choices, line.key, count, stem)[0],
        [field],
        verb=Message("middle-earth-edit.to-new-line"),
        then=OPTIONS,
        opens_line=True,
    )
