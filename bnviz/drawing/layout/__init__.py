"""A tidy place for each box of a directed graph."""

from bnviz.drawing.layout.boxes import Size
from bnviz.drawing.layout.choice import tidy

__all__ = ["Size", "tidy"]
