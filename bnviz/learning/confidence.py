"""95% confidence intervals for the results of cross-validation. None has zero width by chance."""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import gammaincinv, ndtri

from bnviz.model.rows import Floats

Interval = tuple[float, float]

_Z = float(ndtri(0.975))


def wilson(share: float, size: float) -> Interval:
    """Wilson's score interval for a share of so many cases.

    >>> [round(end, 4) for end in wilson(81 / 263, 263)]
    [0.2553, 0.3662]
    """
    middle = share * size + _Z**2 / 2
    half = _Z * math.sqrt(size * share * max(1 - share, 0) + _Z**2 / 4)
    low, high = ((middle + sign * half) / (size + _Z**2) for sign in (-1, 1))
    return min(max(low, 0.0), share), max(min(high, 1.0), share)


def roc_area(area: float, positives: float, negatives: float, observed: float) -> Interval:
    """Newcombe's score interval (2006), widened if the `observed` variance exceeds its model's."""
    others = (positives + negatives) / 2 - 1

    def variance(at: float) -> float:
        spread = 1 + others * ((1 - at) / (2 - at) + at / (1 + at))
        return at * (1 - at) * spread / (positives * negatives)

    factor = max(observed / variance(area), 1) if variance(area) > 0 else 1

    def outside(at: float) -> float:
        return (at - area) ** 2 - _Z**2 * factor * variance(at)

    inside = min(max(area, 1e-15), 1 - 1e-15)
    if outside(inside) >= 0:  # so many cases that the interval is narrower than a float can say
        return area, area
    low = float(brentq(outside, 0, inside)) if area > 0 else 0.0
    return low, float(brentq(outside, inside, 1)) if area < 1 else 1.0


def mean_loss(mean: float, variance: float, unseen: float) -> Interval:
    """The gamma interval (Fay and Feuer, 1997) for a mean of losses with this variance.

    A few confident mistakes make most of such a mean. So the upper end allows for one more than
    was seen, which would add `unseen`.
    """

    def quantile(mean: float, variance: float, share: float) -> float:
        if mean <= 0 or variance <= 1e-18 * mean**2:
            return mean
        return float(gammaincinv(mean**2 / variance, share) * variance / mean)

    return quantile(mean, variance, 0.025), quantile(mean + unseen, variance + unseen**2, 0.975)


def variance_of_mean(values: Floats, weights: Floats, squares: Floats) -> float:
    """The variance of a weighted mean. `squares` has each value's sum of squared weights."""
    errors = values - np.average(values, weights=weights)
    return float(squares @ errors**2 / weights.sum() ** 2)
