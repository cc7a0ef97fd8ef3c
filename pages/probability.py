"""The Probability page: joint tables, the chain rule, and what a graph says of independence."""

from contextlib import suppress

import streamlit as st

from bnviz.drawing.json_data import Json
from bnviz.errors import BnvizError
from bnviz.screens import probability
from bnviz.screens.probability.explorer import Explored
from bnviz.screens.session.settings import change
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import slide_page
from bnviz.screens.widgets.slideshow import Slide, deck
from pages._host import component, explorer, page_frame, session

page_frame.require_navigation()

_DASHES = {"married": (2, 6), "fill": (10, 6)}
_TABS = {tab: name for tab, (name, _) in probability.TABS.items()}


def _explored(workspace: Workspace) -> Explored:
    key = workspace.document.in_effect.network, workspace.document.settings.probability.graph
    return workspace.memo.keep("explored", key, lambda: Explored(*key))


def _explore(workspace: Workspace) -> None:
    try:
        picture = _explored(workspace).picture
    except BnvizError:
        return  # the slide above says why
    lines = [
        explorer.Line(
            link["ends"],
            explorer.GREEN if link["kind"] in _DASHES else explorer.GREY,
            "\n".join("".join(text for text, _ in row) for row in link.get("shared", ())),
            dashes=_DASHES.get(link["kind"], ()),
            bent=link["kind"] in _DASHES,
        )
        for link in picture["links"]
    ]
    now = workspace.document.settings.probability
    with st.container(key="explorer"):
        stretch = 0.55 if now.graph == "tree" else 1.25
        selected = explorer.select(picture["boxes"], lines, 480, stretch, now.box)
    if selected != now.box:
        change(workspace, "probability", box=selected)


def _scene(workspace: Workspace) -> Json:
    now = probability.settled(workspace.document)
    slide_page.keep_choices(workspace, "probability", now, probability.choices_on_show(now))
    document, view = workspace.document, probability.TABS[now.tab][1]

    def slides() -> Json:
        if now.tab == "explorer":
            return deck("explorer", [Slide(*_explored(workspace).about(now.box), [])])
        made: Json = view.slides(document.in_effect, now)
        return made

    bars = probability.beside_tabs(document, now), view.controls(document, now)
    if now.tab == "explorer" and document.network:
        with suppress(BnvizError):
            bars[1].append(_explored(workspace).menu(now.box))
    return slide_page.scene(workspace, _TABS, now.tab, bars, slides, "probability")


@st.fragment
def page() -> None:
    top, workspace = st.container(), session.workspace()
    if (
        workspace
        and workspace.document.network
        and workspace.document.settings.probability.tab == "explorer"
    ):
        _explore(workspace)
    with top:
        component.show_linked("probability", _scene)


page()
