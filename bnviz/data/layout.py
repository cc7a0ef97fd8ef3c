"""Finding the table in a file: the title above it, its header, and where its rows begin."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bnviz import limits
from bnviz.data import header
from bnviz.data.similarity import Row, filled, trimmed
from bnviz.data.values import plain_name
from bnviz.errors import DataError
from bnviz.wording import counted, shorten

HEAD = 300  # rows that are looked at
INDEX = "(row number)"
WEIGHT = "(row weight)"

_COMMENTS = ("#", "//", "% ")
_MOST_TITLES = 40


class Hints(NamedTuple):
    """What the user says of the header. `known` holds names that it is likely to have."""

    header: bool | None = None
    header_rows: int | None = None
    known: Collection[str] = ()


class Layout(NamedTuple):
    """The data begin at row `start`, counted from 0. `names` is empty if there is no header."""

    start: int
    width: int
    names: list[str]
    notices: list[str]


def find(
    head: Iterable[Row], file: str, hints: Hints, start: int = 0, separator: str = ""
) -> Layout:
    """The layout of a table, from its opening rows. The first of them is row `start`."""
    numbered = dict(enumerate(map(trimmed, islice(head, HEAD)), start))
    numbers = [at for at, row in numbered.items() if any(row)]
    rows = [numbered[at] for at in numbers]
    if not rows:
        raise DataError(f"{file}, row 1: The file is empty.")
    body = rows[len(rows) // 2 :]
    width = max(Counter(map(len, body)).items(), key=lambda pair: pair[::-1])[0]
    limits.check_columns(file, width)
    notices = []
    if titles := _titles(rows, width, hints):
        text = shorten(next(filter(None, rows[0])), 40)
        notices.append(f"Skipped {counted(titles, 'row')} above the table, from {text!r}.")
    numbers, rows = numbers[titles:], rows[titles:]
    height, reason = _header_height(rows, numbers[0] + 1, hints)
    notices += [reason] if reason else []
    if not height:
        return Layout(numbers[0], max(width, len(rows[0])), [], notices)
    names = header.names(rows[:height])
    cases = rows[height:]
    if _has_row_names(len(names), cases, width) and not (separator == "," and _split_number(cases)):
        names = ["", *names]
        notices.append("The header lacks a name, so each row's first cell is read as its label.")
    return Layout(numbers[:height][-1] + 1, len(names), names, notices)


def _titles(rows: Sequence[Row], width: int, hints: Hints) -> int:
    """How many rows stand above the table."""
    used = len({at for row in rows[len(rows) // 2 :] for at, cell in enumerate(row) if cell})
    most = min(len(rows) - 1, _MOST_TITLES)
    count = 0
    while count < most and not header.marked_height(rows[count:]):
        if not _is_title(rows[count], rows[count + 1 :], width, used):
            break
        count += 1
    # A header of several rows may begin with one that looks like a title.
    for last in range(count + (hints.header_rows or 0) - 1, count, -1):
        if count and last < len(rows) and not header.is_header(rows[last], rows[last + 1 :]):
            count -= 1
    return count


def _is_title(row: Row, rest: Sequence[Row], width: int, used: int) -> bool:
    cells, is_comment = filled(row), row[0].startswith(_COMMENTS)
    if header.names_groups(row, rest[0], rest[1:]):
        return True
    if cells == width == len(row) and not is_comment:
        return False
    like, unlike, _ = header.votes_below(row, rest)
    if len(row) == width and like >= cells and not unlike:
        return False  # data with blanks
    if used > 1 and is_comment and rest[1:] and header.is_header(rest[0], rest[1:]):
        return True
    sparse = 2 * cells <= used and not (used == 2 and len(row) == width and not row[0])
    fuller = any(filled(each) > cells for each in rest[:_MOST_TITLES])
    return fuller and (sparse or (len(row) < width - 1 and header.is_header(rest[0], rest[1:])))


def _header_height(rows: Sequence[Row], number: int, hints: Hints) -> tuple[int, str]:
    """How many rows the header has, and a notice if that is in doubt. It begins in row `number`."""
    first, *rest = rows
    if hints.header_rows is not None:
        return hints.header_rows, ""
    if hints.header is False:
        return 0, ""
    known = set(map(plain_name, hints.known)) - {""}
    named = sum(plain_name(cell) in known for cell in first) >= min(2, len(first))
    height = header.marked_height(rows)
    if not height and (hints.header or named or header.is_surely_header(first, rest)):
        height = header.height(rows)
    if height > 1:
        text = shorten(next(filter(None, rows[1])), 40)
        return height, (
            f"The header is read as having {height} rows, with {text!r} in the second. If that row "
            "is a case, set the number of header rows to 1."
        )
    if height:
        return 1, ""
    if header.is_named_after_values(first, rest):
        return 1, (
            f"Row {number} is read as the header, though some of its names are values too. If "
            "it is a case, set the number of header rows to 0."
        )
    return 0, (
        f"Row {number} looks like data, so the columns are named by their numbers. If it has the "
        "names, set the number of header rows to 1."
    )


def _has_row_names(names: int, rows: Sequence[Row], width: int) -> bool:
    """Whether each row begins with a name of its own, over which R writes no heading."""
    lengths = {len(row) for row in rows if row[-1]}
    return width == names + 1 and lengths == {width} and len({r[0] for r in rows}) == len(rows)


def _split_number(rows: Sequence[Row]) -> bool:
    """Whether the cell too many may come from a comma in a number, as in 1,200 or 0,5."""
    if all(row[0].isdecimal() for row in rows):
        return False  # row numbers
    return all(any(a.isdecimal() and b.isdecimal() for a, b in pairwise(row)) for row in rows)
