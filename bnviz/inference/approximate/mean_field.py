"""Mean field: the distribution with no dependence at all that comes closest to the posterior."""

from collections.abc import Iterator

import numpy as np

from bnviz.inference.approximate import starts
from bnviz.inference.approximate.estimate import MOVES_KEPT, Estimate, Move, Opening
from bnviz.inference.approximate.loopy import ROUNDS, SETTLED
from bnviz.inference.approximate.packed import PackedNetwork, Stack, log, normalised
from bnviz.inference.methods import Trial
from bnviz.inference.support import Indices
from bnviz.model.rows import Floats

_CAVEAT = "Mean field ignores dependence, so it need not settle on the exact answer."
_WATCHED = 3  # rounds


def run(flat: PackedNetwork, trial: Trial) -> Iterator[Estimate]:
    """It starts certain of one possible case, so the ELBO is finite whatever zeros there are."""
    cases = starts.possible(flat, np.random.default_rng(trial.seed))
    q = np.zeros(len(flat.owner))
    q[flat.first + cases[:, 0]] = 1
    colour_classes = [(nodes, list(_touching(flat, nodes))) for nodes in flat.colour_classes()]
    elbos: tuple[float, ...] = ()
    opening = Opening((), cases[:, 0].tolist())

    for done in range(1, ROUNDS + 1):
        before, moves = q, list[Move]()
        for nodes, tables in colour_classes:
            logs = log(flat.likelihood)
            for stack, axis in tables:
                places = flat.spans(stack.members[:, axis], stack.logs.shape[axis + 1])
                np.add.at(logs, places, _expected(flat, stack, q, but=axis))
            best = np.exp(normalised(logs, flat.first, flat.owner))
            if done <= _WATCHED:
                moves += _watched(flat, nodes[: MOVES_KEPT - len(moves)], q, best)
            q = np.where(np.isin(flat.owner, nodes), best, q)
        if moves:
            opening = opening._replace(rounds=(*opening.rounds, moves))
        elbos = (*elbos, elbo(flat, q))
        residual = float(np.abs(q - before).max(initial=0))
        reason = f"It has not settled: the beliefs last changed by {residual:.2g}."
        if residual < SETTLED:
            reason = _cornered(flat, q, flat.first[:, None] + cases)
        yield Estimate(
            flat,
            "mean-field",
            done,
            q,
            reason,
            residual=residual,
            elbos=elbos,
            opening=opening,
            caveat=_CAVEAT,
        )
        if residual < SETTLED:
            return


def elbo(flat: PackedNetwork, q: Floats) -> float:
    """The expected log of P(case, evidence) under q, plus the entropy of q."""
    held = q > 0
    own = q[held] @ (np.log(flat.likelihood[held]) - np.log(q[held]))
    return float(own + sum(_expected(flat, stack, q).sum() for stack in flat.stacks))


def _touching(flat: PackedNetwork, nodes: Indices) -> Iterator[tuple[Stack, int]]:
    for stack in flat.stacks:
        for axis, members in enumerate(stack.members.T):
            if (rows := np.isin(members, nodes)).any():
                yield Stack(stack.logs[rows], stack.members[rows]), axis


def _expected(flat: PackedNetwork, stack: Stack, q: Floats, but: int | None = None) -> Floats:
    """Each table's mean log over its nodes, or all `but` one. Any chance of a 0 makes it -inf."""
    zeros = stack.logs == -np.inf
    logs = np.where(zeros, 0, stack.logs)
    for axis in reversed(range(stack.members.shape[1])):
        if axis != but:
            shares = q[flat.spans(stack.members[:, axis], stack.logs.shape[axis + 1])]
            shares = stack.along(axis, shares)
            logs = (logs * shares).sum(axis + 1, keepdims=True)
            zeros = (zeros & (shares > 0)).any(axis + 1, keepdims=True)
    return np.where(zeros, -np.inf, logs).reshape(len(logs), -1)


def _watched(flat: PackedNetwork, nodes: Indices, q: Floats, best: Floats) -> Iterator[Move]:
    q = q.copy()
    for name in (flat.network.nodes[node].name for node in nodes):
        q[flat.span(name)] = best[flat.span(name)]
        yield Move(name, best[flat.span(name)], figure=elbo(flat, q))


def _cornered(flat: PackedNetwork, q: Floats, possible: Indices) -> str:
    missed = possible[q[possible] == 0]
    if not missed.size or np.isfinite(flat.logs).all():
        return ""
    return (
        f"It is stuck: zeros in the tables make it rule out {flat.in_words(missed[0])}, which can "
        "occur. Try blocked Gibbs sampling."
    )
