"""A cache of bulky scene data, so that the browser is sent each revision once."""

from collections.abc import Callable
from itertools import count
from typing import TypeVar

from bnviz.drawing.json_data import Json

Subject = TypeVar("Subject")


class PayloadCache:
    """The latest payload under each name. `held` has the revisions that the browser reports."""

    def __init__(self) -> None:
        self.held: dict[str, int] = {}
        self._payloads: dict[str, tuple[object, int, object]] = {}
        self._revisions = count(1)

    def cached(self, name: str, subject: Subject, make: Callable[[Subject], object]) -> Json:
        """The payload for `subject`, without its value once the browser holds that."""
        if name not in self._payloads or self._payloads[name][0] is not subject:
            self._payloads[name] = subject, next(self._revisions), make(subject)
        _, revision, value = self._payloads[name]
        held = self.held.get(name) == revision
        return {"name": name, "revision": revision, "value": None if held else value}
