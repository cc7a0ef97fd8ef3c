import math

import pytest

from bnviz import tasks


@pytest.fixture(autouse=True)
def plain_functions_never_pause(monkeypatch):
    """So that a scene is whole however slow the machine is. The tests of Stop undo this."""
    monkeypatch.setattr(tasks, "_TURN", math.inf)
