"""A trace as data for the player: its pictures, formulas, tables and costs."""

from bnviz.drawing.player.elimination_script import (
    answer_in_words,
    elimination_script,
    next_choices,
)
from bnviz.drawing.player.notation import Notation
from bnviz.drawing.player.tree_script import tree_script
from bnviz.drawing.player.working import working

__all__ = [
    "Notation",
    "answer_in_words",
    "elimination_script",
    "next_choices",
    "tree_script",
    "working",
]
