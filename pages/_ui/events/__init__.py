"""What the browser can ask for: the engine's edits, and commands for the workspace."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from bnviz import editing
from bnviz.errors import InvalidEdit
from pages._ui.events import (  # noqa: F401
    analyse,
    documents,
    editor,
    grid,
    homework,
    learn,
    lessons,
    player,
    probability,
    settings,
    tables,
)
from pages._ui.events.command import NOT_UNDERSTOOD, Command, adapter
from pages._ui.workspace import Workspace

_REQUESTS: tuple[type[Command | editing.Edit], ...] = (
    *Command.__subclasses__(),
    editing.AddNode,
    editing.RenameNode,
    editing.Move,
    editing.Describe,
    editing.DescribeNode,
    editing.Remove,
    editing.AddArrow,
    editing.ReverseArrow,
    editing.AddState,
    editing.RenameState,
    editing.MoveState,
    editing.MergeStates,
    editing.RemoveState,
    editing.UseStates,
    editing.Withdraw,
    editing.SetLength,
    editing.MoveParent,
    editing.PickOutcome,
    editing.PasteCells,
    editing.PasteInGate,
    editing.WriteText,
    editing.RemoveExpectation,
    editing.RemoveScenario,
    editing.SaveScenario,
    editing.UseScenario,
    editing.Weigh,
    editing.SetCount,
    editing.RenamePlate,
    editing.ShowCopy,
    editing.RemovePlate,
    editing.DescribeLesson,
    editing.CaptionStop,
    editing.MoveStop,
    editing.RemoveStop,
    editing.WriteHomework,
)
KINDS = {kind.__name__: kind for kind in _REQUESTS}


def handle(workspace: Workspace, event: Mapping[str, Any]) -> None:
    """Carry out one event. Whatever is wrong with it becomes a notice."""
    with workspace.reporting():
        try:
            request = adapter(KINDS[event["kind"]]).validate_python(event)
        except (KeyError, TypeError, ValidationError):
            raise InvalidEdit(NOT_UNDERSTOOD) from None
        if isinstance(request, Command):
            request.run(workspace)
        else:
            workspace.edit(request)
