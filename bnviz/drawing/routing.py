"""Arrow routing: how far each arrow bends to avoid the boxes between its ends.

An arrow is a quadratic Bézier curve from the edge of one box to the edge of another. Its bend is
the distance of the control point from the straight line, to the right of the direction of travel.

The browser is sent the bends. It has its own `curves` and `head`, in frontend/graph/geometry.js,
because an arrow must follow a card that is being dragged. A test holds the two equal.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bnviz.drawing.layout import Size
from bnviz.model.node import Position
from bnviz.model.rows import Floats

_BENDS = 0, 45, -45, 90, -90, 140, -140, 200, -200, 280, -280
_ROUTED_UP_TO = 100  # boxes: among more, every arrow is straight
_CLEARANCE = 6
_HEAD_LENGTH, _HEAD_WIDTH = 11, 10
_T = np.linspace(0, 1, 25)[1:-1, None]
_SAMPLING = np.hstack([(1 - _T) ** 2, 2 * _T * (1 - _T), _T**2])  # times a curve: points on it


class Router:
    """Routes arrows among boxes. An arrow is given by the indices of its two boxes."""

    def __init__(self, centres: Sequence[Position], sizes: Sequence[Size]) -> None:
        self.centres = np.array(centres, float).reshape(-1, 2)
        self.halves = np.array(sizes, float).reshape(-1, 2) / 2

    def bends(self, arrows: Sequence[Sequence[int]]) -> list[int]:
        """For each arrow, the least bend that hides the least of it behind other boxes."""
        if not arrows or len(self.centres) > _ROUTED_UP_TO:
            return [0] * len(arrows)
        ends, grid = np.array(arrows), _Grid(self.centres, self.halves + _CLEARANCE)
        lengths = _length(self.centres[ends[:, 1]] - self.centres[ends[:, 0]])[:, 0]
        costs, blocked = np.full((len(_BENDS), len(ends)), np.inf), np.arange(len(ends))
        for cost, bend in zip(costs, _BENDS, strict=True):
            hidden = grid.hidden(_SAMPLING @ self.curves(ends[blocked], bend), ends[blocked])
            # The samples of a bent curve lie further apart, so each stands for more of it.
            cost[blocked] = 2 * hidden * (1 + abs(bend) / lengths[blocked]) + abs(bend) / 100
            if not (blocked := blocked[hidden > 0]).size:
                break
        return [_BENDS[best] for best in costs.argmin(axis=0)]

    def curves(self, arrows: ArrayLike, bends: ArrayLike) -> Floats:
        """For each arrow: its start, its control point and its end."""
        tails, heads = np.array(arrows, int).reshape(-1, 2).T

        def edge(boxes: NDArray[np.intp], towards: Floats) -> Floats:
            way = towards - self.centres[boxes]
            reach = (np.abs(way) / (self.halves[boxes] + 1)).max(axis=1, keepdims=True)
            return np.asarray(self.centres[boxes] + way / np.where(reach, reach, 1))

        way = self.centres[heads] - self.centres[tails]
        middle = (edge(tails, self.centres[heads]) + edge(heads, self.centres[tails])) / 2
        control = middle + np.reshape(bends, (-1, 1)) * _turned(way) / _length(way)
        return np.stack([edge(tails, control), control, edge(heads, control)], axis=1)


def head(curve: Floats) -> Floats:
    """The corners of the triangle at the end of a curve, tip first."""
    _, control, tip = curve
    way = (tip - control) / _length(tip - control)
    base, side = tip - _HEAD_LENGTH * way, _HEAD_WIDTH / 2 * _turned(way)
    return np.array([tip, base + side, base - side])


class _Grid:
    """The plane, cut along every edge of every box. A cell is wholly in a box, or wholly out."""

    def __init__(self, centres: Floats, halves: Floats) -> None:
        lows, highs = (centres - halves).T[..., None], (centres + halves).T[..., None]
        self.cuts = np.sort(np.hstack([lows, highs])[..., 0])
        starts = np.insert(self.cuts, 0, -np.inf, axis=1)[:, None]
        self.columns, self.rows = (lows <= starts) & (starts < highs)  # those that each box covers
        self.boxes_over = self.columns.T.astype(np.float32) @ self.rows

    def hidden(self, points: Floats, ends: NDArray[np.intp]) -> NDArray[np.intp]:
        """How many of each arrow's points lie in a box that is not one of its ends."""
        column, row = (self.cuts[axis].searchsorted(points[..., axis], "right") for axis in (0, 1))
        own = sum(self.columns[box, column] & self.rows[box, row] for box in ends.T[..., None])
        return np.asarray((self.boxes_over[column, row] > own).sum(axis=1))


def _length(vectors: Floats) -> Floats:
    """1 for a zero vector, so that it is safe to divide by."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.where(length, length, 1)


def _turned(vectors: Floats) -> Floats:
    return np.stack([-vectors[..., 1], vectors[..., 0]], axis=-1)
