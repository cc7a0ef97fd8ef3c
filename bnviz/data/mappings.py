"""Lists, changes and undoes the mappings from a column's values to states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bnviz.data.column import Column
from bnviz.data.column_profile import ColumnProfile
from bnviz.wording import shorten


def mappings(entry: ColumnProfile) -> Iterator[tuple[str, Column]]:
    """Each mapping, code for missing or row filter in words, with the choice that undoes it."""
    choice, reading = entry.choice, entry.reading
    for value, state in {**reading.values, **dict.fromkeys(reading.missing)}.items():
        if value in choice.values or value in choice.missing:
            origin, undone = "your choice", _without(choice, value)
        else:
            origin = _origin(entry, value)
            undone = replace(choice, unmapped=[*choice.unmapped, value])
        what = "missing" if state is None else repr(shorten(state))
        yield f"{_named(value)} is read as {what} ({origin})", undone
    for value in choice.drop_rows:
        yield f"{_named(value)} leaves its rows out (your choice)", _without(choice, value)


def read_as(entry: ColumnProfile, value: str, state: str | None) -> Column:
    """The entry's choice, with the value read as this state or, with none, as missing."""
    choice = _without(entry.choice, value)
    if state is None:
        return replace(choice, missing=[*choice.missing, value])
    return replace(choice, values={**choice.values, value: state})


def _origin(entry: ColumnProfile, value: str) -> str:
    """Where a mapping comes from, if the user did not choose it."""
    if value in entry.positions:
        return "matched as a code"
    if entry.saved and (value in entry.saved.values or value in entry.saved.missing):
        return "saved with the network"
    return "as the data suggest"


def _without(choice: Column, value: str) -> Column:
    def others(texts: Sequence[str]) -> list[str]:
        return [text for text in texts if text != value]

    return replace(
        choice,
        values={text: state for text, state in choice.values.items() if text != value},
        missing=others(choice.missing),
        drop_rows=others(choice.drop_rows),
        unmapped=others(choice.unmapped),
    )


def _named(value: str) -> str:
    return repr(shorten(value)) if value else "An empty cell"
