"""A node's reading, from the numbers that the file gives its states and from the property."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnviz.formats.records import ReadingRecord


def reading(
    name: str, states: Sequence[str], saved: ReadingRecord | None, in_file: Mapping[str, Any]
) -> tuple[ReadingRecord | None, list[str]]:
    """The reading, and the states that it led to and that the node no longer has."""
    if saved is None:
        return ReadingRecord(column=name, **in_file) if in_file else None, []
    values = in_file.get("values", {}) | saved.values
    entry = saved.model_copy(update={**in_file, "values": values})
    lost = {*values.values(), *entry.bins, *entry.levels}.difference(states, [""])
    entry.values = {text: state for text, state in values.items() if state not in lost}
    entry.bins = ["" if state in lost else state for state in entry.bins]
    entry.levels = {state: level for state, level in entry.levels.items() if state not in lost}
    return entry, sorted(lost)
