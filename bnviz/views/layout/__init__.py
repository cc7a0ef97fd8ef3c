"""A tidy place for each box of a directed graph."""

from bnviz.views.layout.boxes import Size
from bnviz.views.layout.choice import tidy

__all__ = ["Size", "tidy"]
