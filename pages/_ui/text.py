"""Users' text on a page. Streamlit reads most strings as Markdown, so theirs come through here."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from html import escape

import streamlit as st

from bnviz.editing import Edit
from pages._ui.workspace import Workspace


def heading(text: str) -> None:
    st.html(f"<h2>{escape(text)}</h2>")


def widget_key(role: str, *identity: object) -> str:
    """A key that changes with what the widget stands for, and is safe whatever the names hold."""
    return f"{role}-{sha256(ascii(identity).encode()).hexdigest()[:12]}"


def field(
    workspace: Workspace,
    label: str,
    text: str,
    edit: Callable[[str], Edit],
    *,
    owner: str = "",
    height: int | None = None,
    placeholder: str | None = None,
    bare: bool = False,
) -> None:
    """A box for a text of the document. Its key follows the text, so undo shows in it too."""
    key = widget_key("text", workspace.id, owner, label, text)
    box = partial(st.text_area, height=height) if height else partial(st.text_input)
    box(
        label,
        text,
        key=key,
        placeholder=placeholder,
        label_visibility="collapsed" if bare else "visible",
        on_change=lambda: workspace.edit(edit(st.session_state[key])),
    )
