"""A deep graph folded onto a grid the shape of the canvas, by simulated annealing.

Arrows stay short and point down or sideways where they can, and some point up.
"""

import math
import random
from collections.abc import Sequence
from itertools import accumulate, combinations
from statistics import fmean

from bnviz.drawing.layout.boxes import ASPECT, Edge, Places, Size

Cell = tuple[int, int]

_TRIES = 5
_MOVES_PER_BOX = 900
_HOT, _COLD = 6.0, 0.25


def folded(boxes: Sequence[Size], edges: Sequence[Edge], spacing: float) -> Places:
    width, height = (fmean(box[axis] for box in boxes) + spacing for axis in (0, 1))
    room = 1.12 * len(boxes)
    columns = max(round(math.sqrt(room * ASPECT * height / width)), 1)
    cells = [(x, y) for y in range(math.ceil(room / columns)) for x in range(columns)]
    costs = [[_arrow_cost(tail, head) for head in cells] for tail in cells]

    def untidiness(seats: list[int]) -> float:
        lines = [(cells[seats[tail]], cells[seats[head]]) for tail, head in edges]
        crossings = sum(_cross(*one, *other) for one, other in combinations(lines, 2))
        return 3 * crossings + sum(costs[seats[tail]][seats[head]] for tail, head in edges)

    tries = (_anneal(len(boxes), edges, costs, random.Random(seed)) for seed in range(_TRIES))
    chosen = [cells[seat] for seat in min(tries, key=untidiness)[: len(boxes)]]
    xs, ys = (_centres(chosen, boxes, axis, spacing) for axis in (0, 1))
    return {box: (xs[x], ys[y]) for box, (x, y) in enumerate(chosen)}


def _arrow_cost(tail: Cell, head: Cell) -> float:
    across, down = abs(head[0] - tail[0]), head[1] - tail[1]
    passes_a_box = max(across, abs(down)) > 1
    return across**2 + down**2 + 4 * passes_a_box + 2.5 * (down < 0) + 0.7 * (down == 0)


def _anneal(
    count: int, edges: Sequence[Edge], costs: list[list[float]], chance: random.Random
) -> list[int]:
    """The cell of each box. The numbers from `count` on stand for the empty cells."""
    seats = list(range(len(costs)))
    touching = [[edge for edge in edges if box in edge] for box in seats]
    # The time stays the same for a dense graph, whose boxes have many arrows each.
    moves = round(_MOVES_PER_BOX * count * min(1.5 * count / max(len(edges), 1), 1))
    for move in range(moves):
        one, other = int(chance.random() * count), int(chance.random() * len(seats))
        arrows = touching[one] + touching[other]
        change = 0.0
        for sign in (-1, 1):
            for tail, head in arrows:
                change += sign * costs[seats[tail]][seats[head]]
            seats[one], seats[other] = seats[other], seats[one]
        heat = _HOT * (_COLD / _HOT) ** (move / moves)
        if change <= 0 or chance.random() < math.exp(-change / heat):
            seats[one], seats[other] = seats[other], seats[one]
    return seats


def _cross(a: Cell, b: Cell, c: Cell, d: Cell) -> bool:
    def side(start: Cell, end: Cell, point: Cell) -> int:
        return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (
            point[0] - start[0]
        )

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def _centres(
    cells: Sequence[Cell], boxes: Sequence[Size], axis: int, spacing: float
) -> list[float]:
    """Where each column, or each row, has its middle."""
    extents = [0.0] * (max(cell[axis] for cell in cells) + 1)
    for cell, box in zip(cells, boxes, strict=True):
        extents[cell[axis]] = max(extents[cell[axis]], box[axis] + spacing)
    return [end - extent / 2 for end, extent in zip(accumulate(extents), extents, strict=True)]
