"""How a column of data becomes a node's states."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bnviz.errors import InvalidNetwork


@dataclass(frozen=True)
class Reading:
    """`values` maps texts to states, and `missing` lists further codes for a blank.

    `bins` has the state for each interval that the `cuts` make, or "" if it has none any more. An
    interval includes its lower end. `decimal` is the mark that the column's numbers had.
    `ends` bound the first and the last interval, where they are not open, and `unit` is what stood
    beside the numbers. With an `option`, the column lists ticked options with a `separator` between
    them, and the node says whether this one is among them. `levels` has the number that each state
    stands for, where a file gave them.
    """

    column: str
    values: dict[str, str] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    cuts: tuple[float, ...] = ()
    bins: tuple[str, ...] = ()
    decimal: str = ""
    ends: tuple[float | None, float | None] = (None, None)
    unit: str = ""
    option: str = ""
    separator: str = ""
    levels: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(a < b for a, b in pairwise(self.edges)):
            raise InvalidNetwork(f"The cut points of {self.column} must be numbers that rise.")
        if self.decimal not in ("", ".", ","):
            raise InvalidNetwork(f"The decimal mark of {self.column} must be a point or a comma.")
        if len(self.bins) != (len(self.cuts) + 1 if self.cuts else 0):
            raise InvalidNetwork(f"{self.column} needs one more bin than it has cut points.")
        if self.option and not self.separator:
            raise InvalidNetwork(f"The options of {self.column} need a separator.")

    @property
    def edges(self) -> list[float]:
        low, high = self.ends
        return [-math.inf if low is None else low, *self.cuts, math.inf if high is None else high]

    @property
    def states(self) -> set[str]:
        return {*self.values.values(), *self.bins} - {""}

    def restated(self, new: Mapping[str, str], states: Collection[str]) -> "Reading":
        """After states are renamed or merged. Their old names in a file still lead to them."""

        def now(state: str) -> str:
            state = new.get(state, state)
            return state if state in states else ""

        pairs = {**{old: old for old in new if old not in self.bins}, **self.values}
        values = {text: now(state) for text, state in pairs.items() if now(state) not in ("", text)}
        levels = {now(state): level for state, level in self.levels.items() if now(state)}
        return replace(self, values=values, bins=tuple(map(now, self.bins)), levels=levels)
