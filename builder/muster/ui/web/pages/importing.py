"""Importing: paste or drop, settle the doubtful lines, and keep the list."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import PurePath

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from muster import limits
from muster.files.links import FoundLink
from muster.files.reading import require_size
from muster.importing.entrants import read_entry
from muster.lists.sharing import open_link
from muster.text.findings import MusterError, refusal
from muster.text.language import dot_joined, has_message, t
from muster.ui.web.forms import typed_label, uploads
from muster.ui.web.pages.backups import receive_own_files
from muster.ui.web.pages.season_organiser import has_ledger_for, review_page
from muster.ui.web.pages.sharing import keep_club
from muster.ui.web.pending_imports import PendingImport, PendingImports, SentSource
from muster.ui.web.session import go_back, go_to, session
from muster.workspace.receiving import under_own_club

blueprint = Blueprint("importing", __name__, url_prefix="/import")


@blueprint.get("")
def start() -> ResponseReturnValue:
    last = next(reversed(_held().values()), None)  # For whoever comes Back.
    pasted = last if last and last.text and last.day == date.today() else None
    return render_template("import.html", clubs=session().workspace.files("club"), last=pasted)


@blueprint.post("")
def read() -> ResponseReturnValue:
    files = uploads()
    if next_page := receive_own_files(files):
        return next_page
    sources = [SentSource(name, require_size(data, limits.IMPORT_BYTES, name)) for name, data in files]
    if text := request.form.get("text", "").strip():
        sources.append(SentSource(t("menu.pasted-text"), text.encode(errors="replace")))
    if not sources:
        raise refusal("web.nothing-to-import")
    pending = PendingImport(sources, request.form.get("club", ""), text)
    links = pending.links()
    if len(links) > 1 and has_ledger_for(links):
        return review_page([link.fragment for link in links])
    if len(links) > 1:
        return go_to(".choose_link", token=_held().add(pending))
    if links and _is_for_link_page(pending, links[0]):
        return go_to("links.follow", link=links[0].fragment)
    for token, earlier in _held().items():
        if earlier.is_read_again_by(pending):  # The player came back, and his answers still hold.
            return go_to(".review", token=token)
    pending.read(session().workspace).document("")  # A refusal is shown beside what was pasted.
    return go_to(".review", token=_held().add(pending))


def _is_for_link_page(pending: PendingImport, link: FoundLink) -> bool:
    """Say whether the one link's own page suits better than the review of the text around it."""
    workspace = session().workspace
    if [source.data.split() for source in pending.sources] == [link.typed.encode().split()]:
        return True
    try:
        document = pending.read(workspace).document("")
    except MusterError:  # It is of another kind than a list, or cut.
        return True
    # That page offers today's prices where the link's club has changed since.
    return bool(document.context.club and not pending.club and under_own_club(workspace, document))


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
    job = pending.read(session().workspace)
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
    replace(pending, sources=sources).read(session().workspace)  # An answer that leaves no unit is refused.
    pending.sources = sources
    _held().save()
    return go_back()


@blueprint.post("/<token>/name")
def rename(token: str) -> ResponseReturnValue:
    _pending(token).name = typed_label("name", t("ask.name"))
    _held().save()
    return go_back()


@blueprint.post("/<token>/keep")
def keep(token: str) -> ResponseReturnValue:
    pending = _pending(token)
    name = typed_label("name", t("ask.name"))
    document = pending.read(session().workspace).document(
        _usual_name(pending), refit="refit" in request.form, keep_club=keep_club
    )
    if name:
        document = document.with_choices(document.choices.changed(name=name))
    file = session().workspace.add_list(document)
    del _held()[token]
    _held().save()
    return go_to("list.build", file=file)


def _held() -> PendingImports:
    return session().part(PendingImports)


def _pending(token: str) -> PendingImport:
    if (pending := _held().get(token)) is None:  # The player came Back from the list that he kept.
        session().tell(t("web.import-gone"))
        abort(go_to(".start"))
    return pending


def _usual_name(pending: PendingImport) -> str:
    if (name := pending.sources[0].name) == t("menu.pasted-text"):
        return t("menu.usual-name")
    return PurePath(name).stem[: limits.NAME_LENGTH]
