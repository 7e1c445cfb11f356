"""The WSGI application."""

import os
from pathlib import Path

from flask import Flask, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.wrappers import Response

from muster import limits
from muster.files.preferences import remembered_text
from muster.look import font_files
from muster.text.findings import MusterError, refusal
from muster.text.language import LANGUAGES, switch_language, t
from muster.text.system_language import locale_language
from muster.ui.web.edit_target import ListTarget
from muster.ui.web.guards import guard
from muster.ui.web.pages import (
    backups,
    battles,
    builder,
    campaign_armies,
    campaign_steps,
    campaigns,
    clubs,
    home,
    importing,
    links,
    play,
    results,
    season_member,
    season_organiser,
    sharing,
)
from muster.ui.web.rendering import PAGES, look_stylesheet, set_up_templates
from muster.ui.web.session import Session, go_back, session
from muster.workspace.folder import NoSuchFile, Workspace

_FORM_BYTES = limits.UPLOAD_BYTES + 100_000  # With room for the form around the files.
_FORM_FIELDS = 5_000
_A_DAY = 86_400


def create_app(folder: Path, language: str | None = None, site_club: str = "") -> Flask:
    app = Flask("muster", static_folder=PAGES / "static", static_url_path="/static", template_folder=None)
    app.config.update(
        MAX_CONTENT_LENGTH=_FORM_BYTES, MAX_FORM_MEMORY_SIZE=limits.IMPORT_BYTES, MAX_FORM_PARTS=_FORM_FIELDS
    )
    app.extensions["muster"] = Session(Workspace(folder, site_club), language)
    app.before_request(_choose_language)
    guard(app)
    set_up_templates(app)
    app.add_url_rule("/static/fonts/<face>.ttf", "font", _font)
    app.add_url_rule("/static/look.css", "look", lambda: Response(look_stylesheet(), mimetype="text/css"))
    for pages in (
        home,
        importing,
        links,
        sharing,
        backups,
        clubs,
        campaigns,
        campaign_steps,
        battles,
        campaign_armies,
        play,
        results,
        season_member,
        season_organiser,
    ):
        app.register_blueprint(pages.blueprint)
    builder.mount(app, "list", "/lists/<file>", ListTarget)
    builder.mount(app, "army", "/campaigns/<file>/armies/<army>/refit", campaign_armies.ArmyTarget)
    app.register_error_handler(MusterError, _refused)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _http_problem)
    app.register_error_handler(Exception, _fault)
    return app


def _choose_language() -> None:
    """Use the language that the player chose, or else the browser's, or else the system's."""
    asked = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
    wanted = (session().language, remembered_text("language"), *asked, locale_language())
    switch_language(next(code for code in wanted if code in LANGUAGES))


def _font(face: str) -> Response:
    return send_file(font_files().get(face) or abort(404), "font/ttf", max_age=_A_DAY)


def _refused(problem: MusterError) -> ResponseReturnValue:
    """Send a refused form back to its page with the reason, or show why a page cannot be opened."""
    if request.method == "POST" and not isinstance(problem, NoSuchFile):
        session().refuse(problem)
        return go_back()
    lines = [session().shortened(finding) for finding in problem.findings]
    if isinstance(problem, NoSuchFile):
        return _problem(t("web.not-found"), lines, 404)
    return _problem(t("web.cannot-open"), [*lines, t("web.file-untouched")], 422)


def _too_large(problem: RequestEntityTooLarge) -> ResponseReturnValue:
    """Name the limit that the request passed: that of the whole, or else those of its fields."""
    if (request.content_length or 0) > _FORM_BYTES:
        return _refused(refusal("web.upload-too-large", megabytes=limits.UPLOAD_BYTES // 1_000_000))
    megabytes = limits.IMPORT_BYTES // 1_000_000
    return _refused(refusal("web.form-too-large", megabytes=megabytes, files=_FORM_FIELDS))


def _http_problem(problem: HTTPException) -> ResponseReturnValue:
    if problem.code == 403:
        return t("web.forbidden"), 403, {"Content-Type": "text/plain; charset=utf-8"}
    return _problem(t("web.not-found"), [t("web.no-such-page")], problem.code or 400)


def _fault(problem: Exception) -> ResponseReturnValue:
    if os.environ.get("MUSTER_DEBUG"):
        raise problem
    return _problem(t("common.error"), [t("web.bug", what=f"{type(problem).__name__}: {problem}"[:300])], 500)


def _problem(title: str, lines: list[str], status: int) -> ResponseReturnValue:
    return render_template("problem.html", title=title, lines=lines), status
