"""The moral graph, the triangulated graph and the junction tree, for the explorer to draw."""

from bnviz import limits
from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.drawing.player.graph_picture import graph_picture
from bnviz.drawing.player.tree_picture import tree_picture
from bnviz.inference.planning.clique_tree import EliminationTree
from bnviz.inference.trace import trace_junction_tree
from bnviz.limits import amount
from bnviz.model.network import Network
from bnviz.screens.widgets import controls as ui
from bnviz.wording import counted, in_words, shorten

_GRAPHS = {"moral": "Moral graph", "triangulated": "Triangulated graph", "tree": "Junction tree"}
_MEANINGS = {
    "moral": "Parents are married (dotted), and the directions dropped.",
    "triangulated": "Min-fill adds edges (dashed) until every long loop has a short cut.",
    "tree": "The maximal cliques, joined through the nodes that they share.",
}


def controls(document: Document, now: Exploration) -> list[Json]:
    return [ui.tabs("Graph", _GRAPHS, now.graph, ui.sets("graph", box=None))]


class Explored:
    def __init__(self, network: Network, graph: str) -> None:
        limits.check_explored(len(network))
        self.graph = graph
        self._trace = trace = trace_junction_tree(network, network.names[0], at_any_cost=True)
        assert isinstance(trace.tree, EliminationTree)
        if graph == "tree":
            self.picture = tree_picture(trace.tree, trace.plan, linked=0)
        else:
            joins = [(0, trace.plan.arrange(each.neighbours)) for each in trace.tree.order]
            joins *= graph == "triangulated"
            self.picture = graph_picture(trace, married=0, undirected=0, joins=joins, last_seen={})

    def menu(self, selected: int | None) -> Json:
        """The keyboard's way to select."""
        names = {
            at: shorten(", ".join(box["variables"])) for at, box in enumerate(self.picture["boxes"])
        }
        return ui.menu(
            "Selected", dict([(None, "Nothing selected"), *names.items()]), selected, ui.sets("box")
        )

    def about(self, selected: int | None) -> tuple[str, str]:
        """A title and some words on the box of this number, or on the whole."""
        boxes, links = self.picture["boxes"], self.picture["links"]
        if selected is None or not 0 <= selected < len(boxes):
            noun = "clique" if self.graph == "tree" else "node"
            size = f"{counted(len(boxes), noun)}, {counted(len(links), 'edge')}."
            return _GRAPHS[
                self.graph
            ], f"{_MEANINGS[self.graph]} {size} Click one to see its neighbours, or drag it."
        box = boxes[selected]
        near = [
            (link["kind"], sum(link["ends"]) - selected)
            for link in links
            if selected in link["ends"]
        ]
        if self.graph == "tree":
            cells = amount(self._trace.plan.cells(box["variables"]))
            shared = []
            for _, other in near:
                both = [name for name in box["variables"] if name in boxes[other]["variables"]]
                shared.append(f"{', '.join(both) or 'nothing'} with clique {other + 1}")
            shares = f" It shares {'; '.join(shared[:4])}{'; …' * bool(shared[4:])}." * bool(shared)
            return box["name"], f"{in_words(box['variables'])}: a table of {cells} cells.{shares}"
        ways = {"arrow": "By an arrow", "married": "By marriage", "fill": "By fill-in"}
        groups = {
            said: [boxes[other]["name"] for k, other in near if k == kind]
            for kind, said in ways.items()
        }
        told = " ".join(f"{said}: {in_words(names)}." for said, names in groups.items() if names)
        return box["name"], f"{counted(len(near), 'neighbour')}. {told}"
