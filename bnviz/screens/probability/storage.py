"""The free parameters of each table, against the full joint."""

from itertools import pairwise

from bnviz.analysis.chain_rule import numbers
from bnviz.analysis.storage import free_parameters, of_joint
from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.limits import amount
from bnviz.model.definitions import FullTable, free_rows, kind_name
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, table
from bnviz.wording import counted

_LISTED = 200  # nodes


def controls(document: Document, now: Exploration) -> list[Json]:
    hint = (
        "Click two nodes to add an arrow, or click an arrow to remove it. This edits the network."
    )
    if now.tail:
        hint = f"Arrow from {now.tail}: now click its end."
    return [ui.note(hint), ui.button("Undo", "undo", ui.send("Undo"))]


def in_words(network: Network) -> str:
    total = sum(free_parameters(network).values())
    return (
        f"{counted(total, 'free parameter')}, against {amount(of_joint(network))} for the joint "
        "table."
    )


def slides(document: Document, now: Exploration) -> Json:
    network = document.network
    counts, sizes = free_parameters(network), {node.name: len(node.states) for node in network}
    listed = (
        list(network)
        if len(network) <= _LISTED
        else sorted(network, key=lambda n: -counts[n.name])[:_LISTED]
    )
    most = max(*counts.values(), 1)
    rows = (
        row(
            node.name,
            node.name,
            _product(node) if counts[node.name] or sizes[node.name] == 1 else "shared",
            f"{counts[node.name]:,}",
            bar=counts[node.name] / most,
        )
        for node in listed
    )
    chain = numbers(sizes, network.order[0], ()) + sum(
        numbers(sizes, b, [a]) for a, b in pairwise(network.order)
    )
    graphs = {
        "No arrows": sum(sizes.values()) - len(sizes),
        "A chain": chain,
        "This graph": sum(numbers(sizes, node.name, node.parents) for node in network),
        "The joint table, or the complete graph": of_joint(network),
    }
    if sum(counts.values()) != graphs["This graph"]:
        graphs["This graph, with its plates and gates"] = sum(counts.values())
    others = (
        row(name, name, amount(n), mark="chosen" * name.startswith("This"))
        for name, n in graphs.items()
    )
    graph = Graph(
        picture(network, {}),
        {now.tail: "asked"} if now.tail else {},
        {name: f"{count:,}" for name, count in counts.items()},
        click=ui.send("JoinTo"),
        click_arrow=ui.send("CutArrow"),
    )
    title = "Each table" if len(listed) == len(network) else f"The {_LISTED} largest tables"
    right = [
        Pane(title, [table("Tables", ["Node", "Rows × (states − 1)", "Parameters"], rows, 1)], 13),
        Pane("In all", [table("In all", ["The same nodes with", "Parameters"], others, 1)], 7),
    ]
    said = f"{in_words(network)} A row sums to 1, so its last number is not free."
    return deck("storage", [Slide("Storage", said, [graph], right)])


def _product(node: Node) -> str:
    kind = "" if isinstance(node.definition, FullTable) else f"{kind_name(node.definition)}: "
    return f"{kind}{free_rows(node.definition):,} × ({len(node.states)} − 1)"
