"""Discretisation: cut points for a numeric column, and names for the bins between them."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bnviz.model.rows import Floats
from bnviz.wording import in_full

_LEEWAY = 0.04  # of a bin's rows, which may change sides for the sake of a rounder cut point


def equal_counts(values: Floats, weights: Floats, bins: int) -> list[float]:
    """Equal-frequency cut points. Equal values share a bin, so there may be fewer bins.

    >>> equal_counts(np.array([1.2, 3.7, 4.4, 9.1]), np.ones(4), 2)
    [4.0]
    """
    distinct, at = np.unique(values, return_inverse=True)
    below = np.cumsum(np.bincount(at, weights))[:-1] / weights.sum()
    cuts = {}
    for share in range(1, bins) if len(below) else ():
        misses = np.abs(below - share / bins)
        gaps = np.flatnonzero(misses <= misses.min() + _LEEWAY / bins)
        cut = _roundest(distinct[gaps[0]], distinct[gaps[-1] + 1])
        cuts[int(np.searchsorted(distinct, cut))] = cut
    return sorted(cuts.values())


def equal_widths(values: Floats, bins: int) -> list[float]:
    """Equal-width cut points, rounded to three digits of the width.

    >>> equal_widths(np.array([0, 10]), 3)
    [3.33, 6.67]
    """
    low, high = float(values.min()), float(values.max())
    if not 0 < (width := high / bins - low / bins) < math.inf:
        return []
    digits = 2 - math.floor(math.log10(width))
    return sorted({round(low + at * width, digits) for at in range(1, bins)})


def names(cuts: Sequence[float]) -> list[str]:
    """
    >>> names([18, 65])
    ['under 18', '18 to under 65', '65 or more']
    """
    texts = list(map(in_full, cuts))
    if len(set(texts)) < len(texts):
        texts = list(map(repr, cuts))
    between = [f"{low} to under {high}" for low, high in pairwise(texts)]
    return [f"under {texts[0]}", *between, f"{texts[-1]} or more"]


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that is above `low` and not above `high`."""
    if low < 0 <= high:
        return 0.0
    first = -math.floor(math.log10(max(abs(low), abs(high))))
    middle = float(low / 2 + high / 2)
    tried = (
        round(each, digits) for digits in range(first, first + 16) for each in (middle, float(high))
    )
    return next((cut for cut in tried if low < cut <= high), float(high))
