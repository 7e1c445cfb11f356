"""The games of a folder: starting one, and saving it at every tap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from muster.campaign.rounds.description import next_foe
from muster.campaign.rounds.scenarios import next_briefing
from muster.campaign.storage.ledger import open_campaign
from muster.files.reading import read_bytes
from muster.files.storing import store, version_of
from muster.files.toml_reader import TomlFile, open_toml, toml_in
from muster.lists.document import AnyDocument
from muster.look import Emblem
from muster.play.files import FieldedArmy, PlayFile, documents_of, fielded, new_play, play_text, read_play
from muster.play.live_game import LiveGame
from muster.play.sheets import TURN, play_rules_of
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.workspace.editors import OpenFiles
from muster.workspace.folder import Workspace


@dataclass(frozen=True)
class ListedPlay:
    """A game of the folder, or why it does not open."""

    file: str
    content: PlayFile | None = None
    problem: MusterError | None = None
    emblems: Sequence[Emblem] = ()  # Of its armies, while it is going on.

    @property
    def names(self) -> list[object]:
        return [army.choices.get("name", "") for army in self.content.armies] if self.content else []

    @property
    def is_over(self) -> bool:
        return bool(self.content and self.content.ending)

    @property
    def is_blank(self) -> bool:
        content = self.content
        if content is None or any(army.left_behind for army in content.armies):
            return False
        return not (content.taps or content.marks or content.pending)

    @property
    def turn(self) -> int:
        return self.content.marks.get(TURN.key, TURN.start) if self.content else 0


class Plays:
    """Starts, opens and saves the games of a folder."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._open = OpenFiles[LiveGame]()

    def listed(self) -> Iterator[ListedPlay]:
        for file in self._workspace.files("play"):
            try:
                content = read_play(toml := open_toml(self._workspace.path(file)))
                armies = [] if content.ending else documents_of(content.armies, toml)
                yield ListedPlay(file, content, emblems=[each.assess().emblem for each in armies])
            except MusterError as problem:
                yield ListedPlay(file, problem=problem)

    def unfinished(self, source: str, army: str | None, *, blank: bool = False) -> list[ListedPlay]:
        """Return the games under way of one list, or of one army of a campaign; or else its `blank` ones."""
        return [
            each
            for each in self.listed()
            if each.content and not each.is_over and each.is_blank == blank
            if (each.content.armies[0].file, each.content.armies[0].army) == (source, army)
        ]

    def start(self, source: str, army: str | None) -> str:
        """Start a game and return its file. It replaces one of the same army in which nothing was marked."""
        content, blank = self._opening(source, army), self.unfinished(source, army, blank=True)
        name = t("play.file-name", name=content.armies[0].choices.get("name", ""))
        path = self._workspace.path(blank[0].file) if blank else self._workspace.new_path(name)
        stored = store(path, play_text(content), partial(_read, None), overwrite=bool(blank))
        self._open.keep(path, stored.content)
        return path.name

    def open(self, file: str) -> LiveGame:
        path = self._workspace.path(file)
        return self._open.get(path, lambda old: _read(old, toml_in(read_bytes(path), file)))

    def save(self, file: str, play: LiveGame, content: PlayFile) -> LiveGame:
        """Store `content`, which is what a step has made of `play`."""
        if content is play.content:
            return play
        path = self._workspace.path(file)
        stored = store(path, play_text(content), partial(_read, play), seen=play.version)
        return self._open.keep(path, stored.content)

    def foes(self, play: LiveGame) -> dict[str, tuple[str, AnyDocument]]:
        """Return the name and list of each army that it may face: its campaign's others, or the folder's."""
        own = play.content.armies[0]
        if own.army is None:
            lists = self._workspace.lists(play.content.game)
            return {
                each.file: (each.document.assess().name, each.document) for each in lists if each.document
            }
        try:
            armies = open_campaign(self._workspace.path(own.file)).active_armies()
        except MusterError:
            return {}
        return {army.id: (army.title, army.fielded_document()) for army in armies if army.id != own.army}

    def foe(self, play: LiveGame, key: str) -> FieldedArmy:
        """Return one of `foes`, as it now stands."""
        own, foes = play.content.armies[0], self.foes(play)
        if key not in foes:
            raise refusal("workspace.bad-edit")
        return fielded(foes[key][1], own.file, key) if own.army else fielded(foes[key][1], key)

    def _opening(self, source: str, army: str | None) -> PlayFile:
        if army is None:
            document = self._workspace.open_list(source)
            return new_play(document.game, [fielded(document, source)])
        campaign = open_campaign(self._workspace.path(source))
        own = campaign.active(army)
        briefing, seated = next_briefing(campaign, own.id), filter(None, [own, next_foe(campaign, own)])
        armies = [fielded(each.fielded_document(), source, each.id) for each in seated]
        return new_play(campaign.game, armies).changed(
            campaign=campaign.name, scenario=briefing.choice if briefing else None
        )


def _read(earlier: LiveGame | None, file: TomlFile) -> LiveGame:
    """Read a game, reusing the armies of an `earlier` state of it if they are the same."""
    content = read_play(file)
    if earlier and (earlier.content.game, earlier.content.armies) == (content.game, content.armies):
        return LiveGame(content, earlier.documents, earlier.rules, version_of(file.text))
    documents = documents_of(content.armies, file)
    return LiveGame(content, documents, play_rules_of(content.game)(documents), version_of(file.text))
