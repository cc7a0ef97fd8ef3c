"""Splits multiple-choice answers such as "Bus;Tram" into a yes/no column for each option."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from bnviz.data.answers import NO, YES
from bnviz.data.dataset import Cells, Dataset
from bnviz.data.numbers import any_match
from bnviz.data.values import MISSING, folded
from bnviz.errors import DataError
from bnviz.model.reading import Reading

_SEPARATORS = ";|\n,"
_MOST_OFFERED = 30
_MOST_OPTIONS = 200
_MOST_ANSWERS = 20_000  # different ones


def column_name(reading: Reading) -> str:
    """The name of the column that is read. An option has its own, such as "Travel [Bus]"."""
    return f"{reading.column} [{reading.option}]" if reading.option else reading.column


def has_column(dataset: Dataset, name: str) -> bool:
    """Whether the name is that of a column, or could be that of one of a column's options."""
    return any(
        name == cells.name or (name.startswith(f"{cells.name} [") and name.endswith("]"))
        for cells in dataset.columns
    )


def separator_of(cells: Cells) -> str:
    """What stands between the options, or "" if no cell has several."""
    return next((each for each in _SEPARATORS if any_match(cells.texts, f"[{each}]")), "")


def offered(cells: Cells) -> list[str]:
    """The column's options, if it seems to hold checkbox answers.

    Those have more or fewer parts, which recur. "Austin, TX" always has two.
    """
    if cells.numeric or len(cells.texts) > _MOST_ANSWERS or not (separator := separator_of(cells)):
        return []
    texts = set(cells.texts.to_pylist()) - MISSING
    if separator == "," and any(text[:1].isdigit() or text[:1] in "$€£-(" for text in texts):
        return []
    answers = [_parts(text, separator) for text in sorted(texts)]
    times = Counter(part for answer in answers for part in answer)
    recurring = [part for part, count in times.items() if count > 1]
    varied = len(set(map(len, answers))) > 1
    most_recur = 2 * sum(times[part] for part in recurring) > times.total()
    return sorted(times) if varied and most_recur and 1 < len(recurring) <= _MOST_OFFERED else []


def split(
    cells: Cells, separator: str, known: Iterable[str], missing: Iterable[str]
) -> list[tuple[Reading, Cells]]:
    """A column for each option that is `known` or occurs. An empty cell has none of them ticked."""
    if len(cells.texts) > _MOST_ANSWERS:
        raise _too_many(cells)
    texts, blanks = cells.texts.to_pylist(), (MISSING - {""}).union(missing)
    names = {folded(name): name for name in known}
    ticked: dict[str, list[int]] = {key: [] for key in names}
    for at in np.flatnonzero(cells.tally()).tolist():
        for part in _parts(texts[at], separator) if texts[at] not in blanks else ():
            names.setdefault(folded(part), part)
            ticked.setdefault(folded(part), []).append(at)
    if len(names) > _MOST_OPTIONS:
        raise _too_many(cells)
    states, columns = pa.array([YES, NO, ""]), []
    unticked = np.array([2 if text in blanks else 1 for text in texts], dtype=np.uint8)
    for key in sorted(names):
        codes = unticked.copy()
        codes[ticked[key]] = 0
        option = Reading(cells.name, option=names[key], separator=separator)
        column = Cells(column_name(option), states, codes[cells.codes], ordered=True)
        columns.append((option, column))
    return columns


def _parts(text: str, separator: str) -> list[str]:
    return [part for part in map(str.strip, text.split(separator)) if part]


def _too_many(cells: Cells) -> DataError:
    return DataError(
        f"{cells.name} has too many different answers for a node for each option. "
        f"There can be {_MOST_OPTIONS} options. Leave the column out."
    )
