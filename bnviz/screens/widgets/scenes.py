"""What the browser component is given to show on the pages that teach."""

from dataclasses import asdict, replace

from bnviz import limits
from bnviz.drawing import cards
from bnviz.drawing.caveats import number_caveats
from bnviz.drawing.json_data import Json
from bnviz.errors import BnvizError, ImpossibleEvidence
from bnviz.graph.hidden_markov import time_slices
from bnviz.model.network import Network
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import evidence


def common(workspace: Workspace) -> Json:
    document = workspace.document
    return {
        "id": workspace.stored.id,
        "choices": workspace.payloads.cached("choices", document.network, _choices),
        "findings": evidence.shown(document.findings),
        "caveat": number_caveats(document),
    }


def keep_target(workspace: Workspace) -> None:
    """Once a default target has been on show, only the user changes it."""
    document = workspace.document
    if document.network and not document.question.targets:
        workspace.history.amend(replace(document, question=workspace.question))


def asking(workspace: Workspace) -> Json:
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


NO_NODES = "This network has no nodes yet. Draw some in the Editor, or open an example."
