"""Checks a step's numbers. To explain wrong ones, it tries each common mistake in turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from bnviz.document.attempt import Attempt
from bnviz.document.homework.marks import Mark, Mistake
from bnviz.document.homework.ranges import BoundedFactor, normalised, summands
from bnviz.document.homework.written import WrittenNumbers
from bnviz.inference.planning.plan import Scope
from bnviz.model.evidence import describe
from bnviz.model.network import Network
from bnviz.model.rows import Flags, Floats
from bnviz.wording import counted, in_words, shorten

_FEW = 4  # factors: among more, some mistake or other gives almost any numbers


@dataclass(frozen=True)
class SumProduct:
    """Multiply the factors, fix the evidence, sum out all but `keep`, and optionally normalise."""

    network: Network
    factors: Sequence[BoundedFactor]
    keep: Scope
    evidence: Mapping[str, str]
    normalise: bool

    def bounds(self) -> Floats | None:
        if (terms := self._terms(self._fixed_now())) is None:
            return None
        return normalised(terms.sum(axis=2)) if self.normalise else terms.sum(axis=2)

    def wrong(self, written: WrittenNumbers) -> Flags | None:
        """The wrong cells. Rows that contradict evidence on a kept variable may already be 0."""
        late, early = self._terms(self._fixed_now()), self._terms(self.evidence)
        if late is None or early is None or late.shape[1] != written.values.size:
            return None
        one, other = (written.wrong(terms, normalise=self.normalise) for terms in (late, early))
        return one & other

    def gives(self, written: WrittenNumbers) -> bool:
        wrong = self.wrong(written)
        return wrong is not None and not wrong.any()

    def _fixed_now(self) -> Mapping[str, str]:
        later = () if self.normalise else self.keep
        return {name: state for name, state in self.evidence.items() if name not in later}

    def _terms(self, fixed: Mapping[str, str]) -> Floats | None:
        return summands(self.network, self.factors, self.keep, fixed)


_Hypothesis = tuple[Mistake, str, SumProduct]  # a mistake, its explanation, and what it computes


def judge(
    right: SumProduct, attempt: Attempt, size: int, mistake: Mark | None
) -> tuple[Mark, Floats | None]:
    """The step's mark, and the bounds that later steps continue from."""
    texts = attempt.numbers
    if not any(map(str.strip, texts)):
        words = "The factors and variables are right. There are no numbers to check."
        return mistake or Mark(words, unchecked="blank"), right.bounds()
    if len(texts) != size:
        words = f"This table needs {counted(size, 'number')}, not {len(texts):,}."
        return mistake or Mark(words, "unreadable"), right.bounds()
    written = WrittenNumbers.read(texts)
    if mistake:
        return mistake, written.carried(right.bounds(), written.filled)
    if unread := [at for at, text in enumerate(texts) if text.strip() and not written.filled[at]]:
        words = f"{shorten(texts[unread[0]], 20)!r} is not a number. Write it as 0.25, 25% or 1/4."
        return Mark(words, "unreadable", tuple(unread)), right.bounds()
    if (wrong := right.wrong(written)) is None:
        words = (
            "The factors and variables are right. The product is too large to check the numbers."
        )
        return Mark(words, unchecked="too large"), written.carried(None, written.filled)
    if not wrong.any():
        partly = Mark("The numbers so far are right.", unchecked="blank")
        mark = Mark("Right.") if written.filled.all() else partly
        return mark, written.carried(right.bounds(), wrong)
    rescaled = replace(right, normalise=True)
    if size > 1 and written.filled.all() and rescaled.gives(written):
        words = "Right, scaled to sum to 1. That is allowed, though only the last step needs it."
        return Mark(words), written.carried(rescaled.bounds(), np.zeros_like(wrong))
    cells = tuple(np.flatnonzero(wrong).tolist())
    mark = replace(_diagnose(right, attempt.node, texts), cells=cells)
    return mark, written.carried(right.bounds(), wrong)


def _diagnose(right: SumProduct, node: str | None, texts: Sequence[str]) -> Mark:
    """The most likely mistake behind wrong numbers."""
    written = WrittenNumbers.read(texts)
    for mistake, words, mistaken in _plain_mistakes(right):
        if mistaken.gives(written):
            return Mark(words, mistake)
    if _is_shuffled(right, written):
        return Mark("These are the right numbers, in the wrong rows.", "rows swapped")
    for mistake, words, mistaken in _factor_mistakes(right, node):
        if mistaken.gives(written):
            return Mark(words, mistake)
    if right.gives(WrittenNumbers.read([f"{text}%" if text.strip() else "" for text in texts])):
        return Mark("These are percentages. Write the % sign after each.", "unreadable")
    if right.gives(WrittenNumbers.read(texts, coarsest=0.1)):
        return Mark("This is rounded too much. Keep at least two decimal places.", "too rounded")
    return Mark("The marked numbers are not right. Calculate them again.", "arithmetic")


def _plain_mistakes(right: SumProduct) -> Iterator[_Hypothesis]:
    if right.normalise:
        words = "These are not normalised. Divide each by their total, so that they sum to 1."
        yield "not normalised", words, replace(right, normalise=False)
    observed = [name for name in right.evidence if any(name in f.variables for f in right.factors)]
    for ignored in [*([name] for name in observed), *([observed] if observed[1:] else [])]:
        evidence = {name: s for name, s in right.evidence.items() if name not in ignored}
        named = in_words([describe(name, right.evidence[name]) for name in ignored])
        words = f"This ignores {named}. Keep only the entries that agree with the evidence."
        yield "evidence ignored", words, replace(right, evidence=evidence)
    for name in observed:
        for state in right.network[name].states:
            words = f"This uses {name}={state}, but the evidence is {name}={right.evidence[name]}."
            evidence = {**right.evidence, name: state}
            yield "evidence ignored", words, replace(right, evidence=evidence)


def _factor_mistakes(right: SumProduct, node: str | None) -> Iterator[_Hypothesis]:
    if len(right.factors) > _FEW:
        return
    for other in right.keep if node else ():
        kept = tuple(node if node and name == other else name for name in right.keep)
        in_order = tuple(name for name in right.network.names if name in kept)
        for keep in (in_order, kept):
            words = f"These numbers are summed over {other}, not over {node}."
            yield "wrong variable", words, replace(right, keep=keep)
    for index, factor in enumerate(right.factors):
        rest = [*right.factors[:index], *right.factors[index + 1 :]]
        words = f"The numbers leave out {factor.name}."
        yield "left out", words, replace(right, factors=rest)
        words = f"The numbers multiply by {factor.name} twice."
        yield "used twice", words, replace(right, factors=[*right.factors, factor])
        for variable, misread in _misread(factor):
            words = f"The rows for {variable} in {factor.name} were read in the wrong order."
            yield "rows swapped", words, replace(right, factors=[*rest, misread])


def _misread(factor: BoundedFactor) -> Iterator[tuple[str, BoundedFactor]]:
    """The factor with one axis reversed, or with two exchanged."""
    if (bounds := factor.bounds) is None:
        return
    axes = list(enumerate(factor.variables, 1))
    for axis, variable in axes:
        yield variable, replace(factor, bounds=np.flip(bounds, axis))
    for (axis, variable), (other_axis, other) in combinations(axes, 2):
        if bounds.shape[axis] == bounds.shape[other_axis]:
            swapped = replace(factor, bounds=bounds.swapaxes(axis, other_axis))
            yield f"{variable} and {other}", swapped


def _is_shuffled(right: SumProduct, written: WrittenNumbers) -> bool:
    bounds = right.bounds()
    if bounds is None or not written.filled.all():
        return False
    ranks = np.argsort(np.argsort(bounds.mean(axis=0)))
    return right.gives(written.reordered(np.argsort(written.values)[ranks].tolist()))
