"""Loopy belief propagation: the messages of a tree, sent round a graph that need not be one."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np

from bnviz.errors import NoEstimate
from bnviz.graph.trails import longest_trail, shortest_loop
from bnviz.inference.approximate import starts
from bnviz.inference.approximate.estimate import MOVES_KEPT, Estimate, Move, Opening
from bnviz.inference.approximate.packed import PackedGraph, log, normalised
from bnviz.inference.methods import Trial
from bnviz.model.rows import Floats

ROUNDS = 500
SETTLED = 1e-9
DAMPING = 0.3
_CAVEAT = "On a graph with loops, the messages need not settle on the exact answer."
_SWING = 20  # rounds in which the residual must fall


class _Messages:
    """A link joins a table to one of its nodes, and has a message each way, in logarithms.

    Along an arrow these are Pearl's π, from the parent, and λ, from the child's table.
    """

    def __init__(self, packed: PackedGraph) -> None:
        self.packed = packed
        links = [
            (factor, packed.names[node])
            for stack in packed.stacks
            for members in stack.members.T.tolist()
            for factor, node in zip(stack.names, members, strict=True)
        ]
        self._link = {link: at for at, link in enumerate(links)}
        nodes = np.array([packed.number[name] for _, name in links], dtype=np.intp)
        sizes = packed.sizes[nodes]
        self._first, self._owner = sizes.cumsum() - sizes, np.arange(len(nodes)).repeat(sizes)
        self._place = (packed.first[nodes] - self._first)[self._owner] + np.arange(sizes.sum())
        self._found = log(packed.likelihood)
        self.to_nodes = self.to_tables = self._normalised(np.zeros(len(self._place)))

    def send(self, damping: float) -> None:
        """Each node tells each of its tables what the others said, and the tables reply."""
        self.to_tables = self._normalised(self._heard(but=True))
        replies, start = [np.zeros(0)], 0
        for stack in self.packed.stacks:
            count, *shape = stack.logs.shape
            told = []
            for axis, size in enumerate(shape):
                told.append(
                    stack.along(axis, self.to_tables[start:][: count * size].reshape(-1, size))
                )
                start += count * size
            for axis in range(len(shape)):
                product = sum(told[:axis] + told[axis + 1 :], stack.logs)
                replies.append(_sum_to(product, axis + 1).ravel())
        new = self._normalised(np.concatenate(replies))
        if damping:
            new = self._normalised((1 - damping) * new + damping * self.to_nodes)
        self.to_nodes = new

    def beliefs(self) -> Floats:
        return np.exp(normalised(self._heard(but=False), self.packed.first, self.packed.owner))

    def between(self, sender: str, receiver: str) -> Move:
        downward = (receiver, sender) in self._link
        link = self._link[(receiver, sender) if downward else (sender, receiver)]
        logs = (self.to_tables if downward else self.to_nodes)[self._owner == link]
        return Move(receiver, np.exp(logs), sender=sender)

    def _heard(self, *, but: bool) -> Floats:
        """The product of all that each node hears or, for each link, of all `but` its message."""
        zero = self.to_nodes == -np.inf
        finite = np.where(zero, 0, self.to_nodes)
        total = np.bincount(self._place, finite) + self._found
        zeros = np.bincount(self._place, zero)
        if but:
            total, zeros = total[self._place] - finite, zeros[self._place] - zero
        return np.where(zeros > 0, -np.inf, total)

    def _normalised(self, logs: Floats) -> Floats:
        return normalised(logs, self._first, self._owner)


def _sum_to(logs: Floats, axis: int) -> Floats:
    others = tuple(each for each in range(1, logs.ndim) if each != axis)
    peaks = np.nan_to_num(logs.max(others, keepdims=True), neginf=0)
    sums: Floats = log(np.exp(logs - peaks).sum(others, keepdims=True)) + peaks
    return sums


def run(packed: PackedGraph, trial: Trial) -> Iterator[Estimate]:
    if (packed.evidence or not packed.graph.directed) and not (
        np.isfinite(packed.logs).all() and np.bincount(packed.owner, packed.likelihood).all()
    ):
        with suppress(NoEstimate):  # messages need no case to start from, but may miss a clash
            starts.possible(packed, np.random.default_rng(trial.seed))
    parents = packed.graph.parents
    loop = shortest_loop(parents)
    route = [*pairwise(loop)] * 3 if loop else [*pairwise(longest_trail(parents))]
    damping = DAMPING * bool(loop) if trial.damping is None else trial.damping
    messages, residuals = _Messages(packed), []
    messages.send(0)  # each table's first word, before it has heard anything
    watched: list[list[Move]] = []

    # Without a loop, news is sure to have crossed the graph after a round for each node.
    rounds = ROUNDS + (0 if loop else len(parents))
    for done in range(1, rounds + 1):
        before = messages.to_nodes
        messages.send(damping)
        watched += [[messages.between(*step)] for step in route[:MOVES_KEPT][done - 1 : done]]
        shares = messages.beliefs()
        if not np.bincount(packed.owner, shares).all():
            starts.check_not_impossible(packed)
            raise NoEstimate("The messages rule out every state of a node, so the findings clash.")
        residuals.append(float(np.abs(np.exp(messages.to_nodes) - np.exp(before)).max(initial=0)))
        settled = residuals[-1] < SETTLED and (
            bool(loop) or np.allclose(messages.to_nodes, before, rtol=SETTLED, atol=SETTLED)
        )
        reason = "" if settled else _unsettled(residuals)
        opening = Opening(tuple(watched))
        yield Estimate(
            packed,
            "loopy",
            done,
            shares,
            reason,
            residual=residuals[-1],
            opening=opening,
            caveat=_CAVEAT if loop else "",
            conclusive=not loop,
        )
        if settled:
            return


def _unsettled(residuals: list[float]) -> str:
    late, earlier = residuals[-_SWING:], residuals[-2 * _SWING : -_SWING]
    if len(earlier) == _SWING and max(late) > 0.95 * max(earlier) > 1e-3:
        return (
            f"The messages oscillate: after {len(residuals):,} rounds they still change by "
            f"{max(late):.2g}. Raise the damping, or try a sampler."
        )
    return f"The messages have not settled: they last changed by {late[-1]:.2g}."
