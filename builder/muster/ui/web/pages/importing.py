"""Importing: paste or drop, settle the doubtful lines, and keep the list."""

import os
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster import limits
from muster.files.links import FoundLink
from muster.files.reading import require_size
from muster.importing.entrants import read_entry
from muster.importing.importer import NeedsRefit
from muster.importing.messages import links_in
from muster.importing.sources import ListImport
from muster.lists.sharing import open_link
from muster.text.findings import MusterError, refusal
from muster.text.language import dot_joined, has_message, t
from muster.ui.web.forms import typed_label, uploads
from muster.ui.web.pages.backups import receive_own_files
from muster.ui.web.pages.season_organiser import has_ledger_for, review_page
from muster.ui.web.pages.sharing import keep_club
from muster.ui.web.session import go_back, go_to, session
from muster.workspace.folder import NoSuchFile
from muster.workspace.receiving import under_own_club

blueprint = Blueprint("importing", __name__, url_prefix="/import")
_MOST_PENDING = 4


@dataclass
class _SentSource:
    name: str
    data: bytes
    answers: dict[int, str] = field(default_factory=dict)


@dataclass
class _Pending:
    """An import that waits for its doubtful lines to be settled."""

    sources: list[_SentSource]
    club: str
    text: str = ""  # What was pasted, until the list is kept.
    name: str = ""  # Typed for the list.

    def is_read_again_by(self, other: "_Pending") -> bool:
        """Say whether another import is of the same pasted text alone, under the same club."""
        is_text_alone = bool(self.text) and len(self.sources) == len(other.sources) == 1
        return is_text_alone and (self.text, self.club) == (other.text, other.club)

    def links(self) -> list[FoundLink]:
        return [link for source in self.sources for link in links_in(source.data, source.name)]

    def is_for_link_page(self, link: FoundLink) -> bool:
        """Say whether the one link's own page suits better than the review of the text around it."""
        if [source.data.split() for source in self.sources] == [link.typed.encode().split()]:
            return True
        try:
            document = self.read().document("")
        except MusterError:  # It is of another kind than a list, or cut.
            return True
        # That page offers today's prices where the link's club has changed since.
        return bool(document.context.club and not self.club and under_own_club(session().workspace, document))

    def read(self) -> ListImport:
        try:
            return self._read(refit=False)
        except NeedsRefit:  # The review lists each swap, and the player need not keep the list.
            return self._read(refit=True)

    def _read(self, *, refit: bool) -> ListImport:
        job = ListImport(session().workspace.club(self.club), refit=refit)
        for source in self.sources:
            job.read(source.data, source.name, source.answers)
        return job


class _PendingImports(OrderedDict[str, _Pending]):
    """The waiting imports, by a token in the address, so that Back and reload work."""


@blueprint.get("")
def start() -> ResponseReturnValue:
    last = next(reversed(session().part(_PendingImports).values()), None)  # For whoever comes Back.
    pasted = last if last and last.text else None
    return render_template("import.html", clubs=session().workspace.files("club"), last=pasted)


@blueprint.post("")
def read() -> ResponseReturnValue:
    files = uploads()
    if next_page := receive_own_files(files):
        return next_page
    sources = [_SentSource(name, require_size(data, limits.IMPORT_BYTES, name)) for name, data in files]
    if text := request.form.get("text", "").strip():
        sources.append(_SentSource(t("menu.pasted-text"), text.encode(errors="replace")))
    if not sources:
        raise refusal("web.nothing-to-import")
    pending = _Pending(sources, request.form.get("club", ""), text)
    links = pending.links()
    if len(links) > 1 and has_ledger_for(links):
        return review_page([link.fragment for link in links])
    if len(links) > 1:
        return go_to(".choose_link", token=_hold(pending))
    if links and pending.is_for_link_page(links[0]):
        return go_to("links.follow", link=links[0].fragment)
    for token, earlier in session().part(_PendingImports).items():
        if earlier.is_read_again_by(pending):  # The player came back, and his answers still hold.
            return go_to(".review", token=token)
    pending.read().document("")  # A refusal is shown beside what was pasted.
    return go_to(".review", token=_hold(pending))


@blueprint.get("/<token>/links")
def choose_link(token: str) -> ResponseReturnValue:
    """List the links of a pasted chat, each to be opened on its own page."""
    links = [(link, _link_title(link)) for link in _pending(token).links()]
    return render_template("import_links.html", links=links)


def _link_title(link: FoundLink) -> str:
    key = f"exchange.link-of-{link.kind}"
    kind = t(key) if has_message(key) else t("exchange.link-of-other")
    with suppress(MusterError):  # The link's own page says what is wrong with it.
        army = open_link(link.fragment).assess()
        return dot_joined(kind, army.name, army.player, army.score)
    return kind


@blueprint.post("/entries")
def read_entries() -> ResponseReturnValue:
    """Make one list of each file, for an organiser whose players each sent theirs."""
    workspace, files = session().workspace, uploads()
    if not files:
        raise refusal("web.no-entry-files")
    club, added = workspace.club(request.form.get("club", "")), []
    for name, data in files:
        try:
            entry = read_entry(require_size(data, limits.IMPORT_BYTES, name), name, club, keep_club)
            file = workspace.add_list(entry.document)
        except MusterError as problem:
            session().refuse(problem)
        else:
            added += [t("common.pair", label=name, value=file), *entry.doubts, *entry.notes]
    session().tell(*added)
    return go_to("home.check")


@blueprint.get("/<token>")
def review(token: str) -> ResponseReturnValue:
    pending = _pending(token)
    job = pending.read()
    refit = "refit" in request.args
    army = job.document(_usual_name(pending), refit=refit).assess()
    return render_template(
        "import_review.html", token=token, job=job, army=army, refit=refit, name=pending.name
    )


@blueprint.post("/<token>")
def settle(token: str) -> ResponseReturnValue:
    pending, form = _pending(token), request.form
    source, number = form.get("source", type=int), form.get("line", type=int)
    if source is None or number is None or not 0 <= source < len(pending.sources):
        raise refusal("workspace.bad-edit")
    sources, old = list(pending.sources), pending.sources[source]
    answers = {line: text for line, text in old.answers.items() if line != number}
    if "answer" in form:  # Without one, the line is asked about again.
        answers[number] = form["answer"][: limits.LINE_LENGTH]
    sources[source] = replace(old, answers=answers)
    replace(pending, sources=sources).read()  # An answer that leaves no unit is refused, and not kept.
    pending.sources = sources
    return go_back()


@blueprint.post("/<token>/name")
def rename(token: str) -> ResponseReturnValue:
    _pending(token).name = typed_label("name", t("ask.name"))
    return go_back()


@blueprint.post("/<token>/keep")
def keep(token: str) -> ResponseReturnValue:
    pending = _pending(token)
    name = typed_label("name", t("ask.name"))
    document = pending.read().document(
        _usual_name(pending), refit="refit" in request.form, keep_club=keep_club
    )
    if name:
        document = document.with_choices(document.choices.changed(name=name))
    file, pending.text = session().workspace.add_list(document), ""
    return go_to("list.build", file=file)


def _hold(pending: _Pending) -> str:
    """Keep an import until it is settled, and return the token that finds it."""
    token, held = os.urandom(6).hex(), session().part(_PendingImports)
    held[token] = pending
    if len(held) > _MOST_PENDING:
        held.popitem(last=False)
    return token


def _pending(token: str) -> _Pending:
    if (pending := session().part(_PendingImports).get(token)) is None:
        raise NoSuchFile(refusal("web.import-gone").findings)
    return pending


def _usual_name(pending: _Pending) -> str:
    if (name := pending.sources[0].name) == t("menu.pasted-text"):
        return t("menu.usual-name")
    return PurePath(name).stem[: limits.NAME_LENGTH]
