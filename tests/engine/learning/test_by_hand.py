"""Small cases of learning whose answers can be worked out with a pencil."""

import math

import numpy as np
import pandas as pd
import pytest

import bnviz
from bnviz.data.cases import Cases
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.learning import em
from bnviz.learning.options import Search
from bnviz.learning.structure.search import GraphSearch
from bnviz.tasks import finish

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

# B copies A, which is x in 12 rows of 20.
COPIES = pd.DataFrame({"A": list("x" * 12 + "y" * 8), "B": list("u" * 12 + "v" * 8)})


def test_bic_is_the_log_likelihood_less_half_the_log_of_the_rows_for_each_parameter():
    record = finish(GraphSearch(Profile(from_frame(COPIES)), Search(restarts=0), 0).run())
    column = 12 * math.log(0.6) + 8 * math.log(0.4)
    no_arrow, one_arrow = (move.score for move in record.moves[:2])
    assert no_arrow == pytest.approx(2 * column - 2 * math.log(20) / 2)
    assert one_arrow == pytest.approx(column - 3 * math.log(20) / 2)


def test_an_arrow_that_every_resample_has_gets_all_the_support_and_its_reverse_no_direction():
    search = GraphSearch(Profile(from_frame(COPIES)), Search(tiers=(("B",), ("A",))), 0)
    resampled = finish(search.resample(4))
    assert search.strength(resampled, "B", "A") == (1, 1)
    assert search.strength(resampled, "A", "B") == (1, 0)


def test_a_later_start_of_em_is_kept_if_it_is_better():
    """From equal tables EM cannot tell the hidden states apart, and gives each row 0.5 · 0.5."""
    children = [bnviz.Node(name, ["a", "b"], ["H"], [[0.5, 0.5]] * 2) for name in "XY"]
    network = bnviz.Network([bnviz.Node("H", ["a", "b"], table=[0.5, 0.5]), *children])
    seen = np.array([0, 1], np.int8)
    codes = {"H": np.full(2, -1, np.int8), "X": seen, "Y": seen}
    cases = Cases(dict.fromkeys(codes, ("a", "b")), codes, np.full(2, 10.0))
    equal = {node.name: node.table for node in network}
    apart = equal | dict.fromkeys("XY", np.array([[0.9, 0.1], [0.1, 0.9]]))
    priors = {name: 0 * table for name, table in equal.items()}
    starts, own = iter([equal, apart]), {name: [name] for name in equal}
    run = finish(em.best_of(em.EStep(network, cases), starts, 2, priors, own))
    ends = [start.log_likelihoods[-1] for start in run.starts]
    assert ends == pytest.approx([20 * math.log(0.25), 20 * math.log(0.5)], abs=1e-3)
    assert run.kept == 1


def test_the_baseline_of_a_fold_knows_only_its_training_rows():
    """The one y is tested once, when the training rows have none."""
    frame = pd.DataFrame({"A": list("x" * 9 + "y"), "B": list("uv" * 5)})
    found = bnviz.cross_validate(frame, "A", folds=2)
    assert sorted(set(found.baseline[:, 1].round(6))) == [0, 0.2]
    assert found.baseline_log_loss == math.inf


def test_naive_bayes_is_tested_with_the_target_as_its_class():
    assert bnviz.cross_validate(COPIES, "A", method="naive-bayes").accuracy == 1


@pytest.mark.parametrize(
    "options", [{"locked": ["A"]}, {"network": bnviz.from_text("A -> B"), "method": "pc"}]
)
def test_cross_validation_refuses_options_that_it_would_not_use(options):
    with pytest.raises(bnviz.InvalidQuery, match="network"):
        bnviz.cross_validate(COPIES, "A", **options)
