"""Long work in slices, so that the page can draw it and the user can stop it.

The browser asks for each slice once it has the one before. A fragment on a timer will not do: runs
that follow without a pause drop one another's output, and clicks with it.
"""

import time
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from bnviz.errors import BnvizError

Item = TypeVar("Item")

_FIRST_SLICE, _SLICE = 0.8, 0.4  # seconds


class Job(Generic[Item]):
    """`latest` is the last thing that the work gave, other than None."""

    def __init__(self, items: Iterable[Item | None], on_show: "list[Job[Any]]") -> None:
        self._on_show = on_show
        self._items = iter(items)
        self._error: BnvizError | None = None
        self.latest: Item | None = None
        self.running, self.stopped, self.seconds = True, False, 0.0

    @classmethod
    def ended(cls, latest: Item | None, *, stopped: bool) -> "Job[Item]":
        """One that ran in an earlier session."""
        job = cls((), [])
        job.latest, job.running, job.stopped = latest, False, stopped
        return job

    def advance(self, seconds: float = _SLICE) -> None:
        start = time.monotonic()
        try:
            while self.running and time.monotonic() < start + seconds:
                self.latest = next(self._items) or self.latest
        except StopIteration:
            self.running = False
        except BnvizError as error:
            self.running, self._error = False, error
        self.seconds += time.monotonic() - start

    def stop(self) -> None:
        if self.running:
            self.stopped, self.running, self._items = True, False, iter(())

    def show(self) -> None:
        """Begin, if it has not. While it runs it is among the jobs on show."""
        if self.running and not self.seconds:
            self.advance(_FIRST_SLICE)
        if self.running and self not in self._on_show:
            self._on_show.append(self)

    def checked(self) -> Item | None:
        if self._error:
            raise self._error.with_traceback(None)
        return self.latest
