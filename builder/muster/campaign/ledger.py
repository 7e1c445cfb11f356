"""The campaign file. Events are only ever appended, under a lock, and the file is replaced whole."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from muster.campaign.commands import Command, event_models, first_event
from muster.campaign.events import CampaignFile, Event
from muster.campaign.state import Campaign
from muster.core import limits
from muster.core.codes import FileCode
from muster.core.files.loader import game_of
from muster.core.files.reading import system_refusal
from muster.core.files.toml_reader import TomlFile, open_toml
from muster.core.files.writing import write_file
from muster.core.model.document import Document
from muster.core.model.fields import FORMAT, key_spelling, quoted, stored_amount
from muster.core.model.findings import Finding, MusterError, reason, refusal
from muster.core.model.validation import validate
from muster.core.resources import Table
from muster.core.text.language import t
from muster.core.text.names import slug, suggest_among

_COUNT = re.compile(r"(?mi)^\s*event[_-]count\s*=.*$")
_PATIENCE = 30  # Seconds to wait for another command.


def open_campaign(path: Path) -> Campaign:
    return read_campaign(open_toml(path, limits.CAMPAIGN_BYTES))


def read_campaign(file: TomlFile) -> Campaign:
    if file.top("units") is not None:
        raise refusal("campaign.list-not-campaign", file.name)
    game, head = game_of(file), file.read(CampaignFile)
    models, events, findings = event_models(game), [], list[Finding]()
    for index, table in enumerate(head.events):
        kind = slug(quoted(next((value for key, value in table.items() if key_spelling(key) == "kind"), "")))
        try:
            if kind not in models:
                raise refusal(
                    FileCode.UNKNOWN_VALUE,
                    file.locate(("events", index, "kind")),
                    value=kind,
                    hint=suggest_among(kind, models),
                )
            events.append(validate(models[kind], table, file.locate, ("events", index)))
        except MusterError as problem:
            findings += problem.findings
        if len(findings) > limits.REPORTED_ERRORS:
            break
    if head.event_count != len(head.events):
        findings.append(
            reason("campaign.cut-short", found=len(head.events), count=head.event_count).at(
                file.locate(("event_count",))
            )
        )
    if findings:
        raise MusterError(findings)
    return Campaign(game, head.name, head.limit, events, lambda number: file.locate(("events", number - 1)))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # Slow to import, and reading needs no lock.

    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=_PATIENCE)
    try:
        lock.acquire()
    except Timeout:
        raise refusal("campaign.busy", path) from None
    except OSError as problem:
        raise system_refusal(problem, path) from None
    try:
        yield
    finally:
        lock.release()


def _table_text(table: Table, header: str = "") -> str:
    from muster.core.files.toml_writer import write_table  # Slow to import, and reading does without it.

    return write_table(table, header)


def _event_text(event: Event) -> str:
    table: Table = event.stored()
    table["date"] = table.pop("date")  # Last, so that an event that was cut short lacks a required key.
    return "\n" + _table_text(table, "[[events]]")


def extended(text: str, events: Sequence[Event], count: int) -> str:
    return (
        _COUNT.sub(f"event_count = {count}", text, count=1).rstrip("\n")
        + "\n"
        + "".join(map(_event_text, events))
    )


class Recorded(NamedTuple):
    before: Campaign
    after: Campaign
    text: str


def founded(name: str, documents: Sequence[Document], limit: Fraction | None) -> tuple[Campaign, str]:
    """A new campaign, and the text of its file."""
    game, start = documents[0].game, first_event(documents, limit)
    head: Table = {"format": FORMAT, "game": game.id, "name": name[: limits.NAME_LENGTH]}
    if limit is not None:
        head["limit"] = stored_amount(limit)
    text = f"# {t('campaign.file-comment')}\n" + _table_text(head | {"event_count": 1}) + _event_text(start)
    return Campaign(game, head["name"], limit, [start], lambda _: None), text


def recorded(file: TomlFile, command: Command) -> Recorded:
    """The text of a campaign's file once the command's event is added to it."""
    before = read_campaign(file)
    event = command.event(before)
    after = before.followed_by(event)
    text = extended(file.text, [event], len(after.events))
    if len(text.encode()) > limits.CAMPAIGN_BYTES:
        raise refusal(FileCode.TOO_LARGE, file.name, megabytes=limits.CAMPAIGN_BYTES // 1_000_000)
    return Recorded(before, after, text)


def create(path: Path, text: str) -> None:
    with _locked(path):
        write_file(path, text, overwrite=False)


def record(path: Path, command: Command) -> Recorded:
    """Lock, read again, replay and write, so that the command is judged by the campaign as it now stands."""
    if not path.is_file():
        open_campaign(path)  # Says what is wrong, and leaves no lock file behind.
    with _locked(path):
        result = recorded(open_toml(path, limits.CAMPAIGN_BYTES), command)
        write_file(path, result.text)
    return result
