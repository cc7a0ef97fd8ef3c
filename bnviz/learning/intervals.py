"""How sure a learned number is."""

import numpy as np
from scipy.special import betaincinv

from bnviz.model.rows import Floats


def credible(counts: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """The central 95% of each cell's Beta posterior. No prior means Jeffreys's half count."""
    weights = counts + np.where(prior.any(axis=-1, keepdims=True), prior, 0.5)
    others = weights.sum(axis=-1, keepdims=True) - weights
    certain = (weights == 0) | (others == 0)
    low, high = (
        np.where(certain, weights > 0, betaincinv(weights + certain, others + certain, share))
        for share in (0.025, 0.975)
    )
    return low, high
