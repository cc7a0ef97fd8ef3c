"""The Bayesian Interchange Format, in its JavaBayes and bnlearn dialects."""

from bnviz.formats.bif.reader import read
from bnviz.formats.bif.writer import write

__all__ = ["read", "write"]
