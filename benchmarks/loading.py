"""Opening a file of munin and of ten munins, in every format: `python -m benchmarks.loading`."""

import sys
import timeit
from dataclasses import replace

import bnviz
from bnviz.export.saving import to_bytes
from bnviz.formats.files import FORMATS, from_bytes
from tests.shared_files import benchmark_network

MOST_GROWTH = 13  # ten, and room for noise


def copies(network: bnviz.Network, count: int) -> bnviz.Document:
    nodes = [
        replace(node, name=f"{node.name}_{at}", parents=[f"{name}_{at}" for name in node.parents])
        for at in range(count)
        for node in network
    ]
    return bnviz.Document(bnviz.Network(nodes))


def seconds(data: bytes, file: str, setup: str) -> float:
    """timeit pauses Python's cycle collector, unless `setup` starts it again."""
    return min(timeit.repeat(lambda: from_bytes(data, file), setup, repeat=3, number=1))


def main() -> int:
    munin = bnviz.load(benchmark_network("munin"))
    documents, growths = [copies(munin, count) for count in (1, 10)], []
    print("format     MB at ten   munin s   ten s  growth  collector paused")
    for kind in FORMATS:
        files = [to_bytes(document, kind.extension) for document in documents]
        one, ten = (seconds(data, kind.extension, "import gc; gc.enable()") for data in files)
        small, large = (seconds(data, kind.extension, "pass") for data in files)
        growths.append(large / small)
        times = f"{one:10.2f}{ten:8.2f}{ten / one:7.1f}×{growths[-1]:17.1f}×"
        print(f"{kind.name:10}{len(files[1]) / 2**20:10.1f}{times}")
    return int(max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
