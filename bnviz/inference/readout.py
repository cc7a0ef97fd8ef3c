"""Every node's marginal, read from small beliefs in a few calls."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from bnviz.inference.kernel import Table
from bnviz.inference.part import Part
from bnviz.inference.plan import Scope
from bnviz.model.factor import Factor
from bnviz.model.rows import Floats

READABLE = 512  # the most cells of a belief over several variables

_ZERO_AND_ONE = np.array([0.0, 1.0])


class Readout:
    """For beliefs over these `scopes`, which hold every variable of the part between them.

    Each is summed down to all its variables at once. The sums are laid end to end after a 0 and a
    1, and each state of each node knows its place in that row.
    """

    def __init__(self, part: Part, scopes: Sequence[Scope]) -> None:
        sizes = part.sizes
        self._adders = [_adder(tuple(map(sizes.__getitem__, scope))) for scope in scopes]
        variables = [variable for scope in scopes for variable in scope]
        offsets = accumulate(map(sizes.__getitem__, variables), initial=len(_ZERO_AND_ONE))
        starts = dict(zip(variables, offsets, strict=False))

        self._names = part.nodes
        self._variables = [(name,) for name in part.nodes]
        self._states = [(part.network[name].states,) for name in part.nodes]
        self._spans: list[slice] = []
        places: list[int] = []
        for name, (states,) in zip(part.nodes, self._states, strict=True):
            first, start = len(places), starts.get(name, 1)
            self._spans.append(slice(first, first + len(states)))
            if name in part.narrowed:
                places += [0] * len(states)
                for place, state in enumerate(part.narrowed[name].tolist(), start):
                    places[first + state] = place
            else:
                places += range(start, start + len(states))
        self._places = np.array(places, dtype=np.intp)
        counts = [len(states) for (states,) in self._states]
        self._owners = np.arange(len(counts)).repeat(counts)

    def marginals(self, beliefs: Sequence[Table]) -> dict[str, Factor]:
        """The beliefs must not be all zeros."""
        with np.errstate(over="ignore"):
            sums, totals = self._sums([b.proportions() if b.in_logs else b.values for b in beliefs])
        if totals.max(initial=0) == math.inf:
            sums, totals = self._sums([belief.proportions() for belief in beliefs])
        values = map((sums / totals).__getitem__, self._spans)
        return dict(
            zip(self._names, map(Factor, self._variables, self._states, values), strict=True)
        )

    def _sums(self, beliefs: Sequence[Floats]) -> tuple[Floats, Floats]:
        """For each state, its sum and its node's total."""
        pieces = [
            values.ravel() if adder is None else adder.dot(values.ravel())
            for adder, values in zip(self._adders, beliefs, strict=True)
        ]
        sums = np.concatenate([_ZERO_AND_ONE, *pieces]).take(self._places)
        return sums, np.bincount(self._owners, sums).take(self._owners)


@lru_cache(maxsize=512)
def _adder(shape: tuple[int, ...]) -> Floats | None:
    """The zeros and ones that sum a flattened table down to each of its axes in turn."""
    if len(shape) == 1:
        return None
    adder, start = np.zeros((sum(shape), math.prod(shape))), 0
    for axis, size in enumerate(shape):
        block = adder[start : start + size].reshape(size, math.prod(shape[:axis]), size, -1)
        np.einsum("sbsa->sba", block)[...] = 1
        start += size
    return adder
