"""The memory that all visitors to one server may hold together. Outside the app there is no limit.

Large work reserves its memory before it begins. Garbage collection of its owner releases it.
"""

import gc
import weakref
from contextvars import ContextVar
from itertools import count
from threading import RLock

from bnviz.errors import TooLarge

_MEGABYTE = 2**20
SMALL = 16 * _MEGABYTE  # never refused, so that heavy work cannot lock a class out
_ONE_VISITOR = 0.75  # of the whole

# The visitor for whom this thread works, and the bytes that the server has for all.
visitor: ContextVar[tuple[str, int] | None] = ContextVar("visitor", default=None)

_claims: dict[int, tuple[str, int]] = {}
_tickets, _lock = count(), RLock()


def reserve(owner: object, size: int) -> None:
    """Count so many bytes for as long as the owner lives, or raise TooLarge."""
    if size <= SMALL or (serving := visitor.get()) is None:
        return
    name, total = serving

    def room() -> float:
        held = list(_claims.values())
        own = sum(each for holder, each in held if holder == name)
        return min(total - sum(each for _, each in held), _ONE_VISITOR * total - own)

    with _lock:
        if size > room():
            gc.collect()  # an owner in a cycle is freed only now
        if size > room():
            raise TooLarge(
                f"This needs {size / _MEGABYTE:,.0f} MB of the server's memory, and other large "
                f"work leaves {max(room(), 0) / _MEGABYTE:,.0f} MB. Reload the page in a few "
                "minutes, or run bnviz on your own computer."
            )
        _claims[ticket := next(_tickets)] = name, size
    weakref.finalize(owner, _claims.pop, ticket)
