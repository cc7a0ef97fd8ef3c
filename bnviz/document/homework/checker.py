"""Checks a student's variable elimination step by step, using the student's own factors."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from bnviz import limits
from bnviz.document.attempt import Attempt
from bnviz.document.document import Document
from bnviz.document.homework.diagnosis import SumProduct, judge
from bnviz.document.homework.marks import Mark, ends_right
from bnviz.document.homework.ranges import BoundedFactor
from bnviz.document.homework.written import WrittenNumbers
from bnviz.errors import InvalidQuery
from bnviz.inference.exact.queries import log_probability, query
from bnviz.inference.planning.plan import Scope
from bnviz.inference.pruning import irrelevant
from bnviz.model.discrete import discrete
from bnviz.model.evidence import describe
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.wording import in_words

# A node's table is ("p", node), and the message from its step is ("m", node).
Key = tuple[str, str]

_TOLERANCE = 0.05  # the largest rounding error in a final answer that counts as right


def plain_findings(document: Document) -> dict[str, str]:
    for name, finding in document.findings.items():
        if not isinstance(finding, str):
            raise InvalidQuery(
                f"Homework takes only observed states. Remove {describe(name, finding)}."
            )
    return {name: str(state) for name, state in document.findings.items()}


def check(
    network: Network, targets: Scope, evidence: Mapping[str, str], attempts: Sequence[Attempt]
) -> list[Mark]:
    """A mark for each attempt that is not set aside.

    A mistake is reported once: later steps continue from what was written. An observed node may be
    in the order, or be fixed from the start. Irrelevant tables, constants and messages that are all
    ones may be left out.
    """
    network = discrete(network, "Homework")
    limits.check_homework(len(network))
    log_probability(network, evidence)
    attempts = [attempt for attempt in attempts if not attempt.aside]
    marker = _Marker(network, targets, evidence, attempts)
    marks = [marker.mark(number, attempt) for number, attempt in enumerate(attempts, 1)]
    answered = attempts and attempts[-1].node is None and ends_right(marks)
    if answered and _error(network, evidence, attempts[-1]) > _TOLERANCE:
        words = (
            "This follows from your earlier numbers, but they have too few digits. It is more "
            f"than {_TOLERANCE} from the exact answer."
        )
        marks[-1] = replace(marks[-1], words=words, unchecked="rounded away")
    return marks


def _error(network: Network, evidence: Mapping[str, str], answer: Attempt) -> float:
    """The largest difference between the answer as written and the exact posterior."""
    exact = query(network, *dict.fromkeys(answer.variables), given=evidence).values.ravel()
    return float(np.abs(WrittenNumbers.read(answer.numbers).values - exact).max())


class _Marker:
    """Marks the steps in order, and tracks the factors that are still unused."""

    def __init__(
        self,
        network: Network,
        targets: Scope,
        evidence: Mapping[str, str],
        attempts: Sequence[Attempt],
    ) -> None:
        self._network, self._targets, self._evidence = network, targets, evidence
        self._order = [attempt.node for attempt in attempts]
        self._factors: dict[Key, BoundedFactor] = {
            ("p", node.name): _table(node) for node in network
        }
        self._used_in: dict[Key, int] = {}
        used = {name for attempt in attempts for name in attempt.tables}
        self._optional: set[Key] = {
            ("p", name)
            for name in irrelevant(network, targets, evidence)
            if name not in used and (name in evidence or name not in self._order)
        }

    def mark(self, number: int, attempt: Attempt) -> Mark:
        needed = self._needed(attempt.node)
        keys = [*(("p", n) for n in attempt.tables), *(("m", n) for n in attempt.messages)]
        skipped = () if attempt.node else self._left_over()
        mistake = self._order_mistake(number, attempt.node)
        if not keys and any(map(str.strip, attempt.numbers)):
            # Numbers alone are judged too, on the factors that the step must use.
            mistake = mistake or self._scope_mistake(number, attempt, needed)
            return replace(self._check_step(number, attempt, needed, mistake), skipped=skipped)
        if not keys and needed:
            # Do the step for the student, so that later steps can be marked.
            variables = tuple(self._expected(attempt.node, self._scope(needed)))
            self._check_step(number, Attempt(attempt.node, variables=variables), needed, None)
            return Mark("Not filled in yet.", done=False)
        if skipped and not mistake:
            words = f"{in_words(skipped)} must be summed out first. Extend the order."
            mistake = Mark(words, "order")
        mistake = mistake or self._factor_mistake(attempt.node, keys, needed)
        mistake = mistake or self._scope_mistake(number, attempt, keys)
        self._optional.update(needed)
        return self._check_step(number, attempt, keys, mistake)

    def _needed(self, node: str | None) -> list[Key]:
        """The factors that the step must use."""

        def concerns(factor: BoundedFactor) -> bool:
            if node is not None:
                return node in factor.variables
            return any(v not in self._evidence or v in self._targets for v in factor.variables)

        return [
            key
            for key, factor in self._factors.items()
            if key not in self._used_in and key not in self._optional
            if concerns(factor) and not factor.is_ones
        ]

    def _scope(self, keys: Sequence[Key]) -> list[str]:
        mentioned = {
            v for key in keys if key in self._factors for v in self._factors[key].variables
        }
        return [name for name in self._network.names if name in mentioned]

    def _expected(self, node: str | None, scope: Collection[str]) -> list[str]:
        if node is None:
            return list(self._targets)
        return [v for v in scope if v != node and (v not in self._evidence or v in self._targets)]

    def _order_mistake(self, number: int, node: str | None) -> Mark | None:
        if node in self._targets:
            return Mark(f"{node} is a query variable, so it must not be summed out.", "order")
        if node in self._order[: number - 1]:
            return Mark(f"{node or 'The last step'} is in the order twice.", "order")
        return None

    def _left_over(self) -> tuple[str, ...]:
        """The nodes that have to be summed out, and are not in the order."""
        accounted = {*self._order, *self._targets, *self._evidence}
        return tuple(v for v in self._scope(self._needed(None)) if v not in accounted)

    def _factor_mistake(self, node: str | None, keys: list[Key], needed: list[Key]) -> Mark | None:
        for key, times in Counter(keys).items():
            if key not in self._factors:
                return Mark(f"No earlier step eliminates {key[1]}.", "not made yet")
            if key in self._used_in:
                name, earlier = self._factors[key].name, self._used_in[key]
                words = f"Step {earlier} already used {name}. Use that step's new factor instead."
                return Mark(words, "used twice")
            if times > 1:
                words = f"This uses {self._factors[key].name} twice. Use each factor once."
                return Mark(words, "used twice")
        if missing := [self._factors[key].name for key in needed if key not in keys]:
            rule = f"every factor that contains {node}" if node else "every remaining factor"
            return Mark(f"This leaves out {in_words(missing)}. Use {rule}.", "left out")
        return None

    def _scope_mistake(self, number: int, attempt: Attempt, keys: list[Key]) -> Mark | None:
        node, given, scope = attempt.node, attempt.variables, self._scope(keys)
        expected = self._expected(node, scope)
        waiting = [v for v in scope if node and v in self._evidence and v in self._order[number:]]
        extra = [v for v in given if v not in expected and v not in waiting]
        missing = [v for v in expected if v not in given]
        if observed := [v for v in extra if v in self._evidence and v in scope]:
            finding = describe(observed[0], self._evidence[observed[0]])
            words = f"{finding} is observed. Use only that value, and leave {observed[0]} out."
            return Mark(words, "evidence ignored")
        if node in extra:
            summed = in_words(missing) or "nothing"
            words = f"This sums out {summed}, but this step must sum out {node}."
            return Mark(words, "wrong variable")
        if node is None and (extra or missing):
            return Mark(f"The answer is a table over {in_words(expected)}.", "wrong scope")
        if missing:
            words = f"Only {node} is summed out, so the new factor keeps {in_words(missing)}."
            return Mark(words, "wrong scope")
        if extra:
            return Mark(f"None of these factors contains {in_words(extra, 'or')}.", "wrong scope")
        return None

    def _check_step(
        self, number: int, attempt: Attempt, keys: list[Key], mistake: Mark | None
    ) -> Mark:
        """Judge the step's numbers, unless it has a mistake already, and keep its message."""
        network, variables = self._network, tuple(dict.fromkeys(attempt.variables))
        factors = [self._factors[key] for key in keys if key in self._factors]
        for key in keys:
            self._used_in.setdefault(key, number)
        right = SumProduct(
            network, factors, variables, self._evidence, normalise=attempt.node is None
        )
        shape = [len(network[name].states) for name in variables]
        mark, bounds = judge(right, attempt, math.prod(shape), mistake)
        if attempt.node is not None:
            name = f"the message from {attempt.node}"
            held = None if bounds is None else bounds.reshape(2, *shape)
            self._factors["m", attempt.node] = BoundedFactor(name, variables, held)
            self._used_in.pop(("m", attempt.node), None)
        return mark


def _table(node: Node) -> BoundedFactor:
    given = f" | {', '.join(node.parents)}" if node.parents else ""
    small = node.table.size <= limits.HOMEWORK_CELLS
    return BoundedFactor(
        f"p({node.name}{given})", node.family, np.stack([node.table] * 2) if small else None
    )
