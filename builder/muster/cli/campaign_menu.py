"""A campaign by questionnaire. Answers are gathered first, so the file is locked only to be written."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from muster.ask.asker import Asker, back_choice, done_choice
from muster.ask.desk import Desk
from muster.ask.drafts import LeftDraft
from muster.ask.files import ask_path, pick_file
from muster.ask.question import Choice, Row
from muster.ask.screen import wrapped
from muster.campaign import entries, ledger
from muster.campaign.events import Event
from muster.campaign.state import AnyCompany, Campaign
from muster.campaign.summary import history, overview
from muster.cli import console
from muster.cli.campaign import errors_of, found_campaign, outcome, require_order
from muster.cli.editing import ListSession
from muster.cli.menu import offer_drafts, run_menu
from muster.cli.session import print_and_offer, questionnaire
from muster.core.files.loader import ListLoader, open_club
from muster.core.model.findings import refusal
from muster.core.preferences import remember_file
from muster.core.report import finding_lines
from muster.core.text.language import t
from muster.core.text.names import slug

_SCREEN_WIDTH = 79
Make = Callable[[Campaign], Event]


def campaign_menu(options: Namespace) -> int:
    with questionnaire() as ask:
        choose_campaign(ask, options.club)
    return console.DONE


def one_step(options: Namespace) -> int:
    if not console.has_terminal():
        raise refusal("cli.needs-flags", action=options.action)
    steps = (
        None if options.action == "start" else partial(CampaignPrompts, path=options.file, club=options.club)
    )
    if steps:
        ledger.open_campaign(options.file)
    with questionnaire() as ask:
        if steps is None:
            ask.flow(partial(_start, ask, options.file, options.club))
        elif not (options.action == "edit" and offer_drafts(ask, options.file)):
            steps(
                ask,
                army=(getattr(options, "army", None) or "").split(":")[0],
                name=getattr(options, "name", None),
            ).take(options.action)
    return console.DONE


def choose_campaign(ask: Asker, club: Path | None) -> None:
    def steps() -> Path:
        path: Path | None = pick_file(
            ask, t("menu.which-campaign"), "campaign", last=[Choice(None, t("campaign.do-start"))]
        )
        return path or _start(ask, None, club)

    if path := ask.flow(steps):
        manage_campaign(ask, path, club)


def _start(ask: Asker, path: Path | None, club: Path | None) -> Path:
    name = ask.text(t("campaign.ask-name"), path.stem if path else t("campaign.usual-name"))
    lists: list[Path] = []
    while True:
        message = t("campaign.ask-lists", lists=[each.stem for each in lists] or t("middle-earth.no-rules"))
        done: list[Choice[None]] = [done_choice(None)] if lists else []
        game = ListLoader(club).open(lists[0]).game.id if lists else ""
        if (picked := pick_file(ask, message, "list", game, done, without=lists)) is None:
            break
        lists.append(picked)
    limit = ask.limit(t("campaign.ask-limit"), None)
    path = path or ask_path(ask, t("menu.save-as"), f"{slug(name) or 'campaign'}.toml", ".toml")
    campaign, lines = found_campaign(path, lists, name, limit, club)
    ask.farewell += [
        *lines,
        *finding_lines(errors_of(list(campaign.armies.values()))),
        t("cli.written", path=path),
    ]
    return path


def manage_campaign(ask: Asker, path: Path, club: Path | None) -> None:
    orders = ledger.open_campaign(path).plugin.company.orders
    remember_file(path)

    def menu() -> list[Choice[Callable[[], object]]]:
        steps = CampaignPrompts(ask, path, club)
        ask.panel = partial(_panel, steps.campaign)
        actions = (
            "battle",
            "edit",
            *orders,
            "print",
            "show",
            "history",
            "join",
            "retire",
            "correct",
            "undo",
            "club",
        )
        return [
            *(Choice(partial(steps.take, action), t(f"campaign.do-{action}")) for action in actions),
            back_choice(),
        ]

    try:
        run_menu(ask, lambda: t("campaign.ask-what"), menu)
    finally:
        ask.panel = None


def _panel(campaign: Campaign, width: int, height: int) -> list[Row]:
    title, *lines = (part for line in overview(campaign, width) for part in wrapped(line, width))
    shown = lines if len(lines) < height else [*lines[: max(0, height - 2)], "…"]
    return [("title", title), *(("", line) for line in shown)]


class CampaignPrompts:
    def __init__(
        self, ask: Asker, path: Path, club: Path | None, army: str = "", name: str | None = None
    ) -> None:
        self.ask, self.path, self.club, self.given_army, self.given_name = ask, path, club, army, name
        self.campaign = ledger.open_campaign(path)

    def take(self, action: str) -> None:
        ask = self.ask
        if action == "edit":
            if army := ask.flow(self._army):
                edit_army(ask, self.path, army.id)
        elif action == "print":
            self._print()
        elif action in ("show", "history"):
            if (
                lines := list(overview(self.campaign, _SCREEN_WIDTH))
                if action == "show"
                else ask.flow(self._history)
            ):
                ask.show(t(f"campaign.do-{action}"), lines)
        elif make := ask.flow(partial(self._event, action)):
            before, after = ledger.record(self.path, make)
            lines = [
                *outcome(before, after),
                *finding_lines(errors_of([a for key, a in after.armies.items() if key not in before.armies])),
            ]
            ask.farewell += lines
            ask.show(t(f"campaign.do-{action}"), lines)

    def _event(self, action: str) -> Make | None:
        ask = self.ask
        if action in ("battle", "correct"):
            return self._battle(correcting=action == "correct")
        if action == "undo":
            last = entries.undoing(self.campaign)
            agreed = ask.confirm(
                t(
                    "campaign.ask-undo",
                    event=self.campaign.describe(self.campaign.events[last.event - 1], correction=True),
                )
            )
            return (lambda _: last) if agreed else None
        if action == "join":
            document = ListLoader(self.club).open(
                pick_file(ask, t("menu.which-list"), "list", self.campaign.game.id)
            )
            return lambda campaign: entries.joining(campaign, [document])
        if action == "club":
            return partial(
                entries.new_club,
                club=open_club(pick_file(ask, t("ask.which-club"), "club", self.campaign.game.id)),
            )
        if action == "retire":
            return partial(entries.retiring, army=self._army().id)
        require_order(self.campaign, action)
        army = self._army()
        keys = self.campaign.plugin.ask_order(ask, army, action)
        return lambda campaign: entries.ordering(campaign, action, army, keys)

    def _army(self, *, retired: bool = False) -> AnyCompany:
        if self.given_army:
            return self.campaign.army(self.given_army)
        return self.campaign.army(
            self.ask.pick(t("campaign.ask-army"), _armies(self.campaign, retired=retired))
        )

    def _battle(self, *, correcting: bool) -> Make | None:
        ask, then, old = self.ask, self.campaign, None
        if not correcting and len(_armies(then)) < 2:
            raise refusal("campaign.needs-two-armies")
        if correcting:
            battles = [
                Choice(f.battle.name, then.describe(f.battle), f.battle.date)
                for f in reversed(then.battles.values())
            ]
            fought = then.fought(self.given_name or ask.pick(t("campaign.ask-battle"), battles))
            name, old, then = fought.battle.name, fought.battle, then.before(fought.number)
        else:
            name = self.given_name or ask.text(
                t("campaign.ask-battle-name"), t("campaign.usual-battle-name", n=len(then.battles) + 1)
            )
            then.refuse_known_name(name)
        armies = _armies(then)
        winner = ask.pick(
            t("campaign.ask-winner"),
            [*armies, Choice("", t("campaign.slip-drawn"))],
            (old.winner or "") if old else None,
        )
        first = winner or ask.pick(t("campaign.ask-army"), armies, old and old.armies[0])
        usual = next((key for key in (old.armies if old else ()) if key != first), None)
        sides = [
            first,
            ask.pick(t("campaign.ask-loser"), [each for each in armies if each.value != first], usual),
        ]
        reports = {
            key: then.plugin.ask_report(
                ask, then.armies[key], key == winner, old.reports.get(key) if old else None
            )
            for key in sides
        }
        make = partial(
            entries.battle,
            name=name,
            sides=sides,
            drawn=not winner,
            report=lambda army: reports[army.id],
            correcting=correcting,
        )
        lines = list(outcome(self.campaign, self.campaign.followed_by(make(self.campaign))))
        return make if ask.confirm(t("campaign.ask-record"), lines=lines) else None

    def _history(self) -> list[str]:
        army = self._army(retired=True)
        units = dict.fromkeys([*army.counts(), *(note.unit for note in army.history if note.unit)])
        choices: list[Choice[str | None]] = [
            Choice(None, t("campaign.whole-army")),
            *(Choice(unit, army.called(unit), unit, names=[unit]) for unit in units),
        ]
        return list(history(army, self.ask.pick(t("campaign.ask-unit"), choices)))

    def _print(self) -> None:
        from muster.campaign.printing import report_booklet, slip_booklet
        from muster.paper.booklet import army_booklet

        ask, campaign = self.ask, self.campaign

        def steps() -> tuple[str, Callable[[Any], Any]]:
            choices = [
                Choice((kind, ""), t(f"campaign.print-{kind}")) for kind in ("report", "slip", "blank-slip")
            ]
            choices += [
                Choice(("army", key), t("campaign.print-army", army=army.name))
                for key, army in campaign.armies.items()
            ]
            kind, key = ask.pick(t("campaign.ask-print"), choices)
            if kind == "army":
                return key, partial(army_booklet, campaign.armies[key].document().assess())
            if kind == "report":
                return kind, partial(report_booklet, campaign)
            sides = [ask.pick(t("campaign.ask-army"), _armies(campaign))] if kind == "slip" else []
            sides += (
                [
                    ask.pick(
                        t("campaign.ask-loser"),
                        [each for each in _armies(campaign) if each.value not in sides],
                    )
                ]
                if sides
                else []
            )
            return "slip", partial(slip_booklet, campaign, [campaign.armies[side] for side in sides])

        if job := ask.flow(steps):
            print_and_offer(ask, lambda paper: [job[1](paper)], f"{self.path.stem}-{job[0]}")


def _armies(campaign: Campaign, *, retired: bool = False) -> list[Choice[str]]:
    return [
        Choice(key, army.name, key, names=[key])
        for key, army in campaign.armies.items()
        if retired or not army.retired
    ]


def edit_army(ask: Asker, path: Path, key: str, left: LeftDraft | None = None) -> None:
    """The ordinary list editor, where saving records an event."""
    army = ledger.open_campaign(path).active(key)
    context: dict[str, Any] = (
        left.context if left else {"campaign": str(path.resolve()), "army": key, "before": army.counts()}
    )
    desk: Desk[Any] = Desk(ask, army.document(), saved=True, context=context)
    if left:
        desk.document, desk.draft = (
            desk.document.choosing(left.document().choices.changed(limit=army.limit)),
            left.draft,
        )

    def keep() -> bool:
        if not desk.unsaved:
            ask.notice = t("campaign.unchanged")
            return True
        before, after = ledger.record(
            path,
            lambda campaign: entries.refitting(
                campaign.active(key), desk.document, context["before"], typed=False
            ),
        )
        desk.start_afresh(after.armies[key].document())
        context["before"] = after.armies[key].counts()
        ask.notice = t("menu.recorded")
        ask.farewell += outcome(before, after)
        return True

    ListSession(desk, keep=keep).run()
