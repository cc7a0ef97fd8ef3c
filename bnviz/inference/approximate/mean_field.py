"""Mean field: the fully factorised q that minimises KL(q ‖ p), by coordinate ascent."""

from collections.abc import Iterator

import numpy as np

from bnviz.inference.approximate import starts
from bnviz.inference.approximate.estimate import MOVES_KEPT, Estimate, Move, Opening
from bnviz.inference.approximate.loopy import CONVERGED_BELOW, ROUNDS
from bnviz.inference.approximate.packed import PackedGraph, Stack, log, normalised
from bnviz.inference.methods import Trial
from bnviz.inference.support import Indices
from bnviz.model.rows import Floats

_CAVEAT = "Mean field treats the nodes as independent, so it may not give the exact answer."
_WATCHED = 3  # rounds


def run(packed: PackedGraph, trial: Trial) -> Iterator[Estimate]:
    """Coordinate ascent from one possible joint state, so that the ELBO is finite despite zeros."""
    cases = starts.possible(packed, np.random.default_rng(trial.seed))
    q = np.zeros(len(packed.owner))
    q[packed.first + cases[:, 0]] = 1
    colour_classes = [(nodes, list(_touching(packed, nodes))) for nodes in packed.colour_classes()]
    elbos: tuple[float, ...] = ()
    opening = Opening((), cases[:, 0].tolist())

    for done in range(1, ROUNDS + 1):
        before, moves = q, list[Move]()
        for nodes, tables in colour_classes:
            logs = log(packed.likelihood)
            for stack, axis in tables:
                places = packed.spans(stack.members[:, axis], stack.logs.shape[axis + 1])
                np.add.at(logs, places, _expected(packed, stack, q, but=axis))
            best = np.exp(normalised(logs, packed.first, packed.owner))
            if done <= _WATCHED:
                moves += _watched(packed, nodes[: MOVES_KEPT - len(moves)], q, best)
            q = np.where(np.isin(packed.owner, nodes), best, q)
        if moves:
            opening = opening._replace(rounds=(*opening.rounds, moves))
        elbos = (*elbos, elbo(packed, q))
        residual = float(np.abs(q - before).max(initial=0))
        reason = f"The beliefs still changed by {residual:.2g} in the last round."
        if residual < CONVERGED_BELOW:
            reason = _stuck_reason(packed, q, packed.first[:, None] + cases)
        yield Estimate(
            packed,
            "mean-field",
            done,
            q,
            reason,
            residual=residual,
            elbos=elbos,
            opening=opening,
            caveat=_CAVEAT,
        )
        if residual < CONVERGED_BELOW:
            return


def elbo(packed: PackedGraph, q: Floats) -> float:
    """The evidence lower bound, E_q[log of the factors and the evidence] + H(q) ≤ log(Z · P(e))."""
    held = q > 0
    own = q[held] @ (np.log(packed.likelihood[held]) - np.log(q[held]))
    return float(own + sum(_expected(packed, stack, q).sum() for stack in packed.stacks))


def _touching(packed: PackedGraph, nodes: Indices) -> Iterator[tuple[Stack, int]]:
    for stack in packed.stacks:
        for axis, members in enumerate(stack.members.T):
            if (rows := np.isin(members, nodes)).any():
                yield Stack(stack.logs[rows], stack.members[rows]), axis


def _expected(packed: PackedGraph, stack: Stack, q: Floats, but: int | None = None) -> Floats:
    """E_q[log table], over all its nodes or all `but` one. Any chance of a 0 makes it -inf."""
    zeros = stack.logs == -np.inf
    logs = np.where(zeros, 0, stack.logs)
    for axis in reversed(range(stack.members.shape[1])):
        if axis != but:
            shares = q[packed.spans(stack.members[:, axis], stack.logs.shape[axis + 1])]
            shares = stack.along(axis, shares)
            logs = (logs * shares).sum(axis + 1, keepdims=True)
            zeros = (zeros & (shares > 0)).any(axis + 1, keepdims=True)
    return np.where(zeros, -np.inf, logs).reshape(len(logs), -1)


def _watched(packed: PackedGraph, nodes: Indices, q: Floats, best: Floats) -> Iterator[Move]:
    q = q.copy()
    for name in (packed.names[node] for node in nodes):
        q[packed.span(name)] = best[packed.span(name)]
        yield Move(name, best[packed.span(name)], figure=elbo(packed, q))


def _stuck_reason(packed: PackedGraph, q: Floats, possible: Indices) -> str:
    missed = possible[q[possible] == 0]
    if not missed.size or np.isfinite(packed.logs).all():
        return ""
    return (
        f"Mean field is stuck: zeros in the tables make it rule out "
        f"{packed.in_words(missed[0])}, which is possible. Try blocked Gibbs sampling."
    )
