"""What ties a list to its club, and a game to the file that it came from: changing a tie, and testing one."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from muster.clubs.editor import ClubEditor
from muster.files.toml_editor import apply_changes
from muster.files.toml_reader import toml_in
from muster.lists.loading import ListLoader
from muster.lists.price_history import price_record
from muster.play.files import play_text, read_play
from muster.text.findings import MusterError
from muster.workspace.headings import lists_following, title_of


def with_reference(data: bytes, old: str, new: str | None) -> bytes:
    """Return the file with `new` where it names `old`. One that cannot be read is left as it is."""
    if old == new:
        return data
    with suppress(MusterError):
        file = toml_in(data)
        if file.kind == "list":
            return apply_changes(file.text, {"club": old}, {"club": new}).encode()
        play = read_play(file)
        armies = (army.changed(file=new) if army.file == old else army for army in play.armies)
        return play_text(play.changed(armies=tuple(armies))).encode()
    return data


def was_priced_under(data: bytes, club: Path) -> bool:
    """Whether a list, when it was last saved, had this club's name and the total that this club gives."""
    with suppress(MusterError):
        document = ListLoader(club).read(toml_in(data))
        then, now = document.choices.last_priced, price_record(document.choices, document.bare_assessment)
        return then is not None and (then.club, then.total) == (now.club, now.total)
    return False


def lists_needing(before: ClubEditor, after: ClubEditor) -> list[str]:
    """Name the club's lists that use an entry of its own that `after` no longer has."""
    if not before.lost_in(after):
        return []
    names = []
    for path in lists_following(before.club.path):
        with suppress(MusterError):
            document = ListLoader().open(path)
            now = document.bare_assessment
            later = replace(document, context=after.club.context).bare_assessment
            if (now.total, len(now.errors)) != (later.total, len(later.errors)):
                names.append(title_of(path))
    return names
