"""Running the search and the fit for whichever step needs them, and putting the result to use."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from bnviz.editing import UseLearned
from bnviz.errors import DataError, counted
from bnviz.learning.em import Progress
from bnviz.learning.structure.moves import Record
from bnviz.learning.tables import Learned
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.views.cards import with_positions
from pages._ui import text
from pages._ui.learn import charts
from pages._ui.learn.lab import Lab
from pages._ui.workspace import Workspace


def check_ready(lab: Lab) -> None:
    if not lab.has_data:
        raise DataError("There are no data yet. Upload a file or draw a sample under Data.")
    for entry in lab.profile.entries:
        if entry.problem:
            raise DataError(f"{entry.problem} Do that under Data.")


def graph(lab: Lab) -> Network | None:
    """The graph whose tables are to be learned, or None while it is being searched for."""
    check_ready(lab)
    if lab.study.goal == "tables":
        return lab.base
    search, job = lab.search()

    def draw(record: Record | None) -> None:
        moves = record.moves if record else []
        text.say(
            f"Searching: {counted(len(moves), 'move')} so far.", moves[-1].words if moves else ""
        )

    if (record := job.result(draw)) is None:
        return None
    base = lab.base
    return lab.keep("graph", (job, base), lambda: _dressed(search.network(record.best), base, lab))


def _dressed(network: Network, base: Network, lab: Lab) -> Network:
    """The open network's nodes keep their labels and, if there are no others, their places."""
    placed = all(name in base for name in network.names)
    nodes = []
    for node in network:
        old = base[node.name] if node.name in base.names else node
        position = old.position if placed else None
        nodes.append(
            replace(
                node,
                label=old.label,
                note=old.note,
                colour=old.colour,
                remarks=old.remarks,
                position=position,
            )
        )
    name = (
        PurePath(lab.upload.name).name.split(".")[0] if lab.upload else f"{base.name}, learned back"
    )
    return with_positions(replace(network, nodes=tuple(nodes), name=name))


def learned(lab: Lab) -> Learned | None:
    if (network := graph(lab)) is None:
        return None
    fit, job = lab.fit(network)

    def draw(progress: Progress | None) -> None:
        if progress:
            text.say(
                f"EM is filling in the missing values: start {len(progress.starts)} of "
                f"{progress.planned}."
            )
            charts.climbing(progress, 260)

    if (progress := job.result(draw)) is None:
        return None
    return lab.keep("learned", job, lambda: fit.result(progress))


def apply_button(workspace: Workspace, result: Learned) -> None:
    lab, network = workspace.lab, result.network
    if lab.applied is not None and lab.applied.same_distribution(network):
        text.say("✓ This is the open network.")
        return
    replaces = bool(lab.base) and all(name in network for name in lab.base.names)

    def apply() -> None:
        if replaces:
            workspace.edit(UseLearned(network))
            told = (
                workspace.notice.lines
                if workspace.notice and workspace.notice is not before
                else []
            )
            workspace.tell(["The learned network is in place. Ctrl+Z undoes that.", *told])
        else:
            workspace.open_beside(Document(network), [])
            workspace.disposable = False
        lab.applied, workspace.wanted_page = network, "editor"
        lab.chosen["network"] = "open", 0  # edits made from now on must count in the scores

    before = workspace.notice
    st.button(
        "Apply to the open network" if replaces else "Open in the editor",
        on_click=apply,
        type="primary",
    )
