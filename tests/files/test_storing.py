import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from muster.clubs import spreadsheet_import as clubs
from muster.files import storing, writing
from muster.files.storing import ChangedMeanwhile
from muster.files.writing import write_file
from muster.lists.editor import ListEditor
from muster.lists.loading import open_club
from muster.lists.saving import save, save_club
from muster.text.findings import MusterError
from tests.support import COMMAND, club_file, list_file, opened, take, unit, write

PROFILES = ["theoden", "lurtz", "ent", "merry", "legolas", "gimli", "isildur", "elrond"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, locks or accounts")


def names_here():
    return sorted(path.name for path in Path().iterdir() if path.name != ".home")


def price_sheet(profile, points):
    return write(f"{profile}.csv", f"id,points\n{profile},{points}\n")


def test_imports_at_once_into_one_club_all_remain():
    club_file("")
    flags = ["--club", "club.toml", "--table", "profiles", "--yes"]
    runs = [
        subprocess.Popen([*COMMAND, "catalog", "import", price_sheet(key, 901 + n), *flags])
        for n, key in enumerate(PROFILES)
    ]
    assert [each.wait() for each in runs] == [0] * 8
    profiles = open_club(Path("club.toml")).context.catalog.profiles
    assert [profiles[key].points for key in PROFILES] == list(range(901, 909))


def test_a_cell_that_was_changed_since_the_preview_is_not_overwritten():
    club = open_club(club_file(""))
    made = clubs.changes_in_sheets({"a.csv": b"id,points\nent,130\n"}, [club.game], club, "profiles")
    theirs = club_file("[profiles.ent]\npoints = 150").read_bytes()
    with pytest.raises(ChangedMeanwhile):
        made.write(club.path)
    assert club.path.read_bytes() == theirs


def test_the_second_of_two_editors_is_told_of_the_first():
    path = list_file(unit("ent"))
    write(path, path.read_text().replace("\n", "\r\n"))
    first, second = (ListEditor(opened(path), saved=True) for _ in range(2))
    for name in ("One", "Two"):
        take(first, "list-name", name=name)
        first.save(path, overwrite=True, seen=first.version)
    with pytest.raises(ChangedMeanwhile, match="changed elsewhere"):
        second.save(path, overwrite=True, seen=second.version)
    assert opened(path).choices.name == "Two"


def test_a_text_editor_that_saves_during_a_write_is_not_undone():
    path = club_file("")

    def rewrite(text):
        club_file("limit = 300")
        return text + "limit = 500\n"

    with pytest.raises(ChangedMeanwhile):
        save_club(path, rewrite)
    assert open_club(path).context.club.limit == 300


def test_a_club_that_would_not_open_is_never_written():
    text = club_file("").read_text()
    with pytest.raises(MusterError, match=r"(?s)could not have opened.*line 5 \(limit\)"):
        save_club(Path("club.toml"), text + 'limit = "many"\n')
    assert Path("club.toml").read_text() == text


def test_a_list_or_a_club_is_never_saved_past_the_size_that_opens():
    text = list_file(unit("ent")).read_text() + "[last_priced]\n#"
    full = write("list.toml", text.ljust(999_999, "x")).read_text()
    with pytest.raises(MusterError, match="would pass the limit of 1 MB"):
        save(opened("list.toml"), Path("list.toml"), overwrite=True)
    club = club_file("").read_text()
    with pytest.raises(MusterError, match="would pass the limit of 1 MB"):
        save_club(Path("club.toml"), lambda old: old + "#" * 1_000_000)
    assert (Path("list.toml").read_text(), Path("club.toml").read_text()) == (full, club)


def test_the_next_write_clears_away_what_a_killed_one_left(muster):
    killed = "import os; os.fsync = lambda _: os._exit(9); from muster.ui.cli.main import main; main()"
    start = ["campaign", "start", "c.toml", str(list_file(unit("ent")))]
    write(".c.toml.mine.tmp", "not Muster's")
    assert subprocess.run([sys.executable, "-c", killed, *start]).returncode == 9
    assert len(names_here()) == 3
    muster.ok(*start)
    assert names_here() == [".c.toml.mine.tmp", "c.toml", "list.toml"]


@posix
def test_a_link_that_loops_is_refused_and_left_alone(muster):
    Path("loop.toml").symlink_to("loop.toml")
    list_file(unit("ent"))
    for command in (
        ["campaign", "start", "loop.toml", "list.toml"],
        ["campaign", "undo", "loop.toml"],
        ["new", "loop.toml", "--from", "rohan"],
        ["new", "loop.toml/a.toml", "--from", "rohan"],
        ["export", "list.toml", "-o", "loop.toml", "--force"],
    ):
        result = muster(*command)
        assert result.code == 2 and "this path cannot be used" in result.err
    assert Path("loop.toml").is_symlink()


@posix
def test_a_shared_campaign_keeps_its_rights_and_needs_no_file_of_the_first_account(muster):
    muster.ok("campaign", "start", "c.toml", list_file(unit("ent")), list_file(unit("ent"), file="b.toml"))
    Path(".c.toml.lock").mkdir()  # As unusable as the lock file that release 1.0 left to other accounts.
    Path("c.toml").chmod(0o664)
    group = next((each for each in os.getgroups() if each != os.getgid()), os.getgid()) if os.getuid() else 50
    os.chown("c.toml", -1, group)
    muster.ok("campaign", "retire", "c.toml", "b")
    status = Path("c.toml").stat()
    assert (status.st_mode & 0o777, status.st_gid) == (0o664, group)


def test_a_busy_folder_is_waited_for_and_then_refused(monkeypatch):
    document = opened(list_file(unit("ent")))
    monkeypatch.setattr(storing, "_PATIENCE", 0.1)
    with storing.locked(Path().resolve()), ThreadPoolExecutor() as other:
        early = other.submit(save, document, Path("a.toml"), overwrite=False).exception()
    assert "still writing" in str(early) and not Path("a.toml").exists()
    save(document, Path("a.toml"), overwrite=False)


def test_a_save_leaves_no_lock_in_the_folder_and_goes_ahead_where_none_can_be_had(monkeypatch):
    path = list_file(unit("ent"))
    save(opened(path), path, overwrite=True)
    monkeypatch.setenv("MUSTER_HOME", str(path / "no-folder"))
    save(opened(path), Path("copy.toml"), overwrite=False)
    assert names_here() == ["copy.toml", "list.toml"]


@pytest.mark.parametrize(("refusals", "expected"), [(3, "new"), (99, "old")])
def test_windows_is_given_a_moment_to_let_go_of_a_file(monkeypatch, refusals, expected):
    path, replace, left = write("a.txt", "old"), os.replace, iter(range(refusals))

    def while_scanned(*paths):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(writing, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(writing, "time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr(os, "replace", while_scanned)
    with pytest.raises(MusterError, match="access is denied") if expected == "old" else nullcontext():
        write_file(path, "new")
    assert (path.read_text(), names_here()) == (expected, ["a.txt"])


def test_a_browser_saves_without_any_lock(monkeypatch):
    monkeypatch.setattr(storing, "sys", SimpleNamespace(platform="emscripten"))
    path = list_file(unit("ent"))
    save(opened(path), path, overwrite=True)
    assert opened(path).choices.last_priced.total == "120" and not Path(".home/locks").exists()
