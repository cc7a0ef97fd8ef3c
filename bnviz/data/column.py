"""The user's choices for one column of data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np

from bnviz import limits
from bnviz.data.values import plain_name
from bnviz.errors import DataError, unknown_name

Use = Literal["auto", "states", "bins", "options", "counts", "weights", "skip"]

_COUNT_NAME = re.compile(
    r"counts?|cnt|freqs?|frequenc(y|ies)|n|(n|num|no\.?|number)(of)?(cases|obs|observations)"
    r"|countof.+|sumof(counts?|freq|n)|count\(.*\)|anzahl(von.+)?|häufigkeit|effectifs?|fréquence"
    r"|frecuencia|recuento|frequenza|conteggio|frequência|contagem|aantal|antal|liczba|počet"
    r"|количество|частота|度数|频数"
)


def is_count_name(name: str) -> bool:
    """Whether a column of this name is likely to count cases."""
    return bool(_COUNT_NAME.fullmatch(plain_name(name)))


@dataclass(frozen=True)
class Column:
    """Choices for one column. Each has a default that is found from the data.

    `values` maps texts to states, and `missing` lists further codes for a blank. `bins` is their
    number, or the cut points. They hold equal counts or, with `widths`, are equally wide. The
    rows with a value in `drop_rows` are left out. Those in `unmapped` are read as they stand,
    whatever is saved with the network or assumed. `decimal` is the mark that the numbers have.
    """

    use: Use = "auto"
    node: str | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    missing: Sequence[str] = ()
    bins: int | Sequence[float] | None = None
    widths: bool = False
    by_position: bool = False
    drop_rows: Sequence[str] = ()
    unmapped: Sequence[str] = ()
    decimal: str = ""

    def __post_init__(self) -> None:
        if self.use not in get_args(Use):
            raise unknown_name("A column has no use", self.use, get_args(Use))
        if isinstance(self.bins, int) and not 2 <= self.bins <= limits.STATES:
            raise DataError(f"The number of bins must be from 2 to {limits.STATES:,}.")
        if self.decimal not in ("", ".", ","):
            raise DataError(f"The decimal mark must be '.' or ',', not {self.decimal!r}.")
        self.__dict__.update(
            unmapped=_texts(self.unmapped),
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

    @property
    def wants_bins(self) -> bool:
        return bool(self.bins) or self.use == "bins"

    def mentions(self, text: str) -> bool:
        """Whether the text is mapped to a state, or is to be read unchanged."""
        return text in self.values or text in self.unmapped


def _texts(given: Sequence[object] | float) -> tuple[str, ...]:
    listed = [given] if isinstance(given, str | int | float) else given
    return tuple(str(each).strip() for each in listed)
