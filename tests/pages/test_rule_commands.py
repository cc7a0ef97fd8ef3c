"""The Table tab asks for what a rule needs, and shows the definition that the node really has."""

import numpy as np

from bnviz import Document, Network, Node
from bnviz.editing import TypeCells
from bnviz.screens.editor.table_commands import ChooseAbsent, ChooseRule, ShowTable
from bnviz.screens.session.workspace import Workspace


def opened(parent_states):
    parent = Node("A", parent_states, table=np.full(len(parent_states), 1 / len(parent_states)))
    child = Node("C", ["yes", "no"], ["A"], np.tile([0.3, 0.7], (len(parent_states), 1)))
    workspace = Workspace()
    workspace.open(Document(Network([parent, child])))
    workspace.select(["C"])
    return workspace


def shown(workspace, *commands):
    """The kind of table, the rule that is pending, and the rule that the node has."""
    for command in commands:
        command.run(workspace)
    node = workspace.selected_node()
    view = workspace.table_view.of(workspace.document.network, node)
    return view.kind, view.pending, getattr(node.definition, "operator", None)


def test_a_rule_waits_for_an_unclear_state_and_can_be_cancelled():
    workspace = opened(["ok", "bad"])
    assert shown(workspace, ShowTable("rule")) == ("rule", "or", None)
    assert shown(workspace, ChooseRule("C")) == ("numbers", None, None)
    commands = ShowTable("rule"), ChooseRule("C", "and"), ChooseAbsent("C", "A", "ok")
    assert shown(workspace, *commands) == ("rule", None, "and")


def test_undo_brings_back_the_form_and_the_states_that_counted():
    workspace = opened(["ok", "bad"])
    shown(workspace, ShowTable("rule"), ChooseAbsent("C", "A", "ok"), ChooseAbsent("C", "A", "bad"))
    workspace.undo()
    assert shown(workspace, ChooseRule("C", "and")) == ("rule", None, "and")
    assert workspace.selected_node().table.tolist() == [[0, 1], [1, 0]]
    workspace.undo()
    workspace.undo()
    assert shown(workspace) == ("numbers", None, None)


def test_a_refused_rule_leaves_the_old_one():
    workspace = opened(["none", "mild", "severe"])
    assert shown(workspace, ShowTable("rule"), ChooseRule("C", "max")) == ("rule", "max", "or")
    assert "cannot tell which states" in workspace.notices.latest.lines[0]
    assert shown(workspace, ChooseRule("C")) == ("rule", None, "or")


def test_looking_at_the_numbers_keeps_the_rule():
    workspace = opened(["yes", "no"])
    commands = ShowTable("rule"), ChooseRule("C", "and"), ShowTable("numbers")
    assert shown(workspace, *commands) == ("numbers", None, "and")
    assert shown(workspace, ShowTable("rule")) == ("rule", None, "and")


def test_a_rule_with_a_draft_row_opens_on_its_numbers():
    workspace = opened(["yes", "no"])
    shown(workspace, ShowTable("rule"), ShowTable("numbers"))
    workspace.edit(TypeCells("C", [(0, "yes", "0.5")]))
    workspace.select(["A"])
    workspace.select(["C"])
    assert shown(workspace) == ("numbers", None, "or")
    shown(workspace, ShowTable("rule"))
    workspace.select(["C"])
    assert shown(workspace) == ("rule", None, "or")
