"""`muster campaign`, by flags. A step that lacks them asks, if there is a terminal."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from muster.campaign import entries, ledger
from muster.campaign.events import Battle, Event, Report, Undo
from muster.campaign.state import AnyCompany, Campaign
from muster.campaign.summary import campaign_json, overview
from muster.campaign.summary import history as history_lines
from muster.cli import console
from muster.cli.parser import BATTLE_FLAGS
from muster.core import limits
from muster.core.files.loader import ListLoader, open_club
from muster.core.model.fields import FieldError, to_amount, to_whole
from muster.core.model.findings import Finding, MusterError, refusal
from muster.core.report import finding_lines
from muster.core.text.language import t


def _ask_instead(options: Namespace) -> int:
    from muster.cli.campaign_menu import one_step

    return one_step(options)


def outcome(before: Campaign, after: Campaign) -> Iterator[str]:
    """What the last event did, army by army."""
    event = after.events[-1]
    if isinstance(event, Undo):
        yield t("campaign.undone", event=before.describe(after.events[event.event - 1], correction=True))
        return
    yield after.describe(event, correction=True)
    number = getattr(event, "replaces", None) or len(after.events)
    for army in after.armies.values():
        if notes := [note for note in army.history if note.moment.number == number]:
            yield army.name
            yield from (f"  {note.words}" for note in notes[isinstance(event, Battle) :])
            if isinstance(event, Battle):
                yield from (f"  {words}" for words in army.status())
                yield from [f"  {t('campaign.next-limit', limit=army.limit)}"] * (army.limit is not None)
    yield from (str(note.words) for note in after.lapsed)


def errors_of(armies: Sequence[AnyCompany]) -> list[Finding]:
    return [finding.at(army.id) for army in armies for finding in army.document().assess().errors]


def _record(
    options: Namespace,
    make: Callable[[Campaign], Event],
    judged: Callable[[Campaign, Campaign], Sequence[AnyCompany]] | None = None,
) -> int:
    before, after = ledger.record(options.file, make)
    errors = errors_of(judged(before, after)) if judged else []
    console.say(*outcome(before, after), *finding_lines(errors))
    return console.ILLEGAL if errors else console.DONE


def _limit(options: Namespace) -> Fraction | None:
    try:
        return None if options.limit is None else to_amount(options.limit)
    except FieldError as problem:
        raise MusterError([problem.finding.at("--limit")]) from None


def found_campaign(
    path: Path, lists: Sequence[Path], name: str, limit: Fraction | None, club: Path | None
) -> tuple[Campaign, list[str]]:
    library = ListLoader(club)
    documents = [library.open(each) for each in lists]
    game = documents[0].game
    campaign = ledger.create(
        path, game, name[: limits.NAME_LENGTH], limit, entries.starting(documents, limit)
    )
    return campaign, list(overview(campaign))


def start(options: Namespace) -> int:
    if not options.lists:
        return _ask_instead(options)
    campaign, lines = found_campaign(
        options.file, options.lists, options.name or options.file.stem, _limit(options), options.club
    )
    errors = errors_of(list(campaign.armies.values()))
    console.say(*lines, *finding_lines(errors), t("cli.written", path=options.file))
    return console.ILLEGAL if errors else console.DONE


def join(options: Namespace) -> int:
    if not options.lists:
        return _ask_instead(options)
    library, limit = ListLoader(options.club), _limit(options)
    documents = [library.open(path) for path in options.lists]
    return _record(
        options,
        lambda campaign: entries.joining(campaign, documents, limit),
        lambda before, after: [army for key, army in after.armies.items() if key not in before.armies],
    )


def battle(options: Namespace) -> int:
    sides = options.draw or [options.winner, options.loser]
    if not any(sides) and not any(getattr(options, flag) for flag in BATTLE_FLAGS) and console.has_terminal():
        return _ask_instead(options)
    if options.name is None or not all(sides) or (options.draw and (options.winner or options.loser)):
        raise refusal("campaign.needs-result")

    def make(campaign: Campaign) -> Event:
        flags = list(_battle_flags(options, campaign, {campaign.army(side).id for side in sides}))

        def report(army: AnyCompany) -> Report:
            own = {
                flag: [(names, n) for key, name, names, n in flags if (key, name) == (army.id, flag)]
                for flag in army.battle_flags
            }
            result: Report = army.read_report(own)
            return result

        return entries.battle(
            campaign,
            options.name,
            sides,
            drawn=bool(options.draw),
            report=report,
            correcting=options.action == "correct",
        )

    return _record(options, make)


def _battle_flags(
    options: Namespace, campaign: Campaign, sides: set[str]
) -> Iterator[tuple[str, str, list[str], int]]:
    for flag, form in BATTLE_FLAGS.items():
        for value in getattr(options, flag):
            if flag not in campaign.plugin.company.battle_flags:
                raise refusal("campaign.not-for-game", what=f"--{flag}", game=campaign.game.name)
            path, equals, number = value.partition("=")
            army, *names = (name.strip() for name in path.split(":"))
            try:
                count = to_whole(number if equals or flag != "critical" else 1, 0, limits.COUNT)
            except FieldError:
                count = None
            if count is None or bool(names) != (":" in form) or (len(names) > 1 and form.count(":") < 2):
                raise refusal("campaign.bad-flag", flag=f"--{flag}", value=value, form=form)
            if (key := campaign.army(army).id) not in sides:
                raise refusal("campaign.not-in-battle", army=key)
            yield key, flag, names, count


def order(options: Namespace) -> int:
    kind, (name, *names) = options.action, (options.army or "").split(":", 1)
    names += [options.stat] if getattr(options, "stat", None) else []
    if not name or len(names) < {"advance": 2, "promote": 1}.get(kind, 0):
        return _ask_instead(options)

    def make(campaign: Campaign) -> Event:
        require_order(campaign, kind)
        army = campaign.active(name)
        return entries.ordering(campaign, kind, army, army.read_order(kind, names, vars(options)))

    return _record(options, make)


def require_order(campaign: Campaign, kind: str) -> None:
    if kind not in campaign.plugin.company.orders:
        raise refusal("campaign.not-for-game", what=kind, game=campaign.game.name)


def edit(options: Namespace) -> int:
    if not (options.army and options.source):
        return _ask_instead(options)

    def make(campaign: Campaign) -> Event:
        army = campaign.active(options.army)
        return entries.refitting(army, army.reading(options.source), army.counts(), typed=True)

    return _record(options, make, lambda _, after: [after.army(options.army)])


def retire(options: Namespace) -> int:
    return (
        _record(options, lambda campaign: entries.retiring(campaign, options.army))
        if options.army
        else _ask_instead(options)
    )


def replace_club(options: Namespace) -> int:
    return (
        _record(options, lambda campaign: entries.new_club(campaign, open_club(options.source)))
        if options.source
        else _ask_instead(options)
    )


def undo(options: Namespace) -> int:
    return _record(options, entries.undoing)


def _opened(options: Namespace) -> Campaign:
    with console.progress(t("cli.opening")):
        return ledger.open_campaign(options.file)


def show(options: Namespace) -> int:
    campaign = _opened(options)
    console.say_json(campaign_json(campaign)) if options.json else console.say(*overview(campaign))
    return console.DONE


def history(options: Namespace) -> int:
    campaign = _opened(options)
    name, _, unit = (options.army or "").partition(":")
    for army in [campaign.army(name)] if name else campaign.armies.values():
        past = unit in {note.unit for note in army.history}
        console.say(*history_lines(army, (unit if past else army.find_unit(unit)) if unit else None))
    return console.DONE


def print_campaign(options: Namespace) -> int:
    from muster.campaign.printing import report_booklet, slip_booklet
    from muster.cli.printing import announce, output_path, paper_for, parts_for
    from muster.paper.booklet import army_booklet

    campaign, paper, parts = _opened(options), paper_for(options), parts_for(options)
    armies = [campaign.army(name) for name in options.army]
    booklets: list[Any] = [army_booklet(army.document().assess(), paper, parts) for army in armies]
    words = [army.id for army in armies]
    if options.slip is not None:
        booklets.append(slip_booklet(campaign, [campaign.army(name) for name in options.slip], paper))
        words.append("slip")
    if options.report or not booklets:
        booklets.append(report_booklet(campaign, paper))
        words.append("report")
    announce(booklets.copy, paper, options.output or output_path("-".join([options.file.stem, *words])[:120]))
    console.complain(errors := errors_of(armies))
    return console.ILLEGAL if errors else console.DONE
