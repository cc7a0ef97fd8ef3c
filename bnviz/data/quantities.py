"""The numbers of a whole column: their common unit, and their decimal mark."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz.data import numbers, units
from bnviz.data.dataset import Cells, Dataset
from bnviz.model.rows import Floats

FEW_NUMBERS = 12  # that each get a state
FEW_TEXTS = 50  # likewise
STRAY_TEXTS = 5  # among numbers, such as "<5" or "unknown"
_SAMPLE = 1000
_FIGURE = r"^\W?\W?\d.*\d$|^\W?\d$"
_CODE = re.compile(r"\d\d?([A-Za-z]?)")


class Figures(NamedTuple):
    """A column's texts without their common `unit`, and what each is multiplied by.

    `mixed` lists the units if there are several, so that the numbers cannot be compared.
    """

    texts: pa.Array
    factors: Floats | None = None
    unit: str = ""
    mixed: tuple[str, ...] = ()

    def numbers(self, mark: str) -> Floats:
        values = numbers.parse(self.texts, mark)
        if self.factors is None:
            return values
        return np.where(self.factors == 1, values, np.round(values * self.factors, 3))


def figures(cells: Cells, to_bin: bool, unit: str) -> Figures:
    """A column without its unit. Unless `to_bin`, a few texts such as "5 mg" stay categories.

    With a `unit`, a text that has another is no number.
    """
    texts, plain = cells.texts, Figures(cells.texts)
    if cells.numeric or not numbers.may_hold(texts):
        return plain
    if len(texts) > _SAMPLE and not units.split(texts[:: len(texts) // _SAMPLE]):
        return plain
    if not (found := units.split(texts)):
        return plain
    rows = cells.tally()
    numeric = (rows > 0) & np.asarray(pc.match_substring_regex(found.figures, _FIGURE))
    named = found.places >= 0
    if not unit and named.any():
        common = found.units[int(np.bincount(found.places[named], rows[named]).argmax())]
        unit = common if 2 * rows[named].sum() >= rows[numeric].sum() else ""
    own = [at for at, each in enumerate(found.units) if units.same(each, unit)]
    foreign = named & ~np.isin(found.places, own)
    with_unit = int(((named | (found.factors != 1)) & ~foreign & numeric).sum())
    if not to_bin:
        count = int(numeric.sum())
        if count <= FEW_NUMBERS and count <= max(rows[numeric].sum() / 2, 4):
            return plain
        if _are_codes(texts.filter(numeric), rows[numeric].sum()):
            return plain
        if (foreign & numeric).sum() > STRAY_TEXTS:
            return Figures(pc.if_else(named, "", texts), mixed=tuple(found.units))
        if with_unit <= STRAY_TEXTS and 2 * with_unit < count:
            return plain
    return Figures(pc.if_else(foreign, "", found.figures), found.factors, unit)


def _are_codes(texts: pa.Array, rows: float) -> bool:
    """Whether these are names such as 12B, of seats or classes. Only 12K is likelier a number."""
    if len(texts) > min(FEW_TEXTS, rows / 2):
        return False
    found = [_CODE.fullmatch(text) for text in texts.to_pylist()]
    letters = {code[1] for code in found if code} - {""}
    return all(found) and (len(letters) > 1 or any(map(str.isupper, letters - {"K"})))


def decimal_mark(
    dataset: Dataset, cells: Cells, texts: pa.Array, usual: str, counts: bool
) -> tuple[str, str | None]:
    """The column's decimal mark, with a number such as 1.234 if that is worth pointing out.

    `usual` is the mark of the file that the node was learned from. `counts` are whole numbers.
    """
    separator = dataset.separator
    if cells.numeric or not numbers.may_hold(texts):
        return ".", None
    if mark := numbers.decimal_mark(texts):
        return mark, None
    if not numbers.any_match(texts, "[.,]"):
        return (dataset.decimal_mark if separator not in ("", ",") else None) or ".", None
    doubtful = numbers.doubtful(texts)
    if thousands := numbers.thousands_mark(texts):
        return numbers.other_mark(thousands), doubtful
    wholes = numbers.any_match(texts, r"^-?[1-9]\d{0,2}$")
    if doubtful and counts and (wholes or "," in doubtful):
        return "." if "," in doubtful else ",", doubtful
    if mark := dataset.decimal_mark:
        return mark, None if separator else doubtful
    if not doubtful:
        return ".", None
    mark = "."
    if separator != "," and usual:
        mark = usual
    elif separator == ";" and ("," in doubtful or wholes):
        mark = ","
    usual_form = mark == "." and "," not in doubtful and separator not in (";", "")
    return mark, None if usual_form else doubtful
