"""A network in Graphviz's language. `dot` lays it out, and `neato -n` keeps its positions."""

from collections.abc import Mapping

from bnviz.document.document import Document
from bnviz.drawing import cards
from bnviz.drawing.numbers import percentages
from bnviz.export.figures.figure import FORCED, heading, legend, outline, tint
from bnviz.model.evidence import Do
from bnviz.model.factor import Factor
from bnviz.model.unfilled import provisional


def to_dot(document: Document, beliefs: Mapping[str, Factor] | None) -> str:
    """The network as DOT text. Nodes get the ids n0, n1, …, as DOT cannot quote every name."""
    network = document.network
    ids = {name: f"n{at}" for at, name in enumerate(network.names)}
    lines = ["digraph {", '  node [shape=box, style=rounded, fontname="Helvetica"];']
    findings = {} if beliefs is None else document.findings
    unsure = set(provisional(document.in_effect.network, document.in_effect.findings))
    if beliefs is not None and (notes := "\\n".join(map(_escaped, legend(document)))):
        lines.append(f'  label="{notes}";')
    for node in network:
        finding = findings.get(node.name)
        rows = [heading(node, finding)]
        options = [f'style="rounded,filled", fillcolor="#{tint(node)}"'] if node.colour else []
        if beliefs is not None:
            row = "{}  {}?" if node.name in unsure else "{}  {}"
            rows += map(row.format, node.states, percentages(beliefs[node.name].values))
        if finding is not None:
            options.append(f'color="#{outline(finding)}", penwidth=2')
        if node.position:
            options.append(f'pos="{node.position[0]:.0f},{0 - node.position[1]:.0f}"')
        label = "\\n".join(map(_escaped, rows))
        lines.append(f"  {ids[node.name]} [" + ", ".join([f'label="{label}"', *options]) + "];")
    for parent, child in cards.arrows(network):
        looks = " [dir=none]" if (parent, child) in network.undecided else ""
        if isinstance(findings.get(child), Do):
            looks = f' [style=dashed, color="#{FORCED}"]'
        lines.append(f"  {ids[parent]} -> {ids[child]}{looks};")
    return "\n".join([*lines, "}\n"])


def _escaped(text: str) -> str:
    """Escape text for a label, where Graphviz reads both backslashes and HTML entities."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
