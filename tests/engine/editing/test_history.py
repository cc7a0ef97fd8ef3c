import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnviz
from bnviz import Document, editing, limits
from bnviz.editing import apply
from bnviz.editing.history import History
from bnviz.formats import files
from bnviz.views.grid import grid
from tests.networks import networks


def any_edit(document):
    network = document.network
    new = st.sampled_from(["P", "Q", "R", "yes"])
    if not network:
        return st.builds(editing.AddNode, new, st.just((0, 0)))
    names = st.sampled_from(network.names)

    def on(node):
        name, state = st.just(node.name), st.sampled_from(node.states)
        text = st.sampled_from(["0", "1", "1/2", "30%", "", "x"])
        cell = st.tuples(st.integers(0, node.unfilled.size - 1), state, text)
        parent = st.sampled_from(node.parents or network.names)
        return st.one_of(
            st.builds(editing.TypeCells, name, st.lists(cell, min_size=1, max_size=4)),
            st.builds(editing.AddNode, new, st.just((0, 0)), name),
            st.builds(editing.RenameNode, name, new),
            st.builds(editing.Remove, st.tuples(name)),
            st.builds(editing.Remove, st.just(()), st.tuples(st.tuples(parent, name))),
            st.builds(editing.Paste, st.just(document), st.lists(names, max_size=2)),
            st.builds(editing.AddArrow, names, name),
            st.builds(editing.ReverseArrow, parent, name),
            st.builds(editing.AddState, name, new),
            st.builds(editing.MoveState, name, state, st.integers(-1, 3)),
            st.builds(editing.RemoveState, name, state),
            st.builds(editing.MergeStates, name, state, state),
            st.builds(editing.UseStates, name, st.lists(new, max_size=3, unique=True)),
            st.builds(editing.ToggleFinding, name, state),
            st.builds(editing.FillRest, name),
            st.builds(editing.Normalise, name),
        )

    return st.sampled_from(network.nodes).flatmap(on)


@settings(max_examples=30)
@given(networks(most=4), st.data())
def test_any_edits_can_be_saved_shown_undone_and_redone(network, data):
    history, seen = History(Document(network)), [Document(network)]
    for _ in range(20):
        edit = data.draw(any_edit(history.current))
        with contextlib.suppress(bnviz.InvalidEdit, bnviz.DirectedCycle):
            history.record(apply(history.current, edit).document)
        if history.current != seen[-1]:
            seen.append(history.current)
    for document in reversed(seen):
        assert history.current == document
        assert files.from_bytes(files.to_bytes(document, "x.json"), "x.json") == (document, [])
        for node in document.network:
            sums = grid(document, node.name, range(node.unfilled.size)).sums
            assert sum("✎" in text for text in sums) == len(document.drafts.get(node.name, ()))
        history.undo()
    assert not history.can_undo
    for document in seen[1:]:
        history.redo()
        assert history.current == document
    assert not history.can_redo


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
