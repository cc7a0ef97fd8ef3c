"""Users' text on a page. Streamlit reads most strings as Markdown, so theirs come through here."""

from hashlib import sha256
from html import escape
from typing import Literal

import streamlit as st

from bnviz.editing import Edit
from bnviz.screens.session.command import event_data
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets.panels import FieldData, FieldsScene
from pages._host import component


def heading(text: str) -> None:
    st.html(f"<h2>{escape(text)}</h2>")


def say(*lines: str, tone: Literal["plain", "quiet", "problem"] = "plain") -> None:
    role = ' role="alert"' if tone == "problem" else ""
    if any(lines):
        st.html(
            "".join(f'<p class="said {tone}"{role}>{escape(line)}</p>' for line in lines if line)
        )


def fields(workspace: Workspace, edit: Edit, *boxes: FieldData) -> None:
    """Text boxes that each send `edit` as the user types, with their own field filled in."""
    assert all(hasattr(edit, box["name"]) for box in boxes)
    scene = FieldsScene(id=workspace.stored.id, event=event_data(edit), fields=boxes)
    component.show("fields", scene, key=widget_key("fields", edit, boxes[0]["name"]))


def widget_key(role: str, *identity: object) -> str:
    """A key that changes with what the widget stands for, and is safe whatever the names hold."""
    return f"{role}-{sha256(ascii(identity).encode()).hexdigest()[:12]}"
