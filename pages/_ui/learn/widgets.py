"""Widgets that show a value of the lab, whoever changed it, and the page's tables of texts."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from bnviz.views.scene import Json
from pages._ui import component, text


def bound(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    change: Callable[[Any], None],
    /,
    *,
    about: object = "",
    **options: Any,
) -> None:
    """`about` tells widgets of one label apart. The label must be our own text."""
    key = text.widget_key("learn", label, about, options.get("options"))
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def changed() -> None:
        if key in st.session_state:  # it is gone if the page was switched meanwhile
            change(st.session_state[key])

    widget(label, key=key, on_change=changed, **options)


def choice(
    label: str, value: Any, change: Callable[[Any], None], names: Mapping[Any, str], **options: Any
) -> None:
    """A list in which each value goes by a name."""
    if value not in names:
        value, options = None, options | {"index": None}
    options["about"] = options.get("about"), list(names.values())  # the browser holds the name
    bound(st.selectbox, label, value, change, options=list(names), format_func=names.get, **options)


def table(listing: Json, reserve: int, **choosing: object) -> None:
    """It scrolls rather than leave less than `reserve` pixels of the page's height to the rest."""
    scene = listing | {"reserve": reserve, **choosing}
    component.show("listing", scene, key=f"listing-{listing['label']}")
