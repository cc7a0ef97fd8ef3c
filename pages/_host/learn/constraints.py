"""The constraints on the graph: required and forbidden arrows, and tiers."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from bnviz.screens.learn.learning_session import LearningSession
from pages._host import text
from pages._host.learn import widgets

Tiers = tuple[tuple[str, ...], ...]

_KINDS = {"required": "Require", "forbidden": "Forbid"}


def show(learning: LearningSession, names: Sequence[str]) -> None:
    search = learning.usable.search

    def add(kind: str) -> None:
        arrow, now = learning.current.arrow, learning.settings.search
        if None not in arrow and arrow[0] != arrow[1]:
            others = {each: tuple(a for a in getattr(now, each) if a != arrow) for each in _KINDS}
            learning.set_search(**others | {kind: (*others[kind], arrow)})

    def keep(kind: str, kept: Sequence[tuple[str, str]]) -> None:
        removed = set(getattr(search, kind)) - set(kept)
        arrows = getattr(learning.settings.search, kind)
        learning.set_search(**{kind: tuple(arrow for arrow in arrows if arrow not in removed)})

    def set_end(at: int, name: str) -> None:
        parent, child = learning.current.arrow
        learning.current.arrow = (parent, name) if at else (name, child)

    def set_tier(at: int, members: Sequence[str]) -> None:
        learning.set_search(tiers=_with_tier(learning.settings.search.tiers, at, members, names))

    with st.popover("Constraints", width="stretch"), st.container(width=520):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for at, label in enumerate(("From", "To")):
                widgets.choice(label, learning.current.arrow[at], partial(set_end, at), names)
            for kind, verb in _KINDS.items():
                st.button(verb, on_click=add, args=(kind,))
        for kind in _KINDS:
            if arrows := getattr(search, kind):
                label = f"{kind.capitalize()} arrows"
                widgets.several(label, arrows, partial(keep, kind), arrows, format_func=" → ".join)
        text.say("Tiers order the nodes in time: no arrow goes to an earlier tier.", tone="quiet")
        for at, tier in enumerate((*search.tiers, ())):
            widgets.several(f"Tier {at + 1}", tier, partial(set_tier, at), names)
    counts = {kind: len(getattr(search, kind)) for kind in _KINDS}
    counts["in tiers"] = sum(map(len, search.tiers))
    text.say(", ".join(f"{n} {kind}" for kind, n in counts.items() if n), tone="quiet")


def _with_tier(tiers: Tiers, at: int, members: Sequence[str], names: Sequence[str]) -> Tiers:
    """With new members in the tier shown at this place. A left-out column keeps its tier."""
    shown = [number for number, tier in enumerate(tiers) if set(tier) & set(names)]
    number = shown[at] if at < len(shown) else len(tiers)
    new = [tuple(name for name in tier if name not in members) for tier in (*tiers, ())]
    new[number] = (*members, *(name for name in new[number] if name not in names))
    return tuple(filter(None, new))
