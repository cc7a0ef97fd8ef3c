"""The scenes that the canvas shows on each page."""

import streamlit as st

from bnviz.analysis.beliefs import Beliefs
from bnviz.inference.trace import Trace
from bnviz.views import scene
from bnviz.views.frames import Frames, cues
from bnviz.views.scene import Json
from bnviz.views.stage import stage
from pages._ui import component, session
from pages._ui.workspace import Workspace

_FRAMES_BEHIND, _FRAMES_AHEAD = 6, 14


def show_editor() -> None:
    """A click on a state runs only the canvas again, which halves the time to the new beliefs."""
    shown = _shown_beside(session.workspace())

    @st.fragment
    def canvas() -> None:
        workspace = session.workspace()
        if _shown_beside(workspace) != shown:
            st.rerun()
        component.show_linked("editor", _editor_scene(workspace) if workspace else None)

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


def show_player(workspace: Workspace | None) -> None:
    component.show_linked("player", _player_scene(workspace) if workspace else None)


def _editor_scene(workspace: Workspace) -> Json:
    document = workspace.document
    return scene.readings(document, workspace.beliefs()) | {
        "id": workspace.id,
        "drawing": session.link().parcel("drawing", document.network, scene.drawing),
        "selected": workspace.selected,
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
        "canPaste": workspace.clipboard is not None,
    }


def _player_scene(workspace: Workspace) -> Json:
    document, playback = workspace.document, workspace.playback
    trace = playback.trace(document, workspace.selected)
    if isinstance(trace, str):
        return {"problem": trace, "evidence": _strip_alone(workspace)}
    frames, at = Frames(trace), playback.playhead
    near = range(max(at - _FRAMES_BEHIND, 0), min(at + _FRAMES_AHEAD, len(trace.steps)))
    strip = scene.evidence_strip(document, Beliefs(log_probability=trace.log_probability))
    strip["caveat"] = f"{strip['caveat']} {scene.unfilled_caveat(document.network)}".strip()
    return {
        "script": session.link().parcel("script", trace, _script),
        "frames": {str(index): frames[index] for index in near},
        "evidence": strip,
    }


def _script(trace: Trace) -> Json:
    return {"stage": stage(trace), "cues": cues(trace)}


def _strip_alone(workspace: Workspace) -> Json:
    """The findings with any clash marked. The player tells of the problem, and shows no bars."""
    return scene.evidence_strip(workspace.document, workspace.beliefs()) | {"problem": ""}
