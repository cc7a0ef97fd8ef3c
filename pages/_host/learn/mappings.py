"""Every mapping of a file's columns and values, each with a button that undoes it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import streamlit as st

from bnviz.data.column import Column
from bnviz.data.column_profile import ColumnProfile
from bnviz.data.mappings import mappings
from bnviz.data.profile import Profile
from bnviz.screens.learn.choices import FileChoices
from bnviz.wording import shorten
from pages._host import text

_MOST_SHOWN = 60
_USES = {
    "skip": "is left out",
    "counts": "counts the rows",
    "weights": "holds survey weights",
    "options": "has a yes/no node for each option",
}


def listed(profile: Profile) -> list[tuple[ColumnProfile, str, Column]]:
    """Each mapping in words, with its column and the choice that would undo it."""
    return [(entry, *mapping) for entry in profile.entries for mapping in _of_column(entry)]


def _of_column(entry: ColumnProfile) -> Iterator[tuple[str, Column]]:
    choice = entry.choice
    if choice.use in _USES:
        yield f"{entry.name} {_USES[choice.use]}", replace(choice, use="auto")
    elif choice.node:
        yield f"The column {entry.name} is the node {choice.node}", for_node(choice, None)
    if choice.decimal:
        mark = "comma" if choice.decimal == "," else "point"
        yield f"{entry.name} has a decimal {mark}", replace(choice, decimal="")
    for words, undone in mappings(entry):
        yield f"{entry.name}: {words}", undone
    for value in choice.unmapped:
        others = [each for each in choice.unmapped if each != value]
        words = f"{entry.name}: {shorten(value)!r} is read unchanged"
        yield words, replace(choice, unmapped=others)


def for_node(choice: Column, node: str | None) -> Column:
    """The choice for another node. What was said of the old node's states does not carry over."""
    return replace(choice, use="auto", node=node, values={}, bins=None, by_position=False)


def show(choices: FileChoices, profile: Profile, first: ColumnProfile | None = None) -> None:
    """Of too many mappings, those of the `first` column are shown."""
    found = listed(profile)
    if len(found) > _MOST_SHOWN:
        found.sort(key=lambda each: each[0] is not first)
    if not found and not choices.by_position:
        text.say("No column or value is mapped. Each is read unchanged.", tone="quiet")
    if choices.by_position:
        _line(-1, "Codes are matched with states by position", partial(_undo_position, choices))
    for at, (entry, words, undone) in enumerate(found[:_MOST_SHOWN]):
        _line(at, words, partial(choices.choose, entry.name, undone))
    if len(found) > _MOST_SHOWN:
        more = len(found) - _MOST_SHOWN
        text.say(f"And {more:,} more. Click a column to list its own first.", tone="quiet")


def _line(at: int, words: str, undo: Callable[[], None]) -> None:
    key = text.widget_key("mapping", at, words)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
        with st.container(width="stretch"):  # so that the words wrap, and the button does not
            text.say(words)
        st.button("Undo", f"undo-{key}", on_click=undo, type="tertiary", icon=":material/undo:")


def _undo_position(choices: FileChoices) -> None:
    choices.by_position = False
    choices.columns = {n: replace(c, by_position=False) for n, c in choices.columns.items()}
