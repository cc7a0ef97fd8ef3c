"""A file that a visitor has uploaded. The server has it only in their session's memory."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any

from bnviz import limits, memory_quota
from bnviz.data import sources, workbook
from bnviz.data.dataset import Dataset
from bnviz.errors import BnvizError
from bnviz.export.script import DataFile

_PACKED = (b"\x1f\x8b", *workbook.SIGNATURES)
_PACKING = 20  # times that a packed table usually grows
_PEAK = 7  # bytes of memory for a byte of text, up to the end of learning


@dataclass(frozen=True, eq=False)
class Upload:
    """`options` are those of `read_data`."""

    name: str
    data: bytes = field(repr=False)
    known: Collection[str]
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def stem(self) -> str:
        return PurePath(self.name).name.split(".")[0]

    @cached_property
    def _read(self) -> Dataset | BnvizError:
        packed = self.data.startswith(_PACKED)
        size = min(len(self.data) * (_PACKING if packed else 1), limits.UPLOAD_BYTES)
        try:
            memory_quota.reserve(self, _PEAK * size)
            return sources.from_bytes(self.data, self.name, known=self.known, **self.options)
        except BnvizError as error:
            return error

    @property
    def sheet(self) -> Dataset:
        if isinstance(self._read, BnvizError):
            raise self._read.with_traceback(None)
        return self._read

    def for_script(self) -> DataFile:
        known = [cells.name for cells in self.sheet.columns if cells.name in self.known]
        return DataFile(self.name, self.options | ({"known": known[:2]} if known else {}))
