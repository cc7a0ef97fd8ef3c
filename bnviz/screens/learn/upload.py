"""A data file that a visitor has uploaded. The server has it only in their session's memory."""

from collections.abc import Collection
from functools import partial
from pathlib import PurePath
from typing import Any

from bnviz import limits, memory_quota
from bnviz.data import sources, workbook
from bnviz.data.dataset import Dataset
from bnviz.export.script import DataFile
from bnviz.screens.session.job import Job
from bnviz.tasks import Progress, report

_PACKED = (b"\x1f\x8b", *workbook.SIGNATURES)
_PACKING = 20  # times that a packed table usually grows
_PEAK = 7  # bytes of memory for a byte of text, up to the end of learning


class Upload:
    """`options` are those of `read_data`, and `reading` is the job that reads the file."""

    def __init__(
        self, name: str, data: bytes, known: Collection[str], options: dict[str, Any]
    ) -> None:
        self.name, self.data, self.known, self.options = name, data, known, options
        self.reading = Job.calling(
            partial(_Contents, name, data, options | {"known": known}),
            f"Reading {name} was stopped.",
        )

    @property
    def stem(self) -> str:
        return PurePath(self.name).name.split(".")[0]

    @property
    def dataset(self) -> Dataset:
        """The data. This waits for them, so a page first shows the job."""
        return self.reading.wait().dataset

    def for_script(self) -> DataFile:
        known = [cells.name for cells in self.dataset.columns if cells.name in self.known]
        return DataFile(self.name, self.options | ({"known": known[:2]} if known else {}))


class _Contents:
    """A file's data, with the share of the server's memory that learning from them needs."""

    def __init__(self, name: str, data: bytes, options: dict[str, Any]) -> None:
        report(Progress(f"Reading {name}"))
        unpacked = len(data) * (_PACKING if data.startswith(_PACKED) else 1)
        memory_quota.reserve(self, _PEAK * min(unpacked, limits.UPLOAD_BYTES))
        self.dataset = sources.from_bytes(data, name, **options)
