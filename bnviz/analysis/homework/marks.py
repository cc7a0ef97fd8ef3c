"""What the checker says of one step."""

from typing import Literal, NamedTuple

Slip = Literal[
    "order",
    "left out",
    "used twice",
    "not made yet",
    "wrong variable",
    "wrong scope",
    "evidence ignored",
    "rows swapped",
    "not normalised",
    "too rounded",
    "unreadable",
    "arithmetic",
]


class Mark(NamedTuple):
    """A step is right, or has a `slip`, or is not `done`. `cells` are its wrong numbers."""

    words: str
    slip: Slip | None = None
    cells: tuple[int, ...] = ()
    done: bool = True
