import numpy as np
import pytest

import bnviz
from bnviz import Document, editing
from bnviz.document.attempt import Attempt
from bnviz.document.lesson import Lesson, Stop
from bnviz.document.question import Earlier, Question
from bnviz.export.saving import to_bytes
from bnviz.formats.files import from_bytes
from bnviz.inference.methods import Order

WET = {"Wet grass": "yes"}
QUESTION = Question(
    ("Rain",),
    "junction-tree",
    order=Order(("Wet grass", "Cloudy")),
    rival=Order(("Wet grass",), "cheapest"),
    root=("Wet grass",),
    earlier=(Earlier(("Wet grass",), WET),),
)
DOCUMENT = Document(
    bnviz.example("sprinkler"),
    question=QUESTION,
    lesson=Lesson(
        "T",
        "S",
        (
            Stop("a", evidence=WET, question=QUESTION, step=2),
            Stop("b", "editor", selected=("Wet grass",)),
        ),
    ),
    homework=(
        Attempt("Wet grass", ("Wet grass",), (), ("Rain",), ("1/2", "")),
        Attempt(None, (), ("Wet grass",)),
    ),
)


def after(*edits, document=DOCUMENT):
    for edit in edits:
        document, _ = editing.apply(document, edit)
    return document


def saved(document):
    return to_bytes(document, "x.bnviz.json")


def test_the_question_the_lesson_and_the_homework_survive_saving():
    assert from_bytes(saved(DOCUMENT), "x.bnviz.json") == (DOCUMENT, [])


def test_a_document_without_them_has_none_of_their_keys():
    assert saved(Document(DOCUMENT.network)).endswith(b'"drafts": []\n}\n')


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"step": 2', b'"step": "later"', "step"),
        (b'"step": 2', b'"step": 0', "counted from 1"),
        (b'"step": 2', b'"stepp": 2', "stepp"),
        (b'"page": "editor"', b'"page": "home"', "page"),
        (b'"selected": ["Wet grass"]', b'"selected": ["Wet gras"]', "Wet grass"),
        (b'"tables": ["Wet grass"]', b'"tables": "Wet grass"', "tables"),
    ],
)
def test_a_mistake_in_a_lesson_is_named_with_its_line(old, new, cause):
    with pytest.raises(bnviz.BnvizError, match=rf"line \d+: .*{cause}"):
        from_bytes(saved(DOCUMENT).replace(old, new), "x.bnviz.json")


def test_saving_as_bif_says_that_the_lesson_and_the_homework_are_left_out(tmp_path):
    with pytest.warns(bnviz.BnvizWarning, match="lesson.*homework"):
        bnviz.save(DOCUMENT, tmp_path / "x.bif")


def test_they_follow_a_renamed_node_and_a_renamed_state():
    renamed = after(
        editing.RenameNode("Wet grass", "Lawn"), editing.RenameState("Lawn", "yes", "wet")
    )
    assert (
        renamed.lesson.stops[0].evidence == renamed.question.earlier[0].evidence == {"Lawn": "wet"}
    )
    assert renamed.homework[0].numbers == ("1/2", "")
    work = saved(renamed).partition(b'"drafts"')[2]
    assert work.count(b"Lawn") == saved(DOCUMENT).partition(b'"drafts"')[2].count(b"Wet grass")


def test_removing_a_node_says_what_it_takes_from_the_lesson():
    document, notices = editing.apply(DOCUMENT, editing.Remove(["Wet grass"]))
    assert b"Wet grass" not in saved(document).partition(b'"drafts"')[2]
    assert len(document.lesson.stops) == 2
    assert any("lesson" in notice for notice in notices)


def test_stops_are_added_captioned_moved_and_removed():
    edits = editing.AddStop(Stop("c"), 1), editing.CaptionStop(0, "A"), editing.MoveStop(0, 2)
    assert [stop.caption for stop in after(*edits, editing.RemoveStop(1)).lesson.stops] == [
        "c",
        "A",
    ]
    with pytest.raises(bnviz.InvalidEdit, match="no stop 3"):
        after(editing.RemoveStop(2))


def test_a_hidden_markov_model_grows_by_copies_of_its_last_slice_and_shrinks_back():
    document = Document(bnviz.example("hmm"), {"Umbrella 2": "yes"})
    longer = after(editing.SetLength(40), document=document)
    assert (len(longer.network), longer.network["Rain 40"].parents) == (80, ("Rain 39",))
    np.testing.assert_array_equal(longer.network["Umbrella 40"].table, [[0.9, 0.1], [0.2, 0.8]])
    assert after(editing.SetLength(5), document=longer) == document
    with pytest.raises(bnviz.TooLarge):
        after(editing.SetLength(10**9), document=document)
