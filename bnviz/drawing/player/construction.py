"""The frames that build a junction tree, from the elimination cliques to the potentials."""

from dataclasses import dataclass, field

from bnviz.document.lesson import Moment
from bnviz.drawing.json_data import Json
from bnviz.drawing.player.frames import Frame, named, said, some
from bnviz.drawing.player.graph_picture import graph_picture
from bnviz.drawing.player.notation import Line, Notation, sign
from bnviz.drawing.player.tree_picture import tree_picture
from bnviz.inference.planning.clique_tree import CliqueTree, EliminationTree
from bnviz.inference.trace import TreeTrace
from bnviz.wording import counted

_WHOLE_PRODUCT = 200  # factors


@dataclass
class Construction:
    """The last of the pictures is the finished tree."""

    lines: list[Line]
    pictures: list[Json] = field(default_factory=list)
    cues: list[Frame] = field(default_factory=list)

    def tell(self, moment: Moment, title: str, words: str, facts: list[Line]) -> None:
        """Add a frame on the latest picture, with the latest lines."""
        lines = (1, len(self.lines)) if self.lines[1:] else (0, 1)
        picture = len(self.pictures) - 1
        self.cues.append(Frame(moment, title, words, lines, picture=picture, facts=some(facts)))


def construction(trace: TreeTrace, notation: Notation) -> Construction:
    tree = trace.tree
    built = Construction([notation.product(list(trace.tables), _WHOLE_PRODUCT)])
    if isinstance(tree, EliminationTree):
        _from_elimination(built, trace, tree)
    else:
        built.pictures.append(tree_picture(tree, trace.plan, linked=0))
        words = (
            "Each slice of time makes a clique, with the hidden node before it. One more ends it."
        )
        built.tell("cliques", "A chain of cliques", words, _listed(trace, tree))
    _finish(built, trace, notation)
    return built


def _from_elimination(built: Construction, trace: TreeTrace, tree: EliminationTree) -> None:
    whole = EliminationTree(tree.order, merge=False) if tree.merged else tree
    joins = [(0, trace.plan.arrange(each.neighbours)) for each in tree.order]
    built.pictures.append(graph_picture(trace, married=0, undirected=0, joins=joins, last_seen={}))
    steps = [
        said(f"{number}. Removing", named([each.variable]), "gives", _members(trace, clique))
        for number, (each, clique) in enumerate(zip(tree.order, whole.cliques, strict=True), 1)
    ]
    words = "Marry the parents, drop the directions, then remove each node and join its neighbours."
    built.tell("triangulate", "Eliminate on the graph", words, steps)

    built.pictures.append(tree_picture(whole, trace.plan, linked=2))
    words = "A node and its neighbours, as it is removed, make a clique: the scope of that step."
    built.tell("cliques", "The elimination cliques", words, steps)
    links = [
        said(
            _members(trace, whole.cliques[child]),
            "sends to",
            _members(trace, whole.cliques[parent]),
        )
        for parent, child in sorted(whole.edges_from(whole.home(())), key=lambda edge: edge[1])
    ]
    words = "Join each clique to the one whose step uses its message."
    built.tell("tree", "The clique tree", words, links or [said("One clique needs no links.")])
    if tree.merged:
        _merge(built, trace, tree, whole)


def _merge(
    built: Construction, trace: TreeTrace, tree: EliminationTree, whole: EliminationTree
) -> None:
    before, after = built.pictures[-1], tree_picture(tree, trace.plan, linked=0)
    first: dict[int, int] = {}
    facts = []
    for index, home in enumerate(tree.homes[:-1]):
        if first.setdefault(home, index) == index:
            after["boxes"][home]["from"] = before["boxes"][index]["position"]
        else:
            before["boxes"][index] |= {"into": first[home], "until": len(built.cues) - 0.5}
            inner, outer = (_members(trace, whole.cliques[i]) for i in (index, first[home]))
            facts.append(said(inner, "lies inside", outer))
    left = counted(len(tree.cliques), "maximal clique")
    words = (
        f"A clique that lies inside another adds nothing, so it merges into it. That leaves {left}."
    )
    built.tell("merge", "Merge", words, facts or [said("Every clique is maximal already.")])
    built.pictures.append(after)


def _finish(built: Construction, trace: TreeTrace, notation: Notation) -> None:
    tree, picture = trace.tree, built.pictures[-1]
    picture |= {"separated": len(built.cues), "assigned": len(built.cues) + 1}
    shared = []
    for link in picture["links"]:
        one, other = link["ends"]
        both = tree.separator(one, other)
        edges = (one, other), (other, one)
        link["messages"] = [notation.number[trace.messages[edge].step] for edge in edges]
        what = _members(trace, both) if both else "nothing"
        shared.append(said(f"Cliques {one + 1} and {other + 1} share", what))
    words = "A separator is what two neighbours share. Point at a variable: its cliques connect."
    built.tell("separators", "The separators", words, shared[::-1] or _listed(trace, tree))

    given = []
    for index, box in enumerate(picture["boxes"]):
        potential = trace.potential(index)
        box |= {
            "term": notation.clique_number(index),
            "holds": [notation.number[source] for source in potential],
            "query": index == trace.home,
            "root": index == trace.root,
            "observed": any(source.is_finding for source in potential),
        }
        psi = notation.symbol("potential", "ψ", box["variables"], index=(box["badge"], ""))
        built.lines.append([psi, sign("="), *notation.product(potential)])
        factors = notation.product(potential) if potential else ["no table"]
        given.append(said(f"Clique {index + 1}", named(box["variables"]), "gets", *factors))
    words = "Each table goes to one clique with all its variables. They make its potential ψ."
    built.tell("tables", "Hand out the tables", words, given)


def _members(trace: TreeTrace, clique: frozenset[str]) -> Json:
    return named(trace.plan.arrange(clique))


def _listed(trace: TreeTrace, tree: CliqueTree) -> list[Line]:
    return [said(f"Clique {n} holds", _members(trace, c)) for n, c in enumerate(tree.cliques, 1)]
