"""The layered (Sugiyama) layout of a directed graph.

fast-sugiyama chooses the layers and the order within them. It knows nothing of sizes or of the
shape of a screen, so the coordinates are worked out here.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

import fast_sugiyama

from bnviz.drawing.layout.boxes import ASPECT, Edge, Positions, Size, bounds
from bnviz.tasks import tracked

_GAP = 22.0
_SWEEPS = 12
_DUMMIES_UP_TO = 60  # boxes: in a larger graph, dummy nodes for long arrows take too much room
# Past this many arrows, or layers crossed by them, fast-sugiyama takes many seconds.
_MOST_ARROWS = 2_500
_MOST_SPAN = 15_000


class _Component(NamedTuple):
    """A connected component. Numbers past the real boxes are dummy nodes on long arrows."""

    layers: list[list[int]]
    edges: Sequence[Edge]


def layered(
    boxes: Sequence[Size], edges: list[Edge], spacing: float
) -> tuple[Positions, Positions]:
    """The picture with its arrows pointing down, and the one with them pointing right."""
    components = list(_components(len(boxes), edges))
    turned = [(height, width) for width, height in boxes]
    down = [_place(component, boxes, spacing) for component in components]
    sideways = [_place(component, turned, 1.4 * spacing) for component in components]
    right = [{box: (y, x) for box, (x, y) in positions.items()} for positions in sideways]
    return _pack(down, boxes), _pack(right, boxes)


def _components(count: int, edges: list[Edge]) -> Iterator[_Component]:
    parents: dict[int, list[int]] = {box: [] for box in range(count)}
    for tail, head in edges:
        parents[head].append(tail)
    depth: dict[int, int] = {}
    for box in TopologicalSorter(parents).static_order():
        depth[box] = max((depth[parent] + 1 for parent in parents[box]), default=0)
    if len(edges) > _MOST_ARROWS or sum(depth[h] - depth[t] for t, h in edges) > _MOST_SPAN:
        yield _Component([sorted(depth, key=depth.__getitem__)], ())
        return
    for part in tracked(_connected_parts(count, edges), "Placing the nodes"):
        yield _layers(part, parents) if part[1:] else _Component([part], ())


def _connected_parts(count: int, edges: list[Edge]) -> list[list[int]]:
    part_of = [[box] for box in range(count)]
    for edge in edges:
        smaller, larger = sorted((part_of[box] for box in edge), key=len)
        if smaller is not larger:
            larger += smaller
            for box in smaller:
                part_of[box] = larger
    return [sorted(part) for box, part in enumerate(part_of) if part[0] == box]


def _layers(part: list[int], parents: dict[int, list[int]]) -> _Component:
    """The layers of one component. With several, the library's dummy numbers would collide."""
    count, inner = len(parents), {box: index for index, box in enumerate(part)}

    def outer(index: object) -> int:
        assert isinstance(index, int)
        return part[index] if index < len(part) else count + index

    links = [(inner[tail], inner[head]) for head in part for tail in parents[head]]
    [(positions, _, _, bent)] = fast_sugiyama.from_edges(links)
    layers = defaultdict(list)
    for index, (_, y) in sorted(positions, key=lambda place: place[1]):
        if outer(index) < count or count <= _DUMMIES_UP_TO:
            layers[y].append(outer(index))
    rows = [layers[y] for y in sorted(layers, reverse=True)]
    if count <= _DUMMIES_UP_TO:
        return _Component(rows, [(outer(tail), outer(head)) for tail, head in bent or ()])
    return _Component(rows, [(up, box) for row in rows for box in row for up in parents[box]])


def _place(component: _Component, boxes: Sequence[Size], spacing: float) -> Positions:
    """Layers from the top down, with each box as near to its neighbours as its row allows."""

    def size(box: int) -> Size:
        return boxes[box] if box < len(boxes) else (0, 0)

    # A layer far wider than the picture should be is split into several rows.
    area = sum((w + _GAP) * (h + spacing) for row in component.layers for w, h in map(size, row))
    widest = max(1.3 * math.sqrt(ASPECT * area), 1500)
    rows = []
    for layer in component.layers:
        parts = min(math.ceil(sum(size(box)[0] + _GAP for box in layer) / widest), len(layer))
        rows += [layer[start::parts] for start in range(parts)]

    neighbours = defaultdict(list)
    for tail, head in component.edges:
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    x = {box: 0.0 for row in rows for box in row}
    for sweep in tracked(range(_SWEEPS), "Placing the nodes"):
        for row in reversed(rows) if sweep % 2 else rows:
            targets = [fmean([x[other] for other in neighbours[box]] or [0]) for box in row]
            widths = [size(box)[0] + _GAP for box in row]
            x.update(zip(row, _separated(targets, widths), strict=True))

    positions: Positions = {}
    top = 0.0
    for row in rows:
        height = max(size(box)[1] for box in row)
        positions |= {box: (x[box], top + height / 2) for box in row if box < len(boxes)}
        top += height + spacing
    return positions


def _separated(targets: Sequence[float], widths: Sequence[float]) -> list[float]:
    """The centres nearest to the targets, in order and not overlapping (isotonic regression)."""
    offsets = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    blocks: list[tuple[float, int]] = []  # runs of touching boxes: their summed shift and count
    for target, offset in zip(targets, offsets, strict=True):
        total, count = target - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            before, more = blocks.pop()
            total, count = total + before, count + more
        blocks.append((total, count))
    shifts = [total / count for total, count in blocks for _ in range(count)]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]


def _pack(components: list[Positions], boxes: Sequence[Size]) -> Positions:
    """Put the components side by side in rows, largest first (shelf packing)."""
    components = sorted(components, key=lambda component: (-len(component), min(component)))
    frames = [bounds(component, boxes) for component in components]
    area = sum((width + 2 * _GAP) * (height + 2 * _GAP) for _, _, width, height in frames)
    shelf = 1.2 * math.sqrt(ASPECT * area)
    positions: Positions = {}
    x = y = bottom = 0.0
    for component, (left, top, width, height) in zip(components, frames, strict=True):
        if x and x + width > shelf:
            x, y = 0.0, bottom
        positions |= {box: (px - left + x, py - top + y) for box, (px, py) in component.items()}
        x, bottom = x + width + 2 * _GAP, max(bottom, y + height + 2 * _GAP)
    return positions
