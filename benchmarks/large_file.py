"""The peak memory of `bnviz learn` on files of 200 MB: `python -m benchmarks.large_file`."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import bnviz
from bnviz.limits import MEGABYTE
from tests.shared_files import benchmark_network

SIZE, TARGET = 200 * MEGABYTE, 1500 * MEGABYTE
ROWS_AT_ONCE = 10_000


def alarm(seed: int) -> pd.DataFrame:
    return bnviz.sample(bnviz.load(benchmark_network("alarm")), ROWS_AT_ONCE, seed)


def digits(seed: int) -> pd.DataFrame:
    return alarm(seed).apply(lambda column: pd.factorize(column, sort=True)[0])


def messy(seed: int) -> pd.DataFrame:
    """Ids, names, measurements with many digits, blanks, and letters beyond ASCII."""
    random, ids = np.random.default_rng(seed), np.arange(ROWS_AT_ONCE) + seed * ROWS_AT_ONCE
    frame = alarm(seed).iloc[:, :8].mask(random.random((ROWS_AT_ONCE, 8)) < 0.03)
    measured = {f"x{at}": random.normal(size=ROWS_AT_ONCE).round(7) for at in range(8)}
    return frame.assign(id=ids, name=[f"Zoë €{each}" for each in ids], **measured)


def measure(make: Callable[[int], pd.DataFrame], folder: Path) -> tuple[int, float]:
    file, seed = folder / "large.csv", 0
    with file.open("wb") as out:
        while (
            out.tell() + len(part := make(seed).to_csv(index=False, header=not seed).encode())
            <= SIZE
        ):
            out.write(part)
            seed += 1
    start = time.perf_counter()
    command = [sys.executable, "-m", "bnviz", "learn", file, "-o", folder / "out.bnviz.json"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024, time.perf_counter() - start


def main() -> int:
    print(f"{'file':8}{'peak MB':>9}{'seconds':>9}{'target / peak':>15}")
    worst = 0
    for make in (alarm, digits, messy):
        with tempfile.TemporaryDirectory() as folder:
            peak, seconds = measure(make, Path(folder))
        print(f"{make.__name__:8}{peak / MEGABYTE:9,.0f}{seconds:9.0f}{TARGET / peak:14.1f}×")
        worst = max(worst, peak)
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
