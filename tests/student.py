"""Variable elimination as a student does it on paper, with no help from the engine."""

import math
from dataclasses import dataclass, field

import numpy as np

from bnviz.document.attempt import Attempt

ROUNDINGS = {
    "2 places": lambda x: f"{x:.2f}",
    "3 places": lambda x: f"{x:.3f}",
    "4 places, comma": lambda x: f"{x:.4f}".replace(".", ","),
    "3 places, cut": lambda x: f"{math.floor(1000 * x + 1e-9) / 1000:.3f}",
    "2 digits": lambda x: f"{x:.2g}",
    "3 digits": lambda x: f"{x:.3g}",
    "percent": lambda x: f"{100 * x:.1f}%",
    "8 digits": lambda x: f"{x:.8g}",
}


def read(text):
    return float(text.replace(",", ".").rstrip("%")) / (100 if "%" in text else 1)


@dataclass
class Student:
    """Makes the `mistake` at step number `at`, and then works on faithfully from it.

    A `calculator` carries all digits from step to step. Otherwise the rounded numbers are used.
    `mistaken` says whether the mistake could be made there, and changed anything.
    """

    network: object
    target: str
    findings: dict
    rounding: str = "8 digits"
    calculator: bool = False
    mistake: str = ""
    at: int = -1
    mistaken: bool = field(default=False, init=False)

    def solve(self, order):
        self.pool = {("p", node.name): (node.family, node.table) for node in self.network}
        self.spent, self.waiting = {}, list(order)
        return [self._step(number, node) for number, node in enumerate([*order, None])]

    def _step(self, number, node):
        mistake = self.mistake if number == self.at else ""
        self.waiting = self.waiting[1:]
        used = {key: f for key, f in self.pool.items() if node is None or node in f[0]}
        scope = [name for name in self.network.names if any(name in v for v, _ in used.values())]
        gone = {node, *(name for name in self.findings if name not in self.waiting)}
        keep = [name for name in scope if name not in gone] if node else [self.target]
        right = self._sum(used.values(), keep, self.findings, normalise=node is None)
        listed, factors, findings = dict(used), list(used.values()), self.findings
        telling = [key for key in used if key[0] == "p" and node]
        others = [name for name in keep if name not in self.findings and node]
        if mistake == "unlisted factor" and telling and len(used) > 1:
            del listed[telling[0]]
            factors, self.mistaken = list(listed.values()), True
            keep = [name for name in keep if any(name in variables for variables, _ in factors)]
        elif mistake == "spent factor" and self.spent:
            listed, self.mistaken = used | dict([next(iter(self.spent.items()))]), True
        elif mistake == "keeps the variable" and others and node not in findings:
            keep = [name for name in scope if name in {*keep, node} - {others[0]}]
            self.mistaken = True
        elif mistake == "keeps the finding" and node in findings:
            keep, self.mistaken = [name for name in scope if name in {*keep, node}], True
        elif mistake == "forgotten factor" and len(factors) > 1:
            factors = factors[1:]
        elif mistake == "squared factor":
            factors = [*factors, factors[0]]
        elif mistake == "summed finding":
            findings = {name: state for name, state in findings.items() if name != node}
        table = self._sum(factors, keep, findings, node is None and mistake != "no division")
        if mistake == "swapped rows" and table.size > 1:
            table = table.ravel()[[1, 0, *range(2, table.size)]].reshape(table.shape)
        if mistake and table.shape == right.shape and not self.mistaken:
            # A table that is only scaled leads to the same answer, so it counts as no mistake.
            scaled = node and np.allclose(table / table.sum(), right / right.sum(), atol=0.02)
            self.mistaken = not scaled and not np.allclose(table, right, atol=0.03)
        texts = [ROUNDINGS[self.rounding](x) for x in table.ravel()]
        carried = table if self.calculator else np.reshape(list(map(read, texts)), table.shape)
        self.spent |= {key: self.pool.pop(key) for key in used}
        self.pool["m", node] = tuple(keep), carried
        tables, messages = (tuple(name for k, name in listed if k == kind) for kind in "pm")
        return Attempt(node, tables, messages, tuple(keep), tuple(texts))

    def _sum(self, factors, keep, findings, normalise):
        axis = {name: index for index, name in enumerate(self.network.names)}
        operands = [1.0, []]
        for variables, table in factors:
            operands += [table, [axis[name] for name in variables]]
            for name in findings.keys() & set(variables) - set(keep):
                states = self.network[name].states
                operands += [np.array(states) == findings[name], [axis[name]]]
        for name in keep:
            operands += [np.ones(len(self.network[name].states)), [axis[name]]]
        table = np.asarray(np.einsum(*operands, [axis[name] for name in keep]), dtype=float)
        return table / table.sum() if normalise and table.sum() else table
