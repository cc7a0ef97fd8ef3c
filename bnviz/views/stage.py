"""The picture that a trace plays on: the network, or the tree of cliques."""

from bnviz.inference.clique_tree import CliqueTree
from bnviz.inference.trace import Trace
from bnviz.views import cards
from bnviz.views.layout import Size, tidy
from bnviz.views.scene import Json

_FONT = 17
_LINE = 21
_LINE_WIDTH = 170


def stage(trace: Trace) -> Json:
    """Boxes with lines of text, and the links between them, by the boxes' numbers."""
    return _tree(trace, trace.tree) if trace.tree else _network(trace)


def _network(trace: Trace) -> Json:
    network = cards.with_positions(trace.network)
    number = {name: index for index, name in enumerate(network.names)}
    boxes = []
    for node in network:
        lines = [cards.title(node)]
        if node.name in trace.given:
            lines.append(f"= {trace.given[node.name]}")
        width, height = _size(lines)
        boxes.append(
            {
                "name": node.name,
                "lines": lines,
                "position": node.position,
                "size": (min(width, cards.card_size(node)[0] + 16), height),
                "query": node.name in trace.targets,
                "observed": node.name in trace.given,
            }
        )
    links = [{"ends": (number[tail], number[head])} for tail, head in cards.arrows(network)]
    return {"directed": True, "boxes": boxes, "links": links}


def _tree(trace: Trace, tree: CliqueTree) -> Json:
    assert trace.root is not None
    edges = tree.edges_from(trace.root)
    texts = [_wrap(trace.plan.arrange(clique)) for clique in tree.cliques]
    sizes = dict(enumerate(map(_size, texts)))
    positions = tidy(sizes, edges, spacing=64)
    observed = {tree.home([name]) for name in trace.given}
    boxes = [
        {
            "name": f"Clique {index + 1}",
            "badge": str(index + 1),
            "lines": lines,
            "position": positions[index],
            "size": sizes[index],
            "query": index == trace.root,
            "observed": index in observed,
        }
        for index, lines in enumerate(texts)
    ]
    links = [
        {"ends": edge, "shared": trace.plan.arrange(tree.separator(*edge)) or ["∅"]}
        for edge in edges
    ]
    return {"directed": False, "boxes": boxes, "links": links}


def _wrap(names: tuple[str, ...]) -> list[str]:
    lines = [names[0]]
    for name in names[1:]:
        if cards.text_width(f"{lines[-1]}, {name}", _FONT) <= _LINE_WIDTH:
            lines[-1] += f", {name}"
        else:
            lines[-1] += ","
            lines.append(name)
    return lines


def _size(lines: list[str]) -> Size:
    widest = max(cards.text_width(line, _FONT) for line in lines)
    return round(min(max(widest + 30, 56), 320)), _LINE * len(lines) + 18
