"""How large a node's card is, and where the cards of a network go."""

from dataclasses import replace
from unicodedata import east_asian_width

import numpy as np
from typing_extensions import TypedDict

from bnviz.drawing.layout import Size, tidy
from bnviz.model.network import Network
from bnviz.model.node import Node, Position


class CardMetrics(TypedDict):
    """A card's measurements in pixels. The editor and the exported pictures both draw by them."""

    header: int  # the height of the part with the name
    row: int  # the height of a state's row
    inset: int  # between the card's edge and its bars
    padding: int  # between a bar's end and its text
    radius: int
    nameSize: int
    stateSize: int
    besideName: int  # the width that the name cannot use: the margins and a mark
    besideState: int  # the width that a state cannot use: the margins and the percentage


METRICS = CardMetrics(
    header=26,
    row=20,
    inset=4,
    padding=5,
    radius=7,
    nameSize=15,
    stateSize=14,
    besideName=30,
    besideState=66,
)
_WIDTHS = 132, 280


def text_width(text: str, font_size: float) -> float:
    """An estimate, on the wide side. The browser measures the real text and fits it in."""
    ems = (
        1.0 if east_asian_width(c) in "WF" else 0.63 if c.isupper() or c in "mw" else 0.5
        for c in text[:200]
    )
    return font_size * sum(ems)


def title(node: Node) -> str:
    """The node's name and label, or the label alone if only case or punctuation differs."""
    name, label = (list(filter(str.isalnum, text.casefold())) for text in (node.name, node.label))
    if not node.label or node.label == node.name or (name and name == label):
        return node.label or node.name
    return f"{node.name} · {node.label}"


def card_size(node: Node) -> Size:
    name = text_width(title(node), METRICS["nameSize"]) + METRICS["besideName"]
    states = max(text_width(state, METRICS["stateSize"]) for state in node.states)
    width = max(name + 4, states + METRICS["besideState"] + 6, _WIDTHS[0])  # a little to spare
    height = METRICS["header"] + METRICS["row"] * len(node.states) + METRICS["inset"]
    return round(min(width, _WIDTHS[1])), height


def arrows(network: Network) -> list[tuple[str, str]]:
    return [(parent, node.name) for node in network for parent in node.parents]


def tidy_positions(network: Network) -> dict[str, Position]:
    return tidy({node.name: card_size(node) for node in network}, arrows(network))


def with_positions(network: Network, *, spread: bool = False) -> Network:
    """The network with a position for every node. Existing positions are kept.

    With `spread`, a layout made for another tool's small ovals is enlarged until no cards overlap.
    """
    placed = {node.name: node.position for node in network if node.position}
    if spread and len(placed) > 1:
        scale = _scale_to_separate([node for node in network if node.position])
        placed = {name: (scale * x, scale * y) for name, (x, y) in placed.items() if scale < 20}
        if 1 < scale < 20:
            texts = [
                replace(box, position=(scale * box.position[0], scale * box.position[1]))
                for box in network.texts
            ]
            network = replace(network, texts=tuple(texts))
    if missing := [node for node in network if node.name not in placed]:
        sizes = {node.name: card_size(node) for node in missing}
        among = [arrow for arrow in arrows(network) if sizes.keys() >= set(arrow)]
        left = max((x + _WIDTHS[1] for x, _ in placed.values()), default=0)
        top = min((y for _, y in placed.values()), default=0)
        placed |= {name: (x + left, y + top) for name, (x, y) in tidy(sizes, among).items()}
    if all(node.position == placed[node.name] for node in network):
        return network
    return replace(network, nodes=tuple(replace(n, position=placed[n.name]) for n in network))


def _scale_to_separate(nodes: list[Node]) -> float:
    halves = np.array([card_size(node) for node in nodes]).T / 2
    places = np.array([node.position for node in nodes], float).T
    needed = 0.0
    for at in range(1, len(nodes)):
        gaps = np.abs(places[:, :at] - places[:, [at]]).clip(1e-9)
        needed = max(needed, float(((halves[:, :at] + halves[:, [at]]) / gaps).min(axis=0).max()))
    return 1.3 * needed if needed > 1 else 1  # and leave room for the arrows
