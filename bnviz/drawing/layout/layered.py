"""A directed graph in layers.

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

from bnviz.drawing.layout.boxes import ASPECT, Edge, Places, Size, bounds

_GAP = 22.0
_SWEEPS = 12
_BENDS_UP_TO = 60  # boxes: in a larger graph, lanes for long arrows take more room than they repay
# Past this many arrows, or layers crossed by them, fast-sugiyama takes many seconds.
_MOST_ARROWS = 2_500
_MOST_SPAN = 15_000


class _Piece(NamedTuple):
    """A connected part. Numbers past the real boxes are the bends of long arrows."""

    layers: list[list[int]]
    edges: Sequence[Edge]


def layered(boxes: Sequence[Size], edges: list[Edge], spacing: float) -> tuple[Places, Places]:
    """The picture with its arrows pointing down, and the one with them pointing right."""
    pieces = list(_pieces(len(boxes), edges))
    turned = [(height, width) for width, height in boxes]
    down = [_place(piece, boxes, spacing) for piece in pieces]
    sideways = [_place(piece, turned, 1.4 * spacing) for piece in pieces]
    right = [{box: (y, x) for box, (x, y) in places.items()} for places in sideways]
    return _pack(down, boxes), _pack(right, boxes)


def _pieces(count: int, edges: list[Edge]) -> Iterator[_Piece]:
    parents: dict[int, list[int]] = {box: [] for box in range(count)}
    for tail, head in edges:
        parents[head].append(tail)
    depth: dict[int, int] = {}
    for box in TopologicalSorter(parents).static_order():
        depth[box] = max((depth[parent] + 1 for parent in parents[box]), default=0)
    if len(edges) > _MOST_ARROWS or sum(depth[h] - depth[t] for t, h in edges) > _MOST_SPAN:
        yield _Piece([sorted(depth, key=depth.__getitem__)], ())
        return
    for part in _connected_parts(count, edges):
        yield _layers(part, parents) if part[1:] else _Piece([part], ())


def _connected_parts(count: int, edges: list[Edge]) -> list[list[int]]:
    part_of = [[box] for box in range(count)]
    for edge in edges:
        smaller, larger = sorted((part_of[box] for box in edge), key=len)
        if smaller is not larger:
            larger += smaller
            for box in smaller:
                part_of[box] = larger
    return [sorted(part) for box, part in enumerate(part_of) if part[0] == box]


def _layers(part: list[int], parents: dict[int, list[int]]) -> _Piece:
    """The library numbers bends from the size of a connected part, so it gets one at a time."""
    count, inner = len(parents), {box: index for index, box in enumerate(part)}

    def outer(index: object) -> int:
        assert isinstance(index, int)
        return part[index] if index < len(part) else count + index

    links = [(inner[tail], inner[head]) for head in part for tail in parents[head]]
    [(places, _, _, bent)] = fast_sugiyama.from_edges(links)
    layers = defaultdict(list)
    for index, (_, y) in sorted(places, key=lambda place: place[1]):
        if outer(index) < count or count <= _BENDS_UP_TO:
            layers[y].append(outer(index))
    rows = [layers[y] for y in sorted(layers, reverse=True)]
    if count <= _BENDS_UP_TO:
        return _Piece(rows, [(outer(tail), outer(head)) for tail, head in bent or ()])
    return _Piece(rows, [(up, box) for row in rows for box in row for up in parents[box]])


def _place(piece: _Piece, boxes: Sequence[Size], spacing: float) -> Places:
    """Layers from the top down, with each box as near to its neighbours as its row allows."""

    def size(box: int) -> Size:
        return boxes[box] if box < len(boxes) else (0, 0)

    # A layer far wider than the picture should be is dealt out into several rows.
    area = sum((w + _GAP) * (h + spacing) for row in piece.layers for w, h in map(size, row))
    widest = max(1.3 * math.sqrt(ASPECT * area), 1500)
    rows = []
    for layer in piece.layers:
        parts = min(math.ceil(sum(size(box)[0] + _GAP for box in layer) / widest), len(layer))
        rows += [layer[start::parts] for start in range(parts)]

    neighbours = defaultdict(list)
    for tail, head in piece.edges:
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    x = {box: 0.0 for row in rows for box in row}
    for sweep in range(_SWEEPS):
        for row in reversed(rows) if sweep % 2 else rows:
            wishes = [fmean([x[other] for other in neighbours[box]] or [0]) for box in row]
            widths = [size(box)[0] + _GAP for box in row]
            x.update(zip(row, _apart(wishes, widths), strict=True))

    places: Places = {}
    top = 0.0
    for row in rows:
        height = max(size(box)[1] for box in row)
        places |= {box: (x[box], top + height / 2) for box in row if box < len(boxes)}
        top += height + spacing
    return places


def _apart(wishes: Sequence[float], widths: Sequence[float]) -> list[float]:
    """The centres nearest to the wishes that keep their order and do not overlap."""
    offsets = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    blocks: list[tuple[float, int]] = []  # runs of touching boxes: their summed shift and count
    for wish, offset in zip(wishes, offsets, strict=True):
        total, count = wish - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            before, more = blocks.pop()
            total, count = total + before, count + more
        blocks.append((total, count))
    shifts = [total / count for total, count in blocks for _ in range(count)]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]


def _pack(pieces: list[Places], boxes: Sequence[Size]) -> Places:
    """The pieces on shelves, largest first."""
    pieces = sorted(pieces, key=lambda piece: (-len(piece), min(piece)))
    frames = [bounds(piece, boxes) for piece in pieces]
    area = sum((width + 2 * _GAP) * (height + 2 * _GAP) for _, _, width, height in frames)
    shelf = 1.2 * math.sqrt(ASPECT * area)
    places: Places = {}
    x = y = bottom = 0.0
    for piece, (left, top, width, height) in zip(pieces, frames, strict=True):
        if x and x + width > shelf:
            x, y = 0.0, bottom
        places |= {box: (px - left + x, py - top + y) for box, (px, py) in piece.items()}
        x, bottom = x + width + 2 * _GAP, max(bottom, y + height + 2 * _GAP)
    return places
