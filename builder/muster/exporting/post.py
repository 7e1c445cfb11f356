"""An exported list as lines of plain text, before it takes the markup of a forum or a spreadsheet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from muster.exporting.labels import labelled
from muster.game import game_names
from muster.lists.assessment import ArmyGroup, PricedUnit
from muster.lists.document import AnyDocument, Document
from muster.text.french import without_article
from muster.text.language import Name, dot_joined, joined, t


@dataclass
class PostEntry:
    """One unit: a headline with its details in brackets, and any further lines below it."""

    unit: PricedUnit
    name: str
    details: str
    lines: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        line = unit_line(self.unit.count, self.name, self.details)
        return t("common.pair", label=line, value=t("common.pts", n=self.unit.total))


@dataclass
class Post:
    head: list[str]
    entries: list[PostEntry]  # One for each line of the list.
    foot: list[str]
    groups: tuple[ArmyGroup, ...]

    def sections(self) -> Iterator[tuple[str, list[PostEntry]]]:
        """Yield each group's heading, which may be empty, with its share of the entries."""
        for group in self.groups:
            title = joined(filter(None, [group.title, group.note]))
            heading = labelled("group", f"{title} = {t('common.pts', n=group.total)}") if title else ""
            yield heading, [replace(self._entry_of(unit), unit=unit) for unit in group.units]

    def _entry_of(self, unit: PricedUnit) -> PostEntry:
        """Return the entry of a unit's line. In a faulty list, several lines may have its id."""
        namesakes = [entry for entry in self.entries if entry.unit.id == unit.id]
        return next((entry for entry in namesakes if entry.unit is unit), namesakes[-1])


Exporter = Callable[[Post, AnyDocument], None]  # Adds a game's own lines to a post.


def post_of(document: Document) -> Post:
    army = document.assess()
    head = {
        "list": army.name,
        "player": document.choices.player or None,
        "game": game_names()[army.game],
        "limit": army.limit,
        "club": army.club,
    }
    post = Post(
        [labelled(label, value) for label, value in head.items() if value is not None],
        [PostEntry(unit, _name_after_count(unit), joined(unit.details)) for unit in army.units],
        [labelled("fee", f"{fee.label} = {t('common.pts', n=fee.amount)}") for fee in army.fees],
        army.groups,
    )
    if complete := document.game.exporter:
        complete(post, document)
    post.foot += [
        labelled("total", army.score),
        labelled("verdict", dot_joined(army.verdict, *army.facts)),
        *(labelled(finding.severity, finding.words) for finding in (*army.errors, *army.warnings)),
    ]
    return post


def _name_after_count(unit: PricedUnit) -> str:
    """Return a catalog's name without its article, and a name that the player gave as it was typed."""
    return without_article(str(unit.name)) if isinstance(unit.name, Name) else str(unit.name)


def unit_line(count: object, name: str, details: str, unit_id: str = "") -> str:
    """Return a line in the form that imports read exactly: `4 × name (details) {id}`."""
    parts = [f"{count} × {name}", details and f"({details})", unit_id and f"{{{unit_id}}}"]
    return " ".join(filter(None, parts))
