"""How a column of data becomes a node's states."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bnviz.errors import InvalidNetwork


@dataclass(frozen=True)
class Reading:
    """The mapping from the values in a column of data to the states of a node.

    `values` maps texts to states, and `missing` lists further codes for a missing value. `cuts` are
    the cut points between intervals, each of which includes its lower end. `bins` has each
    interval's state, or "" if that was removed. `ends` are the outer bounds, or None for no bound.
    `decimal` is the decimal mark, and `unit` the unit after the numbers. In a checkbox column, each
    cell lists options with a `separator`, and the node says whether its `option` is listed.
    `levels` has the number that each state stands for, if a file gave them.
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
            raise InvalidNetwork(f"The cut points of {self.column} must be increasing numbers.")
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
        """The reading after states are renamed or merged. Data may still use the old names."""

        def now(state: str) -> str:
            state = new.get(state, state)
            return state if state in states else ""

        pairs = {**{old: old for old in new if old not in self.bins}, **self.values}
        values = {text: now(state) for text, state in pairs.items() if now(state) not in ("", text)}
        levels = {now(state): level for state, level in self.levels.items() if now(state)}
        return replace(self, values=values, bins=tuple(map(now, self.bins)), levels=levels)
