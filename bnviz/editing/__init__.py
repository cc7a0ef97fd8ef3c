"""Edits as data, the one function that applies them, and the history behind undo."""

from bnviz.editing.arrows import AddArrow, DirectArrow, ReverseArrow
from bnviz.editing.cells import DiscardDrafts, FillRest, Normalise, TypeCells
from bnviz.editing.checks import (
    AddCheck,
    RemoveCheck,
    RemoveScenario,
    SaveScenario,
    UseScenario,
)
from bnviz.editing.copies import apply
from bnviz.editing.edit import Edit, Outcome
from bnviz.editing.evidence import SetFindings, ToggleFinding, Weigh, Withdraw
from bnviz.editing.filling import FillRows, MoveParent, PickOutcome, SetParameter
from bnviz.editing.gates import SwitchOff, TypeGate, UseGate
from bnviz.editing.learned import UseLearned
from bnviz.editing.nodes import AddNode, Describe, DescribeNode, Move, Paste, Remove, RenameNode
from bnviz.editing.pasting import PasteCells, PasteInGate
from bnviz.editing.plates import MakePlate, RemovePlate, RenamePlate, SetCount, ShowCopy
from bnviz.editing.remarks import Colour, RemarkOn, WriteText
from bnviz.editing.rules import SetAbsentInRule, UseLogic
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
    "AddCheck",
    "AddNode",
    "AddState",
    "AddStop",
    "CaptionStop",
    "Colour",
    "Describe",
    "DescribeLesson",
    "DescribeNode",
    "DirectArrow",
    "DiscardDrafts",
    "Edit",
    "FillRest",
    "FillRows",
    "MakePlate",
    "MergeStates",
    "Move",
    "MoveParent",
    "MoveState",
    "MoveStop",
    "Normalise",
    "Outcome",
    "Paste",
    "PasteCells",
    "PasteInGate",
    "PickOutcome",
    "RemarkOn",
    "Remove",
    "RemoveCheck",
    "RemovePlate",
    "RemoveScenario",
    "RemoveState",
    "RemoveStop",
    "RenameNode",
    "RenamePlate",
    "RenameState",
    "ReverseArrow",
    "SaveScenario",
    "SetAbsentInRule",
    "SetCount",
    "SetFindings",
    "SetLength",
    "SetParameter",
    "ShowCopy",
    "SwitchOff",
    "ToggleFinding",
    "TypeCells",
    "TypeGate",
    "UseGate",
    "UseLearned",
    "UseLogic",
    "UseScenario",
    "UseStates",
    "Weigh",
    "Withdraw",
    "WriteHomework",
    "WriteText",
    "apply",
]
