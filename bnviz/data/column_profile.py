"""The profile of one column: its numbers, its missing values and its node."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz.data import missing, numbers, quantities
from bnviz.data.column import Column, is_count_name
from bnviz.data.dataset import Cells, Dataset
from bnviz.data.values import BLANK, MISSING, UNKNOWN, Lookup, encode
from bnviz.model.reading import Reading
from bnviz.model.rows import Flags, Floats
from bnviz.tasks import cached_property
from bnviz.wording import in_full

_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|idnum|no|nr|key|index|zip|postcode|phone|ticket|row|rownames)\.?|^#)$"
    r"|[a-z]I[dD]$"
)
_MOST_WORDS = 500  # of a column, among which NA may be one


class ColumnProfile:
    """How one column is read. It is used if it has a `node`.

    `problem` stops the learning. `offer` is a choice that would end it or that a notice suggests,
    and `offer_label` says so on a button.
    """

    def __init__(
        self,
        dataset: Dataset,
        cells: Cells,
        choice: Column,
        weights: Floats | None,
        option: Reading | None = None,
    ) -> None:
        self.dataset, self.cells, self.choice, self.option = dataset, cells, choice, option
        self.name = cells.name
        self.node: str | None = None
        self.states: tuple[str, ...] = ()
        source = option or Reading(cells.name)
        self.reading = replace(source, values=dict(choice.values), missing=tuple(choice.missing))
        self.saved: Reading | None = None  # how the node was read before, if it is no new one
        self.ticks: dict[str, str] = {}  # yes and no, if this is a tick box
        self.positions: dict[str, str] = {}  # the codes that were matched with states
        self.split = False  # whether it is replaced by a column for each of its options
        self.notices: list[str] = []
        self.problem = ""
        self.offer: Column | None = None
        self.offer_label = ""
        self._weights = weights

    def with_choice(self, choice: Column) -> "ColumnProfile":
        """A new profile of the same column, with no node yet."""
        entry = ColumnProfile(self.dataset, self.cells, choice, self._weights, self.option)
        entry.ticks = self.ticks
        return entry

    def propose(self, label: str, **changes: Any) -> None:
        """Offer a button that changes these fields of the column's choice."""
        self.offer, self.offer_label = replace(self.choice, **changes), label

    @cached_property
    def rows(self) -> Floats:
        """How many rows have each text."""
        return self.cells.tally(self._weights)

    @property
    def has_id_name(self) -> bool:
        return bool(_ID_NAME.search(self.name))

    @property
    def wants_bins(self) -> bool:
        return self.choice.wants_bins or bool(self.saved and self.saved.cuts)

    @cached_property
    def figures(self) -> quantities.Figures:
        """The texts without their units."""
        unit = self.saved.unit if self.saved else ""
        return quantities.figures(self.cells, self.wants_bins, unit)

    @cached_property
    def values(self) -> Floats:
        """Each text's number, or NaN."""
        return self.figures.numbers(self.mark)

    @cached_property
    def mark(self) -> str:
        """The decimal mark: the chosen one, the column's, the file's, or else the likeliest."""
        if self.choice.decimal:
            return self.choice.decimal
        counts = self.choice.use == "counts" or is_count_name(self.name)
        usual = self.saved.decimal if self.saved else ""
        texts = self.figures.texts
        mark, doubtful = quantities.decimal_mark(self.dataset, self.cells, texts, usual, counts)
        if doubtful:
            marks = mark, numbers.other_mark(mark)
            one, other = (in_full(numbers.parse([doubtful], each)[0]) for each in marks)
            self.notices += [
                f"In {self.name}, {doubtful} is read as {one}.",
                f"If it is {other}, set the decimal mark of {self.name} (decimal, or --decimal).",
            ]
            self.propose(f"It is {other}", decimal=numbers.other_mark(mark))
        return mark

    @cached_property
    def _words(self) -> list[str]:
        """The texts that some row has, and that are neither numbers nor the usual blanks."""
        words = (self.rows > 0) & np.isnan(self.values)
        found = self.cells.texts.take(np.flatnonzero(words)[:_MOST_WORDS]).to_pylist()
        return sorted(set(found) - MISSING - missing.MARKS)

    @cached_property
    def is_measured(self) -> bool:
        """Whether the column holds numbers, but for blanks and a few stray texts."""
        numeric = (self.rows > 0) & ~np.isnan(self.values)
        if not numeric.any() or len(self._words) > quantities.STRAY_TEXTS:
            return False
        strays = self.rows[self._among(self._words)].sum() if self._words else 0
        return bool(numeric.sum() > quantities.FEW_NUMBERS or self.rows[numeric].sum() > strays)

    @cached_property
    def kept(self) -> list[str]:
        """The usual codes for a missing value, such as NA, that are real values here."""
        if self.saved:
            return []
        found = self.texts(self._among(MISSING - {"", *self.choice.missing}) & (self.rows > 0))
        return sorted({t for t in found if t in self.choice.unmapped or self._is_value(t)})

    def _is_value(self, text: str) -> bool:
        if self.cells.ordered:
            return text.lower() not in ("?", "nan", "<na>")
        if text not in ("NA", "na") or not self._words:
            return False
        others = (cells for cells in self.dataset.columns if cells is not self.cells)
        return missing.na_is_a_value(text, self._words, missing_elsewhere=False) and (
            self.has("")
            or missing.na_is_a_value(text, self._words, any(c.holding(text).any() for c in others))
        )

    @cached_property
    def assumed_missing(self) -> list[str]:
        """The marks and numbers that are assumed to mean missing, such as * and -999."""
        if self.cells.ordered:
            return []
        choice, cuts = self.choice, self.saved.cuts if self.saved else ()
        measured = self.wants_bins or (not self.saved and self.is_measured)
        marks = self.texts(self._among(missing.MARKS) & (self.rows > 0))
        found = missing.marks(marks, self._words, measured) if marks else []
        if missing.may_hold_codes(self.values):
            numeric = (self.rows > 0) & ~np.isnan(self.values) & ~self._equal_to(choice.missing)
            values = self.values[numeric]
            codes = missing.codes(values, self.rows[numeric], cuts) if measured else []
            codes = codes or (missing.codes_among_words(values) if self._words else [])
            mentioned = numbers.parse([*choice.values, *choice.unmapped])
            found += [in_full(code) for code in codes if code not in mentioned]
        chosen = {*choice.values, *choice.unmapped, *choice.missing, *self.ticks}
        return [code for code in found if code not in chosen]

    @cached_property
    def present(self) -> Flags:
        """The texts that occur and are not missing values."""
        codes = [*self.choice.missing, *self.assumed_missing]
        blank = self._among(MISSING - {*self.choice.values, *self.kept, *self.ticks})
        if codes:
            blank = blank | self._among(codes) | self._equal_to(codes)
        return (self.rows > 0) & ~blank

    @property
    def numeric(self) -> Flags:
        """The texts that are `present` and are numbers."""
        return np.asarray(self.present & ~np.isnan(self.values))

    def _among(self, texts: Collection[str]) -> Flags:
        return np.asarray(pc.is_in(self.cells.texts, pa.array(list(texts), pa.string())))

    def _equal_to(self, texts: Sequence[str]) -> Flags:
        return np.isin(self.values, numbers.parse(texts))

    @property
    def complaint(self) -> str:
        """The problem, with the options that solve it in Python and in a command."""
        if self.offer and self.offer.by_position:
            return f"{self.problem} Use match_by_position=True, or --match-by-position."
        return f"{self.problem} Use `columns`, or --column, --map, --missing, --cuts or --skip."

    def has(self, text: str) -> bool:
        """Whether the column has this text, or this number in another spelling."""
        return bool(self._among([text]).any() or self._equal_to([text]).any())

    def texts(self, which: Flags) -> list[str]:
        return list(self.cells.texts.filter(which).to_pylist())

    def assign(self, node: str, states: Sequence[str], reading: Reading) -> None:
        if reading.cuts and not self.cells.numeric:
            reading = replace(reading, decimal=self.mark, unit=self.figures.unit or reading.unit)
        self.node, self.states, self.reading = node, tuple(states), reading
        self.lookup: Lookup = encode(self.cells.texts, self.values, states, reading)

    @property
    def blank(self) -> Flags:
        return self.lookup == BLANK if self.node else ~self.present

    @property
    def unknown(self) -> Flags:
        return np.asarray((self.lookup == UNKNOWN) & (self.rows > 0))

    @property
    def fixed_choice(self) -> Column:
        """A choice that reads any subset of the rows in the same way, except for cut points."""
        if not self.node:
            return replace(self.choice, use="options") if self.split else Column("skip")
        reading, known = self.reading, (self.lookup >= 0) & (self.rows > 0)
        if reading.cuts:
            known &= np.isnan(self.values)
        spellings = zip(self.texts(known), self.lookup[known].tolist(), strict=True)
        fixed = replace(
            self.choice,
            values={text: self.states[at] for text, at in spellings} | reading.values,
            missing=sorted({*reading.missing, *self.texts(self.blank & (self.rows > 0))}),
            decimal=self.mark,
        )
        return fixed if self.saved else replace(fixed, use="bins" if reading.cuts else "states")
