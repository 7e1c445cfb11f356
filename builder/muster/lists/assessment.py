"""The result of judging a list. Every number that Muster shows is read from here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from muster.look import Emblem, emblem_of
from muster.text.amounts import add_up
from muster.text.codes import ListCode
from muster.text.findings import Finding, error, warning
from muster.text.language import Words, amount, joined, t


@dataclass(frozen=True, slots=True)
class Line:
    """A line of a receipt."""

    label: Words
    amount: Fraction
    origin: str = "text"


def total_of(lines: Sequence[Line]) -> Fraction:
    return add_up(line.amount for line in lines)


class PriceFigure(NamedTuple):
    """A catalog or club figure that a price rests on."""

    label: Words
    value: str
    origin: str
    term: Callable[[str], Words] | None = None  # Words a value that is no number, such as a ruling.


class Side(NamedTuple):
    """One of the sides of a game that has them, such as Good. An army is paired against another side's."""

    key: str
    name: Words
    order: int


@dataclass(frozen=True)
class PricedUnit:
    """A line of a list with its price. The receipt is for one model."""

    id: str
    profile: str
    name: Words
    details: tuple[Words, ...]
    count: int
    receipt: tuple[Line, ...]
    _: KW_ONLY
    own_name: str | None = None  # A hero's, which `name` shows beside his profile.
    rounding: Line | None = None  # On the whole line, where the receipt is for one model.

    @property
    def measures(self) -> Mapping[str, Fraction]:
        """Return a game's own figures for this unit, by JSON key."""
        return {}

    @cached_property
    def each(self) -> Fraction:
        return total_of(self.receipt)

    @cached_property
    def total(self) -> Fraction:
        return self.each * self.count + (self.rounding.amount if self.rounding else 0)

    @property
    def full_receipt(self) -> tuple[Line, ...]:
        return (*self.receipt, self.rounding) if self.rounding else self.receipt

    @property
    def title(self) -> str:
        return f"{self.count} × {self.name}" if self.count > 1 else str(self.name)

    @property
    def description(self) -> str:
        return f"{self.title} ({joined(self.details)})" if self.details else self.title


@dataclass(frozen=True)
class ArmyGroup:
    """Units that stand together on the table, such as a formation.

    A line that is shared between groups is in each, under one id, with the count that stands there.
    """

    key: str
    title: Words  # Empty for an army that is all of one piece.
    units: tuple[PricedUnit, ...]
    note: Words = ""  # Such as who leads it.
    hint: Words = ""  # What it lacks, in a few words: "14 models of 16: add 2".

    @property
    def total(self) -> Fraction:
        return army_total(self.units)


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """A list's price and findings. A game's subclass adds what its sheets and offers need."""

    game: str
    name: str
    player: str = ""
    chosen_emblem: str | None = None
    chosen_colour: str | None = None
    limit: Fraction | None
    units: tuple[PricedUnit, ...]
    fees: tuple[Line, ...] = ()
    judge: Callable[[], Iterable[Finding]]  # Put off, since the cost of an option needs the total alone.
    club: str | None
    catalog_version: str
    terms: tuple[tuple[Words, Words], ...]  # The rules and changed rulings, as label and value.
    figures: Callable[[], Mapping[str, PriceFigure]]

    @cached_property
    def total(self) -> Fraction:
        return army_total(self.units, self.fees)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self.judge())

    @property
    def facts(self) -> tuple[Words, ...]:
        """Return a game's own totals, such as its number of models."""
        return ()

    @property
    def groups(self) -> tuple[ArmyGroup, ...]:
        """Return the army as it stands on the table. The groups' totals and the fees add up to its total."""
        return (ArmyGroup("all", "", self.units),) if self.units else ()

    @property
    def side(self) -> Side | None:
        return None

    @property
    def faction(self) -> str | None:
        """Return the id of the faction that the army goes by, in a game that has them."""
        return None

    @property
    def emblem(self) -> Emblem:
        """Return its emblem and colour: those that its player chose, or else those that follow from it."""
        usual = emblem_of(self.game, self.faction, self.name)
        return Emblem(self.game, self.chosen_emblem or usual.key, self.chosen_colour or usual.colour)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_error]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.is_error]

    @property
    def cautions(self) -> list[Finding]:
        """Return the findings that a player must hear before he plays this list: errors, and moved prices."""
        return [*self.errors, *self.price_notices]

    @property
    def price_notices(self) -> list[Finding]:
        """Return the warnings about what has moved in its price since the list was saved."""
        moved = (ListCode.PRICE_MOVED, ListCode.FIGURES_MOVED)
        return [finding for finding in self.findings if finding.code in moved]

    @property
    def former_total(self) -> str:
        """Return the words to put beside a total that has moved since the list was saved, or else nothing."""
        moved = (each for each in self.findings if each.code == ListCode.PRICE_MOVED)
        return next((t("common.former-total", old=each.words.params["old"]) for each in moved), "")

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def score(self) -> str:
        """Return the total in words, with the limit and any former total."""
        if self.limit is None:
            points = t("common.points", n=self.total)
        else:
            points = t("common.points-of", total=amount(self.total), limit=self.limit)
        return f"{points} {self.former_total}".rstrip()

    @property
    def verdict(self) -> str:
        return t("common.legal") if self.legal else t("common.illegal", n=len(self.errors))

    def agreement(self) -> dict[str, str]:
        """Return what two opponents should have in common, by label."""
        shared = {str(label): str(value) for label, value in self.terms}
        club = {t("common.club"): self.club} if self.club else {}
        return shared | club | ({} if self.limit is None else {t("common.limit"): amount(self.limit)})

    def term_lines(self) -> list[str]:
        return [t("common.pair", label=label, value=value) for label, value in self.terms]


def army_total(units: Sequence[PricedUnit], fees: Sequence[Line] = ()) -> Fraction:
    return add_up([*(unit.total for unit in units), *(fee.amount for fee in fees)])


def check_total(
    units: Sequence[PricedUnit], fees: Sequence[Line], limit: Fraction | None
) -> Iterator[Finding]:
    if not units:
        yield warning(ListCode.EMPTY_LIST)
    if limit is not None and (total := army_total(units, fees)) > limit:
        yield error(ListCode.OVER_LIMIT, total=total, limit=limit, excess=total - limit)
