"""A document as the editor's canvas draws it."""

from bnviz.document.beliefs import Beliefs
from bnviz.document.checking import strengths
from bnviz.document.document import Document
from bnviz.drawing import cards, plates
from bnviz.drawing.caveats import conflict_in_words, draft_caveat, unfilled_caveat
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import from_log, percentages, rough_percentages, trust
from bnviz.drawing.routing import Router
from bnviz.inference.methods import METHOD_NAMES
from bnviz.model.evidence import Do, describe
from bnviz.model.network import Network
from bnviz.model.unfilled import provisional
from bnviz.screens.editor import tools
from bnviz.screens.editor.state import EditorSession
from bnviz.screens.session.reveal import Revealed
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import evidence
from bnviz.wording import in_words


def drawing(network: Network) -> Json:
    """The cards and arrows: all that stays the same from one finding to the next."""
    nodes = {node.name: node for node in plates.in_view(network)}
    positions = {name: plates.place(network, node) for name, node in nodes.items()}
    sizes = {name: cards.card_size(node) for name, node in nodes.items()}
    arrows = [(a, b) for a, b in cards.arrows(network) if a in nodes and b in nodes]
    index = {name: at for at, name in enumerate(nodes)}
    router = Router(list(positions.values()), list(sizes.values()))
    return {
        "card": cards.METRICS,
        "nodes": [
            {
                "name": node.name,
                "title": cards.title(node),
                "note": node.note,
                "colour": node.colour,
                "states": node.states,
                "position": positions[node.name],
                "size": sizes[node.name],
                "unfilled": int(node.unfilled.sum()),
            }
            for node in nodes.values()
        ],
        "arrows": arrows,
        "bends": router.bends([(index[a], index[b]) for a, b in arrows]),
        "undecided": network.undecided,
        "texts": [vars(box) for box in network.texts],
        "plates": plates.drawn(network),
    }


def arrow_strengths(network: Network) -> list[tuple[str, str, float]]:
    return [
        (parent, node.name, round(most, 3))
        for node in network
        for parent, most in zip(node.parents, strengths(node), strict=True)
    ]


def readings(document: Document, beliefs: Beliefs) -> Json:
    """The bars, in the order of the nodes, with the findings and any warning about them."""
    nodes = plates.in_view(document.network) if beliefs.marginals else []
    shown = {node.name: beliefs.marginals[node.name].values for node in nodes}
    fixed = {name for name, each in document.findings.items() if isinstance(each, str | Do)}
    return {
        "beliefs": [values.tolist() for values in shown.values()] if beliefs.marginals else None,
        "percentages": [
            rough_percentages(values)
            if beliefs.estimate and name not in fixed
            else percentages(values)
            for name, values in shown.items()
        ],
        "drafts": list(document.drafts),
        "provisional": provisional(document.in_effect.network, document.in_effect.findings),
        "approximate": bool(beliefs.estimate),
        "stale": bool(beliefs.clash),
        "evidence": _evidence_strip(document, beliefs),
    }


def _evidence_strip(document: Document, beliefs: Beliefs) -> Json:
    problem = beliefs.problem
    if beliefs.clash and beliefs.marginals:
        given = in_words([describe(*finding) for finding in beliefs.findings.items()], most=4)
        problem += f" The bars show the last good beliefs, given {given or 'no findings'}."
    caveat = f"{conflict_in_words(beliefs)} {draft_caveat(document)}"
    if estimate := beliefs.estimate:
        problem = estimate.reason
        caveat = (
            f"Approximate (≈): {METHOD_NAMES[estimate.method].lower().replace('gibbs', 'Gibbs')}, "
            f"{trust(estimate)}. {estimate.caveat} {caveat}"
        )
    probability = (
        "0" if beliefs.clash else "" if problem or estimate else from_log(beliefs.log_probability)
    )
    return {
        "findings": evidence.shown(document.findings),
        "clash": beliefs.clash,
        "probability": probability,
        "problem": problem,
        "caveat": caveat.strip(),
        "unfilled": unfilled_caveat(document) if beliefs.marginals else "",
    }


def canvas(workspace: Workspace) -> Json:
    document, cached = workspace.document, workspace.payloads.cached
    shown = readings(document, workspace.beliefs()) | tools.overlay(workspace)
    strengths = document.settings.influence
    return shown | {
        "tools": tools.tools(workspace),
        "strengths": cached("strengths", document.network, arrow_strengths) if strengths else None,
        "revealed": workspace.document_state(Revealed).request,
        "id": workspace.stored.id,
        "drawing": cached("drawing", document.network, drawing),
        "selected": workspace.selected,
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
        "canPaste": workspace.session_state(EditorSession).clipboard is not None,
    }
