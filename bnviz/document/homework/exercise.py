"""Generates a random exercise from a seed."""

from random import Random

import numpy as np

from bnviz.document.document import Document
from bnviz.document.question import Question
from bnviz.model.network import Network
from bnviz.model.node import Node

_NAMES = "ABCDE"
_STATES = "yes", "no"


def exercise(seed: int) -> Document:
    """Five yes/no nodes with probabilities in tenths, one observation, and one query.

    Every node leads to the last, which is observed, so no node is irrelevant.
    """
    # Of Random's methods, only random() is promised to repeat itself in every version of Python.
    chance = Random(seed).random

    def take(pool: list[int]) -> int:
        return pool.pop(int(chance() * len(pool)))

    parents: list[list[int]] = [[] for _ in _NAMES]
    for node in reversed(range(len(_NAMES) - 1)):
        free = [child for child in range(node + 1, len(_NAMES)) if len(parents[child]) < 2]
        for _ in range(2 if len(free) > 1 and chance() < 0.4 else 1):
            parents[take(free)].insert(0, node)
    nodes = []
    for name, above in zip(_NAMES, parents, strict=True):
        pool = [1, 2, 3, 4, 6, 7, 8, 9]
        tenths = np.array([take(pool) for _ in range(2 ** len(above))]).reshape([2] * len(above))
        table = np.stack([tenths, 10 - tenths], axis=-1) / 10
        nodes.append(Node(name, _STATES, [_NAMES[parent] for parent in above], table))
    target, state = _NAMES[take([0, 1])], _STATES[take([0, 1])]
    network = Network(
        nodes,
        name=f"Exercise {seed}",
        source=f"Made by bnviz from the seed {seed}. The numbers are illustrative.",
    )
    return Document(network, {_NAMES[-1]: state}, question=Question((target,)))
