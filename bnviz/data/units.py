"""Numbers with a unit or a multiplier beside them, such as 72.5 kg and $56.7M."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz.data.dataset import Integers
from bnviz.model.rows import Floats

_GAP = "[ \u00a0\u2009\u202f]"
# Arrow takes 10 ms to compile a pattern with all of Unicode's letters.
_LETTER = '[A-Za-z°²³µ·À-ӿ‰″"℃℉\u3040-\u9fff]'
_CURRENCY = r"[A-Z]{1,2}\$|[₹₩₽₺₪฿₫]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|Rs\.?|kr\.?"
_QUANTITY = (
    rf"^(?P<sign>[-+−]?)(?P<symbol>[$€£¥]?)(?P<currency>{_CURRENCY})?{_GAP}?"
    rf"(?P<figure>[-+−]?[.,]?\d+(?:(?:[.,'’]|{_GAP})\d+)*)(?P<gap>{_GAP}?)"
    rf"(?P<word>{_LETTER}(?:{_LETTER}|[/.%$€£ ])*[23]?)?$"
)
_POWERS = {"k": 3, "K": 3, "M": 6, "B": 9, "bn": 9}
_POWERS_IN_WORDS = {"thousand": 3, "million": 6, "mio": 6, "mrd": 9, "billion": 9, "bn": 9}
_POWERS_OF_MONEY = {"k": 3, "m": 6, "mm": 6, "mn": 6, "b": 9, "t": 12, "tn": 12, "trillion": 12}
_NO_UNITS = {"st", "nd", "rd", "th", "e2", "e3", "E2", "E3"}  # as in 1st and 1e3
_NO_FIGURE = re.compile(r"[^-+\d.,]")
_LONGEST = 16
_MOST_FORMS = 50


class Quantities(NamedTuple):
    """For each text: its number's digits, what they are multiplied by, and its place in `units`.

    That place is -1 where a text is a bare number, or none at all.
    """

    figures: pa.Array
    factors: Floats
    places: Integers
    units: list[str]


def split(texts: pa.Array) -> Quantities | None:
    """The texts taken apart, unless none has a unit or a multiplier, or too many kinds occur.

    >>> found = split(pa.array(["72.5 kg", "$56.7M", "3"]))
    >>> found.figures.to_pylist(), found.factors.tolist(), found.units
    (['72.5', '56.7', '3'], [1.0, 1000000.0, 1.0], ['kg'])
    """
    if not _may_have_units(texts):
        return None
    parts = pc.extract_regex(texts, _QUANTITY)
    sign, symbol, currency, figure, gap, word = (each.fill_null("") for each in parts.flatten())
    forms = pc.binary_join_element_wise(symbol, currency, gap, word, "\t").dictionary_encode()
    if len(forms.dictionary) > _MOST_FORMS:
        return None
    written = [form.split("\t") for form in forms.dictionary.to_pylist()]
    meanings = [_meaning(*form) for form in written]
    if len({form[0] for form in written} - {""}) > 1:  # dollars beside euros
        meanings = [
            (power, f"{form[0]} {unit}".strip())
            for form, (power, unit) in zip(written, meanings, strict=True)
        ]
    if set(meanings) <= {(0, "")}:
        return None
    units = sorted({unit for _, unit in meanings} - {""})
    form = np.asarray(forms.indices)
    with_unit = np.array([meaning != (0, "") for meaning in meanings])[form]
    return Quantities(
        pc.if_else(with_unit, pc.binary_join_element_wise(sign, figure, ""), texts),
        np.array([10.0**power for power, _ in meanings])[form],
        np.array([units.index(unit) if unit else -1 for _, unit in meanings])[form],
        units,
    )


def _may_have_units(texts: pa.Array) -> bool:
    """A quick test. For a few texts, Python is faster than Arrow."""
    return len(texts) > 50 or any(map(_NO_FIGURE.search, texts.to_pylist()))


def _meaning(symbol: str, currency: str, gap: str, word: str) -> tuple[int, str]:
    """The power of ten and the unit. 5M is five million, and 5 M and 5m are not, unless money."""
    first, _, rest = word.strip().partition(" ")
    first, rest = (first[:-1], first[-1]) if first[1:] and first[-1] in "$€£" else (first, rest)
    lower = first.lower().removesuffix(".")
    power = _POWERS_IN_WORDS.get(lower) or (None if gap else _POWERS.get(first))
    if symbol or currency or rest in ("$", "€", "£"):
        power = power or _POWERS_OF_MONEY.get(lower)
    unit = (rest.strip("$€£") if power else word).strip().removesuffix(".")
    if unit in _NO_UNITS or len(unit) > _LONGEST:
        return 0, ""
    return power or 0, " ".join(filter(None, [currency, unit]))


def same(unit: str, other: str) -> bool:
    """
    >>> same("Kg", "kg"), same("years", "year"), same("ms", "m"), same("mW", "MW")
    (True, True, False, False)
    """

    def stem(text: str) -> str:
        text = text if text[:1] in "mM" and len(text) < 4 and text[1:].isupper() else text.lower()
        return text.removesuffix("s") if len(text) > 2 else text

    return stem(unit) == stem(other)
