import asyncio
from unittest.mock import Mock

import pytest

from bnviz.screens.session.workspace import Workspace
from pages._host import session_cleanup


@pytest.mark.parametrize("back", [False, True])
def test_a_session_is_closed_unless_its_browser_has_come_back(monkeypatch, back):
    server, workspace = Mock(is_active_session=lambda _: back), Workspace()
    monkeypatch.setattr(session_cleanup.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(session_cleanup, "KEPT_SECONDS", 0)

    async def leave():
        session_cleanup._left(("one", workspace))
        await asyncio.sleep(0.01)

    asyncio.run(leave())
    assert (server.close_session.called, hasattr(workspace, "history")) == (not back, back)
