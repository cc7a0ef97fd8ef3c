"""The plain dialect of BIF that other tools read best."""

import re

from bnviz.formats.foreign.conventions import Conventions

_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_STATE = re.compile(rf"{_IDENTIFIER.pattern}|0|[1-9][0-9]{{0,8}}")
_KEYWORDS = frozenset(
    {"network", "variable", "probability", "property", "type", "discrete", "default", "table"}
)

CONVENTIONS = Conventions(
    _IDENTIFIER, _STATE, _KEYWORDS, holds_texts=False, page=None, parents_first=False
)
NO_NAME = "unknown"  # what bnlearn calls every network
