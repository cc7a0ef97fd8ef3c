"""The results of checks, in words."""

from collections.abc import Sequence

from bnviz.document.checking import Verdict
from bnviz.drawing.numbers import decimal
from bnviz.wording import counted


def verdict_in_words(verdict: Verdict) -> str:
    """A check and its result, with enough digits to show how the numbers differ."""
    bound = () if verdict.check.is_trend else (verdict.check.bound,)
    compared = [*verdict.beliefs, *bound]
    digits = next(each for each in range(4, 12) if each == 11 or _apart(compared, each))
    values = " → ".join(decimal(each, digits) for each in verdict.beliefs)
    return f"{verdict.check}: {verdict.problem or f'it is {values}.'}"


def _apart(values: Sequence[float], digits: int) -> bool:
    return len({decimal(each, digits) for each in values}) >= len({decimal(v, 11) for v in values})


def verdict_summary(verdicts: Sequence[Verdict]) -> str:
    failed, checks = sum(not each.holds for each in verdicts), counted(len(verdicts), "check")
    if failed:
        return f"{failed} of {checks} {'fails' if failed == 1 else 'fail'}"
    return f"{checks} {'holds' if len(verdicts) == 1 else 'hold'}"
