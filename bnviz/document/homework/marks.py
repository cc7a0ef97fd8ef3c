"""The checker's verdicts: a mark for each step, and a summary of the whole answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bnviz.wording import in_words

Mistake = Literal[
    "order",
    "left out",
    "used twice",
    "not made yet",
    "wrong variable",
    "wrong scope",
    "evidence ignored",
    "rows swapped",
    "not normalised",
    "too rounded",
    "unreadable",
    "arithmetic",
]
Unchecked = Literal["blank", "too large", "rounded away"]

_UNCHECKED: dict[Unchecked, str] = {
    "blank": "Numbers are missing in {}.",
    "too large": "The numbers of {} were not checked, as the product is too large.",
    "rounded away": "But rounding has made the answer inaccurate in {}. Keep more digits.",
}


@dataclass(frozen=True)
class Mark:
    """A step is right, or has a `mistake`, or is not `done`. `cells` are its wrong numbers.

    `unchecked` says why the numbers of a step with no mistake cannot be called right. `skipped` has
    the nodes that a last step sums out, though they have had no step of their own.
    """

    words: str
    mistake: Mistake | None = None
    cells: tuple[int, ...] = ()
    done: bool = True
    unchecked: Unchecked | None = None
    skipped: tuple[str, ...] = ()


def ends_right(marks: Sequence[Mark]) -> bool:
    """Whether the last step is known to be right: no step is wrong, or too large to check."""
    sound = not any(mark.mistake or mark.unchecked == "too large" for mark in marks)
    return sound and marks[-1].done and not marks[-1].unchecked


def summary(marks: Sequence[Mark]) -> str:
    """The verdict on a whole answer, whose last step normalises. It claims only what was checked.

    >>> summary([Mark("Right.", skipped=("B", "C"))])
    'The final answer is right. No step eliminates B or C, so that part was not checked.'
    """

    def steps(places: Sequence[int]) -> str:
        numbers = [str(at + 1) for at in places if at < len(marks) - 1]
        names = [f"{'steps' if numbers[1:] else 'step'} {in_words(numbers)}"] if numbers else []
        return " and ".join([*names, "the last step"] if len(marks) - 1 in places else names)

    if wrong := [at for at, mark in enumerate(marks) if mark.mistake]:
        later = (
            " Later steps are checked using your own numbers." if wrong[0] < len(marks) - 1 else ""
        )
        return f"The first mistake is in {steps(wrong[:1])}.{later}"
    last, gaps = marks[-1], []
    if last.skipped:
        gaps.append(
            f"No step eliminates {in_words(last.skipped, 'or')}, so that part was not checked."
        )
    if blank := [at for at, mark in enumerate(marks) if not mark.done]:
        gaps.append(f"Now fill in {steps(blank[:1])}.")
    for reason, words in _UNCHECKED.items():
        if places := [at for at, mark in enumerate(marks) if mark.unchecked == reason]:
            gaps.append(words.format(steps(places)))
    if not gaps:
        return "Every step is right." if len(marks) > 1 else "The final answer is right."
    if len(blank) == len(marks):
        return " ".join(["There is nothing to check yet.", *gaps])
    verdict = "The final answer is right." if ends_right(marks) else "No mistake so far."
    return " ".join([verdict, *gaps])
