"""The Probability page: joint tables, the chain rule, and what a graph says of independence."""

import streamlit as st

from bnviz.errors import BnvizError
from bnviz.views import probability
from bnviz.views.deck import Slide, deck
from bnviz.views.probability.explorer import Explored
from bnviz.views.scene import Json
from pages._ui import chrome, component, easel, explorer, session
from pages._ui.workspace import Workspace

chrome.require_navigation()

_DASHES = {"married": (2, 6), "fill": (10, 6)}
_TABS = {tab: name for tab, (name, _) in probability.TABS.items()}


def _explored(workspace: Workspace) -> Explored:
    key = workspace.document.network, workspace.document.settings.probability.graph
    return workspace.memo.keep("explored", key, lambda: Explored(*key))


def _explore(workspace: Workspace) -> int | None:
    try:
        picture = _explored(workspace).picture
    except BnvizError:
        return None  # the slide above says why
    lines = (
        explorer.Line(
            link["ends"],
            explorer.GREEN if link["kind"] in _DASHES else explorer.GREY,
            "\n".join("".join(text for text, _ in row) for row in link.get("shared", ())),
            dashes=_DASHES.get(link["kind"], ()),
        )
        for link in picture["links"]
    )
    with st.container(key="explorer"):
        return explorer.show(picture["boxes"], lines, 480)


def _scene(workspace: Workspace, selected: int | None) -> Json:
    document, now = workspace.document, probability.settled(workspace.document)
    view = probability.TABS[now.tab][1]

    def slides() -> Json:
        if now.tab == "explorer":
            return deck("explorer", [Slide(*_explored(workspace).about(selected), [])])
        made: Json = view.slides(document, now)
        return made

    bars = probability.beside_tabs(document, now), view.controls(document, now)
    return easel.scene(workspace, _TABS, now.tab, bars, slides, ("probability", selected))


@st.fragment
def page() -> None:
    top, workspace, selected = st.container(), session.workspace(), None
    if (
        workspace
        and workspace.document.network
        and workspace.document.settings.probability.tab == "explorer"
    ):
        selected = _explore(workspace)
    with top:
        component.show_linked("probability", lambda each: _scene(each, selected))


page()
