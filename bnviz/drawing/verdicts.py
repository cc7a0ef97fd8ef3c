"""Verdicts on expectations, in words."""

from collections.abc import Sequence

from bnviz.document.checking import Verdict
from bnviz.drawing.numbers import decimal
from bnviz.wording import counted


def finding_of(verdict: Verdict) -> str:
    """With as many digits as tell the beliefs from the bound, or from one another."""
    bound = () if verdict.check.is_trend else (verdict.check.bound,)
    compared = [*verdict.beliefs, *bound]
    digits = next(each for each in range(4, 12) if each == 11 or _apart(compared, each))
    values = " → ".join(decimal(each, digits) for each in verdict.beliefs)
    return f"{verdict.check}: {verdict.problem or f'it is {values}.'}"


def _apart(values: Sequence[float], digits: int) -> bool:
    return len({decimal(each, digits) for each in values}) >= len({decimal(v, 11) for v in values})


def tally(verdicts: Sequence[Verdict]) -> str:
    failed = sum(not each.holds for each in verdicts)
    if failed:
        return f"{failed} of {counted(len(verdicts), 'expectation')} fail{'s' * (failed == 1)}"
    return f"{counted(len(verdicts), 'expectation')} hold{'s' * (len(verdicts) == 1)}"
