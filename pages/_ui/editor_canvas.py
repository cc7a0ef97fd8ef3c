"""The Editor page's canvas."""

import streamlit as st

from bnviz.views import scene
from bnviz.views.scene import Json
from pages._ui import component, editor_tools, session
from pages._ui.workspace import Workspace


def show() -> None:
    """A click on a state runs only the canvas again, which halves the time to the new beliefs."""
    shown = _shown_beside(session.workspace())

    @st.fragment
    def canvas() -> None:
        workspace = session.workspace()
        if _shown_beside(workspace) != shown:
            st.rerun()
        component.show_linked("editor", _scene)

    canvas()


def _shown_beside(workspace: Workspace | None) -> object:
    """All that the rest of the Editor page depends on."""
    if workspace is None:
        return None
    document = workspace.document
    return (
        workspace.openings,
        workspace.wanted,
        workspace.selected,
        workspace.table_view,
        document.network,
        document.drafts,
    )


def _scene(workspace: Workspace) -> Json:
    document, link = workspace.document, session.link()
    shown = scene.readings(document, workspace.beliefs()) | editor_tools.overlay(workspace)
    strengths = document.settings.analyse.strengths
    return shown | {
        "tools": editor_tools.tools(workspace),
        "strengths": link.parcel("strengths", document.network, scene.arrow_strengths)
        if strengths
        else None,
        "revealed": workspace.revealed,
        "id": workspace.id,
        "drawing": link.parcel("drawing", document.network, scene.drawing),
        "selected": workspace.selected,
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
        "canPaste": workspace.clipboard is not None,
    }
