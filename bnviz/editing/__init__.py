"""Edits as data, the one function that applies them, and the history behind undo."""

from bnviz.editing.arrows import AddArrow, ReverseArrow
from bnviz.editing.cells import DiscardDrafts, FillRest, Normalise, TypeCells
from bnviz.editing.copies import apply
from bnviz.editing.edit import Edit, Outcome
from bnviz.editing.findings import SetFindings, ToggleFinding, Withdraw
from bnviz.editing.learned import UseLearned
from bnviz.editing.nodes import AddNode, Describe, DescribeNode, Move, Paste, Remove, RenameNode
from bnviz.editing.plates import MakePlate, RemovePlate, RenamePlate, SetCount, ShowCopy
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
    "MakePlate",
    "MergeStates",
    "Move",
    "MoveState",
    "MoveStop",
    "Normalise",
    "Outcome",
    "Paste",
    "Remove",
    "RemovePlate",
    "RemoveState",
    "RemoveStop",
    "RenameNode",
    "RenamePlate",
    "RenameState",
    "ReverseArrow",
    "SetCount",
    "SetFindings",
    "SetLength",
    "ShowCopy",
    "ToggleFinding",
    "TypeCells",
    "UseLearned",
    "UseStates",
    "Withdraw",
    "WriteHomework",
    "apply",
]
