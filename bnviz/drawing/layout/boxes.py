"""Boxes given by number, and the size of a layout of them."""

from collections.abc import Mapping, Sequence

from bnviz.model.node import Position

Size = tuple[float, float]
Edge = tuple[int, int]
Positions = dict[int, Position]

ASPECT = 1.4  # of the canvas
_MOST_STRETCH = 1.4


def bounds(positions: Mapping[int, Position], boxes: Sequence[Size]) -> tuple[float, ...]:
    """Left, top, width and height."""
    starts, ends = (
        [
            [at[axis] + side * boxes[box][axis] / 2 for box, at in positions.items()]
            for axis in (0, 1)
        ]
        for side in (-1, 1)
    )
    left, top = map(min, starts)
    return left, top, max(ends[0]) - left, max(ends[1]) - top


def canvas_height(positions: Mapping[int, Position], boxes: Sequence[Size]) -> float:
    """The height of the smallest canvas that shows the boxes at full size."""
    _, _, width, height = bounds(positions, boxes)
    return max(width / ASPECT, height)


def stretched(positions: Positions, boxes: Sequence[Size]) -> Positions:
    """The layout stretched towards the canvas's shape, which makes its arrows longer."""
    _, _, width, height = bounds(positions, boxes)
    across = min(max(ASPECT * height / width, 1), _MOST_STRETCH)
    down = min(max(width / ASPECT / height, 1), _MOST_STRETCH)
    return {box: (across * x, down * y) for box, (x, y) in positions.items()}
