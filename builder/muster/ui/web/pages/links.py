"""Where the script brings a link's fragment, and the ways to pass a link on.

The page for one kind of link is `/links/<kind>?link=`.
"""

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from muster import limits
from muster.files.links import kind_of_link, length_caution
from muster.files.paths import file_stem
from muster.files.preferences import site_address
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui.web.session import download

blueprint = Blueprint("links", __name__, url_prefix="/links")
blueprint.add_app_template_global(length_caution)
blueprint.add_app_template_test(lambda link: len(link) <= limits.CHAT_LENGTH, "fit_for_chat")
blueprint.add_app_template_test(lambda link: len(link) <= limits.QR_LENGTH, "fit_for_qr")


def link_to(fragment: str) -> str:
    """Return a fragment's link. Without a site, it opens on this computer, or pasted into any Muster."""
    return f"{site_address() or request.url_root}#{fragment}"


@blueprint.app_template_global()
def qr_code(link: str) -> Markup:
    import segno  # Slow to load, and few pages have a code.

    svg = segno.make_qr(link).svg_inline(title=t("link.qr-code"), svgclass="qr", omitsize=True, light="#fff")
    return Markup(svg.replace("<svg ", '<svg role="img" shape-rendering="crispEdges" ', 1))


@blueprint.get("")
def follow() -> ResponseReturnValue:
    link = request.args.get("link", "")
    page = f"/links/{kind_of_link(link)}"
    for rule in current_app.url_map.iter_rules():
        if rule.rule == page and "GET" in (rule.methods or ()):
            return redirect(url_for(rule.endpoint, link=link.rpartition("#")[2]), 303)
    raise refusal("link.newer")


@blueprint.post("")
def as_file() -> ResponseReturnValue:
    """Give a link as a text file, which any chat carries and the Import page reads."""
    caption, link = (request.form.get(name, "") for name in ("caption", "link"))
    return download(f"{caption}\n{link}\n".encode(errors="replace"), f"{file_stem(caption)}.txt")
