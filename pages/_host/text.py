"""Users' text on a page. Streamlit reads most strings as Markdown, so theirs come through here."""

from hashlib import sha256
from html import escape
from typing import Literal, NamedTuple

import streamlit as st

from bnviz.screens.session.workspace import Workspace
from pages._host import component


class Field(NamedTuple):
    """A box for the text that an edit takes under `name`. A `bare` one shows no label."""

    name: str
    label: str
    text: str
    lines: int = 1
    hint: str = ""
    bare: bool = False


def heading(text: str) -> None:
    st.html(f"<h2>{escape(text)}</h2>")


def say(*lines: str, tone: Literal["plain", "quiet", "problem"] = "plain") -> None:
    role = ' role="alert"' if tone == "problem" else ""
    if any(lines):
        st.html(
            "".join(f'<p class="said {tone}"{role}>{escape(line)}</p>' for line in lines if line)
        )


def fields(workspace: Workspace, *boxes: Field, **edit: str) -> None:
    """Boxes that send the edit of the given `kind` as the user types."""
    scene = {"id": workspace.stored.id, "event": edit, "fields": [box._asdict() for box in boxes]}
    component.show("fields", scene, key=widget_key("fields", edit, boxes[0].name))


def widget_key(role: str, *identity: object) -> str:
    """A key that changes with what the widget stands for, and is safe whatever the names hold."""
    return f"{role}-{sha256(ascii(identity).encode()).hexdigest()[:12]}"
