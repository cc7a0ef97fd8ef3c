"""A node's domain says what its states stand for, and follows them through edits."""

import math

import pytest

from bnviz import Document, Network, Node, Reading
from bnviz.editing import AddState, MergeStates, MoveState, RemoveState, RenameState, apply
from bnviz.model.domains import Intervals, Labels, NumericValues, domain_of

STATES = ("low", "mid", "high")
BINNED = Reading("X", cuts=(1, 5), bins=STATES, ends=(0, None))
VALUED = Reading("X", levels={"high": 9, "low": 1, "mid": 2})


def domain(reading, *edits, states=STATES):
    node = Node("X", states, table=[1 / len(states)] * len(states))
    document = Document(Network([node], readings={"X": reading} if reading else {}))
    for edit in edits:
        document = apply(document, edit).document
    return domain_of(document.network, "X")


def test_states_without_numbers_are_labels():
    assert domain(None) == domain(Reading("X", values={"L": "low"})) == Labels(STATES)


def test_intervals_follow_the_order_and_the_names_of_the_states():
    assert domain(BINNED) == Intervals(STATES, (0, 1, 5, math.inf))
    edits = MoveState("X", "high", 0), MoveState("X", "mid", 1), RenameState("X", "low", "few")
    assert domain(BINNED, *edits) == Intervals(("high", "mid", "few"), (math.inf, 5, 1, 0))


def test_an_interval_may_be_a_single_point_or_the_only_one():
    point = Reading("X", cuts=(1, math.nextafter(1, 2)), bins=STATES, ends=(0, 5))
    assert domain(point).edges == (0, 1, 1, 5)
    assert domain(Reading("X", ends=(0, 5)), states=["all"]) == Intervals(("all",), (0, 5))


def test_values_go_by_the_names_of_the_states():
    assert domain(VALUED) == NumericValues(STATES, (1, 2, 9))
    assert domain(VALUED, RemoveState("X", "mid")) == NumericValues(("low", "high"), (1, 9))


@pytest.mark.parametrize(
    ("reading", "edit"),
    [
        (BINNED, MoveState("X", "mid", 0)),
        (BINNED, MergeStates("X", "low", "high")),
        (BINNED, AddState("X", "other")),
        (VALUED, AddState("X", "other")),
    ],
)
def test_states_that_no_longer_match_their_numbers_are_labels(reading, edit):
    assert isinstance(domain(reading, edit), Labels)
