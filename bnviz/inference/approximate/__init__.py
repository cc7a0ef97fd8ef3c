"""Approximate beliefs. Each method yields ever better estimates, so it can be stopped."""

from collections import deque
from collections.abc import Iterator

from bnviz.inference.approximate import gibbs, loopy, mean_field, weighting
from bnviz.inference.approximate.estimate import Estimate
from bnviz.inference.approximate.flat import Flat
from bnviz.model.evidence import Given
from bnviz.model.network import Network
from bnviz.model.trial import Method, Trial

__all__ = ["Estimate", "approximate", "estimates"]

_METHODS = {
    "rejection": weighting.reject,
    "likelihood-weighting": weighting.weigh,
    "gibbs": gibbs.run,
    "loopy": loopy.run,
    "mean-field": mean_field.run,
}


def estimates(network: Network, given: Given | None, trial: Trial) -> Iterator[Estimate]:
    yield from _METHODS[trial.method](Flat(network, given), trial)


def approximate(
    network: Network,
    /,
    given: Given | None = None,
    method: Method = "gibbs",
    samples: int = 10_000,
    seed: int = 0,
    *,
    chains: int = 16,
    damping: float | None = None,
) -> Estimate:
    """Every node's posterior, approximately, with how far to trust it."""
    [last] = deque(estimates(network, given, Trial(method, samples, seed, chains, damping)), 1)
    return last.checked()
