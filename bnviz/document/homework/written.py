"""The numbers that a student wrote for a step, and whether rounding explains them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bnviz.document.homework.ranges import normalised
from bnviz.model.numerals import last_place, parse
from bnviz.model.rows import Flags, Floats

_COARSEST = 0.01  # "0.4" stands for 0.40
_TWO_DIGITS = 0.1  # the most that cutting to two significant digits changes a number, relatively
_NOISE = 1e-9


@dataclass(frozen=True)
class WrittenNumbers:
    """`values` is NaN where a cell is blank. `places` is the place value of each last digit."""

    values: Floats
    places: Floats

    @classmethod
    def read(cls, texts: Sequence[str], coarsest: float = _COARSEST) -> "WrittenNumbers":
        values = [parse(text) if text.strip() else np.nan for text in texts]
        return cls(np.array(values), np.minimum(list(map(last_place, texts)), coarsest))

    @property
    def filled(self) -> Flags:
        return ~np.isnan(self.values)

    def wrong(self, terms: Floats, *, normalise: bool) -> Flags:
        """The cells that no sensible rounding of these sums gives.

        A number may be rounded or cut short, and so may the terms before they are added or divided.
        """
        bounds, half = terms.sum(axis=2), self.places / 2
        if not normalise:
            return self._outside(bounds, half * np.maximum(np.count_nonzero(terms[1], axis=1), 1))
        verdicts = [self._outside(normalised(each), half) for each in _roundings(bounds)]
        return min(verdicts, key=np.count_nonzero)

    def _outside(self, bounds: Floats, above: Floats) -> Flags:
        below = np.maximum(above, self.places * (1 - _NOISE))
        low, high = bounds[0] * (1 - _NOISE) - below, bounds[1] * (1 + _NOISE) + above
        wrong: Flags = (self.values < low) | (self.values > high)
        return wrong

    def carried(self, bounds: Floats | None, wrong: Flags) -> Floats | None:
        """Bounds for later steps, which may use each number as written or with all its digits."""
        own = np.maximum(self.values + self.places / 2 * [[-1], [1]] * wrong, 0)
        if bounds is None:
            return own if self.filled.all() else None
        either = np.stack([np.fmin(bounds[0], own[0]), np.fmax(bounds[1], own[1])])
        return np.where(wrong, own, either)

    def reordered(self, order: Sequence[int]) -> "WrittenNumbers":
        return WrittenNumbers(self.values[list(order)], self.places[list(order)])


def _roundings(numbers: Floats) -> Iterator[Floats]:
    """The numbers, and each rounding or truncation of them that keeps two significant digits."""
    yield numbers
    magnitude = 10 ** np.floor(np.log10(np.maximum(numbers, 1e-300)))
    for unit in (0.01, 0.001, 0.0001, magnitude / 10, magnitude / 100):
        for lift in (0.5, 0):
            # A number on the very edge may go either way.
            edge = np.array([[-_NOISE], [_NOISE]]) * (numbers > 0)
            rounded = np.floor(numbers / unit + lift + edge) * unit
            if np.allclose(rounded, numbers, rtol=_TWO_DIGITS, atol=0):
                yield rounded
