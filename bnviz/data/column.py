"""What a user says about a column, and what is made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz import limits
from bnviz.data import numbers
from bnviz.data.sheet import Cells, Sheet
from bnviz.data.values import BLANK, MISSING, UNKNOWN, Lookup, encode
from bnviz.errors import DataError, unknown_name
from bnviz.model.reading import Reading
from bnviz.model.rows import Flags, Floats

Use = Literal["auto", "states", "bins", "counts", "skip"]
Kind = Literal["categories", "numbers", "dates", "identifier", "text", "empty"]


@dataclass(frozen=True)
class Column:
    """Choices for one column. Each has a default that is found from the data.

    `values` maps texts to states, and `missing` lists further codes for a blank. `bins` is their
    number, or the cut points. They hold equal counts or, with `widths`, are equally wide. The
    rows with a value in `drop_rows` are left out.
    """

    use: Use = "auto"
    node: str | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    missing: Sequence[str] = ()
    bins: int | Sequence[float] | None = None
    widths: bool = False
    by_position: bool = False
    drop_rows: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.use not in get_args(Use):
            raise unknown_name("A column has no use", self.use, get_args(Use))
        if isinstance(self.bins, int) and not 2 <= self.bins <= limits.STATES:
            raise DataError(f"The number of bins must be from 2 to {limits.STATES:,}.")
        self.__dict__.update(
            missing=_texts(self.missing),
            drop_rows=_texts(self.drop_rows),
            values={str(text).strip(): str(state) for text, state in self.values.items()},
        )
        if self.bins is not None and not isinstance(self.bins, int):
            try:
                cuts = tuple(sorted({float(cut) for cut in self.bins}))
            except (TypeError, ValueError):
                cuts = ()
            if not cuts or isinstance(self.bins, str) or not np.isfinite(cuts).all():
                raise DataError("Give the bins as their number, or as a list of cut points.")
            self.__dict__["bins"] = cuts


def _texts(given: Sequence[object] | float) -> tuple[str, ...]:
    return tuple(
        str(each).strip() for each in ([given] if isinstance(given, str | int | float) else given)
    )


class Entry:
    """One column in a profile. It is used if it has a `node`.

    `problem` stops the learning, and `offer` names a choice that would end it.
    """

    def __init__(self, sheet: Sheet, cells: Cells, choice: Column, weights: Floats | None) -> None:
        self.sheet, self.cells, self.choice = sheet, cells, choice
        self.name = cells.name
        self.node: str | None = None
        self.states: tuple[str, ...] = ()
        self.reading = Reading(cells.name, dict(choice.values), tuple(choice.missing))
        self.notices: list[str] = []
        self.problem = ""
        self.usual_mark = ""  # that of the file which the node was learned from
        self.offer: Column | None = None
        self._weights = weights

    @cached_property
    def rows(self) -> Floats:
        """How many rows have each text."""
        return self.cells.tally(self._weights)

    @cached_property
    def values(self) -> Floats:
        """Each text's number, or NaN."""
        return numbers.parse(self.cells.texts, self.mark)

    @cached_property
    def mark(self) -> str:
        """The decimal mark: the column's, or else the file's, or else the likeliest."""
        texts, separator = self.cells.texts, self.sheet.separator
        if not numbers.may_hold(texts):
            return "."
        if mark := numbers.decimal_mark(texts) or (separator and self.sheet.decimal_mark):
            return mark
        if not (doubtful := numbers.doubtful(texts)):
            return "."
        mark = "."
        if separator not in ("", ",") and self.usual_mark:
            mark = self.usual_mark
        elif separator == ";" and ("," in doubtful or numbers.has_small_wholes(texts)):
            mark = ","
        if "," in doubtful or separator == ";" or mark == ",":
            [value] = numbers.parse(pa.array([doubtful]), mark)
            self.notices.append(f"In {self.name}, {doubtful} is read as {numbers.spelled(value)}.")
        return mark

    @cached_property
    def present(self) -> Flags:
        """The texts that some row has, and that are no blanks."""
        codes = [*MISSING - self.choice.values.keys(), *self.choice.missing]
        blank = np.asarray(pc.is_in(self.cells.texts, pa.array(codes, pa.string())))
        if self.choice.missing:
            blank = blank | np.isin(self.values, numbers.parse(pa.array(self.choice.missing), "."))
        present: Flags = (self.rows > 0) & ~blank
        return present

    @property
    def complaint(self) -> str:
        """The problem, with the way out in a program and on the command line."""
        if self.offer and self.offer.by_position:
            return f"{self.problem} Use match_by_position=True, or --match-by-position."
        return f"{self.problem} Use `columns`, or --column, --map, --missing or --skip."

    def has(self, text: str) -> bool:
        """Whether the column has this text, or this number in another spelling."""
        [value] = numbers.parse(pa.array([text]), ".")
        return bool(pc.any(pc.equal(self.cells.texts, text)).as_py() or value in self.values)

    def texts(self, which: Flags) -> list[str]:
        return list(self.cells.texts.filter(which).to_pylist())

    def assign(self, node: str, states: Sequence[str], reading: Reading) -> None:
        if reading.cuts and self.sheet.separator:
            reading = replace(reading, decimal=self.mark)
        self.node, self.states, self.reading = node, tuple(states), reading
        self.lookup: Lookup = encode(self.cells.texts, self.values, states, reading)

    @property
    def blank(self) -> Flags:
        return self.lookup == BLANK if self.node else ~self.present

    @property
    def unknown(self) -> Flags:
        found: Flags = (self.lookup == UNKNOWN) & (self.rows > 0)
        return found
