"""One frame of the player, apart from the numbers in its tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bnviz.document.lesson import Moment
from bnviz.drawing.json_data import Json
from bnviz.drawing.player.notation import Line
from bnviz.inference.trace import TraceStep

_MOST_FACTS = 200


@dataclass(frozen=True)
class Frame:
    """What the four views show.

    Graph: in the `picture`, `at` is the box at work, `scope` those drawn into it, and `to` the
    one that its message goes to. Formula: a range of the script's `lines`, and an `extra` one.
    Tables: the working of the factor `term`, or the factors in `tables`, or a list of `facts`.
    A step of a traceback `settles` the state of the box at work.
    """

    moment: Moment
    title: str
    words: str
    lines: tuple[int, int] = (0, 1)
    extra: Line | None = None
    picture: int = 0
    at: int | None = None
    to: int | None = None
    scope: Sequence[int] = ()
    term: int | None = None
    tables: Sequence[int] = ()
    facts: Sequence[Line] = ()
    label: str = ""
    reused: bool = False
    settles: str | None = None


def said(*parts: str | int | Json) -> Line:
    """A line of words with factors and variables among them."""
    return [{"words": part} if isinstance(part, str) else part for part in parts]


def named(variables: Iterable[str]) -> Json:
    return {"names": [(variable, variable) for variable in variables]}


def some(facts: Sequence[Line]) -> list[Line]:
    rest = [said(f"and {len(facts) - _MOST_FACTS:,} more")] if len(facts) > _MOST_FACTS else []
    return [*facts[:_MOST_FACTS], *rest]


def ending(step: TraceStep, gather: str, *, is_evidence: bool = True) -> tuple[str, str]:
    """The title and words of a trace's last step."""
    if not step.trace.given:
        return "The answer", f"{gather} With no findings, the result sums to 1 as it is."
    total = ", which is the probability of the evidence" if is_evidence else ""
    return "Normalise", f"{gather} Divide by the total{total}."
