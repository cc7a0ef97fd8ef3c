"""The Analyse page: why the model believes what it does, what would change that, and its checks."""

import streamlit as st

from bnviz.analysis.impact import Impact, impacts
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.screens import analyse
from bnviz.screens.analyse import target
from bnviz.screens.analyse.sensitivity import just_tuned
from bnviz.screens.session.job import Job
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets import slide_page
from bnviz.tasks import finish
from pages._host import component, page_frame

page_frame.require_navigation()

_TABS = {tab: name for tab, (name, _) in analyse.TABS.items()}


def _impacts(workspace: Workspace, now: Inquiry) -> Job[list[Impact]]:
    document = workspace.document.in_effect
    key = document.network, *target.asked(now), document.findings
    stopped = "The analysis was stopped, so some observations are not listed."
    return workspace.memo.keep(
        "impacts", key, lambda: Job.calling(lambda: finish(impacts(*key)), stopped)
    )


def _scene(workspace: Workspace) -> Json:
    now = analyse.settled(workspace.document)
    slide_page.keep_choices(workspace, "analyse", now, analyse.choices_on_show(now))
    document, view = workspace.document, analyse.TABS[now.tab][1]
    job = _impacts(workspace, now) if now.tab == "why" else None
    if job:
        workspace.jobs.show(job)

    def slides() -> Json:
        more: tuple[object, ...] = ()
        if job:
            more = job.checked() or [], workspace.exact_beliefs()
        elif now.tab == "explanation":
            more = (workspace.exact_beliefs().marginals,)
        elif now.tab == "sensitivity":
            more = (just_tuned(workspace),)
        elif now.tab == "checks":
            more = (workspace.verdicts(),)
        made: Json = view.slides(document, now, *more)
        return made

    bars = [ui.findings(document)], view.controls(document, now)
    about = "analyse", job and job.seconds
    return slide_page.scene(
        workspace, _TABS, now.tab, bars, slides, about, analyse.warning(document, now)
    )


st.fragment(component.show_linked)("analyse", _scene)
