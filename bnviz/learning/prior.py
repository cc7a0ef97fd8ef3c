"""The default Dirichlet prior, whose equivalent sample size is chosen for each table."""

import math

import numpy as np

from bnviz.model.rows import Floats

USUAL = 1.0
_CLEAR_GAIN = 2.0  # in the natural log of the likelihood


def sample_size_for(counts: Floats) -> float:
    """The equivalent sample size: 1, unless leave-one-out clearly prefers a larger one.

    One row spread over a large table leaves cells near 0, which makes predictions overconfident.
    The strongest prior tried is Laplace smoothing, which adds one to each cell.

    >>> sample_size_for(np.array([[40.0, 10], [5, 145]]))
    1.0
    >>> sample_size_for(np.array([[2.0, 1, 1, 0]] * 6))
    24.0
    """
    seen = counts > 0
    cells = counts[seen]
    totals = np.broadcast_to(counts.sum(axis=-1, keepdims=True), counts.shape)[seen]
    left_out = np.minimum(cells, 1)

    def leave_one_out(size: float) -> float:
        """The log-likelihood of each case under the table estimated from all the others."""
        each = size / counts.size
        shares = (cells - left_out + each) / (totals - left_out + each * counts.shape[-1])
        return float(cells @ np.log(shares))

    halved = [counts.size / 2**times for times in range(1 + int(math.log2(counts.size)))]
    best = max(halved, key=leave_one_out)
    return best if leave_one_out(best) > leave_one_out(USUAL) + _CLEAR_GAIN else USUAL
