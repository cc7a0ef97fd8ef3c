"""No answer depends on rows never filled in without saying so."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnviz
from bnviz import BnvizWarning, Document, Network
from bnviz import editing as e
from bnviz.cli import main
from bnviz.document.checking import verdict
from bnviz.document.checks import Check
from bnviz.export.saving import to_bytes
from bnviz.model.unfilled import provisional, unfilled_rows
from tests import oracles
from tests.networks import binary, findings, networks

HALF = Network([binary("A", 0.3), replace(binary("B", [0.9, 0.5], ["A"]), unfilled=[False, True])])


@pytest.mark.parametrize(
    "ask",
    [
        lambda: bnviz.query(HALF, "B"),
        lambda: bnviz.query(HALF, "A", given={"B": "yes"}),
        lambda: bnviz.marginals(HALF),
        lambda: bnviz.JunctionTree(HALF).marginals(),
        lambda: bnviz.log_probability(HALF, {"B": "yes"}),
        lambda: bnviz.most_probable(HALF),
        lambda: bnviz.value_of_information(HALF, "A"),
        lambda: bnviz.trace_elimination(HALF, "B"),
        lambda: bnviz.trace_junction_tree(HALF, "B"),
    ],
)
def test_every_question_warns(ask):
    with pytest.warns(BnvizWarning, match="1 row never filled in, in the table of B") as caught:
        ask()
    assert [each.filename for each in caught] == [__file__]


def test_an_answer_that_cannot_depend_on_them_does_not_warn():
    assert bnviz.query(HALF, "A")["yes"] == pytest.approx(0.3)
    assert bnviz.query(HALF, "B", given={"A": "yes"})["yes"] == pytest.approx(0.9)
    grown = e.apply(Document(bnviz.example("sprinkler")), e.AddState("Rain", "hail")).document
    assert bnviz.query(grown.network, "Wet grass")["yes"] == pytest.approx(0.6471)


@given(st.data())
def test_a_belief_that_moves_when_the_rows_are_filled_was_marked(data):
    network, random = data.draw(networks()), np.random.default_rng(0)
    evidence, open_nodes, filled_nodes = data.draw(findings(network)), [], []
    for node in network:
        marks = random.random(node.unfilled.shape) < data.draw(st.sampled_from([0, 0.5]))
        other = random.dirichlet(np.ones(len(node.states)), marks.shape)
        blank = np.where(marks[..., None], 1 / len(node.states), node.table)
        open_nodes.append(replace(node, table=blank, unfilled=marks))
        filled_nodes.append(replace(node, table=np.where(marks[..., None], other, blank)))
    before, after = Network(open_nodes), Network(filled_nodes)
    marked = provisional(before, evidence)
    assert marked == [name for name in network.names if unfilled_rows(before, [name], evidence)]
    for name in set(network.names) - set(marked) if oracles.joint(before, evidence).any() else ():
        right = oracles.posterior(after, [name], evidence)
        assert oracles.posterior(before, [name], evidence) == pytest.approx(right)


def test_the_commands_say_so_once_and_check_fails(tmp_path, capsys):
    bnviz.save(HALF, path := str(tmp_path / "half.bnviz.json"))
    assert main(["query", path, "A", "B", "--given", "B=yes"]) == 0
    assert capsys.readouterr().err.count("never filled in") == 1
    assert main(["check", path]) == 1
    assert "never filled in" in capsys.readouterr().err


def test_an_expectation_does_not_hold_on_placeholder_numbers():
    assert not verdict(HALF, Check("B", "yes", "above", 0.4)).holds
    assert verdict(HALF, Check("B", "yes", "above", 0.4, {"A": "yes"})).holds


def test_a_picture_marks_them():
    picture = to_bytes(Document(HALF), ".svg").decode()
    assert ">62.0%?<" in picture
    assert ">30.0%<" in picture
    assert "Beliefs marked ? depend on 1 row not filled in" in picture


@pytest.mark.parametrize(
    ("edit", "marked"),
    [
        (e.ReverseArrow("A", "B"), ["A", "B"]),
        (e.Remove(["A"]), ["B"]),
        (e.Remove(arrows=[("A", "B")]), ["B"]),
        (e.MergeStates("A", "no", "yes"), ["B"]),
    ],
)
def test_rows_worked_out_from_them_are_not_filled_in_either(edit, marked):
    network = e.apply(Document(HALF), edit).document.network
    assert [node.name for node in network if node.unfilled.all()] == marked


def test_a_learned_row_with_no_cases_warns_only_where_the_evidence_leads_to_it():
    rows = pd.DataFrame([["yes", "yes", "yes"], ["yes", "no", "no"], ["no", "no", "no"]] * 9)
    with pytest.warns(BnvizWarning):
        learned = bnviz.fit(bnviz.from_text("A -> C\nB -> C"), rows.set_axis(list("ABC"), axis=1))
    assert provisional(learned.network, {"A": "no"}) == []
    assert provisional(learned.network, {"A": "no", "B": "yes"}) == ["C"]
