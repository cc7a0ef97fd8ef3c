"""Recognises the codes for missing that depend on the column: -999, a dash, a star or NA."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from bnviz.model.rows import Floats

_MARKS = {".", "..", "n.a.", "N.A.", "n.a", "N.A", "N/a", "NaT", "\\N"}
_DASHES = {"-", "--", "---", "–", "—", "−", "…", "..."}
MARKS = frozenset({"*", *_MARKS, *_DASHES})
_BESIDE_A_STAR = re.compile(r"\*\*.*|ns|n\.s\.?|\+", re.IGNORECASE)

_NINES = [10**digits - 1 for digits in range(2, 10)]
_LARGE_CODES = [
    *(nines - less for nines in _NINES for less in (0, 1, 2)),
    *(nines // 9 * digit for nines in _NINES for digit in (7, 8)),
    *(nines + fraction for nines in _NINES[:4] for fraction in (0.9, 0.99)),
]
_NEGATIVE_CODES = [-7, -8, -9, *(-code for code in _LARGE_CODES)]
_MANY_NUMBERS = 12

_REGIONS = {"af", "an", "as", "eu", "oc", "sa", "emea", "apac", "latam", "anz", "mea", "row"}
_ELEMENTS = {"k", "cl", "ca", "mg", "fe", "zn", "cu", "li", "mn", "si", "ni", "pb", "br", "al"}
_US_STATES = re.compile(
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]"
    "|T[NX]|UT|V[AT]|W[AIVY]"
)
_NO_CODES = re.compile("[ABCGOT]{2}|NO|SI|JA|OK|KO|HI|LO")  # genotypes and answers


def marks(found: Collection[str], others: Collection[str], measured: bool) -> list[str]:
    """Those of the `MARKS` found in a column that stand for a blank there.

    A dash does so among measurements only, since it is also the opposite of a plus. A star does
    not beside two stars, "ns" for not significant, or a plus.

    >>> marks(["*", "-"], ["yes", "no"], measured=False), marks(["*"], ["**"], measured=False)
    (['*'], [])
    """
    stars = set() if any(map(_BESIDE_A_STAR.fullmatch, others)) else {"*"}
    return sorted((_MARKS | stars | (_DASHES if measured else set())).intersection(found))


def may_hold_codes(values: Floats) -> bool:
    """Whether any number is negative, or as large as the least of the large codes."""
    return bool(((values < 0) | (values >= min(_LARGE_CODES))).any())


def codes(values: Floats, rows: Floats, cuts: Sequence[float] = ()) -> list[float]:
    """The numbers that are codes such as -999, and stand apart from the column's measurements.

    `rows` counts each value. The `cuts` of a node show where its measurements used to lie.

    >>> codes(np.array([-99, 1, 2, 3, 99.0]), np.ones(5)), codes(np.arange(-9.0, 9), np.ones(18))
    ([-99.0, 99.0], [])
    """
    low, high = np.isin(values, _NEGATIVE_CODES), np.isin(values, _LARGE_CODES)
    minus_one = values == -1
    plain = values[~(low | high | minus_one)]
    if not (low | high | minus_one).any() or not len(known := np.append(plain, cuts)):
        return []
    least, most = known.min(), known.max()
    distinct = np.unique(plain)
    many, scale = len(distinct) > _MANY_NUMBERS, not len(cuts) and _is_scale(distinct)
    sure = np.isin(np.abs(values), _NINES) | (rows > 1)
    far = np.abs(values - np.clip(values, least, most)) > most - least
    if least >= 0:
        # Where the bins begin near 0, a small negative number may well be a measurement.
        low &= many | (not len(cuts)) | (values <= -999)
        low &= (low & (sure | (values == -9)) & ((values <= -9) | far)).any()
        low &= (values < -9) | (rows[low].sum() > 1) | far
        low |= minus_one & (least >= 1) & (many or scale) & (len(distinct) > 2)
    else:
        low &= far & many
    high &= far & (values > most) & (scale | (many & ((values > 900) | (rows > 1))))
    high &= (high & sure).any()
    return sorted(set(values[low | high].tolist()))


def codes_among_words(values: Floats) -> list[float]:
    """The only numbers of a column of words, if they are all codes such as -99 and -999."""
    return sorted(set(values.tolist())) if np.isin(-values, _LARGE_CODES).all() else []


def possible_code(values: Floats) -> float | None:
    """A number at an end of the column that may be a code, though it is too near to be sure."""
    distinct = np.unique(values)
    if len(distinct) < 3:
        return None
    least, most = float(distinct[0]), float(distinct[-1])
    if (least in _NEGATIVE_CODES or least == -1) and distinct[1] >= 0 and len(distinct) > 4:
        return least
    apart = most - distinct[-2] >= max(distinct[-2] - least, 2)
    return most if most in (9, *_NINES) and apart else None


def _is_scale(distinct: Floats) -> bool:
    """Whether these are the small whole numbers with which answers are coded."""
    whole = not (distinct % 1).any()
    return len(distinct) > 1 and whole and 0 <= distinct[0] <= 2 and distinct[-1] <= _MANY_NUMBERS


def na_is_a_value(na: str, others: Collection[str], missing_elsewhere: bool) -> bool:
    """Whether NA is North America, Namibia or sodium, to judge by the column's other values.

    The last two give way where the file writes NA for what is missing in other columns.

    >>> na_is_a_value("NA", ["EU", "AS"], False), na_is_a_value("NA", ["NY", "TX"], False)
    (True, False)
    """
    alike = {text.lower() for text in others if text.isupper() == na.isupper()}
    regions = alike & _REGIONS
    if 2 * len(regions) >= len(others) and ("eu" in regions or len(regions) > 1):
        return True
    if missing_elsewhere or len(others) < 2 or len(alike) < len(others):
        return False
    upper = [text.upper() for text in others]
    if all(map(_US_STATES.fullmatch, upper)) or all(map(_NO_CODES.fullmatch, upper)):
        return False
    letters = all(re.fullmatch("[A-Z]{1,2}", text) for text in upper)
    return letters and (len(alike & _ELEMENTS) > 1 or all(len(text) == 2 for text in upper))
