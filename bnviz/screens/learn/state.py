"""Creates a visitor's LearningSession on first use, since it loads pandas."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bnviz.screens.session.workspace import Workspace

if TYPE_CHECKING:
    from bnviz.screens.learn.learning_session import LearningSession


@dataclass
class LearnState:
    """The Learn page's state. `stored` has the choices that the browser handed over."""

    stored: str = ""
    session: "LearningSession | None" = None


def learning_session(workspace: Workspace) -> "LearningSession":
    state = workspace.session_state(LearnState)
    if state.session is None:
        from bnviz.screens.learn import choices
        from bnviz.screens.learn.learning_session import LearningSession

        state.session = LearningSession(workspace, choices.read(state.stored))
    return state.session


def learning_choices(workspace: Workspace) -> str:
    """The choices as text, for the browser to store."""
    state = workspace.session_state(LearnState)
    if state.session is None:
        return state.stored
    from bnviz.screens.learn import choices

    return choices.write(state.session.choices)
