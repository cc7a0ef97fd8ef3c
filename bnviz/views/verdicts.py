"""Verdicts on expectations, in words."""

from collections.abc import Sequence

from bnviz.analysis.checks import Verdict
from bnviz.errors import counted
from bnviz.views.numbers import decimal


def finding_of(verdict: Verdict) -> str:
    values = " → ".join(map(decimal, verdict.beliefs))
    return f"{verdict.expectation}: {verdict.problem or f'it is {values}.'}"


def tally(verdicts: Sequence[Verdict]) -> str:
    failed = sum(not each.holds for each in verdicts)
    if failed:
        return f"{failed} of {counted(len(verdicts), 'expectation')} fail{'s' * (failed == 1)}"
    return f"{counted(len(verdicts), 'expectation')} hold{'s' * (len(verdicts) == 1)}"
