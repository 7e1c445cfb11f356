"""Running a campaign: starting it, and recording what happens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from muster.campaign import ledger
from muster.campaign.commands import Command, JoinArmies, RefitArmy
from muster.campaign.company import AnyCompany, OrderCommand
from muster.campaign.events import Battle, Undo
from muster.campaign.state import Campaign
from muster.campaign.summary import history, overview
from muster.core.files.loader import ListLoader
from muster.core.files.toml_reader import open_toml, parse_toml
from muster.core.model.document import Document
from muster.core.model.findings import Finding, refusal
from muster.core.text.language import t


@dataclass(frozen=True)
class Outcome:
    """What a command did. `errors` are those of the armies that it brought in or refitted."""

    campaign: Campaign
    lines: list[str]
    errors: list[Finding]
    text: str  # The campaign's file, as it now is.


def open_campaign(path: Path) -> Campaign:
    return ledger.open_campaign(path)


def read_campaign(text: str, name: str) -> Campaign:
    return ledger.read_campaign(parse_toml(text, name))


def open_lists(paths: Sequence[Path], club: Path | None) -> list[Document]:
    loader = ListLoader(club)
    return [loader.open(path) for path in paths]


def found(name: str, documents: Sequence[Document], limit: Fraction | None = None) -> Outcome:
    """A new campaign, as text."""
    campaign, text = ledger.founded(name, documents, limit)
    return Outcome(campaign, list(overview(campaign)), errors_of(list(campaign.armies.values())), text)


def start(path: Path, name: str, documents: Sequence[Document], limit: Fraction | None = None) -> Outcome:
    outcome = found(name, documents, limit)
    ledger.create(path, outcome.text)
    return outcome


def record(path: Path, command: Command) -> Outcome:
    """A refused command leaves the file as it was."""
    return _outcome(ledger.record(path, command), command)


def record_in_text(text: str, name: str, command: Command) -> Outcome:
    return _outcome(ledger.recorded(parse_toml(text, name), command), command)


def foresee(campaign: Campaign, command: Command) -> list[str]:
    """What a command would do, for the organiser to confirm."""
    return list(_what_happened(campaign, campaign.followed_by(command.event(campaign))))


def refit_from_file(campaign: Campaign, army: str, path: Path) -> RefitArmy:
    return RefitArmy(army, campaign.active(army).reading(open_toml(path)))


def order_kinds(campaign: Campaign) -> dict[str, type[OrderCommand]]:
    return {command.kind: command for command in campaign.company.commands}


def order_kind(campaign: Campaign, kind: str) -> type[OrderCommand]:
    if (command := order_kinds(campaign).get(kind)) is None:
        raise refusal("campaign.not-for-game", what=kind, game=campaign.game.name)
    return command


def history_of(campaign: Campaign, army: str = "", unit: str = "") -> Iterator[str]:
    """Of every army, of one, or of one of its units, past or present."""
    for company in [campaign.army(army)] if army else campaign.armies.values():
        is_id = not unit or unit in {note.unit for note in company.history}
        yield from history(company, (unit if is_id else company.find_unit(unit)) or None)


def errors_of(armies: Sequence[AnyCompany]) -> list[Finding]:
    return [finding.at(army.id) for army in armies for finding in army.assessed().errors]


def _outcome(recorded: ledger.Recorded, command: Command) -> Outcome:
    before, after, judged = recorded.before, recorded.after, []
    if isinstance(command, JoinArmies):
        judged = [army for key, army in after.armies.items() if key not in before.armies]
    elif isinstance(command, RefitArmy):
        judged = [after.army(command.army)]
    return Outcome(after, list(_what_happened(before, after)), errors_of(judged), recorded.text)


def _what_happened(before: Campaign, after: Campaign) -> Iterator[str]:
    """The last event, army by army."""
    event = after.events[-1]
    if isinstance(event, Undo):
        yield t("campaign.undone", event=before.describe(after.events[event.event - 1], correction=True))
        return
    yield after.describe(event, correction=True)
    number = event.replaces if isinstance(event, Battle) and event.replaces else len(after.events)
    for army in after.armies.values():
        if notes := [str(note.words) for note in army.history if note.moment.number == number]:
            yield army.name
            yield from (
                f"  {line}" for line in (_after_battle(army, notes) if isinstance(event, Battle) else notes)
            )
    yield from (str(note.words) for note in after.lapsed)


def _after_battle(army: AnyCompany, notes: list[str]) -> Iterator[str]:
    yield from notes[1:]  # The first is the result, which has been said.
    yield from map(str, army.status())
    if army.limit is not None:
        yield t("campaign.next-limit", limit=army.limit)
