"""Compares a row with the rows below it, to tell a header from data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from bnviz.data.numbers import SPACES
from bnviz.data.values import MISSING
from bnviz.tasks import cached_property

Row = Sequence[str]

_NUMBER = re.compile(r"[$€£]?[-+−]?[\d.,' ]*\d[.,]?([eE][-+]?\d+)?\s?[%€]?")
_DATE = re.compile(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}.*")


class Values:
    """The values that one column has in some rows."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.times = {text: times for text, times in Counter(cells).items() if text not in MISSING}
        self.count = sum(self.times.values())
        self.has_blanks = self.count < len(cells)
        self._folded = set(map(str.casefold, self.times))

    def __contains__(self, text: str) -> bool:
        return text.casefold() in self._folded

    @cached_property
    def figures(self) -> int:
        """How many rows have a number or a date."""
        return sum(times for text, times in self.times.items() if is_figure(text))

    @property
    def are_few(self) -> bool:
        """Whether the rows repeat so few values that a new one would be a surprise."""
        return 0 < 4 * len(self.times) <= self.count and 1 not in self.times.values()

    def are_ticks_of(self, text: str) -> bool:
        """Whether each row has this text or a blank, as the column of a tick box has."""
        return self.has_blanks and self.times.keys() == {text}


class Votes(NamedTuple):
    """Votes for a row's cells being like their columns, for unlike, and for words over numbers."""

    like: int
    unlike: int
    over_numbers: int


def columns_of(rows: Iterable[Row], width: int = 0) -> list[Values]:
    """The values of each column, and of at least `width` columns."""
    columns = list(map(Values, zip_longest(*rows, fillvalue="")))
    return columns + [Values(())] * (width - len(columns))


def votes(row: Row, columns: Sequence[Values]) -> Votes:
    like = unlike = over_numbers = 0
    for cell, values in zip(row, columns, strict=False):
        if not cell or not values.count:
            continue
        numeric, different = values.figures >= 0.9 * values.count, len(values.times)
        if cell in MISSING or cell in values:
            like += 1 + (cell in values.times)
        elif numeric and not is_figure(cell):
            over_numbers += 1
            unlike += 1
        elif numeric and different > min(5, values.count / 2):
            like += 1
        elif 2 * different <= values.count:
            unlike += 1 + (10 * different <= values.count)
    return Votes(like, unlike, over_numbers)


def is_figure(text: str) -> bool:
    """Whether the text is a number or a date."""
    return bool(_NUMBER.fullmatch(text[:40]) or _DATE.fullmatch(text[:40]))


def is_word(text: str) -> bool:
    """Whether the text could be a name: it is no number, no date and no code for missing."""
    return text not in MISSING and not is_figure(text)


def trimmed(row: Row) -> list[str]:
    return [cell.strip(SPACES) for cell in row]


def filled(row: Row) -> int:
    """How many cells of the row are not empty."""
    return len(row) - row.count("")
