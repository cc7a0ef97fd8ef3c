"""The native file, `.bnviz.json`, which holds a whole Document."""

from bnviz.formats.native.reader import read
from bnviz.formats.native.writer import write, write_network, write_work

__all__ = ["read", "write", "write_network", "write_work"]
