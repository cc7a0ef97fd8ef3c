"""Weka's ARFF files, which declare each column's name and values above the rows."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz import limits
from bnviz.data.dataset import Cells, Dataset, with_distinct_names
from bnviz.data.layout import WEIGHT, Layout
from bnviz.data.numbers import SPACES
from bnviz.data.rows import to_columns
from bnviz.errors import DataError, TooLarge
from bnviz.tasks import tracked
from bnviz.wording import counted, quoted, shorten

_OPENING = re.compile(rb"(\s|%[^\r\n]*+)*+@(relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
# Weka ends a value at a space, but other tools write `very low` without quotes.
_BETWEEN_COMMAS = re.compile(rf"""{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%][^,\t{{}}%]*""")
_BETWEEN_SPACES = re.compile(rf"""{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+""")
_DECLARATION = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
_SPECIAL = re.compile(r"""['"{}%]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")

Lines = Iterator[tuple[int, str]]


class Attribute(NamedTuple):
    """A declared column. Only a nominal one has `states`."""

    name: str
    states: Sequence[str] = ()
    numeric: bool = False

    @property
    def zero(self) -> str:
        """The value that a sparse row leaves out."""
        return self.states[0] if self.states else "0" if self.numeric else ""


def is_arff(data: bytes) -> bool:
    return bool(_OPENING.match(data))


def read(data: bytes, file: str) -> Dataset:
    """`data` is UTF-8. Rows are numbered by their lines."""
    stripped = (line.strip(SPACES) for line in io.TextIOWrapper(io.BytesIO(data), "utf-8"))
    lines = ((at, line) for at, line in enumerate(stripped, 1) if line and line[0] != "%")
    attributes = _attributes(lines, file)
    zeros, numbers = [attribute.zero for attribute in attributes], []

    def rows() -> Iterator[list[str]]:
        for number, line in tracked(lines, f"Reading {file}", data.count(b"\n"), every=100):
            numbers.append(number)
            if len(numbers) * len(zeros) > max(len(data), limits.WORKBOOK_CELLS):
                raise TooLarge(
                    f"{file}: Sparse rows can represent at most {limits.WORKBOOK_CELLS:,} cells. "
                    "Leave out some rows or attributes."
                )
            yield _row(line, zeros, f"{file}, line {number}")

    (*columns, weights), _ = to_columns(rows(), Layout(0, len(zeros) + 1, [], []), file)
    if not numbers:
        raise DataError(f"{file}: There are no rows under @data.")
    columns = [_declared(*pair, numbers, file) for pair in zip(attributes, columns, strict=True)]
    if not weights.holding("1").all():
        columns.append(replace(weights, name=WEIGHT, numeric=True))
    return with_distinct_names(Dataset(file, columns, np.array(numbers), [], ","))


def _attributes(lines: Lines, file: str) -> list[Attribute]:
    """The declarations, which end at @data."""
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if line.lower().startswith("@relation"):
            continue
        if not (declared := _DECLARATION.fullmatch(line)):
            raise DataError(
                f"{file}, line {number}: {shorten(line)!r} declares no attribute. Write "
                "@attribute NAME numeric, or @attribute NAME {yes, no}, and then @data."
            )
        kind = declared[2]
        while kind.startswith("{") and "}" not in line and (more := next(lines, None)):
            kind += "," + ",".join(_tokens(line := more[1]))  # a long list may be wrapped
        attributes.append(_attribute(_text(declared[1]), kind, f"{file}, line {number}"))
        limits.check_columns(file, len(attributes))
    raise DataError(f"{file}: There is no line @data above the rows. Is the file cut off?")


def _attribute(name: str, kind: str, place: str) -> Attribute:
    if kind.startswith("{"):
        tokens = _tokens(kind, _BETWEEN_COMMAS if "," in kind else _BETWEEN_SPACES)
        if tokens[-1] != "}":
            raise DataError(f"{place}: The values of {name} do not end with a brace.")
        states = dict.fromkeys(map(_text, tokens[1:-1]))
        return Attribute(name, [state for state in states if state])
    if not kind.lower().startswith((*_NUMERIC, "string", "date")):
        raise DataError(
            f"{place}: {name} has the type {shorten(kind)!r}. bnviz reads numeric, string and date "
            "attributes, and lists such as {yes, no}."
        )
    return Attribute(name, numeric=kind.lower().startswith(_NUMERIC))


def _row(line: str, zeros: list[str], place: str) -> list[str]:
    """A value for each attribute, and then the row's weight."""
    is_sparse = line.startswith("{")
    if not _SPECIAL.search(line) and len(cells := line.split(",")) == len(zeros):
        return [*("" if cell.strip() == "?" else cell for cell in cells), "1"]
    tokens = _tokens(line, _BETWEEN_COMMAS if "," in line and not is_sparse else _BETWEEN_SPACES)
    weight = "1"
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        *tokens, _, weight, _ = tokens
    if is_sparse:
        return [*_spread(tokens, zeros, place), weight]
    if len(tokens) != len(zeros):
        raise DataError(
            f"{place}: This row has {counted(len(tokens), 'value')}, and the file declares "
            f"{counted(len(zeros), 'attribute')}. Write ? for a missing value, and put quotes "
            "around one with a comma in it."
        )
    return [*map(_text, tokens), weight]


def _spread(tokens: list[str], zeros: list[str], place: str) -> list[str]:
    """The values of a sparse row such as {0 sunny, 3 yes}."""
    indices, values, cells = tokens[1:-1:2], tokens[2:-1:2], zeros.copy()
    fits = all(at.isdecimal() and len(at) < 9 and int(at) < len(zeros) for at in indices)
    if not fits or tokens[-1] != "}" or len(set(indices)) != len(values) or len(tokens) % 2:
        raise DataError(
            f"{place}: A sparse row has pairs of an attribute's number, from 0 to "
            f"{len(zeros) - 1}, and its value, as in {{0 sunny, 3 yes}}."
        )
    for at, value in zip(indices, values, strict=True):
        cells[int(at)] = _text(value)
    return cells


def _tokens(line: str, pattern: re.Pattern[str] = _BETWEEN_COMMAS) -> list[str]:
    return [token.strip() for token in pattern.findall(line) if not token.startswith("%")]


def _text(token: str) -> str:
    """A value without its quotes. A missing one is blank."""
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1]).strip()
    return "" if token == "?" else token


def _declared(attribute: Attribute, cells: Cells, lines: Sequence[int], file: str) -> Cells:
    """The column with its name and, if it is nominal, with all its states in their order."""
    if not attribute.states:
        return replace(cells, name=attribute.name, numeric=attribute.numeric)
    texts = pa.array([*attribute.states, ""], pa.string())
    codes = np.asarray(pc.index_in(cells.texts, texts).fill_null(-1))[cells.codes]
    if codes.min() < 0:
        row = int(codes.argmin())
        states = quoted(attribute.states, "or")
        raise DataError(
            f"{file}, line {lines[row]}: {attribute.name} is {shorten(cells.at(row))!r}, and is "
            f"declared to be {states}. Change the value, or add it to the declaration."
        )
    return Cells.of(attribute.name, texts, codes, ordered=True)
