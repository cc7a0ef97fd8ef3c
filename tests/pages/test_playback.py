from dataclasses import replace

import pytest

import bnviz
from bnviz.document.question import Question
from bnviz.inference.methods import Order
from bnviz.screens.channel import Channel
from bnviz.screens.step_through.scene import player_scene
from tests.engine.test_memory_quota import as_visitor
from tests.networks import square_grid

TREE = Question(algorithm="junction-tree")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"), [(Question(), Question()), (TREE, Question()), (TREE, TREE)]
)
def test_the_last_question_gives_its_memory_to_the_next(first, second):
    link, grid = Channel(), square_grid(14)
    link.workspace.open(bnviz.Document(grid))
    for question, order in ((first, Order()), (second, Order(first=grid.names[1:2]))):
        link.workspace.ask(replace(question, targets=grid.names[-1:], order=order))
        # Each needs 150 to 200 MB, and one visitor may have 225.
        assert "problem" not in as_visitor("first", 300, lambda: player_scene(link.workspace))
