"""Comparing a probability with a bound."""

from typing import Literal

Side = Literal["above", "below"]
_NOISE = 1e-12


def is_past(belief: float, side: Side, bound: float) -> bool:
    """Whether a belief is strictly above or below a bound, by more than rounding explains."""
    return (belief - bound if side == "above" else bound - belief) > _NOISE * bound
