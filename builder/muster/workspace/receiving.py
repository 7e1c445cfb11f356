"""Takes files into a folder from an upload, from its bin or from a link. `incoming` then places them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from muster import limits
from muster.campaign.storage.ledger import read_campaign
from muster.files.paths import file_stem
from muster.files.reading import require_size
from muster.files.toml_reader import toml_in
from muster.lists.document import Document
from muster.lists.loading import game_of, read_club
from muster.lists.price_history import price_record
from muster.lists.sharing import club_text
from muster.play.files import read_play, read_result
from muster.text.findings import MusterError
from muster.text.language import Message, t
from muster.workspace.folder import Workspace, file_in, whole_file
from muster.workspace.headings import heading_at, lists_following, title_of
from muster.workspace.incoming import Arrivals, IncomingFile, bring_in
from muster.workspace.references import was_priced_under


def add_uploads(workspace: Workspace, uploads: Sequence[tuple[str, bytes]]) -> Arrivals:
    """Add files, given as names and contents. If one of them does not open, none is added."""
    for name, data in uploads:
        _require_readable(name, data)
    return bring_in(workspace, [IncomingFile(name.replace("\\", "/"), data) for name, data in uploads])


def _require_readable(name: str, data: bytes) -> None:
    file = toml_in(require_size(data, limits.CAMPAIGN_BYTES, name), name)
    kind = file.kind
    if kind != "campaign":
        require_size(data, limits.FILE_BYTES, name)
    match kind:
        case "campaign":
            read_campaign(file)
        case "play":
            read_play(file)
        case "result":
            read_result(file)
        case "list":  # Without its club, which may come later.
            file.read(game_of(file).list_model)
        case "club" | "other":
            read_club(file, Path(name))


def restore_from_bin(workspace: Workspace, file: str) -> Arrivals:
    """Bring a file back, with its club if it is a list whose club is in the bin too."""
    path = file_in(workspace.bin(), file)
    named = {each.file for each in heading_at(path).references if each.kind == "club"}
    clubs = [club for club in workspace.discarded() if club.name in named and _is_club_of(path, club)]
    paths = [*clubs, path]
    strayed = [
        (other, club.name)
        for club in paths
        for other in lists_following(workspace.folder / club.name)
        if other.parent == workspace.folder and _is_club_of(other, club)
    ]
    files = [IncomingFile(each.name, whole_file(each), each.stat().st_mtime) for each in paths]
    arrivals = bring_in(workspace, files, "bin")
    for other, name in strayed:
        if (club := arrivals.places[name]).name != name:
            workspace.redirect_reference(other, heading_at(other).references[0], club)
            arrivals.notes.append(
                Message("workspace.arrival-now-follows", file=title_of(other), other=title_of(club))
            )
    return arrivals


def _is_club_of(list_path: Path, binned: Path) -> bool:
    """Whether a list means the binned club of the name that it gives.

    Another file can have taken that name outside the app, or under release 1.1. The list's total then tells.
    """
    data, holder = whole_file(list_path), binned.parent.parent / binned.name
    return not holder.exists() or (was_priced_under(data, binned) and not was_priced_under(data, holder))


def under_own_club(workspace: Workspace, sent: Document) -> Document | None:
    """Return the list under the folder's club of the link's club's name, if that has other figures."""
    found = []
    for file in sorted(workspace.files("club", sent.game.id), key=lambda file: file != workspace.site_club):
        with suppress(MusterError):
            if (club := workspace.club(file)) and club.context.club_name == sent.context.club_name:
                found.append(club)
    # The site's club is today's by definition, so a copy of its former figures does not count.
    rivals = found[:1] if found and found[0].path.name == workspace.site_club else found
    if not rivals or any(club_text(club.context) == club_text(sent.context) for club in rivals):
        return None
    then = price_record(sent.choices, sent.bare_assessment)  # So that each figure that moved is named.
    choices = sent.choices.changed(club=rivals[0].path.as_posix(), last_priced=then)
    return replace(sent, choices=choices, context=rivals[0].context)


def with_club_kept(workspace: Workspace, sent: Document) -> tuple[Document, list[Message]]:
    """Store the link's club unless the folder has it. Return the list naming that file, and what to tell."""
    context = sent.context
    if context.club is None:
        return sent, []
    if under_own_club(workspace, sent):  # Two clubs of one name could not be told apart.
        context = replace(
            context, club_name=t("link.club-of-link", club=context.club_name)[: limits.NAME_LENGTH]
        )
    file = IncomingFile(f"{file_stem(context.club_name or '')}.toml", club_text(context).encode())
    arrivals = bring_in(workspace, [file])
    choices = sent.choices.changed(club=arrivals.places[file.name].as_posix())
    return replace(sent, choices=choices, context=context), arrivals.notes
