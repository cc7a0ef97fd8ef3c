"""Messages for the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import uuid4

from bnviz.errors import BnvizError, DirectedCycle


@dataclass(frozen=True)
class Notice:
    """A message that is shown once. `cycle` is the cycle that a refused arrow would close."""

    lines: list[str]
    is_error: bool = False
    cycle: tuple[str, ...] = ()
    id: str = field(default_factory=lambda: uuid4().hex)


class Notices:
    """The latest notice, and the methods that set it."""

    def __init__(self) -> None:
        self.latest: Notice | None = None

    def tell(self, lines: list[str]) -> None:
        if lines:
            self.latest = Notice(lines)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn an error that the user's input caused into a notice."""
        try:
            yield
        except BnvizError as error:
            cycle = error.cycle if isinstance(error, DirectedCycle) else ()
            self.latest = Notice([str(error)], is_error=True, cycle=cycle)
