"""How often "converged" is said of a wrong estimate: `python -m benchmarks.convergence [SEEDS]`.

Each question is asked twice: as it is, and as if its network were too large to draw from by
elimination, which is how the largest networks are treated.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

import numpy as np

import bnviz
from bnviz import Network
from bnviz.inference.approximate import blocked_gibbs
from bnviz.inference.compile import compile_model
from bnviz.inference.sampling import draw_weighted
from tests.networks import sharp_network
from tests.shared_files import SHARED

WRONG = 0.1
_SETTINGS: list[dict[str, Any]] = [
    {"method": "blocked-gibbs"},
    {"method": "blocked-gibbs", "chains": 2, "samples": 500},
    {"method": "gibbs"},
    {"method": "gibbs", "chains": 2, "samples": 2_000},
    {"method": "likelihood-weighting"},
    {"method": "likelihood-weighting", "samples": 300},
    {"method": "rejection"},
    {"method": "loopy"},
    {"method": "mean-field"},
]


def questions(seeds: int) -> Iterator[tuple[Network, dict[str, str], int]]:
    """The evidence comes from cases in which no state is rare, so it is often very unlikely."""
    names = "asia", "alarm", "insurance", "win95pts"
    published = [bnviz.load(SHARED / f"networks/{name}.bif.gz") for name in names]
    for seed in range(seeds):
        random = np.random.default_rng(seed)
        for network in (*published, sharp_network(seed, 0), sharp_network(seed, 0.001)):
            case, _ = draw_weighted(compile_model(network), 1, random, {}, evenly=True)
            seen = random.permutation(network.names)[: random.integers(1, len(network) // 4 + 2)]
            yield network, {str(n): network[n].states[case[n][0]] for n in seen}, seed


def claimed_error(network: Network, given: dict[str, str], **settings: Any) -> float | None:
    """The greatest error of an estimate that has converged, or else None."""
    try:
        estimate = bnviz.approximate(network, given, **settings)
    except bnviz.NoEstimate:
        return None
    exact = np.concatenate([each.values for each in bnviz.marginals(network, given).values()])
    return float(np.abs(estimate.probabilities - exact).max()) if estimate.converged else None


def main(seeds: int = 10) -> int:
    warnings.simplefilter("ignore", bnviz.BnvizWarning)
    errors = defaultdict(list)
    no_elimination = patch.object(blocked_gibbs, "_by_elimination", return_value=None)
    for network, given, seed in questions(seeds):
        for large in (False, True):
            with no_elimination if large else nullcontext():
                for settings in _SETTINGS:
                    label = " ".join(map(str, settings.values())) + (", as large" if large else "")
                    errors[label].append(claimed_error(network, given, seed=seed, **settings))
    print(f"{'':40}{'runs':>6}{'converged':>11}{f'off by {WRONG}':>12}{'worst':>8}")
    false_claims = 0
    for label, found in errors.items():
        claims = np.array([each for each in found if each is not None])
        false_claims += (wrong := int((claims > WRONG).sum()))
        print(f"{label:40}{len(found):6}{len(claims):11}{wrong:12}{claims.max(initial=0):8.3f}")
    return int(false_claims > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
