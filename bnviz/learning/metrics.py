"""How good some predictions were."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bnviz.data.cases import Codes
from bnviz.errors import unknown_name
from bnviz.model.rows import Floats

_BANDS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """For each row tested: its `truth` by number, its weight, and what was predicted for it.

    The `baseline` is the training rows' shares, so it always picks their majority.
    """

    target: str
    states: tuple[str, ...]
    truth: Codes
    weights: Floats
    posteriors: Floats
    baseline: Floats
    notices: list[str]

    @property
    def accuracy(self) -> float:
        return self._accuracy(self.posteriors)

    @property
    def baseline_accuracy(self) -> float:
        return self._accuracy(self.baseline)

    @property
    def log_loss(self) -> float:
        """The mean of minus the natural log of the probability given to the truth."""
        return self._log_loss(self.posteriors)

    @property
    def baseline_log_loss(self) -> float:
        return self._log_loss(self.baseline)

    @property
    def confusion(self) -> pd.DataFrame:
        """A row for each true state, and a column for each predicted one."""
        counts = np.zeros((len(self.states),) * 2)
        np.add.at(counts, (self.truth, self.posteriors.argmax(axis=1)), self.weights)
        return pd.DataFrame(
            counts, pd.Index(self.states, name="True"), pd.Index(self.states, name="Predicted")
        )

    def roc(self, state: str) -> pd.DataFrame:
        """One state against the rest, as the threshold falls. A rate of no rows is NaN."""
        shares, hits = self._against_the_rest(state)
        _, level = np.unique(-shares, return_inverse=True)
        false, true = (np.cumsum([0, *np.bincount(level, w)]) for w in (self.weights - hits, hits))
        with np.errstate(invalid="ignore"):
            return pd.DataFrame({"false": false / false[-1], "true": true / true[-1]})

    def auc(self, state: str) -> float:
        curve = self.roc(state)
        return float(np.trapezoid(curve["true"], curve["false"]))

    def calibration(self, state: str) -> pd.DataFrame:
        """In bands of a tenth: the state's mean probability, and how often it was true."""
        shares, hits = self._against_the_rest(state)
        band = np.minimum((shares * _BANDS).astype(int), _BANDS - 1)
        rows, said, true = (
            np.bincount(band, w) for w in (self.weights, shares * self.weights, hits)
        )
        some = rows > 0
        return pd.DataFrame(
            {
                "predicted": said[some] / rows[some],
                "observed": true[some] / rows[some],
                "rows": rows[some],
            }
        )

    def _against_the_rest(self, state: str) -> tuple[Floats, Floats]:
        if state not in self.states:
            raise unknown_name(f"{self.target} has no state", state, self.states)
        at = self.states.index(state)
        return self.posteriors[:, at].round(12), self.weights * (self.truth == at)

    def _accuracy(self, shares: Floats) -> float:
        return float(np.average(shares.argmax(axis=1) == self.truth, weights=self.weights))

    def _log_loss(self, shares: Floats) -> float:
        with np.errstate(divide="ignore"):
            logs = np.log(shares[np.arange(len(shares)), self.truth])
        return float(-np.average(logs, weights=self.weights)) + 0.0

    def __repr__(self) -> str:
        return (
            f"<Validation of {self.target}: accuracy {self.accuracy:.3f} (baseline "
            f"{self.baseline_accuracy:.3f}), log loss {self.log_loss:.3f} "
            f"({self.baseline_log_loss:.3f})>"
        )
