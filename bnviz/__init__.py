"""Bayesian networks: build, load and save them, ask exact questions, and see every step."""

from bnviz.errors import (
    BnvizError,
    BnvizWarning,
    DataError,
    DirectedCycle,
    FormatError,
    ImpossibleEvidence,
    InvalidEdit,
    InvalidNetwork,
    InvalidQuery,
    TooLarge,
    UnknownName,
)
from bnviz.formats.examples import example
from bnviz.formats.files import load, load_document, save
from bnviz.inference.junction_tree import JunctionTree
from bnviz.inference.queries import d_separated, log_probability, marginals, query
from bnviz.inference.trace import trace_elimination, trace_junction_tree
from bnviz.model.document import Document
from bnviz.model.factor import Factor
from bnviz.model.network import Network
from bnviz.model.node import Node

__version__ = "0.2.0"

__all__ = [
    "BnvizError",
    "BnvizWarning",
    "DataError",
    "DirectedCycle",
    "Document",
    "Factor",
    "FormatError",
    "ImpossibleEvidence",
    "InvalidEdit",
    "InvalidNetwork",
    "InvalidQuery",
    "JunctionTree",
    "Network",
    "Node",
    "TooLarge",
    "UnknownName",
    "d_separated",
    "example",
    "load",
    "load_document",
    "log_probability",
    "marginals",
    "query",
    "save",
    "trace_elimination",
    "trace_junction_tree",
]
