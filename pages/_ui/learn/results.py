"""Running the search and the fit for whichever step needs them, and putting the result to use."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from bnviz.editing import UseLearned
from bnviz.errors import DataError, counted, in_words
from bnviz.learning.em import Progress
from bnviz.learning.structure.moves import Record
from bnviz.learning.tables import Learned
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.views.cards import with_positions
from pages._ui import text
from pages._ui.job import Job
from pages._ui.learn import charts, source
from pages._ui.learn.applied import directed_as, same_model
from pages._ui.learn.lab import Lab
from pages._ui.workspace import Workspace

_STOPPED = {
    "search": ("The search was stopped. This is its best graph so far.", "Search to the end"),
    "fit": ("EM was stopped. These are its best tables so far.", "Run EM to the end"),
}


def check_ready(lab: Lab) -> None:
    if not lab.has_data:
        if lab.current.file:
            raise DataError(f"{source.lost_file(lab.current)} Do that under Data.")
        raise DataError("There are no data yet. Upload a file or draw a sample under Data.")
    if problem := lab.current.cuts_problem(lab.profile.entries):
        raise DataError(f"{problem} Do that under Data.")
    for entry in lab.profile.entries:
        if entry.problem:
            raise DataError(f"{entry.problem} Do that under Data.")


def graph(lab: Lab) -> Network | None:
    """The graph whose tables are to be learned, or None while it is being searched for."""
    check_ready(lab)
    if lab.study.goal == "tables":
        return lab.profile.network
    _, job = lab.search()

    def draw(record: Record | None) -> None:
        moves = record.moves if record else []
        text.say(
            f"Searching: {counted(len(moves), 'move')} so far.", moves[-1].words if moves else ""
        )

    if (record := job.result(draw)) is None:
        _nothing_yet(lab, "search", job)
        return None
    return _found_graph(lab, record)


def _found_graph(lab: Lab, record: Record) -> Network:
    (search, job), open_network = lab.search(), lab.open_network
    name = lab.upload.stem if lab.upload else f"{(lab.origin or open_network).name}, learned back"
    return lab.keep(
        "graph",
        (job, search, open_network, name),
        lambda: _dressed(search.network(record.best, record.unforced), open_network, name),
    )


def _nothing_yet(lab: Lab, role: str, job: Job[Any]) -> None:
    if job.stopped:
        text.say("Learning was stopped before it had a result.")
        st.button("Start again", on_click=lab.run_again, args=(role,))


def _dressed(network: Network, base: Network, name: str) -> Network:
    """The open network's nodes keep their labels and, if there are no others, their places."""
    placed = all(node.name in base for node in network)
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
        else:
            text.say("EM is filling in the missing values.")

    if (progress := job.result(draw)) is None:
        _nothing_yet(lab, "fit", job)
        return None
    return lab.keep("learned", (job, fit), lambda: fit.result(progress))


def at_hand(lab: Lab) -> Network | None:
    """The learned network, if that needs no more than a slice of work. Nothing is drawn."""
    network = lab.profile.network
    if network is None:
        _, search = lab.search()
        if search.running or (record := search.checked()) is None:
            return None
        network = _found_graph(lab, record)
    fit, job = lab.fit(network)
    job.advance()
    progress = job.checked()
    return fit.result(progress).network if progress and not job.running else None


def stopped_jobs(lab: Lab) -> None:
    """Says which of the jobs behind the result were stopped, and offers to run them in full."""
    for role in lab.stopped:
        words, label = _STOPPED[role]
        text.say(words, tone="problem")
        st.button(label, on_click=lab.run_again, args=(role,))


def counted_twice(lab: Lab, learned: Learned | None = None) -> str:
    """Why the current tables cannot be the prior, if they were learned from these very rows."""
    fitting, old = lab.study.fitting, lab.base.tallies
    if lab.study.goal == "graph" or fitting.prior_from != "tables" or fitting.prior == 0:
        return ""
    counts = learned.counts if learned else {}
    known = [name for name in counts if name in old]
    same = known if all(np.array_equal(old[n].counts, counts[n]) for n in known) else []
    names = [n for n in same or lab.tables_that_hold_these_rows() if n not in fitting.locked]
    if not names:
        return ""
    return (
        f"The current tables of {in_words(names, most=4)} were already learned from these rows. As "
        "the prior, they make the rows count twice. Under Tables, choose a prior of equal shares."
    )


def apply_button(workspace: Workspace, result: Learned) -> None:
    lab, network = workspace.lab, result.network
    if counted_twice(lab, result):
        st.button("Apply to the open network", disabled=True, help="The rows would count twice.")
        return
    if lab.study.goal == "graph" and lab.open_graph_result:  # keep the directions chosen since
        given = network, lab.open_network
        network = lab.keep("directed", given, lambda: directed_as(*given))
    if same_model(lab.open_network, network):
        text.say("✓ This is the open network.")
        return
    replaces = bool(lab.base) and all(name in network for name in lab.base.names)

    def apply() -> None:
        if same_model(lab.open_network, network):
            return  # a second click
        lab.note_applied(network)
        if replaces:
            before = workspace.notice
            workspace.edit(UseLearned(network))
            notice = workspace.notice if workspace.notice is not before else None
            if notice and notice.is_error:
                return
            told = notice.lines if notice else []
            workspace.tell(["The learned network is in place. Ctrl+Z undoes that.", *told])
        else:
            workspace.open_beside(Document(network), [], own=True)
        workspace.wanted_page = "editor"

    label = "Apply to the open network" if replaces else "Open in the editor"
    st.button(label, on_click=apply, type="primary")
