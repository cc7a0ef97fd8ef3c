"""The header of a table: whether there is one, how many rows it has, and its names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from bnviz.data.answers import ANSWERS
from bnviz.data.similarity import Row, Values, Votes, columns_of, filled, is_word, votes
from bnviz.data.values import MISSING, composed

MOST_ROWS = 3

_PLACEHOLDERS = {"response", "open-ended response"}  # SurveyMonkey's, under a plain question
_RESPONSE = re.compile(r"((no|non|partial|complete)[ -])?response", re.IGNORECASE)  # to a treatment
_IMPORT_ID = ('{"ImportId"', "{'ImportId'")  # Qualtrics's, under the question's text
_BRACKETED = re.compile(r"[(\[].*[)\]]")  # as units are written
_NO_NAME = re.compile(  # a unit, or the placeholder in another language
    rf"{_BRACKETED.pattern}|[kcm]?[gm]|m?[ls]|min|h|years|days|%|°[CF]|Antwort|Réponse|Respuesta"
)
_BOUND = re.compile(r"[<>≤≥]=? ?[\d.,]+")  # a measurement beyond the instrument's range


def is_header(row: Row, rest: Sequence[Row]) -> bool:
    """Whether the row is more unlike the rows below than like them."""
    like, unlike, over_numbers = votes_below(row, rest)
    return like <= unlike + 2 * over_numbers


def is_surely_header(row: Row, rest: Sequence[Row]) -> bool:
    """Whether the row is far more unlike the rows below than like them."""
    like, unlike, over_numbers = votes_below(row, rest)
    return 2 * like <= unlike + 4 * over_numbers


def votes_below(row: Row, rest: Sequence[Row]) -> Votes:
    # A header that is repeated further down must not vouch for itself.
    others = [other for other in rest if other != row]
    is_common = len(others) < 0.9 * len(rest) or len(set(row)) < len(row)
    return votes(row, columns_of(each[: len(row)] for each in (rest if is_common else others)))


def is_named_after_values(row: Row, rest: Sequence[Row]) -> bool:
    """Whether the row is a header such as "Smoker, Male, Diabetic", where some names are values.

    Each cell of a case is a value of its column. So the row is a header if some cell cannot be one,
    or if all its columns are tick boxes.
    """
    words = [cell for cell in row if cell]
    if any(len(word) > 1 and word.casefold() in ANSWERS for word in words):
        return False
    if is_header(row, rest) and any(map(is_word, words)):
        return True
    if len(set(words)) < len(words) or not all(map(is_word, words)):
        return False
    pairs = [pair for pair in zip(row, columns_of(rest, len(row)), strict=False) if pair[0]]
    plain = [(cell, values) for cell, values in pairs if not values.are_ticks_of(cell)]
    names = sum(_cannot_be_among(cell, values) for cell, values in plain)
    return sum(cell in values.times for cell, values in plain) <= 4 * names


def _cannot_be_among(cell: str, values: Values) -> bool:
    if cell in values.times or values.count < 3:
        return False
    if values.figures == values.count or {text.casefold() for text in values.times} <= ANSWERS:
        return True
    return values.are_few and not cell.islower()  # a rare value is seldom written like a name


def marked_height(rows: Sequence[Row]) -> int:
    """The rows of a header that shows by its form that it has several, or else 0."""
    for at in range(1, min(len(rows), MOST_ROWS)):
        if any(cell.startswith(_IMPORT_ID) for cell in rows[at]):
            return at + 1
    if len(rows) < 3:
        return 0
    top, second, *rest = rows
    placeholders = any(
        cell.casefold() in _PLACEHOLDERS
        and not any(_RESPONSE.fullmatch(row[at]) for row in rest if at < len(row))
        for at, cell in enumerate(second)
    )
    if placeholders and (filled(top) > 1 or second[0].casefold() in (*_PLACEHOLDERS, "")):
        return 2
    return 2 if _has_groups(top, second) and _is_no_case(top, second, rest) else 0


def names_groups(top: Row, row: Row, rest: Sequence[Row]) -> bool:
    """Whether the top row only names groups of columns, and the next has a name for each column."""
    if len(top) > len(row) or len(set(row)) < len(row) or not all(map(is_word, row)):
        return False
    if any(map(_NO_NAME.fullmatch, row)):
        return False
    spans = top[0] and len(set(top) - {""}) < len(row)
    like, unlike, _ = votes(row, columns_of(rest, len(row)))
    return bool(spans) and not like and 2 * unlike >= len(row) > 2 and unlike > 1


def height(rows: Sequence[Row]) -> int:
    """The rows of a header that begins with the first row: it, and any units or descriptions."""
    for count in range(MOST_ROWS, 1, -1):
        extra, rest = rows[1:count], rows[count:]
        differ = len(extra) == 1 or not any(a and a == b for a, b in zip(*extra, strict=False))
        enough = len(rest) > 5 or (len(rest) > 1 and count == 2)
        if enough and differ and all(_is_description(rows[0], row, rest) for row in extra):
            return count
    return 1


def _has_groups(top: Row, second: Row) -> bool:
    """Whether a top heading spans several columns, and the names need both rows."""
    if filled(top) < 2 or not all(map(is_word, filter(None, top[:1]))):
        return False
    below = ["" if part == name else part for name, part in zip_longest(top, second, fillvalue="")]
    headings = _headings(top, below)
    spans = Counter(heading for heading, part in zip(headings, below, strict=True) if part)
    parts = [part for part in below if part]
    needs_top = len(set(parts)) < len(parts) or any(
        name and not part for name, part in zip(top, below, strict=False)
    )
    distinct = len(set(zip(headings, below, strict=True)) - {("", "")}) >= len(parts)
    return needs_top and distinct and any(name and n > 1 for name, n in spans.items())


def _is_no_case(top: Row, row: Row, rest: Sequence[Row]) -> bool:
    """Whether the row shares no value with the rows below, except in tick boxes."""
    columns = columns_of(rest, len(row))
    ticks = [values.are_ticks_of(cell) for cell, values in zip(row, columns, strict=False)]
    like, unlike, _ = votes(_own_cells(top, row, columns), columns)
    lacks = any(
        not cell and values.count and not values.has_blanks
        for cell, values in zip(row, columns, strict=False)
    )
    return not like and (unlike > 0 or (lacks and any(ticks)))


def _is_description(top: Row, row: Row, rest: Sequence[Row]) -> bool:
    """Whether the row holds units or descriptions: words that are no column's values."""
    if not any(map(is_word, row)) or any(map(_BOUND.fullmatch, row)):
        return False
    columns = columns_of(rest, len(row))
    cells = _own_cells(top, row, columns)
    like, _, over_numbers = votes(cells, columns)
    alone = over_numbers == 1 and sum(cell not in ("", "-") for cell in row) == 1 < len(row)
    strange = [
        is_word(cell) and (values.are_few or values.figures == values.count > 0)
        for cell, values in zip(cells, columns, strict=False)
        if cell
    ]
    in_brackets = all(_BRACKETED.fullmatch(cell) for cell in row if cell) and not any(
        _BRACKETED.fullmatch(cell) for other in rest for cell in other
    )
    surely = over_numbers >= 2 or in_brackets
    likely = alone or sum(strange) >= max(2, len(strange) / 2)
    return not like and (surely or (likely and len(rest) > 5))


def _own_cells(top: Row, row: Row, columns: Sequence[Values]) -> list[str]:
    """The row without the cells that a case and a header's second row could both have."""
    return [
        "" if cell in MISSING or cell == name or values.are_ticks_of(cell) else cell
        for cell, name, values in zip(row, _padded(top, len(row)), columns, strict=False)
    ]


def names(rows: Sequence[Row]) -> list[str]:
    """The column names. Lower header rows are used only where the top one is blank or repeated.

    >>> names([["Age", "Rate each", "", "Car?"], ["years", "Bus", "Tram", "Response"]])
    ['Age', 'Rate each: Bus', 'Rate each: Tram', 'Car?']
    """
    width = max(map(len, rows))
    found, *lower = (_padded([composed(" ".join(c.split())) for c in row], width) for row in rows)
    for row in lower:
        found = _headings(found, row)
        times = Counter(found)
        for at, (heading, part) in enumerate(zip(found, row, strict=True)):
            if (times[heading] > 1 or not heading) and not _says_nothing(part):
                found[at] = ": ".join(dict.fromkeys(filter(None, (heading, part))))
    return found


def _says_nothing(cell: str) -> bool:
    return cell.casefold() in _PLACEHOLDERS or cell.startswith(_IMPORT_ID)


def _headings(top: Row, below: Row) -> list[str]:
    """The heading over each column. One that spans several is written only over the first."""
    headings, spanning = [], ""
    for name, part in zip_longest(top, below, fillvalue=""):
        headings.append(name or (spanning if part else ""))
        spanning = headings[-1] if part else ""
    return headings


def _padded(row: Row, width: int) -> list[str]:
    return [*row, *[""] * (width - len(row))]
