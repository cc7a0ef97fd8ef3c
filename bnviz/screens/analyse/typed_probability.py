"""A probability that the user types into a box.

A text that is refused stays in the box, so that no button can act on the number before it.
"""

from bnviz.errors import InvalidEdit
from bnviz.model.numerals import parse
from bnviz.wording import in_full, shorten

TypedProbability = float | str


def read(text: str) -> TypedProbability:
    """The probability, or the text itself if it is none.

    >>> read("30%"), read("1.5")
    (0.3, '1.5')
    """
    value = parse(text)
    return value if text.strip() and value <= 1 else shorten(text, 24)


def in_box(typed: TypedProbability) -> str:
    return typed if isinstance(typed, str) else in_full(typed)


def checked(typed: TypedProbability) -> float:
    """The probability. Raises if the box holds a text that was refused."""
    if not isinstance(typed, str):
        return typed
    what = f"{typed!r} is not a probability" if typed.strip() else "The box is empty"
    raise InvalidEdit(f"{what}. Type 0.3 or 30%.")
