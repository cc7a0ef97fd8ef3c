"""A table of numbers over some variables: a posterior, a message, a joint."""

from dataclasses import dataclass
from itertools import islice, product
from typing import TYPE_CHECKING

import numpy as np

from bnviz.errors import InvalidQuery, unknown_name
from bnviz.model.rows import Floats
from bnviz.wording import counted

if TYPE_CHECKING:
    import pandas as pd

_ROWS_PRINTED = 32


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Factor:
    """`values` has one axis for each of `variables`, and `states[i]` names the entries of axis i.

    >>> Factor(("Rain",), (("yes", "no"),), np.array([0.2, 0.8]))["no"]
    0.8
    """

    variables: tuple[str, ...]
    states: tuple[tuple[str, ...], ...]
    values: Floats

    def __init__(
        self, variables: tuple[str, ...], states: tuple[tuple[str, ...], ...], values: Floats
    ) -> None:
        # A click makes one for every node, and a frozen dataclass sets its fields slowly.
        own = self.__dict__
        own["variables"], own["states"], own["values"] = variables, states, values

    def __getitem__(self, states: str | tuple[str, ...]) -> float:
        """The number for one state of each variable, by name."""
        chosen = states if isinstance(states, tuple) else (states,)
        if len(chosen) != len(self.variables):
            raise InvalidQuery(f"Give one state for each of {list(self.variables)}.")
        index = []
        for variable, known, state in zip(self.variables, self.states, chosen, strict=True):
            if state not in known:
                raise unknown_name(f"{variable} has no state", state, known)
            index.append(known.index(state))
        return float(self.values[tuple(index)])

    # Python would otherwise iterate by asking for the states 0, 1, 2, …
    __iter__ = None

    def given(self, *names: str) -> "Factor":
        """The conditional table of the other variables. A case that cannot occur has only zeros."""
        for name in set(names).difference(self.variables):
            raise unknown_name("The factor has no variable", name, self.variables)
        others = tuple(axis for axis, name in enumerate(self.variables) if name not in names)
        totals = self.values.sum(others, keepdims=True)
        return Factor(self.variables, self.states, self.values / (totals + (totals == 0)))

    def to_pandas(self) -> "pd.Series[float]":
        """The values as a Series with one index level for each variable."""
        import pandas as pd

        index: pd.Index | None = None
        if len(self.variables) == 1:
            index = pd.Index(self.states[0], name=self.variables[0])
        elif self.variables:
            index = pd.MultiIndex.from_product(self.states, names=self.variables)
        return pd.Series(self.values.flatten(), index=index, name="probability")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Factor):
            return NotImplemented
        same_axes = (self.variables, self.states) == (other.variables, other.states)
        return same_axes and np.array_equal(self.values, other.values)

    def __hash__(self) -> int:
        return hash((self.variables, self.states))

    def _repr_html_(self) -> str:
        """Its table in a notebook, whose maths renderer must leave the names alone."""
        table = (
            self.to_pandas()
            .to_frame()
            .to_html(max_rows=2 * _ROWS_PRINTED, float_format="{:.6g}".format)
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'

    def __repr__(self) -> str:
        cells = islice(zip(product(*self.states), self.values.flat, strict=True), _ROWS_PRINTED)
        table = [(*self.variables, ""), *((*states, f"{value:.6g}") for states, value in cells)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        if self.values.size > _ROWS_PRINTED:
            lines.append(f"… and {counted(self.values.size - _ROWS_PRINTED, 'more row')}")
        return "\n".join(lines)
