"""What the browser component is given to show on the pages that teach."""

from dataclasses import asdict, replace

from bnviz import limits
from bnviz.analysis import answering
from bnviz.analysis.homework import plain_findings
from bnviz.errors import BnvizError, ImpossibleEvidence, counted
from bnviz.formats.examples import courses
from bnviz.formats.examples import lessons as shipped_lessons
from bnviz.graph.hidden_markov import time_slices
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.model.question import Question
from bnviz.views import cards, findings, scene
from bnviz.views.homework import givens
from bnviz.views.numbers import from_log
from bnviz.views.scene import Json
from pages._ui import session
from pages._ui.workspace import Workspace


def player(workspace: Workspace) -> Json:
    _keep_target(workspace)
    document, question, playback = workspace.document, workspace.question, workspace.playback
    shown = _asking(workspace) | {
        "cliques": answering.cliques_for(document.in_effect.network, question),
        "caveat": scene.number_caveats(document, asked=()),  # the answer has a warning of its own
    }
    try:
        show = playback.show(document, question)
    except BnvizError as error:
        return shown | problem(error)
    found = show.trace.log_probability
    return shown | {
        # A parcel keeps its subject, so that must not be the trace with all its tables.
        "script": session.link().parcel("script", show.script, dict),
        "tables": show.tables(playback.wanted),
        "probability": from_log(found) if found is not None and document.findings else "",
        "warning": show.warning,
    }


def homework(workspace: Workspace) -> Json:
    _keep_target(workspace)
    document = workspace.document
    shown = _asking(workspace) | {
        "attempts": list(map(asdict, document.homework)),
        "caveat": scene.number_caveats(document, asked=document.question.targets),
    }
    try:
        limits.check_homework(len(document.network))
        plain_findings(document)
        show = workspace.homework.show(document, Question(workspace.question.targets))
    except BnvizError as error:
        return shown | problem(error)
    return shown | {"givens": session.link().parcel("givens", show.trace, givens)}


def lessons(workspace: Workspace) -> Json:
    lesson = workspace.document.lesson
    return {
        "id": workspace.id,
        "courses": [
            {
                "title": title,
                "covers": [{"name": name} | _cover(shipped_lessons()[name]) for name in names],
            }
            for title, names in courses().items()
        ],
        "network": workspace.document.network.name or "Untitled",
        "title": lesson.title,
        "summary": lesson.summary,
        "stops": [{"caption": s.caption} for s in lesson.stops],
        "canUndo": workspace.history.can_undo,
    }


def common(workspace: Workspace) -> Json:
    document = workspace.document
    return {
        "id": workspace.id,
        "choices": session.link().parcel("choices", document.network, _choices),
        "findings": findings.shown(document.findings),
        "caveat": scene.number_caveats(document),
    }


def _keep_target(workspace: Workspace) -> None:
    """Once a default target has been on show, only the user changes it."""
    document = workspace.document
    if document.network and not document.question.targets:
        workspace.history.amend(replace(document, question=workspace.question))


def _asking(workspace: Workspace) -> Json:
    return common(workspace) | {"question": asdict(workspace.question)}


def _choices(network: Network) -> Json:
    return {
        "nodes": [{"name": n.name, "title": cards.title(n), "states": n.states} for n in network],
        "length": len(time_slices(network.parents)),
        "cheapestUpTo": limits.CHEAPEST,
    }


def problem(error: BnvizError) -> Json:
    clash = list(error.findings) if isinstance(error, ImpossibleEvidence) else []
    return {"problem": str(error), "clash": clash}


def _cover(document: Document) -> Json:
    lesson = document.lesson
    return {
        "title": lesson.title,
        "summary": lesson.summary,
        "size": counted(len(lesson.stops), "stop"),
        "places": [node.position for node in document.network],
        "arrows": [
            list(map(document.network.names.index, a)) for a in cards.arrows(document.network)
        ],
    }
