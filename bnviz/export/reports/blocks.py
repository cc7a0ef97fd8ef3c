"""The parts of a report. A plain string is a paragraph."""

from collections.abc import Sequence
from typing import NamedTuple

from bnviz.export.reports.dialect import PrintedPart


class Heading(NamedTuple):
    text: str
    level: int = 2


class ReportFormula(NamedTuple):
    """Symbols, sums and signs, as in a `FormulaLine` but with no factor given by its number."""

    parts: Sequence[PrintedPart]


class ReportTable(NamedTuple):
    head: Sequence[str | ReportFormula]
    rows: Sequence[Sequence[str]]


class Blank(NamedTuple):
    """Room to write in, under a label."""

    label: str
    lines: int = 1


ReportBlock = Heading | str | ReportFormula | ReportTable | Blank
