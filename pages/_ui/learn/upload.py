"""A file that a visitor has uploaded. It lives in their session's memory, and nowhere else."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bnviz.data import sources
from bnviz.data.sheet import Sheet
from bnviz.errors import BnvizError
from bnviz.formats.script import DataFile


@dataclass(frozen=True, eq=False)
class Upload:
    """`options` are those of `read_data`."""

    name: str
    data: bytes = field(repr=False)
    known: Collection[str]
    options: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def _read(self) -> Sheet | BnvizError:
        try:
            return sources.from_bytes(self.data, self.name, known=self.known, **self.options)
        except BnvizError as error:
            return error

    @property
    def sheet(self) -> Sheet:
        if isinstance(self._read, BnvizError):
            raise self._read.with_traceback(None)
        return self._read

    def for_script(self) -> DataFile:
        known = [cells.name for cells in self.sheet.columns if cells.name in self.known]
        return DataFile(self.name, self.options | ({"known": known[:2]} if known else {}))
