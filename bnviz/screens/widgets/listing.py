"""A table of texts, as data for frontend/widgets/listing.js."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from typing_extensions import TypedDict

from bnviz.screens.widgets.controls import Action


class _RowExtras(TypedDict, total=False):
    mark: str  # a CSS class
    bar: float | list[float]  # drawn behind the last cell, or the last cells
    span: tuple[float, float, float]  # two bars in the last cell: one end, the middle, the other
    action: Action  # sent on a click
    at: int  # the slide on which the row is highlighted
    since: int  # the first such slide, if there are several


class ListingRow(_RowExtras):
    key: str
    cells: list[list[str]]  # the lines of each, with the main one first


class TextTable(TypedDict):
    label: str
    head: list[str]
    rows: list[ListingRow]
    numbers: int | None  # the columns from this one on are aligned to the right


def row(key: object, *cells: str | Sequence[str], **extras: Unpack[_RowExtras]) -> ListingRow:
    lines = [[cell] if isinstance(cell, str) else list(cell) for cell in cells]
    return ListingRow(key=str(key), cells=lines, **extras)


def listing(
    label: str, head: Sequence[str], rows: Iterable[ListingRow], numbers: int | None = None
) -> TextTable:
    return TextTable(label=label, head=list(head), rows=list(rows), numbers=numbers)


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
