"""Rules and gates go by the state that counts as "no", and never guess it."""

import numpy as np
import pytest

import bnviz
from bnviz import Document, InvalidEdit, Network, Node
from bnviz.editing import UseGate, UseLogic, apply
from bnviz.model.logic import named_absent


def system(parent_states, child_states=("yes", "no")):
    share = np.full(len(parent_states), 0.1)
    share[0] = 1 - share[1:].sum()
    parents = [Node(name, parent_states, table=share) for name in "AB"]
    shape = len(parent_states), len(parent_states), len(child_states)
    child = Node("C", child_states, ["A", "B"], np.full(shape, 1 / shape[-1]), unfilled=True)
    return Document(Network([*parents, child]))


@pytest.mark.parametrize("edit", [UseGate("C"), *(UseLogic("C", r) for r in ("or", "and", "max"))])
def test_a_rule_or_a_gate_asks_where_the_names_do_not_say_what_counts(edit):
    with pytest.raises(InvalidEdit, match="Which state of A counts as no: working or broken"):
        apply(system(["working", "broken"]), edit)
    with pytest.raises(InvalidEdit, match="Which state of C"):
        apply(system(["yes", "no"], ["up", "down"]), edit)


@pytest.mark.parametrize(("absent", "belief"), [("working", 0.19), ("broken", 0.99)])
def test_or_counts_the_states_that_were_chosen(absent, belief):
    edit = UseLogic("C", "or", {"A": absent, "B": absent})
    network = apply(system(["working", "broken"]), edit).document.network
    assert bnviz.query(network, "C")["yes"] == pytest.approx(belief)


def test_a_gate_is_off_in_the_states_that_were_chosen():
    edit = UseGate("C", {"A": "working", "B": "broken", "C": "up"})
    node = apply(system(["working", "broken"], ["up", "down"]), edit).document.network["C"]
    assert (node.states, node.gate.off) == (("down", "up"), (0, 1))


@pytest.mark.parametrize(
    "states", ["M F", "ok faulty", "N S E W", "low normal high", "no never", "1 2", "ok no_signal"]
)
def test_names_that_could_count_either_way_say_nothing(states):
    assert named_absent(states.split()) is None


def test_max_matches_levels_by_name_and_refuses_what_it_cannot_order():
    levels = ["none", "mild", "severe"]
    table = (
        apply(system(["severe", "none"], levels), UseLogic("C", "max")).document.network["C"].table
    )
    assert [levels[at] for at in table.argmax(-1).ravel()] == ["severe"] * 3 + ["none"]
    with pytest.raises(InvalidEdit, match="cannot tell which states"):
        apply(system(["true", "false"], levels), UseLogic("C", "max"))
    with pytest.raises(InvalidEdit, match="order from none upward is not clear"):
        apply(system(levels, sorted(levels)), UseLogic("C", "max"))
