"""The page's charts. Their data hold numbers only, so no user's text reaches a tooltip."""

from collections.abc import Sequence

import altair as alt
import pandas as pd
import streamlit as st

from bnviz.learning.em import Starts

_BLUE, _GREEN, _GREY = "#3d8fd6", "#17a37c", "#8b929c"


def _show(chart: alt.LayerChart | alt.FacetChart | alt.Chart, height: int, words: str) -> None:
    st.altair_chart(chart.properties(height=height), width="stretch", alt=words)


def histogram(bars: pd.DataFrame, cuts: Sequence[float]) -> None:
    x = alt.X("from:Q", title=None, bin="binned", axis=alt.Axis(tickCount=8, format=",.8~g"))
    shape = (
        alt.Chart(bars)
        .mark_bar(color=_BLUE)
        .encode(x, alt.X2("to:Q"), alt.Y("rows:Q", title="Rows"))
    )
    rules = alt.Chart(pd.DataFrame({"cut": list(cuts)}, dtype=float)).mark_rule(
        color=_GREEN, strokeWidth=2, strokeDash=[5, 3]
    )
    _show(shape + rules.encode(x="cut:Q"), 170, "A histogram of the column, with its cut points")


def climbing(run: Starts, height: int) -> None:
    points = pd.DataFrame(
        (start, at, value, start == run.kept)
        for start, estimate in enumerate(run.starts)
        for at, value in enumerate(estimate.log_likelihoods, 1)
    ).set_axis(["start", "iteration", "value", "kept"], axis=1)
    lines = (
        alt.Chart(points)
        .mark_line(point=len(points) < 40)
        .encode(
            alt.X("iteration:Q", title="Iteration of EM", axis=alt.Axis(tickMinStep=1)),
            alt.Y("value:Q", title="Log-likelihood", scale=alt.Scale(zero=False)),
            detail="start:N",
            color=alt.when("datum.kept").then(alt.value(_GREEN)).otherwise(alt.value(_GREY)),
            strokeWidth=alt.when("datum.kept").then(alt.value(3)).otherwise(alt.value(1)),
        )
    )
    _show(lines, height, "The log-likelihood after each iteration of each start")


def against_diagonal(points: pd.DataFrame, x: str, y: str, words: str) -> None:
    """The first two columns, both from 0 to 1. Three more give each point's size and interval."""
    unit = alt.Scale(domain=[0, 1])
    across, up, *more = points.columns
    axes = alt.X(f"{across}:Q", title=x, scale=unit), alt.Y(f"{up}:Q", title=y, scale=unit)
    diagonal = alt.Chart(pd.DataFrame({across: [0, 1], up: [0, 1]})).mark_line(
        color=_GREY, strokeDash=[4, 4], strokeWidth=1
    )
    curve = alt.Chart(points.iloc[:: 1 + len(points) // 2000].reset_index()).encode(*axes)
    chart = diagonal.encode(*axes) + curve.mark_line(color=_BLUE).encode(order="index:Q")
    if more:
        size, low, high = (f"{column}:Q" for column in more)
        ends = alt.Y(low, title=y, scale=unit), alt.Y2(high)
        chart += curve.mark_rule(color=_BLUE, opacity=0.5).encode(*ends)
        chart += curve.mark_circle(color=_BLUE).encode(alt.Size(size, legend=None))
    _show(chart, 330, words)
