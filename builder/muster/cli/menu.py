"""`muster` alone: the main menu, the settings, and the drafts that were left behind."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from muster.ask.asker import Asker, back_choice
from muster.ask.drafts import LeftDraft, left_drafts
from muster.ask.files import kind_of, pick_file
from muster.ask.question import Back, Choice, Question
from muster.cli import console
from muster.cli.editing import ask_new_list, session_for
from muster.cli.session import print_and_offer, questionnaire
from muster.core.files.loader import ListLoader
from muster.core.model.document import context_for
from muster.core.model.findings import MusterError
from muster.core.model.game import find_game, game_names
from muster.core.preferences import CHOICES, preference, recent_files, remember
from muster.core.text.language import switch_language, t
from muster.core.text.names import slug

Entries = list[Choice[Callable[[], object]]]


def run_menu(ask: Asker, message: Callable[[], str], entries: Callable[[], Entries]) -> None:
    """Until Back. A refusal is shown, and the menu goes on."""
    while True:
        try:
            ask.put(Question(message(), entries()))()
        except Back:
            return
        except MusterError as problem:
            ask.show(t("common.error"), [str(finding) for finding in problem.findings])


def main_menu(options: Namespace) -> int:
    console.require_terminal()
    ListLoader(options.club)
    with questionnaire() as ask:
        offer_drafts(ask)
        run_menu(ask, lambda: t("menu.welcome"), partial(_entries, ask, options.club))
    return console.DONE


def _entries(ask: Asker, club: Path | None) -> Entries:
    from muster.cli.campaign_menu import choose_campaign, manage_campaign
    from muster.cli.catalog_editor import catalog_menu

    def new() -> None:
        if document := ask.flow(lambda: ask_new_list(ask, ListLoader(club))):
            session_for(ask, document).run()

    def open_file(path: Path | None) -> None:
        if path and kind_of(path) == "campaign":
            manage_campaign(ask, path, club)
        elif path:
            session_for(ask, ListLoader(club).open(path)).run()

    return [
        Choice(new, t("menu.new")),
        Choice(
            lambda: open_file(ask.flow(lambda: pick_file(ask, t("menu.which-list"), "list"))), t("menu.open")
        ),
        Choice(partial(_print, ask, club), t("menu.print")),
        Choice(partial(choose_campaign, ask, club), t("menu.campaign")),
        *(
            Choice(partial(open_file, path), t("menu.recent", name=path.name), path.parent)
            for path in recent_files()[:5]
        ),
        Choice(partial(catalog_menu, ask, club), t("menu.catalog")),
        Choice(partial(_settings, ask), t("menu.settings"), names=["language", "langue"]),
        back_choice(t("ask.quit")),
    ]


def _print(ask: Asker, club: Path | None) -> None:
    from muster.paper.booklet import army_booklet, blank_booklet, reference_booklet

    makers = {"reference": reference_booklet, "blank": blank_booklet}
    listless = [
        Choice((kind, game), t(f"menu.print-{kind}", game=name))
        for game, name in game_names().items()
        for kind in makers
    ]
    picked = ask.flow(lambda: pick_file(ask, t("campaign.ask-print"), "list", last=listless))
    library = ListLoader(club)
    if isinstance(picked, Path):
        army = library.open(picked).assess()
        print_and_offer(ask, lambda paper: [army_booklet(army, paper)], picked.stem)
    elif picked:
        kind, game = picked
        context = context_for(find_game(game), library.imposed)
        print_and_offer(ask, lambda paper: [makers[kind](game, context, paper)], f"{game}-{kind}")


def _settings(ask: Asker) -> None:
    def change(key: str) -> None:
        choices = [Choice(value, t(f"menu.value-{value}")) for value in CHOICES[key]]
        if value := ask.flow(lambda: ask.pick(t(f"menu.setting-{key}"), choices, preference(key))):
            remember(key, value)
            if key == "language":
                switch_language(value)

    def entries() -> Entries:
        return [
            *(
                Choice(partial(change, key), t(f"menu.setting-{key}"), t(f"menu.value-{preference(key)}"))
                for key in CHOICES
            ),
            back_choice(),
        ]

    run_menu(ask, lambda: t("menu.settings"), entries)


def offer_drafts(ask: Asker, only: Path | None = None) -> bool:
    """Whether a draft was taken up. With `only`, just the drafts of that file are offered."""
    for left in left_drafts():
        if only and str(only.resolve()) not in (left.content.get("path"), left.context.get("campaign")):
            continue
        choices = [Choice(key, t(f"menu.draft-{key}")) for key in ("resume", "later", "discard")]
        answer = ask.flow(
            partial(ask.pick, t("menu.draft-found", name=left.name or t("ask.unnamed")), choices)
        )
        if answer == "discard":
            left.draft.discard()
        elif answer == "resume":
            try:
                _resume(ask, left)
            except MusterError as problem:
                ask.show(
                    t("common.error"),
                    [*map(str, problem.findings), t("menu.draft-kept", path=left.draft.path)],
                )
            else:
                return True
    return False


def _resume(ask: Asker, left: LeftDraft) -> None:
    if left.context:
        from muster.cli.campaign_menu import edit_army

        edit_army(ask, Path(left.context["campaign"]), slug(left.context["army"]), left)
    else:
        session_for(ask, left.document(), draft=left.draft).run()
