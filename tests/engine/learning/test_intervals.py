"""The intervals of probabilities that EM has learned."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import bnviz
from bnviz import Network, Node, editing
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.learning import efficiency
from bnviz.learning.options import Fitting
from bnviz.learning.tables import Fit
from bnviz.screens.learn.counts import count_listing, legend

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

LAWN = bnviz.example("sprinkler")


def with_signs(count):
    signs = [Node(f"X{n}", ["y", "n"], ["H"], [[0.85, 0.15], [0.2, 0.8]]) for n in range(count)]
    return Network([Node("H", ["a", "b"], [], [0.35, 0.65]), *signs])


def first_cells(tables):
    return np.concatenate([table[..., 0].ravel() for table in tables])


def ends(learned):
    return map(first_cells, zip(*map(learned.intervals, learned.network.names), strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("network", "lost"), [(LAWN, {"blanks": 0.5}), (with_signs(4), {"hidden": "H"})]
)
def test_intervals_hold_the_truth_95_times_in_100_and_are_no_wider_than_that_needs(network, lost):
    truth = first_cells(node.table for node in network)
    fits = [
        bnviz.fit(network, bnviz.sample(network, 600, s, **lost), restarts=0) for s in range(30)
    ]
    low, high = np.array([list(ends(each)) for each in fits]).swapaxes(0, 1)
    spread = np.std([first_cells(node.table for node in each.network) for each in fits], axis=0)
    assert ((low <= truth) & (truth <= high))[:, truth > 0].mean() > 0.91
    assert np.median((high - low).mean(axis=0) / (3.92 * spread)) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("each", [1, 25])
def test_rows_that_say_nothing_of_a_number_do_not_narrow_its_interval(each):
    frame = pd.DataFrame({"H": ["a"] * 50, "X0": ["y"] * 6 + ["n"] * 4 + [None] * 40})
    low, high = bnviz.fit(with_signs(1), frame, prior=4 * each).intervals("X0")
    exact = stats.beta(6 + each, 4 + each).interval(0.95)
    assert (low[0, 0], high[0, 0]) == pytest.approx(exact, abs=0.002)


def test_the_interval_is_that_of_the_exact_posterior():
    """That is sampled here by weighing draws from the prior of the rows that are complete."""
    network = with_signs(1)
    rows = {("a", "y"): 40, ("a", "n"): 10, ("b", "y"): 15, ("b", "n"): 35}
    rows |= {(None, "y"): 300, (None, "n"): 300}
    frame = pd.DataFrame([row for row, n in rows.items() for _ in range(n)], columns=["H", "X0"])
    shapes = [50.5, 40.25, 15.25], [50.5, 10.25, 35.25]
    draws = np.random.default_rng(0).beta(*shapes, (100_000, 3))
    yes = draws[:, 0] * draws[:, 1] + (1 - draws[:, 0]) * draws[:, 2]
    weights = (4 * yes * (1 - yes)) ** 300
    exact = [
        np.quantile(d, [0.025, 0.975], weights=weights, method="inverted_cdf") for d in draws.T
    ]
    found = list(ends(bnviz.fit(network, frame, prior=1)))
    np.testing.assert_allclose(np.transpose(found), exact, atol=0.01)


@pytest.mark.parametrize("prior", [None, 0])
@pytest.mark.parametrize("signs", [1, 2])
def test_a_number_that_the_data_do_not_identify_has_a_wide_interval(signs, prior):
    network = with_signs(signs)
    with pytest.warns(bnviz.BnvizWarning, match="do not identify some numbers of H"):
        low, high = ends(bnviz.fit(network, bnviz.sample(network, 20_000, hidden="H"), prior))
    assert (high - low).min() > 0.4


def test_a_number_beside_unidentified_ones_keeps_its_narrow_interval():
    learned = bnviz.fit(LAWN, bnviz.sample(LAWN, 5000, hidden="Rain"), restarts=0)
    assert np.ptp(learned.intervals("Sprinkler"), axis=0).max() < 0.05
    assert np.ptp(learned.intervals("Rain"), axis=0).min() > 0.3


def test_a_hidden_node_that_its_many_signs_give_away_is_as_good_as_observed():
    network = with_signs(80)
    rows = bnviz.sample(network, 120)
    found, expected = (bnviz.fit(network, r, 1, restarts=0) for r in (rows.drop(columns="H"), rows))
    np.testing.assert_allclose(list(ends(found)), list(ends(expected)), atol=0.002)


def test_the_copies_in_a_plate_pool_their_information():
    days = bnviz.example("hmm")
    frame = bnviz.sample(days, 200)
    umbrellas = [name for name in days.names if name.startswith("Umbrella")]
    frame.loc[100:, umbrellas] = None
    found, expected = (bnviz.fit(days, rows) for rows in (frame, frame[:100]))
    np.testing.assert_allclose(
        found.intervals("Umbrella 2"), expected.intervals("Umbrella 2"), atol=0.002
    )


def test_past_the_limit_or_when_stopped_only_observed_families_count(monkeypatch):
    frame = bnviz.sample(LAWN, 500, blanks=0.3)
    exact = bnviz.fit(LAWN, frame)
    fit = Fit(LAWN, Profile(from_frame(frame), LAWN), Fitting(), seed=0)
    stopped = fit.result(list(islice(fit.run(), 3))[-1].best)
    monkeypatch.setattr(efficiency, "MOST_PARAMETERS", 3)
    for rough in (stopped, bnviz.fit(LAWN, frame)):
        tally = rough.network.tallies["Rain"]
        assert (tally.efficiency * tally.counts).sum() == pytest.approx(
            len(frame[["Cloudy", "Rain"]].dropna()), abs=0.01
        )
        assert (np.ptp(rough.intervals("Rain"), 0) > np.ptp(exact.intervals("Rain"), 0)).all()
        assert any("may be wider" in notice for notice in rough.notices)


def test_the_page_shows_these_intervals_and_none_for_expected_counts_alone():
    learned = bnviz.fit(LAWN, bnviz.sample(LAWN, 300, blanks=0.5))
    network, (low, high) = learned.network, learned.intervals("Cloudy")
    [row] = count_listing(network, "Cloudy", range(1))["rows"]
    assert row["cells"][0][1].endswith(f"({low[0]:.2f} to {high[0]:.2f})")
    older = replace(
        network, tallies={"Cloudy": replace(network.tallies["Cloudy"], efficiency=None)}
    )
    [row] = count_listing(older, "Cloudy", range(1))["rows"]
    assert row["cells"][0][1].endswith("of 300")
    assert "Learn the table again" in legend(older, "Cloudy")


def test_the_intervals_survive_saving_and_reordering_states(tmp_path):
    network = bnviz.fit(LAWN, bnviz.sample(LAWN, 300, blanks=0.5)).network
    bnviz.save(network, tmp_path / "x.bnviz.json")
    document = bnviz.load_document(tmp_path / "x.bnviz.json")
    moved = editing.apply(document, editing.MoveState("Cloudy", "no", 0)).document.network
    before, after = (count_listing(n, "Rain", range(2))["rows"] for n in (network, moved))
    assert [row["cells"] for row in before] == [row["cells"] for row in after[::-1]]
