"""The scene of the Homework page."""

from dataclasses import asdict

from bnviz import limits
from bnviz.document.homework import plain_findings
from bnviz.document.question import Question
from bnviz.drawing.caveats import number_caveats
from bnviz.drawing.json_data import Json
from bnviz.errors import BnvizError
from bnviz.screens.homework.exercise import givens
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.step_through.playback import Playback
from bnviz.screens.widgets.scenes import asking, keep_target, problem


class HomeworkPlayback(Playback):
    """The trace behind the exercise, kept apart from that of Step through."""


def homework(workspace: Workspace) -> Json:
    keep_target(workspace)
    document = workspace.document
    shown = asking(workspace) | {
        "attempts": list(map(asdict, document.homework)),
        "caveat": number_caveats(document, asked=document.question.targets),
    }
    try:
        limits.check_homework(len(document.network))
        plain_findings(document)
        show = workspace.document_state(HomeworkPlayback).show(
            document, Question(workspace.question.targets)
        )
    except BnvizError as error:
        return shown | problem(error)
    return shown | {"givens": workspace.payloads.cached("givens", show.trace, givens)}
