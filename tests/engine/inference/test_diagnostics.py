"""The statistics behind an estimate's error bars and checks, against their formulas."""

import math

import numpy as np
import pytest
from scipy.stats import binomtest

from bnviz import Network
from bnviz.inference.approximate import estimates, gibbs
from bnviz.inference.approximate.packed import PackedNetwork
from bnviz.inference.compile import compile_model
from bnviz.inference.methods import MethodSettings
from tests.networks import binary


@pytest.mark.parametrize("p", [0.4, 0.02, 1e-9])
def test_the_interval_of_independent_samples_is_wilsons(p):
    *_, estimate = estimates(Network([binary("A", p)]), {}, MethodSettings("rejection", 200))
    hits = round(200 * estimate.marginals["A"]["yes"])
    expected = binomtest(hits, 200).proportion_ci(method="wilson")
    assert [end["yes"] for end in estimate.intervals["A"]] == pytest.approx(expected, abs=1e-6)


def test_r_hat_is_that_of_gelman_and_rubin_on_the_half_chains():
    draws = (np.random.default_rng(0).random((400, 2)) < [0.3, 0.6]).astype(int)
    remaining = iter(draws[:, None])
    packed = PackedNetwork(compile_model(Network([binary("A", 0.5)])), {})
    *_, estimate = gibbs.sample_chains(
        packed,
        MethodSettings("gibbs", 800, chains=2),
        lambda count: (next(remaining) for _ in range(count)),
        most=200,
    )
    halves = np.hstack(np.split(draws, 2))
    within, between = halves.var(axis=0, ddof=1).mean(), halves.mean(axis=0).var(ddof=1)
    assert estimate.r_hat == pytest.approx(math.sqrt(199 / 200 + between / within), abs=0.005)
    assert "not mixed" in estimate.reason


def test_damping_is_the_weight_of_the_old_message_in_a_geometric_mean():
    network = Network([binary("A", 0.9), binary("B", [0.8, 0.2], ["A"])])
    first = next(estimates(network, {}, MethodSettings("loopy", damping=0.25)))
    # The message to B starts uniform, and undamped it would be the exact (0.74, 0.26).
    weights = np.array([0.74, 0.26]) ** 0.75
    assert first.marginals["B"].values == pytest.approx(weights / weights.sum())
