"""Data as state indices, and the contingency tables counted from them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnviz.model.rows import Flags, Floats
from bnviz.tasks import cached_property

StateCodes = NDArray[np.signedinteger[Any]]
RowIndices = NDArray[np.intp]

_FEW_BYTES, _MANY_ROWS = 40, 50_000  # where a pass for each code is quicker than one for all


@dataclass(frozen=True, eq=False)
class Cases:
    """A column of state indices for each variable. -1 is missing, and `weights` repeat rows."""

    states: Mapping[str, tuple[str, ...]]
    codes: Mapping[str, StateCodes]
    weights: Floats | None = None

    def __len__(self) -> int:
        return len(next(iter(self.codes.values())))

    @cached_property
    def times(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    @cached_property
    def with_blanks(self) -> list[str]:
        return [name for name, codes in self.codes.items() if codes.min(initial=0) < 0]

    def complete(self, names: Sequence[str]) -> Flags:
        """The rows that have a value for all these variables."""
        found = np.ones(len(self), dtype=np.bool_)
        for name in set(names).intersection(self.with_blanks):
            found &= self.codes[name] >= 0
        return found

    def take(self, rows: RowIndices | Flags) -> "Cases":
        codes = {name: column[rows] for name, column in self.codes.items()}
        return Cases(self.states, codes, None if self.weights is None else self.weights[rows])

    def shape(self, names: Sequence[str]) -> list[int]:
        return [len(self.states[name]) for name in names]

    def cells(self, names: Sequence[str]) -> StateCodes:
        """Each row's index in a flattened table of these variables. Invalid if one is missing."""
        size = math.prod(self.shape(names))
        kind = np.int8 if size < 2**7 else np.int16 if size < 2**15 else np.int64
        places: StateCodes = np.zeros(len(self), dtype=kind)
        for name in names:
            places *= len(self.states[name])
            places += self.codes[name]
        return places

    def count(self, names: Sequence[str]) -> Floats:
        """The contingency table of these variables, over the rows that have them all."""
        places, weights, shape = self.cells(names), self.weights, self.shape(names)
        if set(names).intersection(self.with_blanks):
            rows = self.complete(names)
            places, weights = places[rows], None if weights is None else weights[rows]
        return histogram(places, weights, math.prod(shape)).reshape(shape)

    def distinct(self) -> tuple["Cases", RowIndices]:
        """The distinct rows, weighted by their counts, and each row's index among them."""
        columns = (
            (self.codes[name] + 1, len(self.states[name]) + 1) for name in sorted(self.codes)
        )
        first, inverse = ranks(columns, len(self))
        return replace(
            self.take(first), weights=np.bincount(inverse, self.times).astype(float)
        ), inverse


def histogram(codes: NDArray[np.integer[Any]], weights: Floats | None, size: int) -> Floats:
    """How often each code below `size` occurs. `bincount` would first widen every one of them."""
    if weights is None and size * codes.itemsize <= _FEW_BYTES and len(codes) > _MANY_ROWS:
        return np.array([np.count_nonzero(codes == code) for code in range(size)], np.float64)
    return np.bincount(codes, weights, size).astype(np.float64)


def ranks(
    columns: Iterable[tuple[NDArray[np.integer[Any]], int]], count: int
) -> tuple[RowIndices, RowIndices]:
    """Sort rows by columns of codes below given sizes: a row of each rank, and each row's rank."""
    keys, span = np.zeros(count, dtype=np.int64), 1
    for codes, size in columns:
        if span * size >= 2**62:
            distinct, keys = np.unique(keys, return_inverse=True)
            span = len(distinct)
        keys *= size
        keys += codes
        span *= size
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first, inverse
