"""Long work as a generator: it yields often, so that whoever runs it can stop, and then returns."""

from collections import deque
from collections.abc import Generator, Iterable
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Work: TypeAlias = Generator[None, None, Item]


def last(items: Iterable[Item | None]) -> Work[Item]:
    """The last of the items that is not None."""
    latest: deque[Item] = deque(maxlen=1)
    for item in items:
        if item is not None:
            latest.append(item)
        yield
    return latest[0]


def finished(work: Work[Item]) -> Item:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Item = end.value
        return result
