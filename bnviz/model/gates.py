"""Noisy gates: noisy-OR and noisy-MAX."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bnviz import limits
from bnviz.errors import InvalidNetwork
from bnviz.model import rows
from bnviz.model.logic import ABSENT, named_absent
from bnviz.model.rows import Flags, Floats

Cause = tuple[int, int]  # a row of a gate: a parent and its state, by number


@dataclass(frozen=True)
class NoisyMax:
    """A noisy-MAX gate. With two states it is a noisy-OR.

    Each parent acts independently, and the node takes the most severe of their effects. The node's
    states run from the most severe to "absent". For each parent and each of its states, `causes`
    has the node's distribution if only that cause acted. In its `off` state a parent has no effect.
    `leak` is the effect of the causes that are not in the model.

    >>> NoisyMax.of([[[0.8, 0.2], [0, 1]]], leak=[0.5, 0.5]).table().round(3).tolist()
    [[0.9, 0.1], [0.5, 0.5]]
    """

    causes: tuple[tuple[tuple[float, ...], ...], ...]
    off: tuple[int, ...]
    leak: tuple[float, ...]

    @classmethod
    def of(
        cls, causes: Sequence[ArrayLike], leak: ArrayLike, off: Sequence[int] | None = None
    ) -> "NoisyMax":
        """A gate from nested lists or arrays, checked. By default a parent's last state is off."""
        try:
            blocks = [np.array(each, np.float64, ndmin=2) for each in (*causes, leak)]
            every = np.vstack(blocks)
        except (TypeError, ValueError):
            raise InvalidNetwork(
                "Each row of a noisy gate needs a number for each state."
            ) from None
        if every.ndim != 2 or not every.size or len(blocks[-1]) != 1:
            raise InvalidNetwork(
                "A noisy gate needs a table for each parent, and a row for the leak."
            )
        if (misses := rows.misses(every)).max() > rows.QUIET:
            raise InvalidNetwork(f"A row of the noisy gate {rows.fault(every[misses.argmax()])}")
        *tables, [last] = (tuple(map(tuple, rows.rescaled(each).tolist())) for each in blocks)
        off = [len(each) - 1 for each in tables] if off is None else off
        if len(off) != len(tables) or any(
            not 0 <= at < len(t) for at, t in zip(off, tables, strict=True)
        ):
            raise InvalidNetwork("A noisy gate needs one state of each parent in which it is off.")
        return cls(tuple(tables), tuple(off), last)

    @property
    def shape(self) -> tuple[int, ...]:
        return (*map(len, self.causes), len(self.leak))

    def table(self) -> Floats:
        limits.check_cells(math.prod(self.shape))
        return noisy_max([np.array(each) for each in self.causes], np.array(self.leak))

    def row(self, parent: int, state: int) -> tuple[float, ...]:
        """The distribution for one cause. The leak counts as one more parent, with one state."""
        return (*self.causes, (self.leak,))[parent][state]

    def with_row(self, parent: int, state: int, values: Iterable[float]) -> "NoisyMax":
        blocks = [list(each) for each in (*self.causes, (self.leak,))]
        blocks[parent][state] = tuple(values)
        return NoisyMax.of(blocks[:-1], blocks[-1][0], self.off)

    def rows_in_use(self) -> list[Cause]:
        """The rows that the modeller gives: all but those of the off states, and then the leak."""
        return [
            (parent, state)
            for parent, cause in enumerate(self.causes)
            for state, row in enumerate(cause)
            if state != self.off[parent] or row[-1] < 1
        ] + [(len(self.causes), 0)]

    def marks(self, unfilled: Iterable[Cause]) -> Flags:
        """The table's rows that depend on these empty rows. An empty leak marks only its own."""
        marks = np.zeros(self.shape[:-1], np.bool_)
        for parent, state in unfilled:
            if parent < marks.ndim:
                marks.swapaxes(0, parent)[state] = True
            else:
                marks[self.off] = True
        return marks

    def unfilled(self, marks: Flags) -> set[Cause]:
        """The gate's empty rows, read back from the table's marks. The inverse of `marks`."""
        return {
            (parent, state)
            for parent, state in self.rows_in_use()
            if marks[tuple(state if at == parent else off for at, off in enumerate(self.off))]
            and self.off[parent : parent + 1] != (state,)
        }


def noisy_max(causes: Sequence[Floats], leak: Floats) -> Floats:
    """The full table of a noisy-MAX. It uses only sums: differences would lose small numbers."""

    def milder(probabilities: Floats) -> Floats:
        sums = np.zeros_like(probabilities)
        sums[..., :-1] = probabilities[..., :0:-1].cumsum(axis=-1)[..., ::-1]
        return sums

    table = leak
    for cause in causes:
        table = table[..., None, :]
        table = table * (cause + milder(cause)) + milder(table) * cause
    return table


def deterministic(results: ArrayLike, states: int) -> Floats:
    """A row for each result, with all its probability on that state."""
    return np.asarray(np.array(results)[..., None] == np.arange(states), dtype=np.float64)


def absent_state(states: Sequence[str]) -> int:
    """The state that means "no" by its name, or else a default that the user must be shown.

    The default is a negated name, such as "non-smoker", or else the last state.
    """
    negated = [state for state in states if re.fullmatch(ABSENT[1], state.strip().casefold())]
    return states.index(named_absent(states) or (negated or states)[-1])
