"""Reading the lists of numbers in a file."""

import re
from collections.abc import Sequence

import numpy as np

from bnviz import limits
from bnviz.errors import FormatError
from bnviz.formats.assembly import Locator, located
from bnviz.formats.scanner import NUMBER
from bnviz.model.rows import Floats
from bnviz.wording import shorten

_IS_NUMBER = re.compile(rf"{NUMBER}|[-+]?inf(?:inity)?", re.IGNORECASE)
_ONLY_DIGITS = re.compile(r"[-+.0-9eE]*")


def words(text: str, place: Locator, most: int = limits.CELLS) -> list[str]:
    """Split at spaces, but never into more pieces than any table has."""
    found = text.split(None, most)
    with located(place):
        limits.check_cells(len(found) - most + limits.CELLS)
    return found


def numbers(texts: Sequence[str], place: Locator) -> Floats:
    try:
        if _ONLY_DIGITS.fullmatch("".join(texts)) or all(map(_IS_NUMBER.fullmatch, texts)):
            return np.fromiter(map(float, texts), np.float64, len(texts))
    except ValueError:
        pass
    wrong = next(text for text in texts if not _IS_NUMBER.fullmatch(text))
    raise FormatError(f"{place()}: {shorten(wrong, 40)!r} is not a number.")
