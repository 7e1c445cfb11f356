"""A campaign's menu, and starting one."""

from functools import partial
from pathlib import Path

from muster.app import campaigns, lists
from muster.app.preferences import remember_file
from muster.app.reports import finding_lines
from muster.ask.asker import Asker, back_choice, done_choice
from muster.ask.question import Choice, Row
from muster.ask.screen import wrapped
from muster.campaign.flags import campaign_words
from muster.campaign.state import Campaign
from muster.campaign.summary import overview
from muster.core.text.language import t
from muster.core.text.names import slug
from muster.questionnaire.campaign_prompts import CampaignPrompts
from muster.questionnaire.drafts import offer_drafts
from muster.questionnaire.files import ask_path, pick_file
from muster.questionnaire.session import Entries, questionnaire, run_menu

_FIRST_STEPS = ("battle", "edit")
_LAST_STEPS = ("print", "show", "history", "join", "retire", "correct", "undo", "club")


def any_campaign(club: Path | None) -> None:
    with questionnaire() as ask:
        campaign_menu(ask, club)


def one_step(step: str, path: Path, club: Path | None, army: str = "", name: str | None = None) -> None:
    """For a command that was given too few flags."""
    if step != "start":
        campaigns.open_campaign(path)  # A file at fault is reported before the screen opens.
    with questionnaire() as ask:
        if step == "start":
            ask.flow(partial(_start, ask, path, club))
        elif not (step == "edit" and offer_drafts(ask, path)):
            CampaignPrompts(ask, path, club, army, name).take(step)


def campaign_menu(ask: Asker, club: Path | None, path: Path | None = None) -> None:
    def choose() -> Path:
        new = [Choice(None, t("campaign.do-start"))]
        return pick_file(ask, t("menu.which-campaign"), "campaign", last=new) or _start(ask, None, club)

    if chosen := path or ask.flow(choose):
        _manage(ask, chosen, club)


def new_campaign(ask: Asker, club: Path) -> None:
    if path := ask.flow(partial(_start, ask, None, club)):
        _manage(ask, path, club)


def _start(ask: Asker, path: Path | None, club: Path | None) -> Path:
    name = ask.text(t("campaign.ask-name"), path.stem if path else t("campaign.usual-name"))
    chosen: list[Path] = []
    while True:
        message = t("campaign.ask-lists", lists=[each.stem for each in chosen] or t("campaign.no-lists-yet"))
        done: list[Choice[None]] = [done_choice(None)] if chosen else []
        game = lists.open_list(chosen[0], club).game.id if chosen else ""
        if (picked := pick_file(ask, message, "list", game, done, without=chosen)) is None:
            break
        chosen.append(picked)
    limit = ask.limit(t("campaign.ask-limit"), None)
    path = path or ask_path(ask, t("menu.save-as"), f"{slug(name) or 'campaign'}.toml", ".toml")
    outcome = campaigns.start(path, name, campaigns.open_lists(chosen, club), limit)
    ask.farewell += [*outcome.lines, *finding_lines(outcome.errors), t("cli.written", path=path)]
    return path


def _manage(ask: Asker, path: Path, club: Path | None) -> None:
    campaign = campaigns.open_campaign(path)
    steps = (*_FIRST_STEPS, *campaigns.order_kinds(campaign), *_LAST_STEPS)
    remember_file(path)

    def entries() -> Entries:
        prompts = CampaignPrompts(ask, path, club)
        ask.panel = partial(_panel, prompts.campaign)
        offered = (
            Choice(partial(prompts.take, step), campaign_words(campaign.game.id, f"do-{step}"))
            for step in steps
        )
        return [*offered, back_choice()]

    try:
        run_menu(ask, lambda: t("campaign.ask-what"), entries)
    finally:
        ask.panel = None


def _panel(campaign: Campaign, width: int, height: int) -> list[Row]:
    title, *lines = (part for line in overview(campaign, width) for part in wrapped(line, width))
    shown = lines if len(lines) < height else [*lines[: max(0, height - 2)], "…"]
    return [("title", title), *(("", line) for line in shown)]
