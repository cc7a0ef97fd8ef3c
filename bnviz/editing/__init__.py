"""Edits as data, the one function that applies them, and the history behind undo."""

from bnviz.editing.arrows import AddArrow, ReverseArrow
from bnviz.editing.cells import DiscardDrafts, FillRest, Normalise, TypeCells
from bnviz.editing.edit import Edit, Outcome, apply
from bnviz.editing.findings import SetFindings, ToggleFinding, Withdraw
from bnviz.editing.learned import UseLearned
from bnviz.editing.nodes import AddNode, Describe, DescribeNode, Move, Paste, Remove, RenameNode
from bnviz.editing.slices import SetLength
from bnviz.editing.states import (
    AddState,
    MergeStates,
    MoveState,
    RemoveState,
    RenameState,
    UseStates,
)
from bnviz.editing.teaching import (
    AddStop,
    CaptionStop,
    DescribeLesson,
    MoveStop,
    RemoveStop,
    WriteHomework,
)

__all__ = [
    "AddArrow",
    "AddNode",
    "AddState",
    "AddStop",
    "CaptionStop",
    "Describe",
    "DescribeLesson",
    "DescribeNode",
    "DiscardDrafts",
    "Edit",
    "FillRest",
    "MergeStates",
    "Move",
    "MoveState",
    "MoveStop",
    "Normalise",
    "Outcome",
    "Paste",
    "Remove",
    "RemoveState",
    "RemoveStop",
    "RenameNode",
    "RenameState",
    "ReverseArrow",
    "SetFindings",
    "SetLength",
    "ToggleFinding",
    "TypeCells",
    "UseLearned",
    "UseStates",
    "Withdraw",
    "WriteHomework",
    "apply",
]
