"""Each of the main limits from both sides, at its real size: `python -m benchmarks.limits`.

Every try is a process of its own, under a cap on memory and time. What is accepted is also saved
and opened again.
"""

import gzip
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import bnviz
from bnviz import Network, Node, limits
from bnviz.formats import link, native
from tests.networks import binary

CAP_MB, CAP_SECONDS, REFUSED = 8_192, 120, 3

Try = Callable[[Path], object]


def reopened(network: Network, folder: Path) -> None:
    bnviz.save(network, folder / "x.bnviz.json")
    assert len(bnviz.marginals(bnviz.load(folder / "x.bnviz.json"))) == len(network)


def even(name: str, states: int, parents: dict[str, int] | None = None) -> Node:
    shape = (*(parents or {}).values(), states)
    return Node(name, map(str, range(states)), list(parents or ()), np.full(shape, 1 / states))


def file(extra: int) -> Try:
    def run(folder: Path) -> None:
        text = native.write(bnviz.Document(bnviz.example("asia"))).encode()
        padded = text.ljust(limits.FILE_BYTES + extra)
        (path := folder / "x.bnviz.json.gz").write_bytes(gzip.compress(padded, 1))
        del padded
        bnviz.load(path)

    return run


def linked(extra: int) -> Try:
    def run(_: Path) -> None:
        used = len(native.write(bnviz.Document(Network(note="x")))) - 1
        document = bnviz.Document(Network(note="x" * (limits.LINK_BYTES - used + extra)))
        assert link.read(link.write(document)).document == document

    return run


def nodes(extra: int) -> Try:
    chain = (binary(f"N{at}", [0.9, 0.2], [f"N{at - 1}"]) for at in range(1, limits.NODES + extra))
    return lambda folder: reopened(Network([binary("N0", 0.5), *chain]), folder)


def states(extra: int) -> Try:
    return lambda folder: reopened(Network([even("A", limits.STATES + extra)]), folder)


def cells(extra: int) -> Try:
    sizes = {"A": 1_000, "B": 1_000}
    rest = {"C": 1_000, "D": 996}  # with the roots and "E", the limit exactly

    def run(folder: Path) -> None:
        roots = [even(name, size) for name, size in (sizes | rest).items()]
        last = [even("X", 4, sizes), even("Y", 1, rest), even("E", 4 + extra)]
        assert extra or sum(each.table.size for each in roots + last) == limits.CELLS
        reopened(Network(roots + last), folder)

    return run


def data(extra: int) -> Try:
    def run(folder: Path) -> None:
        line = f"{'y' * 31},{'n' * 31}\n".encode()
        with (path := folder / "x.csv").open("wb") as out:
            out.write(f"{'A' * (31 + extra)},{'B' * 31}\n".encode())
            block = (line + line.replace(b"y", b"n")) * (limits.MEGABYTE // 128)
            out.write(block[64:])
            out.writelines(block for _ in range(limits.DATA_BYTES // limits.MEGABYTE - 1))
        bnviz.learn_structure(path)

    return run


def memory(extra: int) -> Try:
    """The joint table of 25 coins, with the copies made on the way, and of 26."""
    coins = Network(binary(f"C{at}", 0.5) for at in range(25 + extra))
    return lambda _: bnviz.query(coins, *coins.names)


TRIES = {each.__name__: each for each in (file, linked, nodes, states, cells, data, memory)}


def one(name: str, extra: int) -> int:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_MB * limits.MEGABYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS,) * 2)
    with tempfile.TemporaryDirectory() as folder:
        try:
            TRIES[name](extra)(Path(folder))
        except bnviz.TooLarge:
            return REFUSED
    return 0


def main() -> int:
    print(f"{'limit':8}{'side':6}{'outcome':10}{'seconds':>8}{'peak MB':>9}")
    wrong = False
    for name in sys.argv[1:] or TRIES:
        for extra, side in enumerate(("at", "past")):
            start = time.perf_counter()
            code = f"from benchmarks.limits import one; raise SystemExit(one({name!r}, {extra}))"
            _, status, usage = os.wait4(subprocess.Popen([sys.executable, "-c", code]).pid, 0)
            ended = os.waitstatus_to_exitcode(status)
            outcome = {0: "works", REFUSED: "refused"}.get(ended, "FAILS")
            seconds, peak = time.perf_counter() - start, usage.ru_maxrss // 1024
            print(f"{name:8}{side:6}{outcome:10}{seconds:8.1f}{peak:9,}")
            wrong |= ended != REFUSED * extra
    return int(wrong)


if __name__ == "__main__":
    sys.exit(main())
