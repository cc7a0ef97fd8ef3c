"""Pasting a block of cells into a table. Rows and columns that have labels are placed by them."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from bnviz.editing.cells import TypeCells
from bnviz.editing.edit import DocumentBuilder, NodeEdit
from bnviz.editing.gates import TypeGate, gate_of
from bnviz.errors import InvalidEdit
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.numerals import parse, split
from bnviz.model.rows import ROUNDED
from bnviz.wording import counted, in_words, shorten

TextRows = list[list[str]]
TypedCell = tuple[int, str, str]  # a row's number, a state and a text

_SUM = re.compile(r"sum|total|[✓✎○].*", re.IGNORECASE)  # the grid's last column


class PasteCells(NodeEdit):
    """Paste a block at the cursor. `row` counts among the rows that agree with `given`.

    `column` counts from the first state, so it is negative on a parent. A block that does not fit
    is refused whole.
    """

    text: str
    row: int = 0
    column: int = 0
    given: Mapping[str, str] = field(default_factory=dict)
    first: int = 0  # the first row on show, in a table that is shown in parts

    def make_for(self, change: DocumentBuilder, node: Node) -> None:
        network, block = change.network, _block(self.text)
        rows = network.rows_where(self.node, self.given)[max(self.first + self.row, 0) :]
        table = _Target(network, node, self.given, rows, self.column)
        with _refused_whole():
            cells, how = table.cells(block)
        if any(text.startswith("0,") for *_, text in cells):  # decimal commas, so 1,000 means 1
            cells = [(row, state, "1" if text == "1,000" else text) for row, state, text in cells]
        TypeCells(self.node, cells).make(change)
        if how:
            change.notices.append(how)


class PasteInGate(NodeEdit):
    """Paste a block of numbers into a noisy gate, starting at this row of its form."""

    text: str
    row: int = 0
    column: int = 0

    def make_for(self, change: DocumentBuilder, node: Node) -> None:
        block = _block(self.text)
        rows = gate_of(node).rows_in_use()[max(self.row, 0) :]
        states = node.states[max(self.column, 0) : -1]
        with _refused_whole():
            _check_numbers([text for line in block for text in line])
            _check_fit(block, len(rows), len(states))
        cells = [
            (row, state, text)
            for row, line in zip(rows, block, strict=False)
            for state, text in zip(states, line, strict=False)
        ]
        TypeGate(node.name, cells).make(change)


@contextmanager
def _refused_whole() -> Iterator[None]:
    try:
        yield
    except InvalidEdit as error:
        raise InvalidEdit(f"Nothing was pasted. {error}") from None


class _Columns(NamedTuple):
    """Which column of the block has each parent's labels, and which has each state's numbers."""

    parents: dict[str, int]
    states: dict[str, int]


@dataclass(frozen=True)
class _Target:
    """The table that a block is pasted into. `rows` are those from the cursor down."""

    network: Network
    node: Node
    given: Mapping[str, str]
    rows: Sequence[int]
    column: int

    def cells(self, block: TextRows) -> tuple[list[TypedCell], str]:
        """The block's cells in their places, and a notice that says how they were placed.

        GeNIe and some textbooks transpose the table, with a row for each state. If the labels fit
        both layouts, the one whose distributions sum to 1 is used.
        """
        transposed: list[TypedCell] = []
        with suppress(InvalidEdit):
            transposed = self._transposed(block)
        try:
            cells, how = self._upright(block)
        except InvalidEdit:
            if not transposed:
                raise
            cells, how = [], ""
        if not transposed or _numbers(cells) == _numbers(transposed):
            return cells, how
        if cells and _are_distributions(cells) == _are_distributions(transposed):
            raise InvalidEdit(
                f"Either the rows or the columns could be the states of {self.node.name}. Write "
                "the parent's name in each of its labels, as in Parent=state."
            )
        if cells and _are_distributions(cells):
            return cells, how
        how = "The block had a row for each state. Its cells were placed by their labels."
        return transposed, how

    def _upright(self, block: TextRows) -> tuple[list[TypedCell], str]:
        while len(block) > 1 and self._is_title(block[0]):
            block = block[1:]
        if self._is_header(block):
            columns = self._named_columns(block[0], block[1:])
            return self._placed(block[1:], columns), "The cells were placed by their labels."
        if all(_SUM.fullmatch(line[-1]) for line in block) and len(block[0]) > 1:
            block = [line[:-1] for line in block]
        width, states = len(block[0]), self.node.states
        count = self._label_count(block)
        whole_rows = width - count == len(states) and (count or self.column < 0)
        if self.column < 0 and not count and not whole_rows:
            raise InvalidEdit("The cursor is on a parent's column. Click the first cell to fill.")
        room = states if whole_rows else states[max(self.column, 0) :]
        parents = self._label_columns(block, range(count), {})
        numbers = [line[count:] for line in block]
        _check_fit(numbers, len(block) if count else len(self.rows), len(room))
        columns = _Columns(parents, dict(zip(room, range(count, width), strict=False)))
        how = f"The rows were placed by their labels, read as {', then '.join(parents)}."
        return self._placed(block, columns), how if parents else ""

    def _label_count(self, block: TextRows) -> int:
        """How many columns hold labels. The block's width reveals labels such as 0 and 1."""
        first, parents = block[0], len(self.node.parents)
        words = [at for at, text in enumerate(first[:-1][:parents], 1) if not _is_number(text)]
        numbered = any(
            map(_is_number, (s for p in self.node.parents for s in self.network[p].states))
        )
        beyond = len(first) - len(self.node.states)
        return max([0, *words, beyond if numbered and beyond <= parents else 0])

    def _transposed(self, block: TextRows) -> list[TypedCell]:
        lines = [list(column) for column in zip(*filter(any, block), strict=True)]
        if not lines or not self._is_header(lines) or all(map(_is_number, lines[0])):
            raise InvalidEdit("The block has no column of states.")
        columns = self._named_columns(lines[0], lines[1:])
        whole = columns.parents or len(lines) - 1 == self.node.unfilled.size
        if not whole or len(columns.states) < len(self.node.states):
            raise InvalidEdit("The block is not a whole table with a row for each state.")
        return self._placed(lines[1:], columns)

    def _is_title(self, line: Sequence[str]) -> bool:
        """Whether it holds only the node's name, as in the exported workbook."""
        titles = (self.node.name, self.node.label)
        words = [text for text in line if text]
        return len(words) == 1 and words[0].startswith(tuple(filter(None, titles)))

    def _is_header(self, block: TextRows) -> bool:
        """Whether the first line names states. Names such as 0 and 1 may be a row of numbers."""
        line = [text for text in block[0] if not _SUM.fullmatch(text) or self._state(text)]
        if len(block) < 2 or not line or not self._state(line[-1]):
            return False
        if not _is_number(line[-1]) or any(map(self._parent, line)):
            return True
        distinct = len(set(map(self._state, line[-len(self.node.states) :])) - {None})
        too_tall = len(block) > (self.node.unfilled.size if line[0] else 1)
        return distinct == len(self.node.states) and (too_tall or len(line) < len(block[0]))

    def _named_columns(self, header: Sequence[str], block: TextRows) -> _Columns:
        parents: dict[str, int] = {}
        states: dict[str, int] = {}
        unnamed = []
        for at, text in enumerate(header):
            parent, state = self._parent(text), self._state(text)
            if parent and parent not in parents and not (state and _all_numbers(block, at)):
                parents[parent] = at
            elif state in states:
                raise InvalidEdit(f"Two columns are headed {state}.")
            elif state:
                states[state] = at
            elif text in ("", self.node.name):
                unnamed += [at] if any(line[at] for line in block) else []
            elif not _SUM.fullmatch(text):
                raise InvalidEdit(
                    f"The heading {shorten(text, 30)!r} is not a state or a parent of "
                    f"{self.node.name}."
                )
        return _Columns(self._label_columns(block, unnamed, parents), states)

    def _label_columns(
        self, block: TextRows, columns: Sequence[int], named: dict[str, int]
    ) -> dict[str, int]:
        """Each parent's column. Those with no heading are read in the grid's order if they fit."""
        if not columns:
            return named
        left = [parent for parent in self.node.parents if parent not in named]
        if len(columns) < len(left):
            left = [parent for parent in left if parent not in self.given]
        if len(columns) != len(left):
            raise InvalidEdit(
                f"The block has {counted(len(columns), 'column')} of labels with no heading. "
                f"It needs {f'one for each of {in_words(left)}' if left else 'none'}."
            )
        labels = {at: {line[at] for line in block} - {""} for at in columns}
        fits = {
            at: [p for p in left if all(_match(text, self.network[p]) for text in texts)]
            for at, texts in labels.items()
        }
        in_order = dict(zip(left, columns, strict=True))
        if all(p in fits[at] for p, at in in_order.items()) or not all(fits.values()):
            return named | in_order
        by_fit = {found[0]: at for at, found in fits.items() if len(found) == 1}
        if len(by_fit) < len(left):
            raise InvalidEdit("The labels fit more than one parent. Copy their headings too.")
        return named | by_fit

    def _placed(self, block: TextRows, columns: _Columns) -> list[TypedCell]:
        if columns.parents:
            block = list(filter(any, block))
            rows: Sequence[int] = list(self._labelled_rows(block, columns.parents))
        else:
            _check_fit(block, len(self.rows), len(block[0]))
            rows = self.rows
        cells = [
            (row, state, line[at])
            for row, line in zip(rows, block, strict=False)
            for state, at in columns.states.items()
        ]
        _check_numbers([text for *_, text in cells])
        return cells

    def _labelled_rows(self, block: TextRows, columns: Mapping[str, int]) -> Iterator[int]:
        """The table's row for each line. A blank label repeats the one above it."""
        if lacking := [p for p in self.node.parents if p not in columns and p not in self.given]:
            raise InvalidEdit(f"The rows have no labels for {in_words(lacking)}.")
        case, seen = dict(self.given), set()
        for line in block:
            for parent, at in columns.items():
                if line[at] or parent not in case:
                    if (state := _match(line[at], self.network[parent])) is None:
                        raise InvalidEdit(f"{shorten(line[at], 30)!r} is not a state of {parent}.")
                    case[parent] = state
            index = tuple(self.network[p].index(case[p]) for p in self.node.parents)
            if index in seen:
                words = ", ".join(f"{parent}={case[parent]}" for parent in self.node.parents)
                raise InvalidEdit(f"The block has two rows for {words}.")
            seen.add(index)
            yield self.network.row_number(self.node.name, index)

    def _state(self, text: str) -> str | None:
        return _match(text, self.node)

    def _parent(self, text: str) -> str | None:
        return _named(text, self.node.parents)


def _block(text: str) -> TextRows:
    """Lines of equal length. Commas separate the cells only if the decimal mark is a point."""
    # A column of numbers may begin with a blank cell.
    text = text.strip("\r\n") if re.search(r"[^\W\d_eE]", text) else text.rstrip("\r\n")
    marks = [mark for mark in ("\t;," if "." in text else "\t;") if mark in text]
    if marks:
        try:
            block = list(csv.reader(io.StringIO(text, newline=""), delimiter=marks[0]))
        except csv.Error:
            raise InvalidEdit("Nothing was pasted. The text is not a block of cells.") from None
    else:
        block = [split(line) for line in text.splitlines()]
    width = max(map(len, block), default=0) or 1
    if width * len(block) > 4 * len(text) + 4:
        raise InvalidEdit("Nothing was pasted. The lines of the block differ in length.")
    return [[*map(str.strip, line), *[""] * (width - len(line))] for line in block or [[]]]


def _match(text: str, node: Node) -> str | None:
    """The state that a label names: "yes", "Rain = yes" or "P(yes)"."""
    inner = text[2:-1] if text.startswith("P(") and text.endswith(")") else text
    name, _, state = inner.partition("=")
    forms = [text, inner, *([state.strip()] if _named(name.strip(), [node.name]) else [])]
    return next(filter(None, (_named(form, node.states) for form in forms)), None)


def _named(text: str, names: Sequence[str]) -> str | None:
    """Letter case is ignored where that leaves one name, since a spreadsheet makes true TRUE."""
    if text in names:
        return text
    found = list(islice((n for n in names if n.strip().casefold() == text.casefold()), 2))
    return found[0] if len(found) == 1 else None


def _is_number(text: str) -> bool:
    return not math.isnan(parse(text))


def _all_numbers(block: TextRows, column: int) -> bool:
    return all(_is_number(line[column]) for line in block)


def _check_numbers(texts: Sequence[str]) -> None:
    for text in (text for text in texts if not _is_number(text)):
        raise InvalidEdit(f"{shorten(text, 30)!r} is not a probability or a label of this table.")


def _check_fit(block: TextRows, rows: int, columns: int) -> None:
    if len(block) > rows or len(block[0]) > columns:
        raise InvalidEdit(
            f"The block has {counted(len(block), 'row')} and {counted(len(block[0]), 'column')}. "
            f"From the cursor on there is room for {counted(rows, 'row')} and "
            f"{counted(columns, 'column')}."
        )


def _numbers(cells: Sequence[TypedCell]) -> dict[tuple[int, str], float]:
    return {(row, state): parse(text) for row, state, text in cells}


def _are_distributions(cells: Sequence[TypedCell]) -> bool:
    """Whether every row sums to 1, or every row to 100."""
    sums: dict[int, float] = {}
    for row, _, text in cells:
        sums[row] = sums.get(row, 0) + parse(text)
    return any(all(abs(s / whole - 1) <= ROUNDED for s in sums.values()) for whole in (1, 100))
