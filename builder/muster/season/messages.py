"""The messages of a season, each of which is one link. docs/season.md gives their format."""

from typing import Annotated

from pydantic import Field

from muster import limits
from muster.campaign.storage.events import HeldPrices, Join
from muster.campaign.storage.member_records import Bulletin, PositiveNumber, Step
from muster.files import links
from muster.files.fields import Amount, Key, Label, Passage, Record
from muster.files.toml_reader import TomlFile, parse_toml
from muster.files.toml_writer import write_table
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import t

TO_MEMBERS = ("invitation", "bulletin")
TO_ORGANISER = ("entry", "orders")
HANDOVER = "campaign"  # The organiser's whole file.


class Decisions(Record):
    """What the organiser has decided on the members' steps, by their tickets."""

    accepted: tuple[Key, ...] = ()
    entered: dict[Key, Key] = {}  # The accepted entries, each with the id that its army was given.
    refused: dict[Key, Passage] = {}


class OrganiserPost(Record):
    """From the organiser: a bulletin, or an invitation, which is one without armies."""

    campaign: Key
    game: Key
    name: Label
    limit: Amount | None = None
    prices: HeldPrices
    addressee: Key | None = None  # The army that it is for, unless it is for everyone.
    start: Join  # Its lists are abridged, and have no prices.
    changes: dict[Key, Table] = {}  # By army: how its list differs from the abridged one, once spelled out.
    bulletin: Bulletin
    answers: Decisions = Decisions()

    @property
    def kind(self) -> str:
        return "bulletin" if self.bulletin.standings else "invitation"


class Orders(Record):
    """From a member: every step of his that no bulletin has answered. An entry is orders that join."""

    campaign: Key
    name: Label  # The campaign's, for whoever lacks it.
    revision: PositiveNumber  # Of the bulletin that he has.
    steps: Annotated[tuple[Step, ...], Field(min_length=1, max_length=limits.STEPS)]

    @property
    def kind(self) -> str:
        return "entry" if self.steps[0].kind == "join" else "orders"


def fragment_of(message: OrganiserPost | Orders) -> str:
    """Return what follows the "#" in a message's link."""
    return links.pack(message.kind, write_table(message.stored()))


def read_post(link: str) -> OrganiserPost:
    return _contents(link, TO_MEMBERS).read(OrganiserPost)


def read_orders(link: str) -> Orders:
    return _contents(link, TO_ORGANISER).read(Orders)


def _contents(link: str, kinds: tuple[str, ...]) -> TomlFile:
    if (kind := links.kind_of_link(link)) not in kinds:
        raise refusal("link.other-kind")
    return parse_toml(links.unpack(kind, link), t("season.the-link"))
