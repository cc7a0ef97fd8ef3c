"""`bnviz query` on alarm, from the start of its process: `python -m benchmarks.startup`."""

import subprocess
import sys
import time
from statistics import median

from tests.shared_files import benchmark_network

TARGET = 0.4
TURNS = 15


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> int:
    query = "-m", "bnviz", "query", str(benchmark_network("alarm"))
    turns = [(seconds(*query), seconds("-c", "import numpy")) for _ in range(TURNS)]
    ours, floor = map(median, zip(*turns, strict=True))
    print(f"bnviz query on alarm: {ours:.3f} s, target {TARGET} s")
    print(f"Python and NumPy alone: {floor:.3f} s")
    return int(ours >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
