"""The Approximate page: a method in slow motion, then methods raced against the exact answer."""

import streamlit as st

from bnviz.analysis.racing import MethodRun, race
from bnviz.document.settings import Race
from bnviz.drawing.json_data import Json
from bnviz.screens import approximate
from bnviz.screens.approximate import race as race_view
from bnviz.screens.approximate import slow_motion
from bnviz.screens.session.job import Job
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import slide_page
from pages._host import component, page_frame

page_frame.require_navigation()


def _race(workspace: Workspace, now: Race) -> Job[list[MethodRun]]:
    document = workspace.document.in_effect
    key = document.network, document.findings, [now.trial(m) for m in (now.method, *now.rivals)]
    stopped = "The methods were stopped. These are their estimates so far."
    return workspace.memo.keep("race", key, lambda: Job(lambda: race(*key), stopped))


def _scene(workspace: Workspace) -> Json:
    now = approximate.settled(workspace.document)
    slide_page.keep_choices(workspace, "approximate", now, ["node", "state"])
    document = workspace.document
    job = _race(workspace, now) if now.tab == "fast" else None
    if job:
        workspace.jobs.show(job)

    def slides() -> Json:
        if not job:
            return slow_motion.slides(document.in_effect, now)
        return race_view.slides(job.checked() or [], now, workspace.exact_beliefs(), id(job))

    bars = approximate.question(document, now), approximate.controls(now)
    about = "approximate", job and job.seconds
    warning = approximate.warning(document, now)
    return slide_page.scene(workspace, approximate.TABS, now.tab, bars, slides, about, warning)


st.fragment(component.show_linked)("approximate", _scene)
