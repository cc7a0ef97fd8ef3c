"""Legal identifiers for names that a format cannot hold.

A reader makes them again, to see which name a saved identifier stands for. So the identifier that
a name gets must never change.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import count


def identifiers(
    names: Sequence[str], legal: re.Pattern[str], keywords: Collection[str] = ()
) -> list[str]:
    r"""Each legal name itself, and for each other one a distinct identifier that resembles it.

    >>> identifiers(["Größe", "a b", "a_b", "> 7"], re.compile(r"[a-z_]\w*", re.ASCII))
    ['Groe', 'a_b_2', 'a_b', 'x7']
    """
    kept = {name for name in names if legal.fullmatch(name) and name.lower() not in keywords}
    taken = set(kept)
    found = []
    for position, name in enumerate(names, 1):
        identifier = name
        if name not in kept:
            identifier = start = stem(name)
            numbers = count(position)
            while identifier in taken or identifier.lower() in keywords:
                identifier = f"{start}_{next(numbers)}"
            taken.add(identifier)
        found.append(identifier)
    return found


def stem(name: str) -> str:
    """The identifier for an illegal name, before any number that sets it apart from another."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = "_".join(re.findall(r"[A-Za-z0-9]+", letters))
    return (words if words[:1].isalpha() else f"x{words}")[:23]  # Netica takes 30
