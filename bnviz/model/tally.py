"""The counts behind a learned table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bnviz.errors import InvalidNetwork
from bnviz.model.rows import Floats, conditional

LITTLE = 5  # a row with fewer cases is marked


@dataclass(frozen=True, init=False, eq=False)
class Tally:
    """The counts of a learned table, and the pseudo-counts of its Dirichlet `prior`.

    Both have the table's shape. After EM the counts are `expected` counts. Then `efficiency` has,
    for each cell, the ratio of its row's effective sample size to the row's count.
    """

    counts: Floats
    prior: Floats
    expected: bool
    efficiency: Floats | None

    def __init__(
        self,
        counts: ArrayLike,
        prior: ArrayLike = 0,
        expected: bool = False,
        efficiency: ArrayLike | None = None,
    ) -> None:
        try:
            seen = np.array(counts, dtype=np.float64)
            pseudo = np.broadcast_to(np.array(prior, dtype=np.float64), seen.shape)
            if efficiency is not None:
                efficiency = np.broadcast_to(np.array(efficiency, dtype=np.float64), seen.shape)
        except ValueError:
            raise InvalidNetwork(
                "The counts, their prior and their efficiency must have the table's shape."
            ) from None
        if not all(((each >= 0) & (each < 1e300)).all() for each in (seen, pseudo)):
            raise InvalidNetwork("A count must be a number, 0 or more.")
        if isinstance(efficiency, np.ndarray) and not ((efficiency >= 0) & (efficiency <= 1)).all():
            raise InvalidNetwork("The efficiency of a count must be a number from 0 to 1.")
        seen.flags.writeable = False
        self.__dict__.update(counts=seen, prior=pseudo, expected=expected, efficiency=efficiency)

    @property
    def has_intervals(self) -> bool:
        """Whether credible intervals can be given. Expected counts need their efficiency."""
        return not self.expected or self.efficiency is not None

    def estimate(self) -> Floats:
        """The posterior mean of each row. A row with no counts and no prior is uniform."""
        return conditional(self.counts + self.prior)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and all(
            map(np.array_equal, vars(self).values(), vars(other).values())
        )
