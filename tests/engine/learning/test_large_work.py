"""Searches and EM on wide data: their memory is bounded and claimed, and they can be stopped."""

import time
import tracemalloc
from itertools import islice

import numpy as np
import pandas as pd
import pytest

import bnviz
from bnviz import memory_quota
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.inference.exact import batch
from bnviz.learning.options import Fitting, Search
from bnviz.learning.structure import scores
from bnviz.learning.structure.search import GraphSearch
from bnviz.learning.tables import Fit
from bnviz.tasks import finish

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

MEGABYTE = 2**20


def noise(rows, columns, values, blanks=0.0):
    random = np.random.default_rng(0)
    codes = random.integers(0, values, (columns, rows))
    codes[random.random(codes.shape) < blanks] = -1
    names = [f"v{n}" for n in range(values)]
    return pd.DataFrame(
        {f"c{n}": pd.Categorical.from_codes(column, names) for n, column in enumerate(codes)}
    )


def longest_step(work, steps):
    """In seconds of the processor, with the peak of memory in bytes."""
    tracemalloc.start()
    try:
        times = [time.process_time(), *(time.process_time() for _ in islice(work, steps))]
        return np.diff(times).max(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def wide():
    return Profile(from_frame(noise(20_000, 100, 100)))


@pytest.mark.parametrize("method", ["hill-climbing", "pc", "chow-liu", "tan"])
def test_a_search_of_wide_data_takes_short_steps_in_little_memory(wide, method):
    required = (("c0", "c1"),) if method == "hill-climbing" else ()
    search = GraphSearch(wide, Search(method, class_node="c0", required=required), seed=0)
    seconds, peak = longest_step(search.run(), 120)
    assert seconds < 1
    assert peak < 100 * MEGABYTE


def test_em_can_be_stopped_inside_an_iteration():
    profile = Profile(from_frame(noise(3000, 40, 60, blanks=0.1)))
    search = GraphSearch(profile, Search("chow-liu"), seed=0)
    record = finish(search.run())
    fit = Fit(search.network(record.best), profile, Fitting(), seed=0)
    assert [step.best for step in islice(fit.run(), 10)] == [None] * 10
    assert longest_step(fit.run(), 10)[1] < 200 * MEGABYTE


def test_bounding_the_memory_changes_no_result(monkeypatch):
    frame = bnviz.sample(bnviz.example("asia"), 400, blanks=0.1)
    expected = bnviz.learn_structure(frame, restarts=1).network
    monkeypatch.setattr(scores, "_CELLS_AT_ONCE", 0)
    monkeypatch.setattr(batch, "_PLANNED_NODES", 0)
    monkeypatch.setattr(batch, "_MOST_ROWS", 64)
    found = bnviz.learn_structure(frame, restarts=1).network
    assert found.parents == expected.parents
    for node in found:
        np.testing.assert_allclose(node.table, expected[node.name].table)
        np.testing.assert_allclose(
            found.tallies[node.name].efficiency, expected.tallies[node.name].efficiency, atol=1e-4
        )


@pytest.mark.slow
@pytest.mark.parametrize("method", ["hill-climbing", "chow-liu"])
def test_learning_claims_its_memory_from_a_servers_allowance(method):
    frame = noise(2000, 40, 100)
    token = memory_quota.visitor.set(("someone", 30 * MEGABYTE))
    try:
        with pytest.raises(bnviz.TooLarge, match="of the server's memory"):
            bnviz.learn_structure(frame, method=method)
    finally:
        memory_quota.visitor.reset(token)


def test_pc_does_not_join_unrelated_columns_that_have_many_values():
    network = bnviz.learn_structure(noise(5000, 8, 50), method="pc").network
    assert sum(len(node.parents) for node in network) <= 1
