"""A list's link as a QR code, at the end of its roster."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from muster import limits
from muster.paper.blocks import paragraph
from muster.paper.marks import Strip, beside, box, gap
from muster.paper.style import ASIDE, STRONG
from muster.text.language import t

_QUIET = 4  # The blank modules that a reader needs on every side.
_MODULE = 0.5  # Millimetres, which a home printer keeps sharp.
_OVERLAP = 0.02  # So that no seam shows between two rows.
_CAPTION = 60.0


def qr_strips(link: str, width: float) -> list[Strip]:
    """Return the code at the right of a page, with a caption on its use."""
    import segno  # Slow to load, and most printing has no link.

    if len(link.encode()) > limits.QR_LENGTH:
        return [gap(2), *paragraph(t("link.too-long-for-qr"), width, ASIDE)]
    modules = segno.make_qr(link).matrix
    side, margin = len(modules) * _MODULE, _QUIET * _MODULE
    squares = [
        box(x * _MODULE, margin + y * _MODULE, length * _MODULE, _MODULE + _OVERLAP, weight=0, fill=0.0)
        for x, y, length in _dark_runs(modules)
    ]
    caption = [
        gap(margin),
        *paragraph(t("link.qr-title"), _CAPTION, STRONG, "right"),
        *paragraph(t("link.qr-caption"), _CAPTION, ASIDE, "right"),
    ]
    code = Strip(side + 2 * margin, [*squares])
    return [beside((width - side - 2 * margin - _CAPTION, caption), (width - side, code))]


def _dark_runs(modules: Sequence[Sequence[int]]) -> Iterator[tuple[int, int, int]]:
    """Yield the column, the row and the length of each run of dark modules."""
    for y, row in enumerate(modules):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                yield x, y, length
            x += length
