"""What the user knows about the graph: required and forbidden arrows, and tiers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages._ui import text
from pages._ui.learn import widgets
from pages._ui.learn.lab import Lab

_KINDS = {"required": "Require", "forbidden": "Forbid"}


def show(lab: Lab, names: Sequence[str]) -> None:
    search = lab.settled.search

    def change(**fields: Any) -> None:
        lab.set(search=replace(search, **fields))

    def add(kind: str) -> None:
        arrow = st.session_state.get(f"{key}-from"), st.session_state.get(f"{key}-to")
        if None not in arrow and arrow[0] != arrow[1]:
            others = {
                each: tuple(a for a in getattr(search, each) if a != arrow) for each in _KINDS
            }
            change(**others | {kind: (*others[kind], arrow)})

    def set_tier(at: int, members: list[str]) -> None:
        tiers = [
            tuple(name for name in tier if name not in members) for tier in (*search.tiers, ())
        ]
        tiers[at] = tuple(members)
        change(tiers=tuple(filter(None, tiers)))

    key = text.widget_key("arrow", names)
    with st.popover("What I know", width="stretch"), st.container(width=520):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox("From", names, None, key=f"{key}-from")
            st.selectbox("To", names, None, key=f"{key}-to")
            for kind, verb in _KINDS.items():
                st.button(verb, on_click=add, args=(kind,))
        for kind in _KINDS:
            if arrows := list(getattr(search, kind)):
                widgets.bound(
                    st.multiselect,
                    f"{kind.capitalize()} arrows",
                    arrows,
                    partial(lambda kind, kept: change(**{kind: tuple(kept)}), kind),
                    options=arrows,
                    format_func=" → ".join,
                )
        text.say(
            "Tiers put the nodes in order of time: no arrow goes to an earlier tier.", tone="quiet"
        )
        for at, tier in enumerate((*search.tiers, ())):
            widgets.bound(
                st.multiselect,
                f"Tier {at + 1}",
                list(tier),
                partial(set_tier, at),
                options=list(names),
            )
    counts = {
        "required": search.required,
        "forbidden": search.forbidden,
        "in tiers": sum(search.tiers, ()),
    }
    text.say(
        ", ".join(f"{len(items)} {kind}" for kind, items in counts.items() if items), tone="quiet"
    )
