"""Drawing cases parents first, and then rejecting them or weighting them by the findings."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bnviz.inference.approximate import starts
from bnviz.inference.approximate.estimate import (
    ENOUGH,
    PLENTY,
    Estimate,
    Move,
    Opening,
    stretches,
    too_few,
    worth_of,
)
from bnviz.inference.approximate.packed import PackedGraph, log
from bnviz.inference.compile import needs_arrows
from bnviz.inference.methods import METHOD_NAMES, Trial
from bnviz.inference.sampling import Samples, draw_weighted
from bnviz.model.rows import Floats
from bnviz.wording import counted

_FIRST = 8  # samples, which slow motion shows
_CELLS_AT_ONCE = 4_000_000


def reject(packed: PackedGraph, trial: Trial) -> Iterator[Estimate]:
    """A sample is kept if it agrees with the findings. A likelihood gives its chance of that."""
    random, tally = np.random.default_rng(trial.seed), _Tally(packed, trial)
    for count in tally.stretches():
        drawn, _ = draw_weighted(packed.graph, count, random, {})
        verdicts = {
            name: log(1.0 * (random.random(count) * weights.max() < weights[drawn[name]]))
            for name, weights in packed.evidence.items()
        }
        yield tally.add(count, drawn, verdicts)


def weigh(packed: PackedGraph, trial: Trial) -> Iterator[Estimate]:
    """Observed nodes are set, not drawn, and the sample is weighted by how likely that was."""
    random, tally = np.random.default_rng(trial.seed), _Tally(packed, trial)
    for count in tally.stretches():
        estimate = tally.add(count, *draw_weighted(packed.graph, count, random, packed.evidence))
        if estimate.done == trial.samples and estimate.converged and packed.evidence:
            estimate = _held_to_bound(estimate, tally.log_evidence, random)
        yield estimate


def _held_to_bound(estimate: Estimate, found: float, random: np.random.Generator) -> Estimate:
    """Weights look healthy when the heavy cases were never drawn, so look for those otherwise."""
    cases = np.unique(starts.scattered(estimate.packed, random), axis=1)
    if np.logaddexp.reduce(estimate.packed.log_joint(cases)) < found + math.log(1.5):
        return estimate
    reason = (
        "The weights look even, but have collapsed: the cases that best explain the findings are "
        "too rare to be drawn."
    )
    return replace(estimate, reason=reason)


class _Tally:
    """Sums of weights and of their squares, relative to the greatest weight so far."""

    def __init__(self, packed: PackedGraph, trial: Trial) -> None:
        if not packed.graph.directed:
            raise needs_arrows(METHOD_NAMES[trial.method])
        self.packed, self.trial = packed, trial
        self.done, self.peak = 0, -math.inf
        self.by_state, self.totals = np.zeros((2, len(packed.owner))), np.zeros(2)
        self.opening = Opening()

    def stretches(self) -> Iterator[int]:
        return stretches(self.trial.samples, _FIRST, _CELLS_AT_ONCE // (len(self.packed) + 20))

    @property
    def log_evidence(self) -> float:
        return self.peak + math.log(self.totals[0] / self.done)

    def add(self, count: int, drawn: Samples, parts: dict[str, Floats]) -> Estimate:
        """`parts` has what each finding adds to the samples' log-weights."""
        if not self.done:
            self.opening = Opening([self._moves(drawn, parts, at) for at in range(count)])
        self.done += count
        logs = sum(parts.values(), np.zeros(count))
        if (peak := max(self.peak, logs.max())) > -math.inf:
            shrink = np.exp(self.peak - peak) ** np.arange(1, 3)
            powers = np.exp(logs - peak) ** np.arange(1, 3)[:, None]
            self.peak, self.totals = peak, self.totals * shrink + powers.sum(axis=1)
            self.by_state *= shrink[:, None]
            for name, size in zip(self.packed.names, self.packed.sizes, strict=True):
                states, span = drawn[name].astype(np.intp), self.packed.span(name)
                for sums, weights in zip(self.by_state, powers, strict=True):
                    sums[span] += np.bincount(states, weights, size)
        return self._estimate()

    def _moves(self, drawn: Samples, parts: dict[str, Floats], at: int) -> list[Move]:
        moves, weight = [], 0.0
        for factor in map(self.packed.graph.factors.__getitem__, self.packed.graph.order):
            *row, state = (int(drawn[name][at]) for name in factor.variables)
            weight += parts[factor.name][at] if factor.name in parts else 0
            moves.append(Move(factor.name, factor.table[tuple(row)], state, float(weight)))
        return moves

    def _estimate(self) -> Estimate:
        packed, method, (total, squares) = self.packed, self.trial.method, self.totals
        if not total:
            if self.done == self.trial.samples:
                starts.check_not_impossible(packed)
            reason = (
                f"None of {counted(self.done, 'sample')} agreed with the findings. That shows they "
                "are rare, not that they are impossible. Draw more, or try blocked Gibbs "
                "sampling."
            )
            return Estimate(packed, method, self.done, None, reason, opening=self.opening)
        shares = self.by_state[0] / np.bincount(packed.owner, self.by_state[0])[packed.owner]
        variances = (self.by_state[1] * (1 - 2 * shares) + squares * shares**2) / total**2
        effective = float(total**2 / squares)
        worth = worth_of(shares, variances, effective)
        # The few samples of a rare state may all be light ones, and then its spread looks small.
        worth = np.where(shares * (1 - shares) * effective < 10, worth.clip(max=effective), worth)
        return Estimate(
            packed,
            method,
            self.done,
            shares,
            self._doubt(effective),
            worth,
            effective,
            opening=self.opening,
            conclusive=self._sure_worth() >= PLENTY,
        )

    def _sure_worth(self) -> float:
        """The total weight over the greatest possible one, which holds whatever was never drawn."""
        greatest = 0 if self.trial.method == "rejection" else self.packed.greatest_log_weight
        return float(self.totals[0] * math.exp(self.peak - greatest))

    def _doubt(self, effective: float) -> str:
        if effective >= ENOUGH:
            return ""
        if self.trial.method == "rejection":
            return f"Only {effective:.0f} of {counted(self.done, 'sample')} were kept. Draw more."
        if effective > self.done / 10:
            return too_few(self.done)
        return (
            f"The weights have collapsed: a few samples outweigh the rest, so {self.done:,} are "
            f"worth only {effective:.1f}. Draw more, or try blocked Gibbs sampling."
        )
