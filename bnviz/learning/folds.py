"""Cross-validation folds and bootstrap resamples, in which no observation is ever split.

An observation is one row of the file, whatever its weight or count. Only in a frequency table is
it one of the cases that a line counts: a table without that line says that they never occur.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow.compute as pc

from bnviz.data.cases import Cases, RowIndices, ranks
from bnviz.data.dataset import Cells
from bnviz.data.profile import Profile
from bnviz.model.rows import Floats

_FEW_ROWS = 30
_LONG_TAIL = 10  # the largest count over the median


def counts_cases(profile: Profile) -> bool:
    """Whether each unit of weight is an observation: in plain rows, or in a frequency table.

    Such a table is short, or has most combinations of its columns' values about once each, or
    has no combination twice and counts that fall from a few large ones to 1.
    """
    if profile.weights is None or profile.counter is None:
        return True
    if profile.survey_weights:
        return False
    rows = profile.weights > 0
    counts = profile.weights[rows]
    if len(counts) < _FEW_ROWS or counts.max() == 1:
        return True
    labels = [
        entry.cells
        for entry in profile.entries
        if entry is not profile.counter and (entry.node or 2 * len(entry.cells.texts) <= len(rows))
    ]
    different = len(np.unique(_ranked(labels, len(rows))[rows]))
    possible = math.prod(len(np.unique(cells.codes[rows])) for cells in labels)
    if 2 * different > possible:
        return 4 * different >= 3 * len(counts)
    falling = counts.min() == 1 and counts.max() >= _LONG_TAIL * np.median(counts)
    return bool(falling) and different == len(counts)


def stratified_folds(
    profile: Profile, cases: Cases, target: str, folds: int, seed: int
) -> Iterator[Floats]:
    """Each fold's part of each row's weight, stratified by the target's state.

    The rows are first sorted by what they hold, so their order in the file does not matter.
    """
    rank = _ranked((profile.used[name].cells for name in sorted(profile.used)), len(cases))
    random, weights, states = np.random.default_rng(seed), cases.times, cases.codes[target]
    order = np.lexsort([weights, rank])[random.permutation(len(cases))]
    if counts_cases(profile):
        return _split_cases(weights, order[np.argsort(states[order], kind="stable")], folds)
    order = order[weights[order] > 0]
    return _split_rows(weights, order[np.lexsort([-weights[order], states[order]])], folds, random)


def _split_cases(counts: Floats, order: RowIndices, folds: int) -> Iterator[Floats]:
    units = np.ceil(counts[order])
    ends = np.cumsum(units)
    for fold in range(folds):
        dealt = (ends + fold) // folds - (ends - units + fold) // folds
        share = np.zeros(len(counts))
        share[order] = counts[order] * (dealt / np.maximum(units, 1))
        yield share


def _split_rows(
    weights: Floats, order: RowIndices, folds: int, random: np.random.Generator
) -> Iterator[Floats]:
    """Each round gives every fold one row of about the same weight."""
    rounds = np.tile(np.arange(folds), (math.ceil(len(order) / folds), 1))
    fold_of = np.full(len(weights), -1)
    fold_of[order] = random.permuted(rounds, axis=1).ravel()[: len(order)]
    return (np.where(fold_of == fold, weights, 0.0) for fold in range(folds))


def _ranked(columns: Iterable[Cells], count: int) -> RowIndices:
    """Each row's rank when the rows are sorted by their texts. Equal rows have the same one."""
    ranked = ((c.by_row(pc.rank(c.texts, tiebreaker="dense").cast("int64")), c) for c in columns)
    return ranks(((codes, len(cells.texts) + 1) for codes, cells in ranked), count)[1]


class Bootstrap:
    """Draws as many observations as there are, with replacement. `groups` numbers equal rows."""

    def __init__(self, profile: Profile, cases: Cases, groups: RowIndices) -> None:
        self._totals = np.bincount(groups, cases.times)
        self._rows = None
        if not counts_cases(profile):
            order = np.lexsort([cases.times, groups])
            order = order[cases.times[order] > 0]
            self._rows = groups[order], cases.times[order]

    def draw(self, random: np.random.Generator) -> Floats:
        """The weight of each group in one resample."""
        if self._rows is None:
            total = self._totals.sum()
            return random.multinomial(max(round(total), 1), self._totals / total).astype(np.float64)
        groups, weights = self._rows
        drawn = random.integers(len(groups), size=len(groups))
        return np.bincount(groups[drawn], weights[drawn], len(self._totals)).astype(np.float64)
