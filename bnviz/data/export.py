"""Writing CSV in which no cell is a formula to a spreadsheet."""

import re
from collections.abc import Iterable, Iterator

import pandas as pd

# A spreadsheet may also start a cell after a semicolon, a tab or a line break, whatever the quotes.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')
_NUMBER = re.compile(r"[-+][\d.,]*\d([eE][-+]?\d+)?%?")


def inert(text: str) -> str:
    """
    >>> inert("=1+1"), inert("-2.5"), inert("a;@b")
    ("'=1+1", '-2.5', "a;'@b")
    """
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def to_csv(frames: Iterable[pd.DataFrame]) -> Iterator[bytes]:
    """The frames one under the other, with the mark by which Excel knows UTF-8."""
    yield "\ufeff".encode()
    for at, frame in enumerate(frames):
        safe = frame.copy(deep=False)
        for name, column in frame.select_dtypes(exclude="float").items():
            safe[name] = column.map({text: inert(text) for text in column.unique()})
        header = at == 0 and list(map(inert, frame.columns))
        yield safe.to_csv(index=False, header=header, lineterminator="\r\n").encode()
