"""The names, keywords and options in the tables of the 0.3.0 manual. This file passes on 0.3.0 too.

The manual's worked examples are run by test_docs.py.
"""

import shlex
from dataclasses import replace

import pytest

import bnviz
from bnviz.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

NET, WET = bnviz.example("sprinkler"), {"Wet grass": "yes"}
RAIN = 0.4581 / 0.6471  # P(Rain=yes | Wet grass=yes), from Russell and Norvig's numbers


def lacking(value, names):
    return [name for name in names.split() if not hasattr(value, name)]


def test_the_documented_types_and_errors_exist():
    errors = """InvalidNetwork DirectedCycle UnknownName InvalidQuery ImpossibleEvidence NoEstimate
        TooLarge FormatError InvalidEdit DataError"""
    assert all(issubclass(getattr(bnviz, name), bnviz.BnvizError) for name in errors.split())
    assert lacking(bnviz, "Plate Reading Column Factor BnvizWarning to_pgmpy from_pgmpy") == []
    work = "network findings drafts question lesson homework settings scenarios expectations"
    assert lacking(bnviz.Document(NET), f"{work} in_effect") == []
    assert lacking(NET["Rain"], "label note source colour position gate") == []
    assert bnviz.example("hmm").plates == (bnviz.Plate("Day", ("Rain", "Umbrella"), 5),)
    with pytest.raises(bnviz.ImpossibleEvidence) as caught:
        bnviz.marginals(NET, WET | {"Rain": "no", "Sprinkler": "no"})
    assert set(caught.value.findings) == {"Wet grass", "Rain", "Sprinkler"}


def test_explanations_and_analysis_have_their_fields():
    best = bnviz.most_probable(NET, "Rain", given=WET, runners_up=1)
    assert (best.states, best.probability) == ({"Rain": "yes"}, pytest.approx(RAIN))
    assert (len(best.runners_up), lacking(best, "log_probability")) == (1, [])
    steepest = bnviz.sensitivity(NET, "Rain", "yes", given=WET)[0]
    assert lacking(steepest, "node cell value derivative") == []
    table = bnviz.query(NET, "Wet grass", "Rain").given("Wet grass")
    assert table["yes", "yes"] == pytest.approx(RAIN)


@pytest.mark.parametrize(
    "method", ["rejection", "likelihood-weighting", "gibbs", "loopy", "mean-field"]
)
def test_an_estimate_takes_its_options_and_has_its_fields(method):
    given = WET | {"Cloudy": "no", "Sprinkler": "yes"}  # with one node left, mean field is exact
    estimate = bnviz.approximate(NET, given, method, 2000, 1, chains=4, damping=0.1)
    fields = "converged reason caveat standard_errors intervals effective_samples r_hat residual"
    assert lacking(estimate, f"{fields} elbos") == []
    exact = 0.2 * 0.99 / (0.2 * 0.99 + 0.8 * 0.9)
    assert estimate.marginals["Rain"]["yes"] == pytest.approx(exact, abs=0.06)


def test_traces_take_their_options():
    for order in "min-fill", "weighted-min-fill", "min-degree", "last-first", "cheapest":
        trace = bnviz.trace_elimination(NET, "Rain", given=WET, order=order, at_any_cost=True)
        assert trace.answer["yes"] == pytest.approx(RAIN)
    assert "Wet grass" in bnviz.trace_elimination(NET, "Rain", prune=True).pruned
    root = ["Cloudy", "Sprinkler", "Rain"]
    tree = bnviz.trace_junction_tree(
        NET, "Rain", given=WET, cliques="maximal", root=root, outward=False
    )
    assert set(tree.tree.cliques[tree.steps[0].edge[1]]) == set(root)
    assert (tree.answer["yes"], lacking(tree, "cost")) == (pytest.approx(RAIN), [])


def test_learning_takes_its_options_and_has_its_fields(tmp_path):
    rows = bnviz.sample(NET, 300, seed=1, blanks=0.05, hidden=[])
    fitted = bnviz.fit(
        NET, rows, prior=1, seed=0, prior_from="tables", locked=["Cloudy"], restarts=0
    )
    assert lacking(fitted, "counts log_likelihoods converged objectives undecided strengths") == []
    assert fitted.network["Cloudy"].table.tolist() == NET["Cloudy"].table.tolist()
    assert lacking(fitted.network.readings["Rain"], "column values missing cuts bins decimal") == []
    assert not replace(fitted.network, tallies={}).tallies

    bnviz.sample(NET, 300).to_csv(tmp_path / "rows.csv", index=False)
    data = bnviz.read_data(tmp_path / "rows.csv", encoding="utf-8", separator=",", header=True)
    limits = {"required": [("Rain", "Wet grass")], "forbidden": [], "most_parents": 2}
    found = bnviz.learn_structure(data, bootstrap=2, score="bdeu", ess=2, restarts=0, **limits)
    assert "Rain" in found.network["Wet grass"].parents
    column = bnviz.Column(
        use="skip", node=None, values={}, missing=[], bins=None, widths=False, drop_rows=[]
    )
    for options in (
        {"method": "pc", "alpha": 0.05},
        {"method": "chow-liu"},
        {"method": "naive-bayes", "class_node": "Rain"},
        {"method": "tan", "class_node": "Rain"},
    ):
        assert len(bnviz.learn_structure(data, columns={"Cloudy": column}, **options).network) == 3

    tested = bnviz.cross_validate(data, "Rain", network=NET, folds=3, match_by_position=False)
    assert lacking(tested, "log_loss baseline_log_loss confusion roc calibration") == []
    assert (tested.accuracy > tested.baseline_accuracy, tested.auc("yes") > 0.7) == (True, True)


@pytest.mark.parametrize(
    "command",
    [
        "query x.json Rain --rule-out Cloudy=no --do Sprinkler=no --likelihood Rain=0.8,0.2",
        "query x.json Rain Cloudy --joint --json",
        "query x.json Rain --each Cloudy",
        "query x.json --given Rain=yes --evidence",
        "query x.json Rain --method likelihood-weighting --samples 4000 --seed 1",
        "check x.json",
        "convert x.json x.svg --no-beliefs",
        "learn x.csv --structure x.json --prior 1 --seed 1 -o out.json --match-by-position",
        "learn x.csv --method tan --target Rain --skip Cloudy --missing ? -o out.json",
        "learn x.csv --encoding utf-8 --separator , --header -o out.json",
        "predict x.json x.csv --target Rain --column Cloudy=Cloudy --map Cloudy yes yes -o out.csv",
    ],
)
def test_a_command_takes_its_options(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    bnviz.save(NET, "x.json")
    bnviz.sample(NET, 100).to_csv("x.csv", index=False)
    assert not main(shlex.split(command))
    assert capsys.readouterr().out
