"""A network in Graphviz's language. `dot` lays it out, and `neato -n` keeps its positions."""

from collections.abc import Mapping

from bnviz.model.document import Document
from bnviz.model.factor import Factor
from bnviz.views import cards
from bnviz.views.figure import EVIDENCE, tint
from bnviz.views.numbers import percentages


def to_dot(document: Document, beliefs: Mapping[str, Factor] | None) -> str:
    """Ids are made up, since Graphviz cannot quote every name."""
    network = document.network
    ids = {name: f"n{at}" for at, name in enumerate(network.names)}
    lines = ["digraph {", '  node [shape=box, style=rounded, fontname="Helvetica"];']
    for node in network:
        rows = [cards.title(node)]
        options = [f'style="rounded,filled", fillcolor="#{tint(node)}"'] * bool(node.colour)
        if beliefs is not None:
            rows += map("{}  {}".format, node.states, percentages(beliefs[node.name].values))
            options += [f'color="#{EVIDENCE}", penwidth=2'] * (node.name in document.findings)
        if node.position:
            options.append(f'pos="{node.position[0]:.0f},{0 - node.position[1]:.0f}"')
        label = "\\n".join(map(_inert, rows))
        lines.append(f"  {ids[node.name]} [" + ", ".join([f'label="{label}"', *options]) + "];")
    lines += [f"  {ids[parent]} -> {ids[child]};" for parent, child in cards.arrows(network)]
    return "\n".join([*lines, "}\n"])


def _inert(text: str) -> str:
    """A label takes backslash escapes, and HTML entities too."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
