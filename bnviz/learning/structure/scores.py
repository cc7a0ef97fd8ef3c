"""BIC and BDeu. Each is a sum of one term for each family, so a move changes only one or two."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csc_array
from scipy.special import gammaln

from bnviz import limits
from bnviz.data.cases import Cases
from bnviz.learning.structure.rules import Graph, Rules
from bnviz.model.rows import Floats
from bnviz.model.study import Search

_INDICATOR_CELLS = 40_000_000


class Scores:
    """For complete cases. `seen` is the share of each variable's values that were not filled in."""

    def __init__(self, cases: Cases, rules: Rules, search: Search, seen: Floats) -> None:
        self.cases, self.rules, self._search = cases, rules, search
        self._sizes = np.array(rules.sizes)
        self._starts = np.cumsum([0, *rules.sizes[:-1]])
        self._doubt = 1 / np.maximum(seen, 1e-9) - 1
        self._price = math.log(max(cases.times.sum(), 2)) / 2
        self._indicators = None
        if len(cases) * sum(rules.sizes) <= _INDICATOR_CELLS:
            exact = cases.times.sum() < 2**24 and not (cases.times % 1).any()
            self._indicators = np.zeros(
                (len(cases), sum(rules.sizes)), np.float32 if exact else np.float64
            )
            self._rows = np.arange(len(cases) + 1, dtype=np.int32)
            self._times = cases.times.astype(self._indicators.dtype)
            for name, start in zip(rules.names, self._starts, strict=True):
                self._indicators[self._rows[:-1], start + cases.codes[name]] = 1
        self.changes = cache(self._changes)

    def _of(self, counts: Floats, child: int, parents: Sequence[int]) -> float:
        counts = counts.reshape(-1, self.rules.sizes[child], 1)
        rows = np.array([len(counts)])
        fit = self._fit(counts, rows)[0]
        return float(fit - self._penalty(child, rows, self._doubt[[child, *parents]].max())[0])

    def _changes(self, child: int, parents: tuple[int, ...]) -> tuple[float, Floats]:
        """The family's score, and what it gains if each variable joins the parents or leaves."""
        counts = self.with_each((*parents, child))
        own = counts[:, : self.rules.sizes[0]].sum(axis=1).reshape(self._sizes[[*parents, child]])
        counts = counts.reshape(-1, self.rules.sizes[child], counts.shape[-1])
        rows = len(counts) * self._sizes
        doubt = np.maximum(self._doubt, self._doubt[[child, *parents]].max())
        fits = np.add.reduceat(self._fit(counts, np.repeat(rows, self._sizes)), self._starts)
        scores: Floats = fits - self._penalty(child, rows, doubt)
        if parents:
            scores[rows * self.rules.sizes[child] > limits.FAMILY_CELLS] = -np.inf
        for axis, parent in enumerate(parents):
            scores[parent] = self._of(own.sum(axis), child, parents[:axis] + parents[axis + 1 :])
        now = self._of(own, child, parents)
        return now, scores - now

    def with_each(self, family: Sequence[int]) -> Floats:
        """The family's flat table of counts, with a column for each state of every variable."""
        cases, names = self.cases, [self.rules.names[each] for each in family]
        places, cells = cases.cells(names), math.prod(cases.shape(names))
        if self._indicators is not None:
            rows = csc_array(
                (self._times, places.astype(np.int32), self._rows), (cells, len(cases))
            )
            return np.asarray(rows @ self._indicators, dtype=np.float64)
        wide = places.astype(np.intp)
        return np.hstack(
            [
                np.bincount(wide * size + cases.codes[name], cases.weights, cells * size).reshape(
                    -1, size
                )
                for name, size in zip(self.rules.names, self.rules.sizes, strict=True)
            ]
        ).astype(np.float64)

    def _fit(self, counts: Floats, rows: Floats) -> Floats:
        """For each slice of the last axis, its part of the score of a table with so many rows."""
        totals = counts.sum(axis=1)
        if self._search.score == "bic":
            fit = entropy_terms(counts).sum(axis=(0, 1)) - entropy_terms(totals).sum(axis=0)
        else:
            row, cell = self._search.ess / rows, self._search.ess / rows / counts.shape[1]
            fit = (gammaln(counts + cell) - gammaln(cell)).sum(axis=(0, 1))
            fit -= (gammaln(totals + row) - gammaln(row)).sum(axis=0)
        return np.asarray(fit)

    def _penalty(self, child: int, rows: Floats, doubt: Floats | float) -> Floats:
        """Filled-in values repeat what the real ones say, so their parameters cost more."""
        price = self._price * (self.rules.sizes[child] - 1)
        return price * (rows * (self._search.score == "bic") + (rows - 1) * doubt)


def entropy_terms(counts: Floats) -> Floats:
    """n log n, which is 0 at 0."""
    return counts * np.log(np.maximum(counts, 1e-300))


def parents_in(graph: Graph, child: int) -> tuple[int, ...]:
    return tuple(graph[:, child].nonzero()[0].tolist())
