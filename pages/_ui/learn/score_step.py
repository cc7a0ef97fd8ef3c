"""Scoring the rows of a further file."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from bnviz.data.column import Column, Entry
from bnviz.data.profile import Profile
from bnviz.data.values import BLANK
from bnviz.errors import DataError, counted, shorten
from bnviz.learning import prediction
from bnviz.learning.api import known_names
from bnviz.learning.tables import Learned
from bnviz.model.network import Network
from bnviz.views.listing import listing, row
from bnviz.views.numbers import decimal
from pages._ui import text
from pages._ui.learn import results, source, widgets
from pages._ui.learn.lab import Lab
from pages._ui.learn.upload import Upload
from pages._ui.workspace import Workspace

_ROWS_SHOWN = 100
_NETWORKS = {"learned": "The one learned here", "open": "The one open in the editor"}


def show(workspace: Workspace) -> Learned | None:
    lab, learned = workspace.lab, None
    left, right = st.columns([30, 70], gap="medium")
    with left:
        which = lab.chosen.get("network", ("learned", 0))[0] if lab.has_data else "open"
        if lab.has_data:
            widgets.choice(
                "Network", which, lambda to: lab.chosen.update(network=(to, 0)), _NETWORKS
            )
        if which == "learned" and (learned := results.learned(lab)) is None:
            return None
        network = learned.network if learned else workspace.document.network
        if not network:
            raise DataError("The open network has no nodes. Learn one under Data first.")
        target = lab.study.target if lab.study.target in network.names else None
        names = dict(zip(network.names, network.names, strict=True))
        widgets.choice("Node to predict", target, lambda name: lab.set(target=name), names)

        def take(name: str, data: bytes) -> None:
            lab.to_score, lab.score_options = Upload(name, data, known_names(network)), {}

        def reread(upload: Upload) -> None:
            lab.to_score, lab.score_options = upload, {}

        source.uploader("to-score", take)
        if lab.to_score:
            source.reading_options(lab.to_score, reread)
    with right:
        if lab.to_score and target:
            _scores(lab, network, lab.to_score, target)
        else:
            text.say(
                "Choose a node and upload a file. You get its rows back, each with the node's "
                "probabilities."
            )
    return learned


def _scores(lab: Lab, network: Network, upload: Upload, target: str) -> None:
    options = lab.score_options
    key = (
        network,
        upload.sheet,
        target,
        options.get("columns"),
        options.get("match_by_position", False),
    )
    profile = lab.keep("scoring", key, lambda: prediction.profile_for(*key))
    for entry in prediction.obstacles(profile, target):
        _obstacle(lab, entry)
        return
    scores = lab.keep("scores", profile, lambda: prediction.score(network, profile, target))
    count, flagged = len(profile.sheet), int(scores.flagged.sum())
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{PurePath(upload.name).name.split('.')[0]}-scored.csv"
        st.download_button(
            "Download the scores",
            lambda: b"".join(scores.csv()),
            name,
            "text/csv",
            on_click="ignore",
            type="primary",
        )
        text.say(f"{upload.name}: scored {count - flagged:,} of {counted(count, 'row')}.")
    notices = scores.notices()
    text.say(*notices, tone="quiet")
    _map_unknown(lab, profile, target)
    frame = scores.table(slice(_ROWS_SHOWN))
    own = len(profile.entries)
    frame = frame[[*frame.columns[own:][-12:], *frame.columns[:own][:20]]]
    rows = [
        row(at, f"{at:,}", *map(_cell, cells), mark="problem" * bool(flag))
        for (at, *cells), flag in zip(frame.itertuples(), scores.flagged, strict=False)
    ]
    widgets.table(listing("Scores", ["Row", *frame.columns], rows, 99), 200 + 24 * len(notices))


def _map_unknown(lab: Lab, profile: Profile, target: str) -> None:
    """One unknown value at a time: once it is mapped, the next takes its place."""
    for entry in profile.used.values():
        if entry.node != target and entry.unknown.any():
            [value, *_] = entry.texts(entry.unknown)
            break
    else:
        return

    def read_as(code: int) -> None:
        choice = entry.choice
        if code == BLANK:
            _choose(lab, entry, replace(choice, missing=[*choice.missing, value]))
        else:
            _choose(
                lab, entry, replace(choice, values={**choice.values, value: entry.states[code]})
            )

    with st.container(horizontal=True, vertical_alignment="center"):
        text.say(
            f"{entry.name} has no state {shorten(value)!r}. What does it mean?", tone="problem"
        )
        states = dict(enumerate(entry.states)) | {BLANK: "(missing)"}
        widgets.choice(
            "Read it as",
            None,
            read_as,
            states,
            about=(entry.name, value),
            label_visibility="collapsed",
        )


def _choose(lab: Lab, entry: Entry, column: Column) -> None:
    lab.score_options["columns"] = lab.score_options.get("columns", {}) | {entry.name: column}


def _cell(value: str | float) -> str:
    return (
        shorten(value, 50)
        if isinstance(value, str)
        else ""
        if value != value
        else decimal(value, 3)
    )


def _obstacle(lab: Lab, entry: Entry) -> None:
    choose = partial(_choose, lab, entry)
    text.say(entry.problem, tone="problem")
    with st.container(horizontal=True):
        if entry.offer and entry.offer.by_position:
            st.button(
                "Match by position",
                on_click=lambda: lab.score_options.update(match_by_position=True),
            )
        elif entry.offer:
            st.button("Yes, match them", on_click=choose, args=(entry.offer,))
        st.button(
            "Leave the column out", on_click=choose, args=(replace(entry.choice, use="skip"),)
        )
