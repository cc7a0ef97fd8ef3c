"""The progress of a long command, on one line of the terminal."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from bnviz import tasks
from bnviz.cli.terminal import printable

_FIRST_LINE, _NEXT_LINE = 1.0, 0.2  # seconds


@contextmanager
def progress_line() -> Iterator[None]:
    """Show the progress of the work in this block, unless stderr is a file or a pipe."""
    if not sys.stderr.isatty():
        yield
        return
    line = _Line(sys.stderr)
    out, err = _Erasing(sys.stdout, line), _Erasing(sys.stderr, line)
    try:
        with tasks.listening(line.update), redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        line.show("")


class _Line:
    def __init__(self, terminal: TextIO) -> None:
        self._terminal, self._width = terminal, 0
        self._due = time.monotonic() + _FIRST_LINE

    def update(self, progress: tasks.Progress) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + _NEXT_LINE
            share = f" {min(progress.done / progress.total, 1):.0%}" if progress.total else ""
            self.show(f"{printable(progress.activity)[:50]}{share} (Ctrl+C stops)")

    def show(self, text: str) -> None:
        """Write over the last text, and leave the cursor at the start of the line."""
        if text or self._width:
            print(text.ljust(self._width), end="\r", file=self._terminal, flush=True)
        self._width = len(text)


class _Erasing(io.StringIO):
    """A stream that erases the progress line before it writes."""

    def __init__(self, stream: TextIO, line: _Line) -> None:
        super().__init__()
        self._stream, self._line = stream, line

    def write(self, text: str) -> int:
        self._line.show("")
        return self._stream.write(text)
