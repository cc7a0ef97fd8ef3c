"""A node's relatives, on the graph and in the factorisation."""

from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.drawing.player.notation import FormulaLine, NetworkNotation, sign
from bnviz.graph import dag
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, line, picture, table, words
from bnviz.wording import in_words

_WHOLE_PRODUCT = 60  # factors


def controls(document: Document, now: Exploration) -> list[Json]:
    return [ui.node("Relatives of", now.node, ui.sets("node")), ui.note("or click a node")]


def slides(document: Document, now: Exploration) -> Json:
    network, name = document.network, now.node or ""
    graph, writing = network.parents, NetworkNotation(network)
    children, below = dag.children(graph)[name], dag.descendants(graph, name)
    # Each with its relatives, the nodes whose factors show it, and what it means.
    kinds = {
        "Parents": (set(graph[name]), [name], "They stand after the bar in its own factor."),
        "Children": (set(children), children, "It stands after the bar in each of their factors."),
        "Descendants": (below, below, "The arrows lead from it to each of them."),
        "Non-descendants": (
            dag.non_descendants(graph, name),
            [name],
            "Once its parents are known, the rest of these tell nothing more about it.",
        ),
        "Markov blanket": (
            dag.markov_blanket(graph, name),
            [name, *children],
            "Its parents, its children and their other parents: all that share a factor with it. "
            "Once they are known, no other node tells anything about it.",
        ),
    }
    listed = {
        kind: [n for n in network.names if n in found] for kind, (found, _, _) in kinds.items()
    }
    rows = (row(k, k, in_words(listed[k], most=16) or "none", at=at) for at, k in enumerate(kinds))
    summary = Pane("Relatives", [table("Relatives", [f"Of {name}", "Nodes"], rows, 2)], 11)
    drawn = picture(network, {})
    factors = (
        network.names if len(network) <= _WHOLE_PRODUCT else (name, *children[:_WHOLE_PRODUCT])
    )

    def slide(kind: str) -> Slide:
        _, lit, meaning = kinds[kind]
        product: FormulaLine = [] if len(factors) == len(network) else [sign("…")]
        for at, each in enumerate(factors):
            product += [{"mark": at}] if each in lit else [at]
        everything = writing.symbol("joint", "p") | {"of": [("all nodes", "")]}
        formula = [
            line([everything, sign("="), *product]),
            words("Point at a factor to find it on the graph.", "note"),
        ]
        marks = dict.fromkeys(listed[kind], "involved") | {name: "asked"}
        shown = Graph(drawn, marks, legend={"involved": kind}, click=ui.sets("node"))
        said = f"{in_words(listed[kind])}. {meaning}" if listed[kind] else "It has none."
        return Slide(
            f"{kind} of {name}", said, [shown], [summary, Pane("Factorisation", formula, 9)]
        )

    return deck("relatives", map(slide, kinds), symbols=list(map(writing.table, factors)))
