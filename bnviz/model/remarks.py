"""Annotations: a note on some rows of a table, and a text box on the canvas."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Remark:
    """A note on the rows in which some parents have these states."""

    given: tuple[tuple[str, str], ...] = ()
    text: str = ""
    source: str = ""


@dataclass(frozen=True)
class TextBox:
    """A text on the canvas. `position` is its top left corner."""

    text: str
    position: tuple[float, float]
