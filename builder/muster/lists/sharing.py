"""A list in a link: its file, then a form feed and its club's file if it has one. Comments are left out."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from muster.files import links
from muster.files.preferences import site_address
from muster.files.toml_reader import parse_toml
from muster.files.toml_writer import write_table
from muster.lists.choices import AnyContext, ListFile
from muster.lists.document import Document, context_for
from muster.lists.loading import game_of, read_club
from muster.lists.price_history import price_record
from muster.lists.saving import list_text
from muster.text.findings import MusterError, refusal
from muster.text.language import t

_KIND = "list"
_BETWEEN = "\f"  # No TOML file can hold one.


def fragment_of(document: Document) -> str:
    """Return what follows the "#" in a link to this list."""
    if document.in_campaign:  # Its price rests on the campaign's records too.
        raise refusal("link.in-campaign")
    army = document.assess()
    choices = document.choices.changed(name=army.name, club=None, retired_ids=())
    # The sender's total prices nothing. It warns a receiver whose catalog gives another.
    priced = price_record(choices, document.bare_assessment).changed(figures={})
    text = list_text(replace(document, choices=choices.changed(last_priced=priced), text=None))
    club = club_text(document.context)
    return links.pack(_KIND, text + _BETWEEN + club if club else text)


def roster_link(document: Document) -> str | None:
    """Return the link for the roster's QR code, if the site's address is known and the list fits in one."""
    if address := site_address():
        with suppress(MusterError):
            return f"{address}#{fragment_of(document)}"
    return None


def open_link(link: str) -> Document:
    """Return the list that a link holds, under the club that it holds. No file is read or written."""
    text, _, sent_club = links.unpack(_KIND, link).partition(_BETWEEN)
    file = parse_toml(text, t("link.the-link"))
    game = game_of(file)
    choices: ListFile = file.read(game.list_model).changed(game=game.id, club=None)
    club = read_club(parse_toml(sent_club, t("link.its-club")), Path("club")) if sent_club else None
    context = context_for(game, club)
    return Document(game, game.as_opened(choices, context), context)


def club_text(context: AnyContext) -> str:
    """Return a club's name and figures as a file without comments, or "" if there is no club."""
    if context.club is None:
        return ""
    return write_table(context.club.changed(name=context.club_name or "").stored())
