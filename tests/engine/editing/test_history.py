import pytest

import bnviz
from bnviz import Document, editing, limits
from bnviz.editing import apply
from bnviz.editing.history import History


def test_a_query_after_undo_and_redo_is_for_the_network_as_it_is_now():
    history = History(Document(bnviz.example("burglary")))
    cells = [(0, "yes", "1"), (0, "no", "0")]
    for edit in (
        editing.AddArrow("Burglary", "Earthquake"),
        editing.TypeCells("Earthquake", cells),
    ):
        history.record(apply(history.current, edit).document)

    def belief():
        return bnviz.query(history.current.network, "Earthquake", given={"Burglary": "yes"})["yes"]

    history.undo()
    history.undo()
    assert belief() == pytest.approx(0.002)
    history.redo()
    history.redo()
    assert belief() == 1


@pytest.mark.parametrize(("limit", "value"), [("UNDO_STEPS", 3), ("UNDO_BYTES", 2000)])
def test_the_oldest_steps_go_when_the_history_is_full(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    history = History(Document(bnviz.example("sprinkler")))
    for x in range(10):
        history.record(apply(history.current, editing.Move({"Rain": (x, 0)})).document)
    while history.can_undo:
        history.undo()
    assert history.current.network["Rain"].position == (6, 0)


def test_an_edit_after_undo_leaves_nothing_to_redo():
    history = History(Document(bnviz.example("sprinkler")))
    history.record(apply(history.current, editing.ToggleFinding("Rain", "yes")).document)
    history.undo()
    history.record(apply(history.current, editing.ToggleFinding("Cloudy", "no")).document)
    history.redo()
    assert (history.can_redo, history.current.findings) == (False, {"Cloudy": "no"})
