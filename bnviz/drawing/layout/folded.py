"""A compact layout for a deep graph: boxes on a grid, placed by simulated annealing.

Arrows stay short and point down or sideways where they can, and some point up.
"""

import math
import random
from collections.abc import Sequence
from itertools import accumulate, combinations
from statistics import fmean

from bnviz.drawing.layout.boxes import ASPECT, Edge, Positions, Size

Square = tuple[int, int]

_TRIES = 5
_MOVES_PER_BOX = 900
_HOT, _COLD = 6.0, 0.25


def folded(boxes: Sequence[Size], edges: Sequence[Edge], spacing: float) -> Positions:
    width, height = (fmean(box[axis] for box in boxes) + spacing for axis in (0, 1))
    room = 1.12 * len(boxes)
    columns = max(round(math.sqrt(room * ASPECT * height / width)), 1)
    squares = [(x, y) for y in range(math.ceil(room / columns)) for x in range(columns)]
    costs = [[_arrow_cost(tail, head) for head in squares] for tail in squares]

    def total_cost(assignment: list[int]) -> float:
        lines = [(squares[assignment[tail]], squares[assignment[head]]) for tail, head in edges]
        crossings = sum(_cross(*one, *other) for one, other in combinations(lines, 2))
        return 3 * crossings + sum(
            costs[assignment[tail]][assignment[head]] for tail, head in edges
        )

    tries = (_anneal(len(boxes), edges, costs, random.Random(seed)) for seed in range(_TRIES))
    chosen = [squares[number] for number in min(tries, key=total_cost)[: len(boxes)]]
    xs, ys = (_centres(chosen, boxes, axis, spacing) for axis in (0, 1))
    return {box: (xs[x], ys[y]) for box, (x, y) in enumerate(chosen)}


def _arrow_cost(tail: Square, head: Square) -> float:
    across, down = abs(head[0] - tail[0]), head[1] - tail[1]
    passes_a_box = max(across, abs(down)) > 1
    return across**2 + down**2 + 4 * passes_a_box + 2.5 * (down < 0) + 0.7 * (down == 0)


def _anneal(
    count: int, edges: Sequence[Edge], costs: list[list[float]], rng: random.Random
) -> list[int]:
    """The square of each box. The numbers from `count` on stand for the empty squares."""
    assignment = list(range(len(costs)))
    touching = [[edge for edge in edges if box in edge] for box in assignment]
    # The time stays the same for a dense graph, whose boxes have many arrows each.
    moves = round(_MOVES_PER_BOX * count * min(1.5 * count / max(len(edges), 1), 1))
    for move in range(moves):
        one, other = int(rng.random() * count), int(rng.random() * len(assignment))
        arrows = touching[one] + touching[other]
        change = 0.0
        for sign in (-1, 1):
            for tail, head in arrows:
                change += sign * costs[assignment[tail]][assignment[head]]
            assignment[one], assignment[other] = assignment[other], assignment[one]
        temperature = _HOT * (_COLD / _HOT) ** (move / moves)
        if change <= 0 or rng.random() < math.exp(-change / temperature):
            assignment[one], assignment[other] = assignment[other], assignment[one]
    return assignment


def _cross(a: Square, b: Square, c: Square, d: Square) -> bool:
    def side(start: Square, end: Square, point: Square) -> int:
        (x, y), (end_x, end_y) = start, end
        return (end_x - x) * (point[1] - y) - (end_y - y) * (point[0] - x)

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def _centres(
    squares: Sequence[Square], boxes: Sequence[Size], axis: int, spacing: float
) -> list[float]:
    """The centre of each column (axis 0) or row (axis 1)."""
    extents = [0.0] * (max(square[axis] for square in squares) + 1)
    for square, box in zip(squares, boxes, strict=True):
        extents[square[axis]] = max(extents[square[axis]], box[axis] + spacing)
    return [end - extent / 2 for end, extent in zip(accumulate(extents), extents, strict=True)]
