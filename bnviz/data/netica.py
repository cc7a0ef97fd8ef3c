"""Netica's case files, which are delimited text with comments."""

import re
from dataclasses import replace

from bnviz.data import delimited
from bnviz.data.dataset import Dataset
from bnviz.data.layout import Hints

_MARK = b"~->[CASE-1]->~"
_QUOTED = re.compile(rb'"[^"]*"')
# A comment, a quoted text, or an uncertain value such as {low, high} or [0, 5].
_TOKEN = re.compile(rb'//[^\r\n]*|/\*(?s:.*?)(\*/|\Z)|"[^"\r\n]*"|~?[{\[][^"{}\[\]\r\n]*[}\]]')


def is_case_file(data: bytes, file: str) -> bool:
    return file.lower().removesuffix(".gz").endswith(".cas") or _MARK in data[:500]


def read(data: bytes, file: str, separator: str | None, hints: Hints) -> Dataset:
    """`data` is UTF-8. The first row has the names, and tabs and spaces may be mixed."""
    data = _as_delimited(data)
    if not separator and _is_spaced(data):
        separator = " "
    if hints.header_rows is None:
        hints = hints._replace(header_rows=1)
    return replace(delimited.read(data, file, separator, hints), empty_rows=0)


def _is_spaced(data: bytes) -> bool:
    """Whether any run of spaces and tabs ends a cell. If not, two tabs enclose a blank."""
    lines = (_QUOTED.sub(b"x", line) for line in data.splitlines() if line.strip())
    names = next(lines, b"")
    if re.search(rb"[,;|]", names):
        return False
    width = len(names.split())
    return b"\t" not in names or all(len(line.split()) == width for line in lines)


def _as_delimited(data: bytes) -> bytes:
    """The same lines without comments, and with quotes around each uncertain value."""

    def plain(token: re.Match[bytes]) -> bytes:
        if token[0].startswith(b"/"):
            return re.sub(rb"[^\r\n]+", b"", token[0]) or b" "
        stands_alone = data[token.start() - 1 : token.start()] in b" \t,\r\n"
        return b'"%b"' % token[0] if stands_alone and not token[0].startswith(b'"') else token[0]

    return _TOKEN.sub(plain, data)
