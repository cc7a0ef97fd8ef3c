"""Lists, changes and undoes the mappings from a column's values to states."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bnviz.data.column import Column
from bnviz.data.column_profile import ColumnProfile
from bnviz.wording import shorten

Origin = Literal["chosen", "saved", "position", "assumed"]

_WHY: dict[Origin, str] = {
    "chosen": "your choice",
    "saved": "saved with the network",
    "position": "matched as a code",
    "assumed": "as the data suggest",
}


@dataclass(frozen=True)
class ValueMapping:
    """A value that is read as a `state`, or as missing. `undone` is the choice without it."""

    value: str
    state: str | None
    origin: Origin
    words: str
    undone: Column


def mappings(entry: ColumnProfile) -> list[ValueMapping]:
    """Each value that is mapped to a state, is a further code for missing, or leaves rows out."""
    choice, reading = entry.choice, entry.reading
    pairs = {**reading.values, **dict.fromkeys(reading.missing)}
    found = []
    for value, state in pairs.items():
        origin = _origin(entry, value)
        if origin == "chosen":
            undone = _without(choice, value)
        else:
            undone = replace(choice, unmapped=[*choice.unmapped, value])
        what = "missing" if state is None else repr(shorten(state))
        words = f"{_named(value)} is read as {what} ({_WHY[origin]})"
        found.append(ValueMapping(value, state, origin, words, undone))
    for value in choice.drop_rows:
        words = f"{_named(value)} leaves its rows out ({_WHY['chosen']})"
        found.append(ValueMapping(value, None, "chosen", words, _without(choice, value)))
    return found


def read_as(entry: ColumnProfile, value: str, state: str | None) -> Column:
    """The entry's choice, with the value read as this state or, with none, as missing."""
    choice = _without(entry.choice, value)
    if state is None:
        return replace(choice, missing=[*choice.missing, value])
    return replace(choice, values={**choice.values, value: state})


def _origin(entry: ColumnProfile, value: str) -> Origin:
    if value in entry.choice.values or value in entry.choice.missing:
        return "chosen"
    if value in entry.positions:
        return "position"
    saved = entry.saved
    return "saved" if saved and (value in saved.values or value in saved.missing) else "assumed"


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
