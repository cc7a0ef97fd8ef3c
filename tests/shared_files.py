"""Other people's networks, which live beside the checkout and never in it."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("BNVIZ_SHARED") or Path(__file__).parents[2] / "shared")

NETWORKS = [
    *("alarm", "andes", "asia", "barley", "cancer", "child", "diabetes", "earthquake"),
    *("hailfinder", "hepar2", "insurance", "link", "mildew", "munin", "munin1", "pathfinder"),
    *("pigs", "sachs", "survey", "water", "win95pts"),
]


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{relative} is not in {SHARED}; BNVIZ_SHARED names another folder")
    return path


def benchmark_network(name):
    return shared(f"networks/{name}.bif.gz")
