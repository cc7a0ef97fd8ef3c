"""A trace as data for the player: its pictures, formulas, tables and costs."""

from bnviz.views.player.elimination_script import answer_in_words, elimination_script, next_choices
from bnviz.views.player.notation import Notation
from bnviz.views.player.tree_script import tree_script
from bnviz.views.player.working import working

__all__ = [
    "Notation",
    "answer_in_words",
    "elimination_script",
    "next_choices",
    "tree_script",
    "working",
]
