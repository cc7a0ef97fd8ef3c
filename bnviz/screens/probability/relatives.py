"""The Relatives tab: a node's parents, children and so on, in the graph and the factorisation."""

from dataclasses import replace
from typing import Self

from bnviz.document.document import Document
from bnviz.drawing.player.notation import FormulaLine, NetworkNotation, sign
from bnviz.graph import dag
from bnviz.screens.probability.tab import ProbabilityTab
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.blocks import formula, table, words
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import GraphPane, Pane, Slide, Slideshow, picture, slideshow
from bnviz.wording import in_words

_MOST_FACTORS = 60
_MEANINGS = {
    "Parents": "The node's own factor is conditional on its parents.",
    "Children": "The factor of each child is conditional on this node.",
    "Descendants": "A directed path leads from this node to each descendant.",
    "Non-descendants": "Given its parents, the node is independent of its other non-descendants.",
    "Markov blanket": (
        "These are its parents, its children and their other parents: the nodes that share a "
        "factor with it. Given them, it is independent of all other nodes."
    ),
}


class RelativesTab(ProbabilityTab):
    name = "relatives"
    title = "Relatives"
    position = 30

    def with_defaults(self, document: Document) -> Self:
        return replace(self, node=self.node or document.network.order[0])

    def controls(self, workspace: Workspace) -> list[ui.Control]:
        return [ui.node("Relatives of", self.node, self.sets("node")), ui.note("or click a node")]

    def slides(self, workspace: Workspace) -> Slideshow:
        network, name = workspace.document.in_effect.network, self.node or ""
        graph, notation = network.parents, NetworkNotation(network)
        children, below = dag.children(graph)[name], dag.descendants(graph, name)
        # For each kind: the relatives, and the nodes whose factors are highlighted.
        kinds = {
            "Parents": (set(graph[name]), [name]),
            "Children": (set(children), children),
            "Descendants": (below, below),
            "Non-descendants": (dag.non_descendants(graph, name), [name]),
            "Markov blanket": (dag.markov_blanket(graph, name), [name, *children]),
        }
        listed = {kind: [n for n in network.names if n in kinds[kind][0]] for kind in kinds}
        rows = (
            row(k, k, in_words(listed[k], most=16) or "none", at=at) for at, k in enumerate(kinds)
        )
        summary = Pane("Relatives", [table("Relatives", [f"Of {name}", "Nodes"], rows)], 11)
        drawn, factors = picture(network, {}), network.names
        if len(network) > _MOST_FACTORS:
            factors = (name, *children[:_MOST_FACTORS])
        joint = notation.symbol("joint", "p") | {"of": [("all nodes", "")]}
        hint = words("Point at a factor to find it on the graph.", "note")

        def slide(kind: str) -> Slide:
            product: FormulaLine = [] if len(factors) == len(network) else [sign("…")]
            product += [{"mark": at} if n in kinds[kind][1] else at for at, n in enumerate(factors)]
            factorisation = Pane("Factorisation", [formula([joint, sign("="), *product]), hint], 9)
            marks = dict.fromkeys(listed[kind], "involved") | {name: "asked"}
            shown = GraphPane(drawn, marks, legend={"involved": kind}, click=self.sets("node"))
            text = (
                f"{in_words(listed[kind])}. {_MEANINGS[kind]}" if listed[kind] else "It has none."
            )
            return Slide(f"{kind} of {name}", text, [shown], [summary, factorisation])

        return slideshow("relatives", map(slide, kinds), symbols=list(map(notation.table, factors)))
