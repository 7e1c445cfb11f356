"""The offers that edit a list: what a game must describe, and those that are the same in every game.

An offer is made for a list as it stands, and its result is the new list. It may make the list illegal, which
the findings then say.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import starmap
from typing import Generic

from typing_extensions import TypeVar

from muster.lists.advice import Topic
from muster.lists.choices import ListFile
from muster.lists.document import AnyDocument, Document
from muster.look import COLOUR_NAMES, EMBLEM_NAMES
from muster.offers import (
    Alternative,
    AmountField,
    Help,
    Offer,
    OneOfField,
    TextField,
    Values,
    find_offer,
    no_help,
)
from muster.text.findings import refusal
from muster.text.language import Message, Name, Words, amount
from muster.text.names import fold

DocumentT = TypeVar("DocumentT", bound=AnyDocument, default=Document)
_AUTOMATIC = "automatic"


@dataclass(frozen=True, kw_only=True)
class EditOffer(Offer[ListFile]):
    """An offer whose result is the new list. "Its line" is the one that it adds, or else the one it edits."""

    then: str = ""  # The key of the offer or group, on its line, that the questionnaire goes on to.
    opens_line: bool = False  # Whether its line is shown next.
    notice: Words = ""  # What the questionnaire says afterwards.
    # Shortcuts that a page draws in its place. Their keys start with its own.
    variants: Callable[[], Iterable["EditOffer"]] = tuple


@dataclass(frozen=True)
class OfferGroup:
    """Offers and further groups under one label. They are made only when someone looks inside.

    In a `checklist`, the offers that are `held` or not are boxes to tick. The questionnaire asks for fields
    once the ticking is done: those of the boxes just ticked, and those of the offers that are not boxes.
    """

    key: str
    label: Words
    make_entries: Callable[[], Iterable["EditOffer | OfferGroup"]]
    _: KW_ONLY
    menu_label: Words = ""  # In the questionnaire's menu, if the label will not do.
    question: Words = ""  # Above its entries in the questionnaire, if the label will not do.
    hint: Words = ""  # Beside its label on a page.
    about: Help = no_help
    names: Iterable[object] = ()  # Other words that find it.
    usual: str = ""  # The key of the entry that the cursor starts on.
    checklist: bool = False
    adds: bool = False  # Whether its offers add things, which typing a name then finds from the menu above.

    @cached_property
    def entries(self) -> list["EditOffer | OfferGroup"]:
        return list(self.make_entries())


OfferEntry = EditOffer | OfferGroup


class ListOffers(ABC, Generic[DocumentT]):
    """The edits that a game offers for one list. Only `additions` is needed; Muster adds the common ones.

    The browser draws them one after another, unless the game's `templates/` has a `line.html` or a
    `terms.html`, which are given the offers by key as `offers`. In the army, its `group.html` follows each
    group and its `new_group.html` the last. In the catalog, its `added.html` follows the line just added.
    They may call further methods of the game's own class, as `edits`.
    """

    usual_limit: int
    line_menu_stays_open = False  # Whether the questionnaire expects several edits to a line in a row.

    def __init__(self, document: DocumentT) -> None:
        self.document = document

    @abstractmethod
    def additions(self) -> Iterable[OfferEntry]:
        """Return the ways to add a unit. Each innermost group is a section of the browser's catalog."""

    def additions_basis(self) -> object:
        """Return all of the list that its additions depend on. A page keeps them while its `repr` holds."""
        return self.document.choices

    def line_offers(self, unit: str) -> Iterable[OfferEntry]:
        """Return what may be done to one line. This includes its `count_offer`."""
        return ()

    def count_offer(self, unit: str, group: str) -> EditOffer | None:
        """Return the offer that resizes a line, from the group where it is shown. Its field is "count"."""
        return None

    def starting_offers(self) -> Iterable[EditOffer]:
        """Return the boxes that a player may tick as he starts a list."""
        return ()

    def glance(self, unit: str, units: str) -> str:
        """Return a line's main figures, to show under its name."""
        return ""

    def list_offers(self) -> Iterable[OfferEntry]:
        """Return what may be done to the list as a whole."""
        return ()

    def panel_notes(self, unit: str | None) -> list[str]:
        """Return what the questionnaire shows under the list, while this line is being edited."""
        return []


def offers_of(document: AnyDocument) -> ListOffers[AnyDocument]:
    return document.game.offers(document)


def cost_in(document: AnyDocument) -> Callable[[ListFile], Fraction]:
    """Return the function that prices an edit: how far the total moves, with every discount and surcharge."""
    return lambda new: document.with_choices(new).bare_assessment.total - document.bare_assessment.total


def offers_in(entries: Iterable[OfferEntry], wanted: str = "") -> Iterator[EditOffer]:
    """Yield every offer, however deep. Groups whose key begins the key `wanted` are opened first."""
    for entry in sorted(entries, key=lambda each: not wanted.startswith(each.key)):
        if isinstance(entry, OfferGroup):
            yield from offers_in(entry.entries, wanted)
        else:
            yield entry
            if wanted.startswith(entry.key):
                yield from entry.variants()


def find_edit(document: AnyDocument, key: str, line: str | None = None) -> EditOffer:
    """Return the offer with this key, on a line or on the whole list. Refuse one that is not made now."""
    game = offers_of(document)
    if line:
        entries = line_entries(document, line)
    else:
        entries = [*settings_offers(document), *game.additions(), *game.list_offers(), advice_group(document)]
    return find_offer(offers_in(entries, key), key)


def line_entries(document: AnyDocument, unit: str) -> list[OfferEntry]:
    """Return all that may be done to a line: the game's offers, then those that every line has."""
    if all(each.id != unit for each in document.choices.units):
        raise refusal("edit.no-such-line", id=unit)
    return [*offers_of(document).line_offers(unit), *common_line_offers(document, unit)]


def common_line_offers(document: Document, unit: str) -> list[EditOffer]:
    choices, line = document.choices, document.choices.unit(unit)

    def duplicate() -> ListFile:
        return choices.adding(line.twin(), document.game.id_stem(line, document.context), after=unit)

    def fields(values: Values) -> Iterator[OneOfField]:
        others = (each for each in document.bare_assessment.units if each.id != unit)
        after = (Message("ask.after-line", line=each.description) for each in others)
        places = list(starmap(Alternative, enumerate([Message("ask.first-place"), *after])))
        yield OneOfField("position", Message("ask.move-where"), alternatives=places)

    return [
        EditOffer("duplicate", Message("ask.duplicate"), duplicate),
        EditOffer("move", Message("ask.move"), lambda position: choices.moving(unit, position), fields),
        EditOffer("remove", Message("ask.remove"), partial(choices.removing, unit)),
    ]


def settings_offers(document: AnyDocument) -> list[EditOffer]:
    """Return the offers that set the list's name, player and emblem and, outside a campaign, its limit."""
    choices = document.choices
    name = TextField("name", Message("ask.name"), default=choices.name, question=Message("ask.list-name"))
    player = TextField(
        "player", Message("common.player"), default=choices.player, question=Message("ask.player")
    )
    limit = AmountField(
        "limit",
        Message("web.points-limit"),
        default=choices.limit or 0,
        question=Message("ask.list-limit"),
        hint=Message("web.limit-hint"),
    )
    offers = [
        EditOffer("list-name", name.label, choices.changed, [name], aside=choices.name),
        EditOffer("list-player", player.label, choices.changed, [player], aside=choices.player),
        _emblem_offer(document),
        EditOffer(
            "list-limit",
            Message("common.limit"),
            lambda limit: choices.changed(limit=Fraction(limit) or None),
            [limit],
            aside=amount(limit.default),
        ),
    ]
    return offers[:-1] if document.in_campaign else offers


def _emblem_offer(document: Document) -> EditOffer:
    """Return the offer that chooses the army's emblem and colour, or leaves them to follow from the list."""
    choices, shown = document.choices, document.assess().emblem

    def field(key: str, label: str, names: Mapping[str, Name]) -> OneOfField:
        in_order = sorted(names.items(), key=lambda each: fold(str(each[1])))
        alternatives = [Alternative(_AUTOMATIC, Message("edit.automatic")), *starmap(Alternative, in_order)]
        default = getattr(choices, key) or _AUTOMATIC
        return OneOfField(key, Message(label), alternatives=alternatives, default=default)

    def choose(**chosen: str) -> ListFile:
        return choices.changed(**{key: None if each == _AUTOMATIC else each for key, each in chosen.items()})

    fields = [field("emblem", "edit.emblem", EMBLEM_NAMES), field("colour", "edit.colour", COLOUR_NAMES)]
    aside = Message("common.words", words=[EMBLEM_NAMES[shown.key], COLOUR_NAMES[shown.colour]])
    return EditOffer("list-emblem", Message("edit.emblem"), choose, fields, aside=aside)


def advice_group(document: AnyDocument, unit: str | None = None) -> OfferGroup:
    """Return the advice on the list or on one line, as offers. A topic with no tip says so."""

    def entries() -> Iterator[EditOffer]:
        for topic in document.advice(unit):
            yield from tip_offers(document, topic)
            if not topic.tips:
                words = Message("common.pair", label=topic.title, value=topic.otherwise)
                yield EditOffer(f"take-{topic.key}", words, document.choices.changed)

    return OfferGroup("take", Message("ask.advice"), entries, question=Message("ask.advice-question"))


def tip_offers(document: AnyDocument, topic: Topic) -> Iterator[EditOffer]:
    """Yield an offer for each tip. One that cannot be applied has no verb, and leaves the list as it is."""
    for number, tip in enumerate(topic.tips):
        verb = (tip.action or Message("ask.apply")) if tip.result else ""
        result = tip.result or document.choices
        yield EditOffer(f"take-{topic.key}-{number}", tip.words, result.changed, verb=verb, aside=verb)
