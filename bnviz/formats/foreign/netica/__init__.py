"""Netica's .dne."""

from bnviz.formats.foreign.netica.reader import read
from bnviz.formats.foreign.netica.writer import write

__all__ = ["read", "write"]
