"""A logic rule stays a rule through edits to its family, and says when it cannot."""

from itertools import product

import numpy as np
import pytest

import bnviz
from bnviz import Document, InvalidEdit, Network, Node
from bnviz import editing as e
from bnviz.analysis.storage import free_parameters
from bnviz.model.definitions import FullTable
from bnviz.model.logic import LogicRule

LEVELS = ["none", "mild", "severe"]


def edited(document, *edits):
    """The document after the edits, and the notices of the last."""
    for edit in edits:
        document, notices = e.apply(document, edit)
    return document, " ".join(notices)


def ruled(operator, states=("yes", "no"), **spare):
    """C is the rule of A and B. The `spare` nodes have no arrows."""
    roots = {"A": states, "B": states, **spare}
    nodes = [Node(name, own, table=np.full(len(own), 1 / len(own))) for name, own in roots.items()]
    table = np.full([len(states)] * 3, 1 / len(states))
    child = Node("C", states, ["A", "B"], table, unfilled=True)
    return edited(Document(Network([*nodes, child])), e.UseLogic("C", operator))[0]


def assert_follows(document, truth, name="C"):
    """The node has a rule, and in each row the state that `truth` gives for the parents' states."""
    network = document.network
    node = network[name]
    assert isinstance(node.definition, LogicRule)
    rows = product(*(network[parent].states for parent in node.parents))
    for states, row in zip(rows, node.table.reshape(-1, len(node.states)), strict=True):
        expected = truth(dict(zip(node.parents, states, strict=True)))
        assert row.tolist() == [state == expected for state in node.states], states


def any_but(*absent):
    return lambda given: "yes" if set(given.values()) - set(absent) else "no"


def worst(given):
    return max(given.values(), key=LEVELS.index)


def test_a_new_parent_joins_the_rule():
    document, told = edited(ruled("or", D=["False", "True"]), e.AddArrow("D", "C"))
    assert_follows(document, any_but("no", "False"))
    assert told == "The OR rule of C now includes D."
    assert not document.network.unfinished
    assert bnviz.query(document.network, "C")["yes"] == pytest.approx(7 / 8)


@pytest.mark.parametrize(("operator", "belief"), [("or", 3 / 4), ("and", 1 / 4)])
def test_a_new_parent_with_unclear_names_is_marked_and_ignored_until_the_user_chooses(
    operator, belief
):
    document, told = edited(ruled(operator, D=["ok", "broken"]), e.AddArrow("D", "C"))
    assert "ignores D for now" in told
    assert document.network["C"].unfilled.all()
    with pytest.warns(bnviz.BnvizWarning, match="filled in"):
        assert bnviz.query(document.network, "C")["yes"] == pytest.approx(belief)
    document, _ = edited(document, e.SetAbsentInRule("C", "D", "ok"))
    pick = any if operator == "or" else all
    assert_follows(
        document, lambda g: "yes" if pick(s in ("yes", "broken") for s in g.values()) else "no"
    )
    assert not document.network.unfinished


def test_unclear_parents_are_settled_one_at_a_time():
    start = ruled("or", D=["ok", "bad"], E=["ok", "bad"])
    arrows = [e.AddArrow(name, "C") for name in "DE"]
    document, _ = edited(start, *arrows, e.SetAbsentInRule("C", "E", "ok"))
    assert document.network["C"].definition.absent() == [1, 1, None, 0, 1]
    assert document.network["C"].unfilled.all()


@pytest.mark.parametrize(
    "edits",
    [
        [e.Remove(["A"])],
        [e.Remove((), [("B", "C")])],
        [e.MoveState("A", "no", 0)],
        [e.MoveState("C", "no", 0)],
        [e.RenameNode("A", "Z"), e.MoveState("Z", "no", 0), e.MoveParent("C", "B")],
        [e.AddState("A", "maybe"), e.MergeStates("A", "maybe", "yes")],
        [e.AddState("A", "maybe"), e.RemoveState("A", "yes")],
        [e.RemoveState("A", "no")],
        [e.TypeCells("C", [(0, "yes", "0.3")]), e.DiscardDrafts("C")],
    ],
)
def test_a_rule_survives_in_silence(edits):
    document, told = edited(ruled("or"), *edits)
    assert_follows(document, any_but("no"))
    assert " C" not in told


def test_a_renamed_state_keeps_its_meaning_whatever_its_new_name_suggests():
    renames = e.RenameState("A", "no", "ok"), e.RenameState("A", "yes", "no")
    document, _ = edited(ruled("or", D=["yes", "no"]), *renames, e.AddArrow("D", "C"))

    def truth(given):
        return "yes" if given["A"] == "no" or "yes" in (given["B"], given["D"]) else "no"

    assert_follows(document, truth)
    assert edited(document, e.UseLogic("C", "and"), e.UseLogic("C", "or"))[0] == document


def test_new_states_are_announced():
    document, told = edited(ruled("or"), e.AddState("A", "maybe"))
    assert_follows(document, any_but("no"))
    assert (told, document.network["C"].unfilled.any()) == (
        "The OR rule of C now includes A=maybe as yes.",
        False,
    )
    document, told = edited(document, e.AddState("C", "odd"))
    assert_follows(document, any_but("no"))
    assert told == "The OR rule of C never gives the new state odd."


def test_a_max_keeps_its_levels_when_states_move_and_ranks_a_new_parent():
    moves = e.MoveState("A", "none", 1), e.MoveState("C", "severe", 1)
    document, _ = edited(ruled("max", LEVELS, D=["severe", "none"]), *moves, e.AddArrow("D", "C"))
    assert_follows(document, worst)


def test_a_max_gives_a_new_state_a_level_only_by_its_name():
    start, _ = edited(ruled("max", LEVELS), e.RemoveState("A", "mild"))
    assert_follows(edited(start, e.AddState("A", "mild"))[0], worst)
    document, told = edited(start, e.AddState("A", "fatal"))
    assert "ignores A=fatal for now" in told
    assert document.network["C"].unfilled.any(axis=1).tolist() == [False, False, True]


def test_a_max_takes_in_a_new_state_of_its_own_when_its_lowest_is_chosen_again():
    grown = [e.AddState(name, "severe") for name in "ABC"]
    document, _ = edited(ruled("max", LEVELS[:2]), *grown)
    assert document.network["C"].definition.absent() == [None] * 3
    assert_follows(edited(document, e.SetAbsentInRule("C", "C", "none"))[0], worst)


@pytest.mark.parametrize(
    ("edit", "belief"),
    [
        (e.TypeCells("C", [(3, "yes", "0.2"), (3, "no", "0.8")]), 0.8),
        (e.PickOutcome("C", {"A": "yes"}, "no"), 0.25),
        (e.Remove(["A", "B"]), 0.75),
        (e.MergeStates("A", "no", "yes"), 0.75),
        (e.ReverseArrow("A", "C"), 0.75),
        (e.MergeStates("C", "no", "yes"), 1),
    ],
)
def test_a_rule_that_no_longer_applies_becomes_a_table_with_a_notice(edit, belief):
    document, told = edited(ruled("or"), edit)
    assert isinstance(document.network["C"].definition, FullTable)
    assert "The logic rule of C no longer applies" in told
    assert bnviz.query(document.network, "C")["yes"] == pytest.approx(belief)


def test_a_rule_says_when_it_replaces_numbers_that_were_filled_in():
    lawn = Document(bnviz.example("sprinkler"))
    assert "replaced the numbers of Wet grass" in edited(lawn, e.UseLogic("Wet grass", "or"))[1]
    assert not edited(ruled("or"), e.UseLogic("C", "and"))[1]


def test_removing_a_parent_of_a_rule_averages_nothing():
    never, _ = edited(ruled("or"), e.FillRows("B", {}, "1 0"))
    assert not edited(never, e.Remove(["A"]))[1]


def test_every_copy_in_a_plate_keeps_the_rule():
    document, _ = edited(
        ruled("or", D=["ok", "broken"]),
        e.MakePlate(("C",), 4),
        e.AddArrow("D", "C 3"),
        e.SetAbsentInRule("C 2", "D", "ok"),
    )
    assert document.network.plates
    for number in range(1, 5):
        assert_follows(document, any_but("no", "ok"), f"C {number}")


def test_a_pasted_rule_goes_on_without_the_parents_that_are_not_there():
    document, told = edited(Document(Network()), e.Paste(ruled("or"), ["B", "C"]))
    assert_follows(document, any_but("no"))
    assert told == "The logic rule of C no longer includes A."


def test_a_rule_has_no_free_parameters():
    assert free_parameters(ruled("or").network) == {"A": 1, "B": 1, "C": 0}


@pytest.mark.parametrize(("node", "of"), [("A", "A"), ("C", "D")])
def test_only_a_member_of_a_rule_has_an_absent_state_to_choose(node, of):
    with pytest.raises(InvalidEdit, match="not part of a logic rule"):
        e.apply(ruled("or", D=["yes", "no"]), e.SetAbsentInRule(node, of, "no"))
