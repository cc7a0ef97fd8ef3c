"""Judging a step's numbers. To explain wrong ones, each common slip is made on purpose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from bnviz.document.attempt import Attempt
from bnviz.document.homework.marks import Mark, Slip
from bnviz.document.homework.ranges import Held, normalised, summands
from bnviz.document.homework.written import Written
from bnviz.inference.planning.plan import Scope
from bnviz.model.evidence import describe
from bnviz.model.network import Network
from bnviz.model.rows import Flags, Floats
from bnviz.wording import counted, in_words, shorten

_FEW = 4  # factors: among more, some slip or other gives almost any numbers


@dataclass(frozen=True)
class Sum:
    """Multiply the factors, fix the findings, sum down to `keep`, and perhaps normalise."""

    network: Network
    factors: Sequence[Held]
    keep: Scope
    findings: Mapping[str, str]
    normalise: bool

    def bounds(self) -> Floats | None:
        if (terms := self._terms(self._due())) is None:
            return None
        return normalised(terms.sum(axis=2)) if self.normalise else terms.sum(axis=2)

    def wrong(self, written: Written) -> Flags | None:
        """Where a finding's turn is yet to come, the rows that it rules out may be 0 already."""
        late, early = self._terms(self._due()), self._terms(self.findings)
        if late is None or early is None or late.shape[1] != written.values.size:
            return None
        one, other = (written.wrong(terms, normalise=self.normalise) for terms in (late, early))
        return one & other

    def gives(self, written: Written) -> bool:
        wrong = self.wrong(written)
        return wrong is not None and not wrong.any()

    def _due(self) -> Mapping[str, str]:
        later = () if self.normalise else self.keep
        return {name: state for name, state in self.findings.items() if name not in later}

    def _terms(self, fixed: Mapping[str, str]) -> Floats | None:
        return summands(self.network, self.factors, self.keep, fixed)


def judge(right: Sum, attempt: Attempt, size: int, slip: Mark | None) -> tuple[Mark, Floats | None]:
    """The step's mark, and the numbers that later steps go on from."""
    texts = attempt.numbers
    if not any(map(str.strip, texts)):
        words = "The factors and variables are right. There are no numbers to check."
        return slip or Mark(words, unchecked="blank"), right.bounds()
    if len(texts) != size:
        words = f"This table needs {counted(size, 'number')}, not {len(texts):,}."
        return slip or Mark(words, "unreadable"), right.bounds()
    written = Written.read(texts)
    if slip:
        return slip, written.carried(right.bounds(), written.filled)
    if unread := [at for at, text in enumerate(texts) if text.strip() and not written.filled[at]]:
        words = f"{shorten(texts[unread[0]], 20)!r} is no number. Write it as 0.25, 25% or 1/4."
        return Mark(words, "unreadable", tuple(unread)), right.bounds()
    if (wrong := right.wrong(written)) is None:
        words = (
            "The factors and variables are right. The product is too large to check the numbers."
        )
        return Mark(words, unchecked="too large"), written.carried(None, written.filled)
    if not wrong.any():
        partly = Mark("Right, as far as it is filled in.", unchecked="blank")
        mark = Mark("Right.") if written.filled.all() else partly
        return mark, written.carried(right.bounds(), wrong)
    rescaled = replace(right, normalise=True)
    if size > 1 and written.filled.all() and rescaled.gives(written):
        words = "Right, scaled to sum to 1. That is allowed, though only the last step needs it."
        return Mark(words), written.carried(rescaled.bounds(), np.zeros_like(wrong))
    cells = tuple(np.flatnonzero(wrong).tolist())
    return _diagnose(right, attempt.node, texts)._replace(cells=cells), written.carried(
        right.bounds(), wrong
    )


def _diagnose(right: Sum, node: str | None, texts: Sequence[str]) -> Mark:
    """The likeliest slip behind numbers that the right sum does not give."""
    written = Written.read(texts)
    for slip, words, mistaken in _plain_slips(right):
        if mistaken.gives(written):
            return Mark(words, slip)
    if _is_shuffled(right, written):
        return Mark("These are the right numbers, in the wrong rows.", "rows swapped")
    for slip, words, mistaken in _factor_slips(right, node) if len(right.factors) <= _FEW else ():
        if mistaken.gives(written):
            return Mark(words, slip)
    if right.gives(Written.read([f"{text}%" if text.strip() else "" for text in texts])):
        return Mark("These are percentages. Write the % sign after each.", "unreadable")
    if right.gives(Written.read(texts, coarsest=0.1)):
        return Mark("This is rounded too far. Keep at least two decimals.", "too rounded")
    return Mark("The marked numbers are not right. Work them out again.", "arithmetic")


def _plain_slips(right: Sum) -> Iterator[tuple[Slip, str, Sum]]:
    if right.normalise:
        words = "These are not normalised. Divide each by their total, so that they sum to 1."
        yield "not normalised", words, replace(right, normalise=False)
    observed = [name for name in right.findings if any(name in f.variables for f in right.factors)]
    for ignored in [*([name] for name in observed), *([observed] if observed[1:] else [])]:
        findings = {name: s for name, s in right.findings.items() if name not in ignored}
        named = in_words([describe(name, right.findings[name]) for name in ignored])
        words = f"This adds up over all states, and ignores {named}. Keep only what agrees with it."
        yield "evidence ignored", words, replace(right, findings=findings)
    for name in observed:
        for state in right.network[name].states:
            words = f"This uses {name}={state}, but the finding is {name}={right.findings[name]}."
            yield (
                "evidence ignored",
                words,
                replace(right, findings={**right.findings, name: state}),
            )


def _factor_slips(right: Sum, node: str | None) -> Iterator[tuple[Slip, str, Sum]]:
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
            words = f"The rows for {variable} were swapped in reading {factor.name}."
            yield "rows swapped", words, replace(right, factors=[*rest, misread])


def _misread(factor: Held) -> Iterator[tuple[str, Held]]:
    """The factor with one axis reversed, or with two exchanged."""
    if (bounds := factor.bounds) is None:
        return
    axes = list(enumerate(factor.variables, 1))
    for axis, variable in axes:
        yield variable, replace(factor, bounds=np.flip(bounds, axis))
    for (axis, variable), (other_axis, other) in permutations(axes, 2):
        if axis < other_axis and bounds.shape[axis] == bounds.shape[other_axis]:
            yield (
                f"{variable} and {other}",
                replace(factor, bounds=bounds.swapaxes(axis, other_axis)),
            )


def _is_shuffled(right: Sum, written: Written) -> bool:
    bounds = right.bounds()
    if bounds is None or not written.filled.all():
        return False
    ranks = np.argsort(np.argsort(bounds.mean(axis=0)))
    return right.gives(written.reordered(np.argsort(written.values)[ranks].tolist()))
