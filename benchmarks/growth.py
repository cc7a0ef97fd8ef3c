"""Time and peak memory at one and at ten times the size: `python -m benchmarks.growth [WORD...]`.

Every job here needs work in proportion to its size. Words choose the jobs whose titles have them.
"""

import gc
import sys
import tempfile
import timeit
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

import bnviz
from bnviz.editing import Move, apply
from bnviz.editing.history import History
from bnviz.export.saving import to_bytes
from bnviz.formats.files import from_bytes
from tests.networks import hidden_markov, naive_bayes
from tests.shared_files import benchmark_network

MOST_GROWTH = 15  # ten, and room for noise and for the processor's caches
TURNS = 3

Work = Callable[[], object]

# Arrow counts its own memory. A pool must outlive every buffer that came from it.
_POOLS: list[pa.MemoryPool] = []


class Job(NamedTuple):
    title: str
    size: int
    prepare: Callable[[int], Work]


def on_network(network: bnviz.Network, target: str) -> dict[str, Work]:
    """Every second output is observed."""
    outputs = [name for name in network.names if name.startswith("X")]
    given = {name: ["yes", "no"][at % 2] for at, name in enumerate(outputs[::2])}
    return {
        "marginals": lambda: bnviz.marginals(network, given),
        "query": lambda: bnviz.query(network, target, given=given),
        "most_probable": lambda: bnviz.most_probable(network, given=given),
        "sensitivity": lambda: bnviz.sensitivity(network, target, "yes", given),
        "sample": lambda: bnviz.sample(network, 1_000),
    }


def on_rows(work: str, folder: Path, rows: int) -> Work:
    alarm, file = bnviz.load(benchmark_network("alarm")), folder / "rows.csv"
    frame = bnviz.sample(alarm, rows, blanks=0.2 if work in ("EM", "predict") else 0)
    if work == "fit, CSV":
        frame.to_csv(file, index=False)
    return {
        "sample": lambda: bnviz.sample(alarm, rows),
        "fit, DataFrame": lambda: bnviz.fit(alarm, frame),
        "fit, CSV": lambda: bnviz.fit(alarm, file),
        "EM": lambda: bnviz.fit(alarm, frame),
        "predict": lambda: bnviz.predict(alarm, frame, "BP"),
        "learn_structure": lambda: bnviz.learn_structure(frame),
    }[work]


def opening(length: int) -> Work:
    return partial(from_bytes, to_bytes(bnviz.Document(hidden_markov(length)), ".bif"), ".bif")


def editing(count: int) -> Work:
    """So many cards are moved on alarm, and all of it is undone."""
    alarm = bnviz.Document(bnviz.load(benchmark_network("alarm")))

    def work() -> None:
        history = History(alarm)
        for at in range(count):
            history.record(apply(history.current, Move({"BP": (at, 0)})).document)
        while history.can_undo:
            history.undo()

    return work


def jobs(folder: Path) -> Iterator[Job]:
    questions = on_network(naive_bayes(1), "Class")
    for name in questions:
        yield Job(f"Chain, {name}", 500, lambda n, k=name: on_network(hidden_markov(n), "Z0")[k])
    for name in questions:
        yield Job(
            f"Naive Bayes, {name}", 1_000, lambda n, k=name: on_network(naive_bayes(n), "Class")[k]
        )
    rows = dict.fromkeys(["sample", "fit, DataFrame", "fit, CSV"], 50_000)
    for name, size in (rows | {"EM": 2_000, "predict": 5_000, "learn_structure": 10_000}).items():
        yield Job(f"Rows, {name}", size, partial(on_rows, name, folder))
    yield Job("Bytes, BIF of a chain", 1_000, opening)
    yield Job("Edits in the history", 100, editing)


def measure(work: Work) -> tuple[float, float]:
    """The best seconds with the cycle collector paused, and the peak megabytes of a further run."""
    seconds = min(timeit.repeat(work, repeat=TURNS, number=1))
    gc.collect()
    usual = pa.default_memory_pool()
    _POOLS.append(pool := pa.proxy_memory_pool(usual))
    pa.set_memory_pool(pool)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    pa.set_memory_pool(usual)
    return seconds, (peak + pool.max_memory()) / 2**20


def main() -> int:
    warnings.simplefilter("ignore", bnviz.BnvizWarning)
    print(
        f"{'':28}{'size':>8}{'ms':>8}{'at ten':>8}{'growth':>8}{'MB':>8}{'at ten':>8}{'growth':>8}"
    )
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for title, size, prepare in jobs(Path(folder)):
            if not all(word.lower() in title.lower() for word in sys.argv[1:]):
                continue
            (time, peak), (time10, peak10) = (measure(prepare(n)) for n in (size, 10 * size))
            times = f"{1000 * time:8,.0f}{1000 * time10:8,.0f}{time10 / time:7.1f}×"
            peaks = f"{peak:8.1f}{peak10:8.1f}{peak10 / peak:7.1f}×"
            print(f"{title:28}{size:8,}{times}{peaks}", flush=True)
            worst = max(worst, time10 / time, peak10 / peak)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
