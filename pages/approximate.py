"""The Approximate page: a method in slow motion, then methods raced against the exact answer."""

import streamlit as st

from bnviz.analysis.racing import Lane, race
from bnviz.model.settings import Race
from bnviz.views import approximate
from bnviz.views.approximate import race as race_view
from bnviz.views.approximate import slow_motion
from bnviz.views.scene import Json
from pages._ui import chrome, component, easel
from pages._ui.job import Job
from pages._ui.workspace import Workspace

chrome.require_navigation()


def _race(workspace: Workspace, now: Race) -> Job[list[Lane]]:
    document = workspace.document.in_effect
    key = document.network, document.findings, [now.trial(m) for m in (now.method, *now.rivals)]
    return workspace.memo.keep("race", key, lambda: Job(race(*key), workspace.running))


def _scene(workspace: Workspace) -> Json:
    now = approximate.settled(workspace.document)
    easel.keep_choices(workspace, "approximate", now, ["node", "state"])
    document = workspace.document
    job = _race(workspace, now) if now.tab == "fast" else None
    if job:
        job.show()

    def slides() -> Json:
        if not job:
            return slow_motion.slides(document.in_effect, now)
        return race_view.slides(job.checked() or [], now, workspace.exact_beliefs(), id(job))

    bars = approximate.question(document, now), approximate.controls(now)
    about = "approximate", job and job.seconds
    warning = approximate.warning(document, now)
    return easel.scene(workspace, approximate.TABS, now.tab, bars, slides, about, warning)


st.fragment(component.show_linked)("approximate", _scene)
