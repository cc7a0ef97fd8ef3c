"""A node's definition is the truth, and its table follows from it."""

import copy
import pickle
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import bnviz
from bnviz import InvalidNetwork, InvalidQuery, Node, NoisyMax
from bnviz.model.definitions import FullTable
from bnviz.model.discrete import discrete
from bnviz.model.logic import LogicRule

EITHER = LogicRule("or", ((1, 0), (1, 0)), (1, 0), 2)
GATE = NoisyMax.of([[[0.8, 0.2], [0, 1]]] * 2, leak=[0.5, 0.5])
HALVES = FullTable(np.full((2, 2, 2), 0.5))


def child(definition, **fields):
    return Node("C", ["yes", "no"], ["A", "B"], definition=definition, **fields)


@pytest.mark.parametrize(("operator", "pick"), [("max", max), ("min", min)])
def test_a_rule_gives_the_state_of_the_highest_or_lowest_level(operator, pick):
    levels, outcomes = ((2, 0, 1), (0, 2), (1, 1, 0, 2)), (3, 0, 2)
    table = LogicRule(operator, levels, outcomes, 4).table()
    for row in product(*(range(len(each)) for each in levels)):
        state = outcomes[pick(each[at] for each, at in zip(levels, row, strict=True))]
        assert table[row].tolist() == [float(at == state) for at in range(4)]


@pytest.mark.parametrize("operator", ["or", "and"])
def test_a_state_without_a_level_has_no_effect_and_marks_its_rows(operator):
    rule = LogicRule(operator, ((1, 0), (None, 1 - (operator == "or"))), (1, 0), 2)
    assert rule.table()[..., 0].tolist() == [[1, 1], [0, 0]]
    assert rule.marks().tolist() == [[True, False], [True, False]]


@pytest.mark.parametrize(
    "fields",
    [
        {"operator": "xor"},
        {"levels": ()},
        {"levels": ((),)},
        {"levels": ((2, 0),)},
        {"levels": ((-1, 0),)},
        {"outcomes": (0, 0)},
        {"outcomes": (0, 2)},
        {"outcomes": (0, 1, 2), "size": 3},
    ],
)
def test_a_malformed_rule_is_refused(fields):
    with pytest.raises(InvalidNetwork, match="A logic rule"):
        replace(EITHER, **fields)


@pytest.mark.parametrize("definition", [EITHER, GATE, HALVES])
def test_a_copy_keeps_the_definition_and_shares_the_table(definition):
    node = child(definition, unfilled=[[True, False], [False, False]])
    moved = replace(node, position=(1, 2))
    assert (moved.definition, moved.unfilled.sum()) == (definition, 1)
    assert moved.table is node.table
    for again in (copy.deepcopy(node), pickle.loads(pickle.dumps(node))):
        assert again == node
        assert not again.table.flags.writeable


def test_a_new_definition_brings_its_table_and_clears_the_marks():
    node = replace(child(GATE, unfilled=True), definition=EITHER)
    assert node.table[..., 0].tolist() == [[1, 1], [1, 0]]
    assert (node.gate, node.unfilled.any()) == (None, False)
    assert replace(node, definition=GATE).gate == replace(node, gate=GATE).definition == GATE


def test_a_new_table_replaces_a_rule_only_if_it_differs():
    node = child(EITHER)
    assert replace(node, table=node.table.tolist()).definition == EITHER
    assert replace(node, table=HALVES.values).definition == HALVES
    assert node != child(FullTable(node.table))


def test_the_smallest_change_to_a_full_table_is_kept():
    table = HALVES.values + np.array([1e-13, -1e-13])
    assert replace(child(HALVES), table=table).table.tolist() == table.tolist()


def test_a_definition_must_fit_its_node():
    with pytest.raises(InvalidNetwork, match="has the shape"):
        replace(child(EITHER), states=("a", "b", "c"))
    with pytest.raises(InvalidNetwork, match="logic rule of C does not give its table"):
        child(EITHER, table=HALVES.values)
    with pytest.raises(InvalidNetwork, match="both a gate and a definition"):
        child(EITHER, gate=GATE)
    with pytest.raises(InvalidNetwork, match="'or' is not a gate or definition for C"):
        child("or")


def test_a_discrete_feature_takes_every_kind_of_chance_node_and_names_what_it_refuses():
    parents = [Node(name, ["yes", "no"], table=[0.5, 0.5]) for name in "AB"]
    for definition in (EITHER, GATE, HALVES):
        network = bnviz.Network([*parents, child(definition)])
        assert discrete(network, "Homework") is network
    with pytest.raises(InvalidQuery, match="Homework needs a Bayesian network, not 'asia'"):
        discrete("asia", "Homework")
