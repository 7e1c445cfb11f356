"""`muster new` and `muster edit`: the list editor, with saving, printing, pasting and exporting."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from muster.ask.asker import Asker
from muster.ask.desk import Action, Desk, GameQuestions
from muster.ask.drafts import Draft
from muster.ask.editor import Editor
from muster.ask.files import ask_new_path, pick_file
from muster.ask.question import Choice
from muster.cli import console
from muster.cli.checking import exit_code
from muster.cli.session import choose_profile, print_and_offer, questionnaire
from muster.core.files.loader import ListLoader, read_club
from muster.core.files.reading import read_text
from muster.core.files.saving import save
from muster.core.files.toml_reader import open_toml
from muster.core.files.writing import write_file
from muster.core.model.document import Club, Document, context_for
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import find_game, game_names
from muster.core.preferences import remember_file
from muster.core.resources import data_folder, game_part, read_shipped, starters
from muster.core.text.language import t
from muster.core.text.names import slug, suggest_among

_SUFFIXES = {"text": ".txt", "markdown": ".md", "bbcode": ".txt", "csv": ".csv"}


class ListSession:
    """A desk, and the file that it saves to. A campaign brings its own way of saving."""

    def __init__(
        self, desk: Desk[Any], target: Path | None = None, keep: Callable[[], bool] | None = None
    ) -> None:
        self.desk, self.ask, self.target = desk, desk.ask, target
        self.keep = keep or self._save
        self.code = console.DONE

    def run(self) -> None:
        Editor(self.desk, self.keep, self._extras).run()

    def _extras(self) -> list[Choice[Action]]:
        entries: list[Choice[Action]] = [
            Choice(self._print, t("menu.print-pdf")),
            Choice(self._print_versus, t("menu.print-versus")),
            Choice(self._paste, t("menu.paste"), names=[t("menu.import-word")]),
            Choice(self._export, t("menu.export")),
        ]
        return (
            entries
            if self.desk.campaign
            else [*entries, Choice(lambda: self._save(elsewhere=True), t("menu.save-copy"))]
        )

    def _save(self, *, elsewhere: bool = False) -> bool:
        document = self.desk.document
        path, overwrite = document.path or self.target, document.path is not None
        if path is None or elsewhere or self._is_anothers(path):
            if (
                answer := self.ask.flow(lambda: ask_new_path(self.ask, document.choices.name, ".toml"))
            ) is None:
                return False
            path, overwrite = answer
        try:
            self.desk.document = save(document, path, overwrite=overwrite)
        except MusterError as problem:
            self.ask.notice = str(problem)
            return not elsewhere and self._save(elsewhere=True)
        self.desk.saved, self.code = self.desk.choices, exit_code(self.desk.document)
        self.desk.keep_draft()
        remember_file(path)
        self.ask.notice = t("menu.saved", path=path, score=self.desk.assess().score)
        self.ask.farewell = [line for line in self.ask.farewell if str(path) not in line] + [self.ask.notice]
        return True

    def _is_anothers(self, path: Path) -> bool:
        """Whether the file has appeared, or been changed by something else, since this list was opened."""
        try:
            changed = path.exists() and open_toml(path).text != self.desk.document.text
        except MusterError:
            changed = True
        if changed:
            self.ask.notice = t("menu.changed-elsewhere", path=path)
        return changed

    def _print(self, opponent: Any = None) -> None:
        from muster.paper.booklet import army_booklet

        if not self.desk.campaign and self.desk.unsaved and not self.keep():
            return
        path, army = self.desk.document.path, self.desk.assess()
        print_and_offer(
            self.ask,
            lambda paper: [army_booklet(army, paper, opponent=opponent)],
            path.stem if path else slug(army.name) or "muster",
        )

    def _print_versus(self) -> None:
        if path := self.ask.flow(
            lambda: pick_file(self.ask, t("menu.which-opponent"), "list", self.desk.document.game.id)
        ):
            self._print(ListLoader(self.desk.document.imposed_club).open(path).assess())

    def _paste(self) -> None:
        from muster.exchange.import_report import ImportReport
        from muster.exchange.importing import merge_lists, read_any

        document, accounts = self.desk.document, list[ImportReport]()

        def steps() -> Any:
            text = self.ask.typed(t("menu.paste-here"), str, multiline=True)
            club = Club(Path(), document.game, document.context)
            accounts.append(
                ImportReport(club, lambda typed, candidates: choose_profile(self.ask, typed, candidates))
            )
            return merge_lists(
                document.choices, read_any(text.encode(errors="replace"), t("menu.pasted-text"), accounts[-1])
            )

        if self.desk.change(steps):
            self.ask.show(t("menu.pasted-text"), list(accounts[-1].lines(pasted=True)))

    def _export(self) -> None:
        from muster.cli.exchanging import write_export
        from muster.exchange.export import export

        def steps() -> None:
            style = self.ask.pick(
                t("menu.which-format"), [Choice(style, t(f"menu.format-{style}")) for style in _SUFFIXES]
            )
            path, overwrite = ask_new_path(self.ask, self.desk.choices.name, _SUFFIXES[style])
            write_export(path, export(self.desk.document, style), style, overwrite=overwrite)
            self.ask.notice = t("cli.written", path=path)

        self.ask.flow(steps)


def session_for(
    ask: Asker, document: Document, target: Path | None = None, draft: Draft | None = None
) -> ListSession:
    repaired = document.game.identified(document.choices, document.context.catalog, renumber_repeats=True)
    desk: Desk[Any] = Desk(ask, document, saved=document.path is not None and draft is None)
    desk.document, desk.draft = document.choosing(repaired), draft or desk.draft
    if document.path:
        remember_file(document.path)
    return ListSession(desk, target)


def starter_path(typed: str) -> Path:
    clubs = {path.stem: path for path in sorted((data_folder("templates") / "clubs").glob("*.toml"))}
    known = starters() | clubs
    if path := known.get(slug(typed.removesuffix(".toml"))):
        return path
    if Path(typed).is_file():
        return Path(typed)
    raise refusal("cli.unknown-starter", "--from", name=typed, hint=suggest_among(typed, known))


def from_starter(path: Path, library: ListLoader) -> Document:
    document = library.open(path)
    club = (
        library.imposed.path
        if library.imposed
        else document.choices.club and path.parent / document.choices.club
    )
    choices = document.choices.changed(club=Path(club).as_posix() if club else None, last_priced=None)
    return replace(document, choices=choices, path=None, notices=(), imposed_club=None)


def ask_new_list(ask: Asker, library: ListLoader, name: str = "") -> Document:
    club = library.imposed
    games = [game for game in game_names() if club is None or club.game.id == game]
    choices: list[Choice[str | Path]] = [
        Choice(game, game_names()[game], t("menu.empty-list"), names=[game]) for game in games
    ]
    for key, path in starters().items():
        if (head := read_shipped(path))["game"] in games:
            choices.append(
                Choice(
                    path,
                    t("menu.from-starter", name=head["name"]),
                    f"{game_names()[head['game']]}, {head['limit']} pts",
                    names=[key],
                )
            )
    picked = ask.pick(t("menu.which-game"), choices)
    if isinstance(picked, Path):
        document = from_starter(picked, library)
        return document.choosing(
            document.choices.changed(name=ask.text(t("ask.list-name"), document.choices.name))
        )
    game = find_game(picked)
    keys: dict[str, Any] = {"name": ask.text(t("ask.list-name"), name or t("menu.usual-name"))}
    if club is None or club.context.club is None or club.context.club.limit is None:
        keys["limit"] = ask.limit(
            t("ask.list-limit"),
            Fraction(game_part(game.id, GameQuestions, "questions", "plugin").usual_limit),
        )
    return Document(
        game, game.empty_list(club=club.path.as_posix() if club else None, **keys), context_for(game, club)
    )


def new(options: Namespace) -> int:
    from muster.cli.menu import offer_drafts

    library, target = ListLoader(options.club), options.file
    if target and target.exists():
        raise refusal("cli.exists-use-edit", target)
    source = starter_path(options.starter) if options.starter else None
    if source and target and open_toml(source).top("units") is None:
        read_club(open_toml(source), source)
        write_file(target, read_text(source), overwrite=False)
        console.say(t("cli.written", path=target))
        return console.DONE
    start = from_starter(source, library) if source else None
    if start and target and not console.has_terminal():
        document = save(start, target, overwrite=False)
        console.say(t("menu.saved", path=target, score=document.assess().score))
        return exit_code(document)
    session = None
    with questionnaire() as ask:
        if not offer_drafts(ask) and (
            document_ := start or ask.flow(lambda: ask_new_list(ask, library, target.stem if target else ""))
        ):
            session = session_for(ask, document_, target)
            session.run()
    return session.code if session else console.DONE


def edit(options: Namespace) -> int:
    from muster.cli.menu import offer_drafts

    document = ListLoader(options.club).open(options.file)
    session = None
    with questionnaire() as ask:
        if not offer_drafts(ask, options.file):
            session = session_for(ask, document)
            session.code = exit_code(document)
            session.run()
    return session.code if session else console.DONE
