"""The native file, `.bnviz.json`, which holds a whole Document.

The reader and the writer load on first use, because other formats need only the migrations.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bnviz.formats.native.reader import read
    from bnviz.formats.native.writer import write, write_network, write_work
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return getattr(
            import_module(f"{__name__}.{'reader' if name == 'read' else 'writer'}"), name
        )


__all__ = ["read", "write", "write_network", "write_work"]
