"""The Analyse page: why the model believes what it does, what would change that, and its checks."""

import streamlit as st

from bnviz.analysis.impact import Impact, impacts
from bnviz.model.settings import Inquiry
from bnviz.views import analyse
from bnviz.views import controls as ui
from bnviz.views.analyse import target
from bnviz.views.scene import Json
from pages._ui import chrome, component, easel
from pages._ui.job import Job
from pages._ui.workspace import Workspace

chrome.require_navigation()

_TABS = {tab: name for tab, (name, _) in analyse.TABS.items()}


def _impacts(workspace: Workspace, now: Inquiry) -> Job[list[Impact]]:
    document = workspace.document.in_effect
    key = document.network, *target.asked(now), document.findings
    return workspace.memo.keep("impacts", key, lambda: Job(impacts(*key), workspace.running))


def _scene(workspace: Workspace) -> Json:
    now = analyse.settled(workspace.document)
    easel.keep_choices(workspace, "analyse", now, analyse.choices_on_show(now))
    document, view = workspace.document, analyse.TABS[now.tab][1]
    job = _impacts(workspace, now) if now.tab == "why" else None
    if job:
        job.show()

    def slides() -> Json:
        more: tuple[object, ...] = ()
        if job:
            more = job.checked() or [], workspace.exact_beliefs()
        elif now.tab == "explanation":
            more = (workspace.exact_beliefs().marginals,)
        elif now.tab == "sensitivity":
            more = (workspace.just_tuned,)
        elif now.tab == "checks":
            more = (workspace.verdicts(),)
        made: Json = view.slides(document, now, *more)
        return made

    bars = [ui.findings(document)], view.controls(document, now)
    about = "analyse", job and job.seconds
    return easel.scene(
        workspace, _TABS, now.tab, bars, slides, about, analyse.warning(document, now)
    )


st.fragment(component.show_linked)("analyse", _scene)
