"""Imputes missing values by sampling from the current graph, so that a score can use every row."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from bnviz import memory_quota
from bnviz.data.cases import Cases, RowIndices
from bnviz.inference.sampling import choose
from bnviz.model.rows import Floats
from bnviz.model.tally import Tally
from bnviz.tasks import Task

_SWEEPS = 4
_MOST_COPIES = 200_000
_CELLS_AT_ONCE = 1_000_000


class Imputation:
    """Stochastic EM. `cases` is complete, and starts with draws from each column's marginal."""

    def __init__(self, cases: Cases, random: np.random.Generator) -> None:
        # Equal rows must get draws of their own, or a few draws would weigh as much as many.
        incomplete = ~cases.complete(list(cases.codes))
        share = min(1, _MOST_COPIES / max(cases.times[incomplete].sum(), 1))
        copies = np.where(incomplete, np.ceil(cases.times * share), 1).astype(np.intp)
        blanks = sum(int(copies[cases.codes[name] < 0].sum()) for name in cases.with_blanks)
        row_bytes = sum(column.itemsize for column in cases.codes.values())
        memory_quota.reserve(self, row_bytes * int(copies.sum()) + 8 * blanks)
        rows = np.repeat(np.arange(len(cases)), copies)
        self.cases = replace(cases.take(rows), weights=cases.times[rows] / copies[rows])
        self._blanks = {
            n: np.flatnonzero(self.cases.codes[n] < 0) for n in sorted(cases.with_blanks)
        }
        self._random = random
        for name, blank in self._blanks.items():
            shares = Tally(cases.count([name]), 0.01).estimate()[None]
            self.cases.codes[name][blank] = choose(shares, np.zeros(len(blank), np.intp), random)

    def redraw(self, parents: Mapping[str, Sequence[str]]) -> Task[None]:
        """Alternately estimate the tables and draw each missing value given its row."""
        families = [(*above, name) for name, above in parents.items()]
        for _ in range(_SWEEPS):
            logs = {}
            for family in families:
                logs[family] = np.log(Tally(self.cases.count(family), 0.1).estimate())
                yield None
            for name, blank in self._blanks.items():
                step = _CELLS_AT_ONCE // len(self.cases.states[name])
                for start in range(0, len(blank), step):
                    self._draw(name, blank[start : start + step], logs)
                    yield None

    def _draw(self, name: str, rows: RowIndices, logs: Mapping[tuple[str, ...], Floats]) -> None:
        weights = np.zeros((len(rows), len(self.cases.states[name])))
        for family in (each for each in logs if name in each):
            others = tuple(self.cases.codes[v][rows] for v in family if v != name)
            weights += np.moveaxis(logs[family], family.index(name), -1)[others]
        weights = np.exp(weights - weights.max(axis=1, keepdims=True))
        self.cases.codes[name][rows] = choose(weights, np.arange(len(rows)), self._random)
