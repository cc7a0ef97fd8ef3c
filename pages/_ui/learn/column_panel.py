"""The choices for one column of the data."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from bnviz.data import numbers
from bnviz.data.column import Entry
from bnviz.data.kinds import kind_of
from bnviz.data.profile import Profile
from bnviz.data.values import BLANK
from bnviz.errors import in_words
from bnviz.views.learning import columns as views
from pages._ui import text
from pages._ui.learn import charts, widgets
from pages._ui.learn.lab import Lab
from pages._ui.workspace import Workspace

Change = Callable[..., None]

_USES = {
    "auto": "As the data suggest",
    "states": "A state for each value",
    "bins": "Bins",
    "counts": "Row counts",
    "skip": "Leave it out",
}
_DROP = -3
_WAYS = {"counts": "Equal counts", "widths": "Equal widths", "typed": "Typed cut points"}


def show(workspace: Workspace, profile: Profile, entry: Entry) -> None:
    lab, choice = workspace.lab, entry.choice

    def change(**fields: Any) -> None:
        lab.chosen["column"] = entry.name, 0
        with workspace.reporting():
            lab.columns[entry.name] = replace(choice, **fields)

    text.heading(entry.name)
    text.say(entry.problem, tone="problem")
    if not entry.node and not entry.problem and entry is not profile.counter:
        text.say(f"Left out: {profile.why_left_out(entry)}.", tone="quiet")
    text.say(*entry.notices, tone="quiet")
    _offer(lab, entry)
    if choice.drop_rows:
        text.say(f"Rows with {in_words(list(map(repr, choice.drop_rows)), 'or')} are left out.")
        st.button("Take those rows back", on_click=change, kwargs={"drop_rows": ()})
    with st.container(horizontal=True):
        _use(profile, entry, change)
        codes = ", ".join(choice.missing)
        widgets.bound(
            st.text_input,
            "Further codes for missing",
            codes,
            lambda typed: change(
                missing=[code for code in re.split(r"\s*[,;]\s*", typed) if code.strip()]
            ),
            about=entry.name,
            placeholder="such as -999, unknown",
        )
    binned = bool(entry.reading.cuts) or choice.use == "bins"
    if charted := binned or (kind_of(entry) == "numbers" and choice.use != "states"):
        charts.histogram(views.histogram(entry), entry.reading.cuts)
        if entry.node or entry.problem:
            _bins(workspace, profile, entry, change)
    if (values := views.listed_values(entry)) and (not charted or entry.reading.cuts):
        _values(lab, profile, entry, values, 560 if charted else 330, change)


def _offer(lab: Lab, entry: Entry) -> None:
    def take() -> None:
        assert entry.offer
        if entry.offer.by_position:
            lab.by_position = True
        else:
            lab.columns[entry.name] = entry.offer

    if offer := entry.offer:
        label = "Merge them" if entry.node else "Yes, match them"
        if offer.by_position or offer.missing != entry.choice.missing:
            label = "Match by position" if offer.by_position else "Yes, it means missing"
        st.button(label, on_click=take, type="primary" if entry.problem else "secondary")


def _use(profile: Profile, entry: Entry, change: Change) -> None:
    choice = entry.choice
    if profile.network is None:
        widgets.choice(
            "Use", choice.use, lambda use: change(use=use, bins=None), _USES, about=entry.name
        )
        return
    uses: dict[Any, str] = {
        (use, None): f"({_USES[use].lower()})" for use in ("auto", "counts", "skip")
    }
    uses |= {("auto", name): name for name in profile.network.names}
    now = (
        (choice.use, None)
        if choice.use in ("counts", "skip")
        else ("auto", choice.node or entry.node)
    )
    widgets.choice(
        "Node",
        now,
        lambda to: change(use=to[0], node=to[1], values={}, bins=None),
        uses,
        about=entry.name,
    )


def _bins(workspace: Workspace, profile: Profile, entry: Entry, change: Change) -> None:
    choice, cuts = entry.choice, entry.reading.cuts
    typed = not isinstance(choice.bins, int | None) or (
        profile.network is not None and choice.use != "bins"
    )
    way = "typed" if typed else "widths" if choice.widths else "counts"

    def set_way(way: str) -> None:
        if way == "typed":
            change(use="auto", bins=cuts or None)
        else:
            change(use="bins", bins=len(cuts) + 1 if cuts else None, widths=way == "widths")

    def set_cuts(words: str) -> None:
        with workspace.reporting():
            change(bins=numbers.listed(words) or None)

    with st.container(horizontal=True):
        widgets.choice("Bins", way, set_way, _WAYS, about=entry.name)
        if typed:
            now = ", ".join(
                map(
                    numbers.spelled, cuts or (choice.bins if isinstance(choice.bins, tuple) else ())
                )
            )
            widgets.bound(
                st.text_input,
                "Cut points",
                now,
                set_cuts,
                about=entry.name,
                placeholder="such as 18, 65",
            )
        elif profile.network is None:
            count = choice.bins if isinstance(choice.bins, int) else max(len(cuts) + 1, 2)
            widgets.bound(
                st.number_input,
                "How many",
                count,
                lambda n: change(bins=n),
                about=entry.name,
                min_value=2,
                max_value=1000,
            )
    text.say(" · ".join(entry.reading.bins), tone="quiet")


def _values(
    lab: Lab,
    profile: Profile,
    entry: Entry,
    values: dict[str, tuple[float, int]],
    reserve: int,
    change: Change,
) -> None:
    value = lab.chosen.get("value", (None, 0))[0]
    value = value if value in values else next(iter(values))
    widgets.table(views.value_listing(entry), reserve, what="value", chosen=[value, None])
    if not entry.node:
        return
    states = dict(enumerate(entry.states)) | {BLANK: "(missing)", _DROP: "(leave these rows out)"}
    if profile.network is None and value not in entry.states:
        states[len(entry.states)] = "(a state of its own)"

    def read_as(code: int) -> None:
        choice, state = entry.choice, (*entry.states, value or "(empty)")[max(code, 0)]
        others = {text: to for text, to in choice.values.items() if text != value}
        missing = [each for each in choice.missing if each != value]
        if code == _DROP:
            change(drop_rows=[*choice.drop_rows, value])
        elif code == BLANK:
            change(values=others, missing=[*missing, value])
        else:
            change(values=others | {value: state}, missing=missing)

    widgets.choice(
        "Read the marked value as", values[value][1], read_as, states, about=(entry.name, value)
    )
