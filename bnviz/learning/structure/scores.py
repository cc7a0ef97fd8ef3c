"""The decomposable scores BIC and BDeu: a sum over families, so a move changes one or two terms."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array
from scipy.special import gammaln

from bnviz import limits, memory_quota
from bnviz.data.cases import Cases, StateCodes, histogram
from bnviz.learning.options import Search
from bnviz.learning.structure.constraints import Constraints, Graph
from bnviz.model.rows import Flags, Floats
from bnviz.tasks import Task

_INDICATOR_CELLS = 40_000_000
_CELLS_AT_ONCE = 1_000_000  # in the counts of one family against every variable


class FamilyScores:
    """Cached family scores on complete data. `seen` is each variable's observed fraction."""

    def __init__(self, cases: Cases, rules: Constraints, search: Search, seen: Floats) -> None:
        self.cases, self.rules, self._search = cases, rules, search
        self._sizes = np.array(rules.sizes)
        self._starts = np.cumsum([0, *rules.sizes[:-1]])
        self._missing = 1 / np.maximum(seen, 1e-9) - 1  # missing values for each one observed
        self._per_parameter = math.log(max(cases.times.sum(), 2)) / 2
        self._indicators = None
        if len(cases) * sum(rules.sizes) <= _INDICATOR_CELLS:
            exact = cases.times.sum() < 2**24 and not (cases.times % 1).any()
            kind = np.dtype(np.float32 if exact else np.float64)
            memory_quota.reserve(self, kind.itemsize * len(cases) * sum(rules.sizes))
            self._indicators = np.zeros((len(cases), sum(rules.sizes)), kind)
            self._rows = np.arange(len(cases) + 1, dtype=np.int32)
            self._times = cases.times.astype(self._indicators.dtype)
            for name, start in zip(rules.names, self._starts, strict=True):
                self._indicators[self._rows[:-1], start + cases.codes[name]] = 1
        self._known: dict[tuple[int, ...], tuple[float, Floats]] = {}

    def _of(self, counts: Floats, child: int, parents: Sequence[int]) -> float:
        counts = counts.reshape(-1, self.rules.sizes[child], 1)
        rows = np.array([len(counts)])
        fit = self._fit(counts, rows)[0]
        return float(fit - self._penalty(child, rows, self._missing[[child, *parents]].max())[0])

    def changes(self, child: int, parents: tuple[int, ...]) -> Task[tuple[float, Floats]]:
        """The family's score, and what it gains if each variable joins the parents or leaves."""
        if known := self._known.get(family := (*parents, child)):
            return known
        cells = math.prod(self.rules.sizes[each] for each in family)
        rows = cells // self.rules.sizes[child] * self._sizes
        too_large = (cells * self._sizes > limits.FAMILY_CELLS) & bool(parents)
        if self._indicators is not None and cells * self._sizes.sum() <= _CELLS_AT_ONCE:
            own, fits = self._fit_all_at_once(family, rows)
        else:
            own, fits = yield from self._fit_one_by_one(family, rows, ~too_large)
        own = own.reshape(self._sizes[list(family)])
        missing = np.maximum(self._missing, self._missing[list(family)].max())
        scores = np.where(too_large, -np.inf, fits - self._penalty(child, rows, missing))
        for axis, parent in enumerate(parents):
            scores[parent] = self._of(own.sum(axis), child, parents[:axis] + parents[axis + 1 :])
        now = self._of(own, child, parents)
        self._known[family] = now, scores - now
        return self._known[family]

    def _places(self, family: Sequence[int]) -> tuple[StateCodes, int]:
        """Each case's cell in the family's flat table, and the number of cells."""
        names = [self.rules.names[each] for each in family]
        return self.cases.cells(names), math.prod(self.cases.shape(names))

    def _fit_all_at_once(self, family: Sequence[int], rows: Floats) -> tuple[Floats, Floats]:
        """The family's counts, and its fit with each variable as a further parent."""
        places, cells = self._places(family)
        members = csc_array(
            (self._times, places.astype(np.int32), self._rows), (cells, len(self.cases))
        )
        counts = np.asarray(members @ self._indicators, dtype=np.float64)
        own = counts[:, : self.rules.sizes[0]].sum(axis=1)
        counts = counts.reshape(-1, self.rules.sizes[family[-1]], counts.shape[-1])
        return own, np.add.reduceat(self._fit(counts, np.repeat(rows, self._sizes)), self._starts)

    def _fit_one_by_one(
        self, family: Sequence[int], rows: Floats, wanted: Flags
    ) -> Task[tuple[Floats, Floats]]:
        """The same in the memory of one table, for the wanted variables only."""
        cases, rules, fits = self.cases, self.rules, np.zeros(len(rows))
        places, cells = self._places(family)
        wide = places.astype(np.intp)
        for other in np.flatnonzero(wanted).tolist():
            size, codes = rules.sizes[other], cases.codes[rules.names[other]]
            counts = histogram(wide * size + codes, cases.weights, cells * size)
            counts = counts.reshape(-1, rules.sizes[family[-1]], size)
            fits[other] = self._fit(counts, rows[[other]]).sum()
            yield None
        return histogram(places, cases.weights, cells), fits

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

    def _penalty(self, child: int, rows: Floats, missing: Floats | float) -> Floats:
        """The complexity penalty. It is higher for imputed values, which add no information."""
        per_row = self._per_parameter * (self.rules.sizes[child] - 1)
        return per_row * (rows * (self._search.score == "bic") + (rows - 1) * missing)


def entropy_terms(counts: Floats) -> Floats:
    """n log n, which is 0 at 0."""
    return counts * np.log(np.maximum(counts, 1e-300))


def parents_in(graph: Graph, child: int) -> tuple[int, ...]:
    return tuple(graph[:, child].nonzero()[0].tolist())
