"""Checks the settings for learning before any work is done."""

from numbers import Integral, Real
from typing import get_args

from bnviz.errors import InvalidQuery, unknown_name
from bnviz.learning.options import Fitting, Search, SearchMethod
from bnviz.wording import shorten


def check_number(
    what: str, value: object, least: float, most: float, *, whole: bool = False
) -> None:
    number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not number or not least <= value <= most:  # type: ignore[operator]
        kind = "a whole number" if whole else "a number"
        raise InvalidQuery(
            f"{what} must be {kind} from {least:,.12g} to {most:,.12g}, not {shorten(repr(value))}."
        )


def check_seed(seed: int) -> None:
    check_number("The seed", seed, 0, 2**128, whole=True)


def _check_choice(what: str, value: str, *choices: str) -> None:
    if value not in choices:
        raise unknown_name(f"There is no {what}", value, choices)


def check_fitting(fitting: Fitting, seed: int) -> None:
    check_seed(seed)
    if fitting.prior is not None:
        check_number("The prior", fitting.prior, 0, 1e12 - 1)
    _check_choice("prior from", fitting.prior_from, "uniform", "tables")
    check_number("The number of restarts", fitting.restarts or 0, 0, 1000, whole=True)


def check_search(search: Search, seed: int) -> None:
    check_seed(seed)
    _check_choice("method", search.method, *get_args(SearchMethod))
    _check_choice("score", search.score, "bic", "bdeu")
    check_number("The equivalent sample size", search.ess, 0.001, 1e6)
    check_number("The level alpha", search.alpha, 1e-12, 0.5)
    check_number("The number of restarts", search.restarts or 0, 0, 1000, whole=True)
    check_number("The maximum number of parents", search.most_parents or 0, 0, 1000, whole=True)
