"""Measures of predictive performance: accuracy, log loss, ROC and calibration."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bnviz.data.cases import StateCodes
from bnviz.errors import unknown_name, warn
from bnviz.learning import confidence
from bnviz.learning.confidence import Interval
from bnviz.model.rows import Flags, Floats
from bnviz.wording import counted

_BANDS = 10
_FEW_CASES = 10
# Each tested case also trains the other folds, so the errors are correlated. Intervals that ignore
# that held the truth in as few as 80% of simulated tests. Their variance is multiplied by this.
_OVERLAP = 1.5
_SMALLEST = 1e-12  # the probability at which a mistake that was not seen is priced


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """The result of cross-validation: each test row's `truth`, weight and posterior.

    The `baseline` is the training rows' shares, so it always picks their majority. With
    `whole_rows` a row is one observation, and otherwise it is as many as its weight. Each interval
    is a 95% confidence interval.
    """

    target: str
    states: tuple[str, ...]
    truth: StateCodes
    weights: Floats
    posteriors: Floats
    baseline: Floats
    notices: list[str]
    whole_rows: bool = False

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
    def accuracy_interval(self) -> Interval:
        return confidence.wilson(self.accuracy, self._size())

    @property
    def baseline_accuracy_interval(self) -> Interval:
        return confidence.wilson(self.baseline_accuracy, self._size())

    @property
    def log_loss_interval(self) -> Interval:
        return self._log_loss_interval(self.posteriors)

    @property
    def baseline_log_loss_interval(self) -> Interval:
        return self._log_loss_interval(self.baseline)

    @property
    def confusion(self) -> pd.DataFrame:
        """The confusion matrix: a row for each true state, a column for each predicted one."""
        counts = np.zeros((len(self.states),) * 2)
        np.add.at(counts, (self.truth, self.posteriors.argmax(axis=1)), self.weights)
        true, predicted = (pd.Index(self.states, name=name) for name in ("True", "Predicted"))
        return pd.DataFrame(counts, true, predicted)

    def roc(self, state: str) -> pd.DataFrame:
        """The ROC curve of one state against the rest. A rate with no rows is NaN."""
        predicted, hits = self._one_versus_rest(state)
        _, level = np.unique(-predicted, return_inverse=True)
        false, true = (np.cumsum([0, *np.bincount(level, w)]) for w in (self.weights - hits, hits))
        with np.errstate(invalid="ignore"):
            return pd.DataFrame({"false": false / false[-1], "true": true / true[-1]})

    def auc(self, state: str) -> float:
        """The area under the ROC curve. It warns if that rests on few cases."""
        warn([self.few_cases(state)])
        return self.area(state)[0]

    def auc_interval(self, state: str) -> Interval:
        return self.area(state)[1]

    def area(self, state: str) -> tuple[float, Interval]:
        """The area under the ROC curve and its interval. They are NaN if there is no curve."""
        predicted, hits = self._one_versus_rest(state)
        positive = hits > 0
        if positive.all() or not positive.any():
            return math.nan, (math.nan, math.nan)
        _, level = np.unique(predicted, return_inverse=True)
        area, variance = 0.0, 0.0
        for own in (~positive, positive):
            # DeLong's placement values: the share of the other class that ranks below each row.
            others = np.bincount(level, np.where(own, 0, self.weights))
            below = ((others.cumsum() - others / 2) / others.sum())[level[own]]
            variance += confidence.variance_of_mean(below, self.weights[own], self._squares[own])
            area = min(float(np.average(below, weights=self.weights[own])), 1.0)
        sizes = self._size(positive), self._size(~positive)
        return area, confidence.roc_area(area, *sizes, variance)

    def few_cases(self, state: str) -> str:
        """A sentence if the ROC curve rests on few cases with the state or without it, or ""."""
        positive = self._one_versus_rest(state)[1] > 0
        cases = np.ones(len(positive)) if self.whole_rows else self.weights
        size, word = min((cases[positive].sum(), "with"), (cases[~positive].sum(), "without"))
        if not 0 < size < _FEW_CASES:
            return ""
        low, high = self.auc_interval(state)
        return (
            f"The area under the ROC curve is based on only "
            f"{counted(round(size), 'case')} {word} {self.target} = "
            f"{state}. Its 95% confidence interval is {low:.2f} to {high:.2f}."
        )

    def calibration(self, state: str) -> pd.DataFrame:
        """The calibration curve: predicted probability and observed frequency, in ten bins.

        `low` and `high` are the ends of the latter's interval.
        """
        predicted, hits = self._one_versus_rest(state)
        band = np.minimum((predicted * _BANDS).astype(int), _BANDS - 1)
        lines = []
        for number in np.unique(band):
            rows = band == number
            total = self.weights[rows].sum()
            observed = hits[rows].sum() / total
            interval = confidence.wilson(observed, self._size(rows))
            lines.append((predicted[rows] @ self.weights[rows] / total, observed, total, *interval))
        return pd.DataFrame(lines, columns=["predicted", "observed", "rows", "low", "high"])

    @property
    def _squares(self) -> Floats:
        """For each row, the sum of the squared weights of its observations, times `_OVERLAP`."""
        return _OVERLAP * (self.weights**2 if self.whole_rows else self.weights)

    def _size(self, rows: Flags | slice = slice(None)) -> float:
        """Kish's effective sample size of these rows."""
        squares = self._squares[rows].sum()
        return float(self.weights[rows].sum() ** 2 / squares) if squares else 0.0

    def _one_versus_rest(self, state: str) -> tuple[Floats, Floats]:
        if state not in self.states:
            raise unknown_name(f"{self.target} has no state", state, self.states)
        at = self.states.index(state)
        return self.posteriors[:, at].round(12), self.weights * (self.truth == at)

    def _accuracy(self, predicted: Floats) -> float:
        return float(np.average(predicted.argmax(axis=1) == self.truth, weights=self.weights))

    def _losses(self, predicted: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return np.asarray(-np.log(predicted[np.arange(len(predicted)), self.truth]))

    def _log_loss(self, predicted: Floats) -> float:
        return float(np.average(self._losses(predicted), weights=self.weights)) + 0.0

    def _log_loss_interval(self, predicted: Floats) -> Interval:
        if math.isinf(mean := self._log_loss(predicted)):
            return mean, mean
        variance = confidence.variance_of_mean(self._losses(predicted), self.weights, self._squares)
        mistakes = -np.log(np.maximum(1 - predicted.max(axis=1), _SMALLEST))
        mistake = float(np.average(mistakes, weights=self.weights))
        return confidence.mean_loss(mean, variance, mistake / self._size())

    def __repr__(self) -> str:
        def figure(value: float, interval: Interval, baseline: float) -> str:
            low, high = interval
            return f"{value:.3f} (95%: {low:.3f} to {high:.3f}; baseline {baseline:.3f})"

        accuracy = figure(self.accuracy, self.accuracy_interval, self.baseline_accuracy)
        loss = figure(self.log_loss, self.log_loss_interval, self.baseline_log_loss)
        return f"<Validation of {self.target}: accuracy {accuracy}, log loss {loss}>"
