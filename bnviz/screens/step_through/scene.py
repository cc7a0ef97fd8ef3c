"""The scene of the Step through page."""

from bnviz.document import answering
from bnviz.drawing.caveats import number_caveats
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import from_log
from bnviz.errors import BnvizError
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.step_through.playback import Playback
from bnviz.screens.widgets.scenes import asking, keep_target, problem


def player(workspace: Workspace) -> Json:
    keep_target(workspace)
    document, question, playback = (
        workspace.document,
        workspace.question,
        workspace.document_state(Playback),
    )
    shown = asking(workspace) | {
        "cliques": answering.cliques_for(document.in_effect.network, question),
        "caveat": number_caveats(document, asked=()),  # the answer has a warning of its own
    }
    try:
        show = playback.show(document, question)
    except BnvizError as error:
        return shown | problem(error)
    found = show.trace.log_probability
    return shown | {
        # A parcel keeps its subject, so that must not be the trace with all its tables.
        "script": workspace.payloads.cached("script", show.script, dict),
        "tables": show.tables(playback.wanted),
        "probability": from_log(found) if found is not None and document.findings else "",
        "warning": show.warning,
    }
