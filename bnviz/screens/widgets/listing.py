"""A table of texts for the page."""

from collections.abc import Iterable, Sequence

from bnviz.drawing.json_data import Json

Cell = str | Sequence[str]


def row(key: object, *cells: Cell, mark: str = "", **more: object) -> Json:
    """A cell may have several lines, of which the first is the main one.

    On a slide, a row may have a `bar` behind its last cell, or a list of them for its last cells.
    Or that cell has a `span`: from, through and to. It may have an `event` to send when clicked,
    or the number of the slide `at` which it is in hand.
    """
    lines = [[cell] if isinstance(cell, str) else list(cell) for cell in cells]
    return {"key": str(key), "cells": lines, "mark": mark, **more}


def listing(label: str, head: Sequence[str], rows: Iterable[Json], numbers: int) -> Json:
    """The columns from `numbers` on are set to the right."""
    return {"label": label, "head": list(head), "rows": list(rows), "numbers": numbers}


def count(value: float) -> str:
    """
    >>> count(1200.0), count(3.14), count(0.001)
    ('1,200', '3.1', '<0.1')
    """
    return f"{value:,.0f}" if value % 1 == 0 else "<0.1" if value < 0.05 else f"{value:,.1f}"


def percent(share: float) -> str:
    """
    >>> percent(0), percent(0.002), percent(0.5), percent(0.999)
    ('0%', '<1%', '50%', '>99%')
    """
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
