"""`muster` alone, `new`, `edit` and `campaign` alone: the ways into the questionnaire."""

from argparse import Namespace
from pathlib import Path

from muster.lists import starting
from muster.lists.document import Document
from muster.lists.loading import imposed_club, open_list
from muster.lists.saving import save
from muster.text.findings import refusal
from muster.text.language import language, t
from muster.ui import console
from muster.ui.cli.questions import ask_in_terminal
from muster.ui.terminal.campaigns import any_campaign
from muster.ui.terminal.lists import edit_list
from muster.ui.terminal.menu import main_menu


def menu(options: Namespace) -> int:
    imposed_club(options.club)  # A club at fault is reported before the screen opens.
    if ask_in_terminal(options, lambda ask: main_menu(ask, options.club)):
        from muster.ui.cli.serving import open_folder  # Flask is slow to load.

        open_folder(Path(), language())
    return console.DONE


def campaign(options: Namespace) -> int:
    ask_in_terminal(options, lambda ask: any_campaign(ask, options.club))
    return console.DONE


def new(options: Namespace) -> int:
    imposed_club(options.club)  # A club at fault is reported first.
    target = options.file
    if target and target.exists():
        raise refusal("cli.exists-use-edit", target)
    source = starting.template_path(options.starter) if options.starter else None
    if source and target and starting.is_club_template(source):
        starting.copy_club_template(source, target)
        console.say(t("cli.written", path=target))
        return console.DONE
    start = starting.from_starter(source, options.club) if source else None
    if start and target and not console.has_terminal():
        army = save(start, target, overwrite=False).assess()
        console.say(t("menu.saved", path=target, score=army.score))
        console.complain(army.price_notices)
        return console.exit_code(legal=army.legal)
    return _edit(options, start, target)


def edit(options: Namespace) -> int:
    return _edit(options, open_list(options.file, options.club))


def _edit(options: Namespace, start: Document | None, target: Path | None = None) -> int:
    legal = ask_in_terminal(options, lambda ask: edit_list(ask, start, options.club, target))
    return console.exit_code(legal=legal is not False)
