"""Evidence given as a value, likelihoods above 1, and changed copies of a node."""

import copy
import math
from dataclasses import replace

import numpy as np
import pytest

import bnviz
from bnviz import BnvizWarning, Document, Network, Node, NoisyMax, Reading
from bnviz.cli import main

AGE = Node("Age", ["young", "middle", "old"], table=[0.2, 0.3, 0.5])
SMOKER = Node("Smoker", ["1", "0"], ["Age"], [[0.1, 0.9], [0.4, 0.6], [0.7, 0.3]])
ILL = Node("Ill", ["no", "yes"], table=[0.5, 0.5])
READINGS = {
    "Age": Reading("Age", missing=("999",), cuts=(30, 65), bins=AGE.states, ends=(0, None)),
    "Ill": Reading("Ill", {"2": "yes"}),
}
PEOPLE = Network([AGE, SMOKER, ILL], readings=READINGS)


@pytest.mark.parametrize(
    ("name", "value", "state"),
    [
        ("Age", 70, "old"),
        ("Age", 65, "old"),
        ("Age", np.float32(64.9), "middle"),
        ("Age", "12.5", "young"),
        ("Age", {70, 80}, "old"),
        ("Smoker", 1, "1"),
        ("Smoker", 0.0, "0"),
        ("Smoker", np.int64(0), "0"),
        ("Smoker", True, "1"),
        ("Ill", True, "yes"),
        ("Ill", 2, "yes"),
    ],
)
def test_a_value_stands_for_its_state(name, value, state):
    assert bnviz.query(PEOPLE, name, given={name: value})[state] == 1
    assert bnviz.marginals(PEOPLE, {name: value})[name][state] == 1
    assert bnviz.trace_elimination(PEOPLE, name, given={name: value}).answer[state] == 1
    if not isinstance(value, set):
        assert Document(PEOPLE, {name: value}).findings == {name: state}
        assert bnviz.query(bnviz.do(PEOPLE, {name: value}), name)[state] == 1


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"Ill": 0}, "no state 0"),
        ({"Smoker": 2}, "no state 2"),
        ({"Age": -1}, "No interval"),
        ({"Age": 999}, "missing value"),
        ({"Age": math.nan}, "no state nan"),
        ({"Age": (20, 70)}, "could be a range"),
    ],
)
def test_a_value_is_never_taken_for_a_position_or_guessed(given, words):
    with pytest.raises(bnviz.BnvizError, match=words):
        bnviz.marginals(PEOPLE, given)


def test_the_command_takes_a_measurement(tmp_path, capsys):
    bnviz.save(PEOPLE, path := str(tmp_path / "people.bnviz.json"))
    assert main(["query", path, "Smoker", "--given", "Age=70"]) == 0
    assert "1  0.7" in capsys.readouterr().out


def test_likelihoods_above_one_leave_the_evidence_a_probability():
    with pytest.warns(BnvizWarning, match="divided by 8"):
        log = bnviz.log_probability(PEOPLE, {"Ill": {"yes": 8, "no": 2}})
    assert log == pytest.approx(math.log(0.5 * 1 + 0.5 * 0.25))
    assert bnviz.query(PEOPLE, "Ill", given={"Ill": {"yes": 8, "no": 2}})["yes"] == pytest.approx(
        0.8
    )


def test_a_copy_with_a_new_gate_has_its_table():
    weak, strong = (NoisyMax.of([[[p, 1 - p], [0, 1]]], leak=[0, 1]) for p in (0.2, 0.9))
    plain = Node("B", ["yes", "no"], ["A"], np.full((2, 2), 0.5), unfilled=True)
    gated = Node("B", ["yes", "no"], ["A"], gate=weak)
    for node in (plain, gated, copy.deepcopy(gated)):
        new = replace(node, gate=strong)
        assert new.table == pytest.approx(np.array([[0.9, 0.1], [0, 1]]))
        assert (new.gate, new.unfilled.any()) == (strong, False)
    assert replace(gated, table=new.table).gate is None
    assert replace(gated, note="kept").gate == weak
    with pytest.raises(bnviz.InvalidNetwork, match="does not give its table"):
        Node("B", ["yes", "no"], ["A"], plain.table, gate=weak)


def test_a_copy_with_a_new_table_is_filled_in():
    node = bnviz.from_text("A -> B")["A"]
    assert not replace(node, table=[0.2, 0.8]).unfilled.any()
    assert replace(node, note="later").unfilled.all()
