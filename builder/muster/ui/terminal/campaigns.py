"""A campaign's menu, and starting one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from muster.campaign.founding import open_lists, start_campaign, start_season, upkeep_field
from muster.campaign.state import Campaign
from muster.campaign.storage.ledger import open_campaign
from muster.files.paths import file_stem
from muster.files.preferences import remember_file
from muster.lists import starting
from muster.lists.document import Document
from muster.lists.loading import imposed_club
from muster.season.wording import overview_of
from muster.text.language import t
from muster.ui.terminal import season
from muster.ui.terminal.campaign_steps import CampaignPrompts
from muster.ui.terminal.files import ask_new_path, ask_path, pick_club, pick_file, pick_folder, pick_path
from muster.ui.terminal.lists import resumed_draft
from muster.ui.terminal.prompts.asker import Asker, back_choice, done_choice
from muster.ui.terminal.prompts.offers import ask_field
from muster.ui.terminal.prompts.question import Choice, Question, StyledText
from muster.ui.terminal.prompts.screen import wrapped


def any_campaign(ask: Asker, club: Path | None) -> None:
    """Ask for a campaign or start one, then show its menu."""
    new: list[Choice[Callable[[], Path]]] = [
        Choice(partial(_start, ask, club), t("campaign.do-start")),
        Choice(partial(_start, ask, club, tournament=True), t("campaign.do-tournament")),
        Choice(partial(_next_season, ask), t("campaign.do-season")),
        Choice(partial(_follow, ask), t("menu.follow-link")),
    ]
    picked = pick_file(ask, t("menu.which-campaign"), "campaign", last=new)
    campaign_menu(ask, picked if isinstance(picked, Path) else picked(), club)


def new_campaign(ask: Asker, club: Path) -> None:
    campaign_menu(ask, _start(ask, club), club)


def campaign_menu(ask: Asker, path: Path, club: Path | None) -> None:
    def question() -> Question:
        prompts = CampaignPrompts(ask, path, club)
        ask.panel = partial(_panel, prompts.campaign)
        return Question(t("campaign.ask-what"), [*prompts.entries(), back_choice()])

    open_campaign(path)  # A file at fault is not remembered.
    remember_file(path)
    try:
        ask.menu(question)
    finally:
        ask.panel = None


def one_step(ask: Asker, step: str, path: Path, club: Path | None, army: str, name: str | None) -> None:
    """Ask the questions of one step, for a command that was given too few flags."""
    if step in ("start", "tournament"):
        _start(ask, club, path, tournament=step == "tournament")
    elif step == "edit" and (draft := resumed_draft(ask, path)):
        draft.run()
    else:
        ask.flow(partial(CampaignPrompts(ask, path, club, army, name).take, step))


def _start(ask: Asker, club: Path | None, path: Path | None = None, *, tournament: bool = False) -> Path:
    usual = t("campaign.tournament" if tournament else "campaign.usual-name")
    name = ask.text(t("campaign.ask-name"), path.stem if path else usual)
    club = club or pick_club(ask, t("campaign.ask-club"), t("campaign.each-its-own-club"))
    imposed = imposed_club(club)
    documents = _ask_lists(ask, club, imposed.game.id if imposed else "")
    club_has_limit = starting.usual_limit(documents[0].game.id, imposed) is None
    limit = None if club_has_limit else ask.limit(t("campaign.ask-limit"), None)
    field = upkeep_field(documents[0].game)
    upkeep = ask_field(ask, field) if field.alternatives and not tournament else []
    path = path or ask_new_path(ask, file_stem(name, file_stem(usual)), ".toml", may_replace=False)[0]
    outcome = start_campaign(path, name, documents, limit, tournament=tournament, upkeep=upkeep)
    ask.exit_lines += [*outcome.report, t("cli.written", path=path)]
    return path


def _next_season(ask: Asker) -> Path:
    last = open_campaign(pick_path(ask, t("campaign.ask-last-season"), "campaign"))
    name = ask.text(t("campaign.ask-name"), t("campaign.usual-season-name", name=last.name))
    limit = ask.limit(t("campaign.ask-season-limit"), None)
    field = upkeep_field(last.game, last.upkeep)
    upkeep = ask_field(ask, field) if field.alternatives else []
    path, _ = ask_new_path(ask, name, ".toml", may_replace=False)
    outcome = start_season(path, name, last, limit=limit, upkeep=upkeep)
    ask.exit_lines += [*outcome.report, t("cli.written", path=path)]
    return path


def _follow(ask: Asker) -> Path:
    """Make a member's copy from the organiser's link."""
    found = season.ask_links(ask)
    path = ask_path(ask, t("menu.save-as"), f"{file_stem(t('campaign.usual-name'))}.toml", ".toml")
    season.receive(ask, path, found)
    return path


def _ask_lists(ask: Asker, club: Path | None, game: str) -> list[Document]:
    chosen: dict[Path, Document] = {}
    while True:
        message = t("campaign.ask-lists", lists=[each.stem for each in chosen] or t("campaign.no-lists-yet"))
        others = [done_choice("done")] if chosen else []
        others.append(Choice("folder", t("campaign.whole-folder")))
        picked = pick_file(ask, message, "list", game, others, without=list(chosen))
        if picked == "done":
            return list(chosen.values())
        source = picked if isinstance(picked, Path) else pick_folder(ask)
        for document in open_lists([source], club):
            chosen[document.path or source], game = document, document.game.id


def _panel(campaign: Campaign, width: int, height: int) -> list[StyledText]:
    title, *lines = (part for line in overview_of(campaign, width) for part in wrapped(line, width))
    shown = lines if len(lines) < height else [*lines[: max(0, height - 2)], "…"]
    return [("title", title), *(("", line) for line in shown)]
