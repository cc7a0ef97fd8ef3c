"""Closes a visitor's session and frees its memory, once they have left.

Streamlit itself closes a session only when a later one needs its place. A browser that comes
back after this gets a new session, and sends its stored work again.
"""

import asyncio
import ctypes
import gc
from collections.abc import Callable
from contextlib import suppress

import streamlit as st
from streamlit import runtime

from bnviz.screens.session.workspace import Workspace

KEPT_SECONDS = 60

_waiting: dict[str, asyncio.TimerHandle] = {}


def _later(key: str, seconds: float, job: Callable[[], None]) -> None:
    """On the server's own thread, and in place of any job that waits under this key."""

    def run() -> None:
        del _waiting[key]
        job()

    if key in _waiting:
        _waiting[key].cancel()
    _waiting[key] = asyncio.get_running_loop().call_later(seconds, run)


def _left(visit: tuple[str, Workspace]) -> None:
    session, workspace = visit

    def close() -> None:
        if not (server := runtime.get_instance()).is_active_session(session):
            server.close_session(session)
            vars(workspace).clear()  # Streamlit's loop still holds the last session that it served
            _later("collect", 2, _collect)

    _later(session, KEPT_SECONDS, close)


def _collect() -> None:
    gc.collect()
    with suppress(AttributeError, TypeError):  # only glibc has this, or needs it
        ctypes.CDLL(None).malloc_trim(0)


@st.cache_resource(scope="session", on_release=_left, show_spinner=False)
def watch(session: str, _workspace: Workspace) -> tuple[str, Workspace]:
    """It runs once for each connection, and its result is released when that ends."""
    return session, _workspace
