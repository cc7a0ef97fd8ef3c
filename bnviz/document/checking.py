"""Keeping a model right: whether it meets its expectations, and what looks unfinished."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from bnviz.document.checks import Check
from bnviz.document.document import Document
from bnviz.errors import ImpossibleEvidence, TooLarge
from bnviz.inference.compile import compile_model
from bnviz.inference.exact.queries import marginals, query
from bnviz.inference.support import possible_states
from bnviz.model.intervention import in_effect
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.unfilled import unfilled_rows
from bnviz.wording import counted, in_words

_NOISE = 1e-12


class Verdict(NamedTuple):
    """`beliefs` has one value, or one for each step of a trend, unless there is a `problem`."""

    check: Check
    holds: bool
    beliefs: tuple[float, ...] = ()
    problem: str = ""


class HealthIssue(NamedTuple):
    kind: Literal["unfilled", "drafts", "never", "idle", "skipped"]
    node: str
    words: str


def verdict(network: Network, expected: Check) -> Verdict:
    network, given = in_effect(network, expected.given)
    cases = [{expected.cause or "": step} for step in expected.steps] if expected.is_trend else [{}]
    try:
        beliefs = tuple(
            query(network, expected.node, given={**given, **case})[expected.state] for case in cases
        )
    except (ImpossibleEvidence, TooLarge) as error:
        return Verdict(expected, False, problem=str(error))
    for case in cases:
        if rows := unfilled_rows(network, [expected.node], {**given, **case}):
            problem = f"it rests on rows never filled in, in {in_words(list(rows), most=4)}."
            return Verdict(expected, False, problem=problem)
    sign = 1 if expected.relation in ("above", "never-falls") else -1
    if expected.is_trend:
        holds = all(sign * (after - before) > -_NOISE for before, after in pairwise(beliefs))
    else:
        holds = sign * (beliefs[0] - expected.bound) > _NOISE * expected.bound
    return Verdict(expected, holds, beliefs)


def strengths(node: Node) -> list[float]:
    """For each parent, the most that it alone can change the probability of a state."""
    return [float(np.ptp(node.table, axis).max()) for axis in range(len(node.parents))]


def health(document: Document) -> Iterator[HealthIssue]:
    network = document.network
    repeats = {name for names in network.ties for name in names[1:]}
    never = _never(network)
    for node in network:
        name, own = node.name, node.name not in repeats
        if drafts := document.drafts.get(name):
            yield HealthIssue("drafts", name, f"{counted(len(drafts), 'draft row')} not in use yet")
        if own and (rows := int(node.unfilled.sum())):
            yield HealthIssue("unfilled", name, f"{counted(rows, 'row')} never filled in")
        if states := never.get(name):
            yield HealthIssue("never", name, f"{in_words(states)} can never occur")
        idle = [p for p, most in zip(node.parents, strengths(node), strict=True) if most < _NOISE]
        if own and idle and not node.unfilled.all():
            arrows = "arrows from {} change" if idle[1:] else "arrow from {} changes"
            yield HealthIssue("idle", name, f"the {arrows.format(in_words(idle))} nothing")
    for trend in document.expectations:
        if trend.cause and (
            left := [s for s in network[trend.cause].states if s not in trend.steps]
        ):
            yield HealthIssue(
                "skipped",
                trend.cause,
                f"the expectation on {trend.node} leaves out {in_words(left)}",
            )


def _never(network: Network) -> dict[str, list[str]]:
    """In a network too large for beliefs, only the states that a single table rules out."""
    if all(node.table.all() for node in network):
        return {}
    try:
        left = {name: np.flatnonzero(belief.values) for name, belief in marginals(network).items()}
    except TooLarge:
        left = possible_states(compile_model(network), {})
    return {
        name: [s for at, s in enumerate(network[name].states) if at not in kept]
        for name, kept in left.items()
    }
