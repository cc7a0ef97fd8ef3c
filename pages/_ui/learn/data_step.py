"""The profile of the data, and beside it the choices for one column."""

from dataclasses import replace

import numpy as np
import streamlit as st

from bnviz.data.column import Entry
from bnviz.data.profile import Profile
from bnviz.errors import DataError, counted, in_words
from bnviz.views.learning import columns as views
from pages._ui import text
from pages._ui.learn import column_panel, source, widgets
from pages._ui.learn.lab import Lab
from pages._ui.workspace import Workspace

_GOALS = {"graph": "Learn a new network", "tables": "Learn the open network's tables"}
_PREVIEWED_UP_TO = 12  # columns


def show(workspace: Workspace) -> None:
    lab = workspace.lab
    if not lab.has_data:
        source.welcome(lab)
        return
    left, right = st.columns([62, 38], gap="medium")
    with left:
        with st.container(horizontal=True, gap="xsmall"):
            widgets.choice(
                "What to learn",
                lab.study.goal,
                lambda goal: _aim(lab, goal),
                _GOALS,
                label_visibility="collapsed",
            )
            source.bar(lab)
        sheet = lab.sheet
        try:
            profile = lab.profile
        except DataError:
            st.button("Undo my choices for the columns", on_click=lab.columns.clear)
            raise
        size = f"{counted(len(sheet), 'row')}, {counted(len(sheet.columns), 'column')}"
        hidden = profile.hidden and f"No values for {in_words(profile.hidden)}: hidden."
        notes = [*sheet.notices, *(n for e in profile.used.values() for n in e.notices)]
        text.say(f"{sheet.name}: {size}. {hidden or ''}")
        text.say(
            *notes[:3],
            *[f"And {len(notes) - 3} more remarks, each beside its column."] * bool(notes[3:]),
            tone="quiet",
        )
        if profile.problem and not any(entry.problem for entry in profile.entries):
            text.say(profile.problem, tone="problem")
        entry = _chosen(lab, profile)
        widgets.table(
            views.column_listing(profile),
            150 + 22 * min(len(notes), 4),
            what="column",
            chosen=[entry.name, None],
        )
        if len(sheet.columns) <= _PREVIEWED_UP_TO:
            first = views.row_listing(sheet, np.arange(min(len(sheet), 20)))
            widgets.table(first, 190 + 27 * len(sheet.columns) + 22 * min(len(notes), 4))
    with right:
        column_panel.show(workspace, profile, entry)


def _aim(lab: Lab, goal: str) -> None:
    """What a value is read as depends on the goal, and so do the nodes."""
    lab.columns = {name: replace(each, node=None, values={}) for name, each in lab.columns.items()}
    lab.set(goal=goal)


def _chosen(lab: Lab, profile: Profile) -> Entry:
    name, _ = lab.chosen.get("column", ("", 0))
    return max(
        profile.entries,
        key=lambda e: (
            e.name == name,
            bool(e.problem),
            bool(e.offer),
            bool(e.reading.cuts),
            bool(e.node),
        ),
    )
