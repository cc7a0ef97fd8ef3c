"""Chooses between the layouts, by how large each can be shown on one screen."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from bnviz.drawing.layout.boxes import Size, canvas_height, stretched
from bnviz.drawing.layout.folded import folded
from bnviz.drawing.layout.layered import layered
from bnviz.model.node import Position

Key = TypeVar("Key", bound=Hashable)

_SPACING = 36.0  # the room that arrows get between boxes
_FITS = 450  # every picture this small fits, so the top-down layout is kept
_READABLE = 950  # past this, text on a laptop's canvas is too small to read
_FOLDED_UP_TO = 45  # boxes
_CLEARLY_SMALLER = 0.82


def tidy(sizes: Mapping[Key, Size], arrows: Sequence[tuple[Key, Key]]) -> dict[Key, Position]:
    """The centre of each box.

    Layers run down the page, unless running right or folding the graph makes it clearly smaller.
    """
    if not sizes:
        return {}
    number = {key: index for index, key in enumerate(sizes)}
    edges = [(number[tail], number[head]) for tail, head in arrows]
    boxes = list(sizes.values())
    best, right = layered(boxes, edges, _SPACING)
    if max(canvas_height(right, boxes), _FITS) < _CLEARLY_SMALLER * canvas_height(best, boxes):
        best = right
    if len(boxes) <= _FOLDED_UP_TO and canvas_height(best, boxes) > _READABLE:
        compact = folded(boxes, edges, _SPACING)
        if canvas_height(compact, boxes) < _CLEARLY_SMALLER * canvas_height(best, boxes):
            best = compact
    best = stretched(best, boxes)
    return {key: (round(best[index][0]), round(best[index][1])) for key, index in number.items()}
