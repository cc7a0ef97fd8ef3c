"""The Editor page's canvas."""

import streamlit as st

from bnviz.model.trial import METHOD_NAMES, Method
from bnviz.views import controls as ui
from bnviz.views import scene
from bnviz.views.scene import Json
from pages._ui import component, session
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
        document.network,
        document.drafts,
    )


def _offer(method: Method | None, running: bool) -> list[Json]:
    """What to do about exact beliefs that are too costly."""
    choose = ui.send("FallBack")
    if method is None:
        return [ui.button("Use approximate beliefs", "", ui.valued(choose, "gibbs"), primary=True)]
    stop = [ui.button("Stop", "stop", ui.send("Halt"))] * running
    return [
        *stop,
        ui.menu("Approximate method", {**METHOD_NAMES, None: "Exact or nothing"}, method, choose),
    ]


def _scene(workspace: Workspace) -> Json:
    document, beliefs = workspace.document, workspace.beliefs()
    return scene.readings(document, beliefs) | {
        "offer": _offer(document.settings.fallback, bool(workspace.running)) * beliefs.too_large,
        "id": workspace.id,
        "drawing": session.link().parcel("drawing", document.network, scene.drawing),
        "selected": workspace.selected,
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
        "canPaste": workspace.clipboard is not None,
    }
