"""Sensitivity and what to observe next, with five findings: `python -m benchmarks.analysis`."""

import sys
import time

import bnviz
from bnviz.analysis.sensitivity import Tuning
from tests.oracles import draw_findings
from tests.shared_files import benchmark_network

TARGET_SECONDS = 1


def slowest(network: bnviz.Network) -> dict[str, float]:
    """Over every unobserved node as the target."""
    given = draw_findings(network, 5, seed=0)
    tasks = {
        "every derivative": lambda node: bnviz.sensitivity(
            network, node.name, node.states[0], given
        ),
        "tornado": lambda node: Tuning(network, node.name, node.states[0], given).tornado(
            lambda p: (0.9 * p, p), 10
        ),
        "observe next": lambda node: bnviz.value_of_information(network, node.name, given),
    }
    times = dict.fromkeys(tasks, 0.0)
    for node in (each for each in network if each.name not in given):
        for name, task in tasks.items():
            start = time.perf_counter()
            task(node)
            times[name] = max(times[name], time.perf_counter() - start)
    return times


def main() -> int:
    worst = 0.0
    for name in ("alarm", "hepar2"):
        for task, seconds in slowest(bnviz.load(benchmark_network(name))).items():
            print(
                f"{name:8}{task:18}{1000 * seconds:6.0f} ms target / time "
                f"{TARGET_SECONDS / seconds:.0f}×"
            )
            worst = max(worst, seconds)
    return int(worst > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
