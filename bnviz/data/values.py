"""Encodes the texts of a column as the states of a node."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bnviz.data import numbers
from bnviz.model.reading import Reading
from bnviz.model.rows import Floats
from bnviz.wording import in_full

BLANK, UNKNOWN = -1, -2
MISSING = frozenset(
    ["", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "null", "Null", "NULL"]
) | {"#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}

_MOST_TEXTS = 50_000  # that are looked up one by one; any more are unknown

Key = TypeVar("Key", bound=Hashable)
Lookup = NDArray[np.int16]


def composed(text: str) -> str:
    """One spelling for letters that Unicode can write in two ways."""
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """The text without its letter case, its width, its spacing or a full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def plain_name(name: str) -> str:
    """
    >>> plain_name("Blood_Pressure ") == plain_name("blood pressure")
    True
    """
    return re.sub(r"[\s_.\-]+", "", folded(name))


def unambiguous(pairs: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    """The keys that lead to just one number."""
    found: dict[Key, set[int]] = defaultdict(set)
    for key, number in pairs:
        found[key].add(number)
    return {key: each.pop() for key, each in found.items() if len(each) == 1}


def encode(texts: pa.Array, values: Floats, states: Sequence[str], reading: Reading) -> Lookup:
    """For each text, the number of its state, BLANK or UNKNOWN. `values` are the texts' numbers.

    An exact match wins. Another spelling or letter case counts only if it fits a single state.
    """
    index = {state: at for at, state in enumerate(states)}
    told = {text: index[state] for text, state in reading.values.items()}
    told |= dict.fromkeys(reading.missing, BLANK)
    stripped = unambiguous((state.strip(), at) for state, at in index.items())
    exact = dict.fromkeys(MISSING, BLANK) | stripped | index | told

    lookup = np.full(len(texts), UNKNOWN, dtype=np.int16)
    rest = np.ones(len(texts), dtype=np.bool_)
    if reading.cuts:
        bins = np.array([index.get(state, UNKNOWN) for state in reading.bins])
        measured = ~np.isnan(values)
        lookup[measured] = bins[np.searchsorted(reading.cuts, values[measured], side="right")]
        lookup[(values < reading.edges[0]) | (values > reading.edges[-1])] = UNKNOWN
        rest = ~measured | np.isin(values, list(_by_number(told)))
    named = np.asarray(pc.is_in(texts, pa.array(list(exact), pa.string())))
    places = np.union1d(np.flatnonzero(named), np.flatnonzero(rest)[:_MOST_TEXTS])
    loose = {}
    for at, text in zip(places.tolist(), texts.take(places).to_pylist(), strict=True):
        if (found := exact.get(text, exact.get(composed(text)))) is None:
            loose[at] = text
        else:
            lookup[at] = found
    if loose:
        by_case = unambiguous((folded(text), at) for text, at in (index | told).items())
        by_number = _by_number(index | told)
        for at, text in loose.items():
            lookup[at] = by_number.get(values[at], by_case.get(folded(text), UNKNOWN))
    return lookup


def _by_number(index: Mapping[str, int]) -> dict[float, int]:
    """Where both 1 and 01 are named, 1.0 is the first."""
    parsed = numbers.parse(list(index)).tolist()
    pairs = [(v, text) for v, text in zip(parsed, index, strict=True) if not np.isnan(v)]
    plain = {value: index[text] for value, text in pairs if text == in_full(value)}
    return unambiguous((value, index[text]) for value, text in pairs) | plain
