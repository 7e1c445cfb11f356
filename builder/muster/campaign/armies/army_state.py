"""What an army has in a campaign besides its list, as one record that a file can hold."""

from collections.abc import Container
from typing import ClassVar

from pydantic import ConfigDict

from muster.campaign.storage.events import Tallies
from muster.files.fields import Key, Price, Record, Whole
from muster.resources import Table


class DueRoll(Record):
    """A roll that a battle has called for. `total` is Muster's, which real dice may replace."""

    unit: Key
    total: Whole
    cause: Key | None = None


class ArmyState(Record):
    """The replay changes it in place, and a bulletin or a next season carries it. A game adds its keys."""

    model_config = ConfigDict(frozen=False)
    by_unit: ClassVar[tuple[str, ...]] = ("service",)  # Its tables and lists of units' ids.

    service: dict[Key, Tallies] = {}  # Battles, victories and the like.
    rolls_due: list[DueRoll] = []
    first_price: Price | None = None  # Only for an army that has upkeep and no limit.

    def carried(self, serving: Container[str]) -> Table:
        """Return it as a file holds it, without what it says of the units that have gone."""
        table = self.stored()
        for key in self.by_unit:
            if isinstance(held := table.get(key), dict):
                table[key] = {unit: value for unit, value in held.items() if value and unit in serving}
            elif held:
                table[key] = [unit for unit in held if unit in serving]
        return {key: value for key, value in table.items() if value not in ({}, [])}
