"""Sampling and learning against pyAgrum: `python -m benchmarks.learning`.

The two take turns on the same data, and the times are medians.
"""

import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pyagrum

import bnviz
from tests import oracles
from tests.shared_files import benchmark_network

TURNS = 3
SEEDS = 5


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def report(task: str, ours: list[float], peer: list[float], target: float | None) -> bool:
    ratio = median(peer) / median(ours)
    verdict = f"{target:7g}×" if target else ""
    print(f"{task:34}{1000 * median(ours):9,.0f}{1000 * median(peer):9,.0f}{ratio:8.1f}×{verdict}")
    return ratio >= (target or 0)


def race(task: str, ours: Callable[[], Any], peer: Callable[[], Any], target: float) -> bool:
    turns = [(timed(ours)[0], timed(peer)[0]) for _ in range(TURNS)]
    return report(task, *map(list, zip(*turns, strict=True)), target)


def tables(folder: Path) -> list[bool]:
    alarm = bnviz.load(benchmark_network("alarm"))
    peer = oracles.to_pyagrum(alarm)

    def peer_sample() -> None:
        generator = pyagrum.BNDatabaseGenerator(peer)
        generator.drawSamples(100_000)
        generator.to_pandas()

    def peer_fit(data: Any) -> Any:
        learner = pyagrum.BNLearner(data, peer)
        learner.useBDeuPrior(1)
        return learner.learnParameters(peer.dag())

    frame, file = bnviz.sample(alarm, 1_000_000), str(folder / "alarm.csv")
    frame.to_csv(file, index=False)
    fitted = peer_fit(file)  # its tables live only as long as it does
    ours, theirs = bnviz.fit(alarm, file).network["BP"], fitted.cpt("BP")
    axes = [theirs.names[::-1].index(name) for name in ours.family]
    np.testing.assert_allclose(ours.table, theirs.toarray().transpose(axes), atol=1e-9)
    met = [
        race("100,000 samples", lambda: bnviz.sample(alarm, 100_000), peer_sample, 10),
        race(
            "Tables, 1 million rows, DataFrame",
            lambda: bnviz.fit(alarm, frame),
            lambda: peer_fit(frame),
            4,
        ),
        race(
            "Tables, 1 million rows, CSV",
            lambda: bnviz.fit(alarm, file),
            lambda: peer_fit(file),
            1.5,
        ),
    ]

    gappy = bnviz.sample(alarm, 5000, blanks=0.2)
    gappy.to_csv(file, index=False, na_rep="?")

    def our_iteration() -> float:
        seconds, learned = timed(lambda: bnviz.fit(alarm, gappy))
        return seconds / len(learned.log_likelihoods)

    def peer_iteration() -> float:
        learner = pyagrum.BNLearner(file, peer, ["?"])
        learner.useBDeuPrior(1)
        learner.useEMWithDiffCriterion(1e-12)
        learner.EMsetMaxIter(2)
        return timed(lambda: learner.learnParameters(peer.dag()))[0] / learner.EMnbrIterations()

    turns = [(our_iteration(), peer_iteration()) for _ in range(TURNS)]
    return [*met, report("One EM iteration", *map(list, zip(*turns, strict=True)), 100)]


def graphs(folder: Path) -> list[bool]:
    met, lines, file = [], [], str(folder / "rows.csv")
    for name, target in (("alarm", 1), ("insurance", None), ("hepar2", 1)):
        network, rows = bnviz.load(benchmark_network(name)), []
        for seed in range(SEEDS):
            frame = bnviz.sample(network, 10_000, seed)
            frame.to_csv(file, index=False)
            our_time, learned = timed(lambda: bnviz.learn_structure(file))
            peer_time, theirs = timed(lambda: oracles.pyagrum_hill_climbing(file))
            found = learned.network.parents, theirs
            lead = oracles.bic(found[0], frame) - oracles.bic(found[1], frame)
            rows.append(
                (
                    our_time,
                    peer_time,
                    lead,
                    *(oracles.distance(each, network.parents) for each in found),
                )
            )
        ours, peer, leads, our_distances, peer_distances = map(list, zip(*rows, strict=True))
        met += [report(f"Graph, 10,000 rows, {name}", ours, peer, target), min(leads) >= -1e-6]
        lines.append(
            f"{name:12}{min(leads):11,.0f}{median(leads):13,.0f}{median(our_distances):16}{median(peer_distances):9}"
        )
    print("\nnetwork      least lead  median lead  distance: ours  pyAgrum", *lines, sep="\n")
    return met


def main() -> int:
    warnings.simplefilter("ignore", bnviz.BnvizWarning)
    print(f"{'task':34}{'bnviz ms':>9}{'peer ms':>9}{'ratio':>9}{'target':>8}")
    with tempfile.TemporaryDirectory() as folder:
        return int(not all([*tables(Path(folder)), *graphs(Path(folder))]))


if __name__ == "__main__":
    sys.exit(main())
