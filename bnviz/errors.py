"""Everything that input can make go wrong, named after what went wrong."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches


class BnvizError(Exception):
    """The base of every error that input can cause. Its text is written for the user."""


class BnvizWarning(UserWarning):
    """Something done on the user's behalf that they must hear about."""


class InvalidNetwork(BnvizError):
    """Nodes, states or tables that do not make a Bayesian network."""


class DirectedCycle(InvalidNetwork):
    """Arrows that lead back to where they began. `cycle` starts and ends on the same node."""

    def __init__(self, message: str, cycle: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.cycle = tuple(cycle)


class UnknownName(BnvizError, LookupError):
    """A node, state, example or heuristic that does not exist."""


class InvalidQuery(BnvizError):
    """Targets, findings or an order that do not make a question."""


class UndecidedArrow(InvalidQuery):
    """An intervention whose result depends on the direction of `arrows`, which is not known."""

    def __init__(self, message: str, arrows: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(message)
        self.arrows = tuple(arrows)


class InvalidEdit(BnvizError):
    """An edit that cannot be made to this document."""


class FormatError(BnvizError):
    """A network file that cannot be read or written."""


class DataError(BnvizError):
    """A table of data that cannot be used."""


class ImpossibleEvidence(BnvizError):
    """Findings of probability 0. `findings` clash, and none of them could be left out."""

    def __init__(self, message: str, findings: Mapping[str, object] | None = None) -> None:
        super().__init__(message)
        self.findings = dict(findings or {})


class NoEstimate(BnvizError):
    """An approximate method has nothing to go on, though the findings may well be possible."""


class TooLarge(BnvizError):
    """Input or a computation past one of the limits."""


def warn(notices: Iterable[str]) -> None:
    """Tell the caller of a public function what was done on their behalf."""
    for notice in filter(None, notices):
        warnings.warn(notice, BnvizWarning, stacklevel=3)


def unknown_name(problem: str, name: object, known: Iterable[str]) -> UnknownName:
    """An error such as "There is no node 'Rian'. Did you mean 'Rain'?"."""
    names = list(known)
    folded = {candidate.casefold(): candidate for candidate in names}
    message = f"{problem} {shorten(repr(name))}."
    if nearest := get_close_matches(str(name)[:200].strip().casefold(), folded, n=1):
        message += f" Did you mean {folded[nearest[0]]!r}?"
    elif names:
        message += f" Choose from {in_words([repr(each) for each in names], 'or')}."
    return UnknownName(message)


def in_words(items: Sequence[str], joiner: str = "and", most: int = 8) -> str:
    """A list as a sentence has it, cut short when it is long.

    >>> in_words(["A", "B", "C"])
    'A, B and C'
    """
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 row", "2,000 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shorten(text: str, most: int = 60) -> str:
    """Enough of a text to recognise it in a message."""
    return text if len(text) <= most else text[: most - 1] + "…"
