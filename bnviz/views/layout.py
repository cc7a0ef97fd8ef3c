"""A tidy place for each box of a directed graph.

fast-sugiyama chooses the layers and the order within them. It knows nothing of sizes or of the
shape of a screen, so the coordinates are worked out here.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple, TypeVar

import fast_sugiyama

from bnviz.model.node import Position

Key = TypeVar("Key", bound=Hashable)
Size = tuple[float, float]
Edge = tuple[int, int]

_ASPECT = 1.4  # of the canvas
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


def tidy(
    sizes: Mapping[Key, Size], arrows: Sequence[tuple[Key, Key]], *, spacing: float = 36.0
) -> dict[Key, Position]:
    """The centre of each box, with arrows pointing down, or right if that fits a screen far better.

    `spacing` is the room between layers.
    """
    number = {key: index for index, key in enumerate(sizes)}
    pieces = list(_pieces(len(sizes), [(number[tail], number[head]) for tail, head in arrows]))
    boxes = list(sizes.values())
    turned = [(height, width) for width, height in boxes]
    down = _pack([_place(piece, boxes, spacing) for piece in pieces], boxes)
    sideways = [_place(piece, turned, 1.4 * spacing) for piece in pieces]
    right = _pack([{box: (y, x) for box, (x, y) in each.items()} for each in sideways], boxes)
    best = right if boxes and 1.25 * _screens(right, boxes) < _screens(down, boxes) else down
    return {key: (round(best[index][0]), round(best[index][1])) for key, index in number.items()}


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
    # The library numbers its bends after the boxes that have arrows, so it gets only those.
    joined = sorted({box for edge in edges for box in edge})
    inner = {box: index for index, box in enumerate(joined)}
    links = [(inner[tail], inner[head]) for tail, head in edges]

    def outer(index: object) -> int:
        assert isinstance(index, int)
        return joined[index] if index < len(joined) else count + index

    for places, _, _, bent in fast_sugiyama.from_edges(links) if links else ():
        layers = defaultdict(list)
        for index, (_, y) in sorted(places, key=lambda place: place[1]):
            if outer(index) < count or count <= _BENDS_UP_TO:
                layers[y].append(outer(index))
        rows = [layers[y] for y in sorted(layers, reverse=True)]
        if count <= _BENDS_UP_TO:
            yield _Piece(rows, [(outer(tail), outer(head)) for tail, head in bent or ()])
        else:
            yield _Piece(rows, [(up, box) for row in rows for box in row for up in parents[box]])
    yield from (_Piece([[box]], ()) for box in range(count) if box not in inner)


def _place(piece: _Piece, boxes: Sequence[Size], spacing: float) -> dict[int, Position]:
    """Layers from the top down, with each box as near to its neighbours as its row allows."""

    def size(box: int) -> Size:
        return boxes[box] if box < len(boxes) else (0, 0)

    # A layer far wider than the picture should be is dealt out into several rows.
    area = sum((w + _GAP) * (h + spacing) for row in piece.layers for w, h in map(size, row))
    widest = max(1.3 * math.sqrt(_ASPECT * area), 1500)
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

    places: dict[int, Position] = {}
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


def _pack(pieces: list[dict[int, Position]], boxes: Sequence[Size]) -> dict[int, Position]:
    """The pieces on shelves, largest first."""
    pieces = sorted(pieces, key=lambda piece: (-len(piece), min(piece)))
    bounds = [_bounds(piece, boxes) for piece in pieces]
    area = sum((width + 2 * _GAP) * (height + 2 * _GAP) for _, _, width, height in bounds)
    shelf = 1.2 * math.sqrt(_ASPECT * area)
    places: dict[int, Position] = {}
    x = y = bottom = 0.0
    for piece, (left, top, width, height) in zip(pieces, bounds, strict=True):
        if x and x + width > shelf:
            x, y = 0.0, bottom
        places |= {box: (px - left + x, py - top + y) for box, (px, py) in piece.items()}
        x, bottom = x + width + 2 * _GAP, max(bottom, y + height + 2 * _GAP)
    return places


def _bounds(places: Mapping[int, Position], boxes: Sequence[Size]) -> tuple[float, ...]:
    """Left, top, width and height."""
    starts, ends = (
        [[at[axis] + side * boxes[box][axis] / 2 for box, at in places.items()] for axis in (0, 1)]
        for side in (-1, 1)
    )
    left, top = map(min, starts)
    return left, top, max(ends[0]) - left, max(ends[1]) - top


def _screens(places: Mapping[int, Position], boxes: Sequence[Size]) -> float:
    """How far the picture must shrink to fit the canvas. Small pictures all count the same."""
    _, _, width, height = _bounds(places, boxes)
    return max(width / _ASPECT, height, 450)
