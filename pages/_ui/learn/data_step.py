"""The profile of the data, and beside it the choices for one column."""

import numpy as np
import streamlit as st

from bnviz.errors import DataError, counted, in_words
from bnviz.views.learning import columns as views
from pages._ui import text
from pages._ui.learn import column_panel, mappings, source, widgets
from pages._ui.workspace import Workspace

_GOALS = {"graph": "Learn a new network", "tables": "Learn the open network's tables"}
_PREVIEWED_UP_TO = 12  # columns


def show(workspace: Workspace) -> None:
    lab = workspace.lab
    if not lab.has_data:
        source.welcome(workspace)
        return
    left, right = st.columns([62, 38], gap="medium")
    with left:
        with (bar := st.container(horizontal=True, gap="xsmall")):
            goal = lab.study.goal
            widgets.choice("What to learn", goal, lab.aim, _GOALS, label_visibility="collapsed")
            source.bar(workspace)
        sheet = lab.sheet
        try:
            profile = lab.profile
        except DataError:
            column_panel.undo_all_button(lab.current)
            raise
        entry = column_panel.chosen_entry(lab, profile)
        label = f"Mappings ({len(mappings.listed(profile))})"
        with bar, st.popover(label, key="mappings"), st.container(width=460, gap="xxsmall"):
            mappings.show(lab.current, profile, entry)
        size = f"{counted(len(sheet), 'row')}, {counted(len(sheet.columns), 'column')}"
        hidden = profile.hidden and f"No values for {in_words(profile.hidden)}: hidden."
        notes = [*sheet.notices, *(n for each in profile.entries for n in each.notices)]
        # What is said of the whole file stands nowhere else, so none of it is cut.
        shown = notes[: max(len(sheet.notices), 3)]
        if more := len(notes) - len(shown):
            shown.append(f"And {counted(more, 'more remark')}, each beside its column.")
        text.say(f"{sheet.name}: {size}. {hidden or ''}")
        text.say(*shown, tone="quiet")
        if profile.problem and not any(each.problem for each in profile.entries):
            text.say(profile.problem, tone="problem")
        above = 22 * len(shown)
        listing = views.column_listing(profile)
        widgets.table(listing, 150 + above, what="column", chosen=[entry.name, None])
        if len(profile.entries) <= _PREVIEWED_UP_TO:
            first = views.row_listing(sheet, np.arange(min(len(sheet), 20)))
            widgets.table(first, 190 + 27 * len(profile.entries) + above)
    with right:
        column_panel.show(workspace, lab.current, profile, entry)
