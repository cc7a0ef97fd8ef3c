"""The ways in which a .dne file gives a table, or names a state."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from bnviz.formats.foreign import numerals
from bnviz.formats.foreign.braces import BraceValue
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.scanner import NUMBER
from bnviz.model.rows import Floats

_UNDEFINED = {"*", "@undef", "@imposs"}


def state_number(word: str, node: ParsedNode, values: Sequence[float]) -> int | None:
    """By its name, as `#2`, or by a number that it stands for."""
    if word in node.states and not (node.edges and re.fullmatch(NUMBER, word)):
        return node.states.index(word)
    if (at := _numbered(word, len(node.states))) is not None:
        return at
    if not re.fullmatch(NUMBER, word):
        return None
    number = float(word)
    if number in values[: len(node.states)]:
        return values.index(number)
    spans = [sorted(pair) for pair in pairwise(node.edges)]
    inside = (
        at for at, (low, high) in enumerate(spans) if low <= number < high or low == number == high
    )
    return next(inside, next((at for at, (_, high) in enumerate(spans) if number == high), None))


def _numbered(word: str, states: int) -> int | None:
    return int(word[1:]) if re.fullmatch(r"#[0-9]{1,4}", word) and int(word[1:]) < states else None


def probabilities(table: BraceValue, shape: list[int]) -> Floats:
    """Old files leave out the last number of each row. A row `#2` is certain of state 2."""
    words, (*sizes, width) = table.items(), shape
    if "#" in table.text and len(words) <= math.prod(shape):
        words = list(islice(_expanded(words, width), math.prod(shape) + 1))
    undefined = [at for at, word in enumerate(words) if word in _UNDEFINED]
    for at in undefined:
        words[at] = "0"
    numbers = numerals.numbers(words, table.place)
    numbers[undefined] = np.nan
    if numbers.size == math.prod(sizes) * (width - 1) and _rows_are(width - 1, table.text):
        short = numbers.reshape(math.prod(sizes), width - 1)
        return np.column_stack([short, np.maximum(1 - short.sum(axis=1), 0).round(15)])
    return numbers


def _expanded(words: list[str], width: int) -> Iterator[str]:
    for word in words:
        if (at := _numbered(word, width)) is not None:
            yield from (str(int(state == at)) for state in range(width))
        else:
            yield word


def _rows_are(length: int, text: str) -> bool:
    """Whether each row in brackets of its own has so many numbers."""
    rows = re.findall(r"\(([^()]*+)\)", text) if text.count("(") > 1 else []
    return all(len(row.replace(",", " ").split()) == length for row in rows)


def results(
    table: BraceValue, node: ParsedNode, values: Sequence[float], shape: list[int]
) -> Floats:
    """The table of a deterministic node, from its `functable`."""

    def number(word: str) -> int | None:
        return -1 if word in _UNDEFINED else state_number(word, node, values)

    return node.deterministic_table(table.items(), number, shape, table.place)
