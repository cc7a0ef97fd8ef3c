"""Edits as data, the one function that applies them, and the history behind undo."""

from bnviz.editing.arrows import AddArrow, ReverseArrow
from bnviz.editing.cells import DiscardDrafts, FillRest, Normalise, TypeCells
from bnviz.editing.edit import Edit, Outcome, apply
from bnviz.editing.findings import ToggleFinding, Withdraw
from bnviz.editing.nodes import AddNode, Describe, DescribeNode, Move, Paste, Remove, RenameNode
from bnviz.editing.states import (
    AddState,
    MergeStates,
    MoveState,
    RemoveState,
    RenameState,
    UseStates,
)

__all__ = [
    "AddArrow",
    "AddNode",
    "AddState",
    "Describe",
    "DescribeNode",
    "DiscardDrafts",
    "Edit",
    "FillRest",
    "MergeStates",
    "Move",
    "MoveState",
    "Normalise",
    "Outcome",
    "Paste",
    "Remove",
    "RemoveState",
    "RenameNode",
    "RenameState",
    "ReverseArrow",
    "ToggleFinding",
    "TypeCells",
    "UseStates",
    "Withdraw",
    "apply",
]
