"""Keeps other sites out. Any page that the player visits can send requests to the loopback address."""

from urllib.parse import urlsplit

from flask import Flask, abort, request
from werkzeug.wrappers import Response

_OWN_HOSTS = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guard(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_with_policy)


def _refuse_strangers() -> None:
    """Refuse a request from another site, or under a name that one has pointed at this machine."""
    if _host_name(request.headers.get("Host", "")) not in _OWN_HOSTS:
        abort(403)
    if request.method in ("GET", "HEAD"):
        return
    own = f"{request.scheme}://{request.host}"
    if request.headers.get("Origin", own) != own:
        abort(403)
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        abort(403)


def _host_name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _with_policy(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
