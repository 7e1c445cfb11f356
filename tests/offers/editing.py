"""Lists being edited, and their offers by key."""

from muster.lists.editor import ListEditor
from muster.lists.offers import line_entries, offers_in, offers_of
from tests.support import list_file, opened


def editing(*units, **keys):
    return ListEditor(opened(list_file(*units, **keys)))


def addable(document):
    """The additions that are allowed, by the id of their profile or design."""
    offers = offers_in(offers_of(document).additions())
    return {offer.key.removeprefix("add-"): offer for offer in offers if not offer.refused}


def on_line(document, line):
    return {offer.key: offer for offer in offers_in(line_entries(document, line))}
