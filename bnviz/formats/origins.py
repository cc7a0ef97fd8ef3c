"""A learned node's reading and counts, as every format stores them."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat

from bnviz.errors import InvalidNetwork
from bnviz.model.network import Network
from bnviz.model.reading import Reading
from bnviz.model.rows import Floats
from bnviz.model.tally import Tally

Rows = Annotated[list[Annotated[list[float], Field(fail_fast=True)]], Field(fail_fast=True)]


class ReadingEntry(BaseModel, strict=True, extra="forbid", defer_build=True):
    column: str
    values: dict[str, str] = {}
    missing: list[str] = []
    cuts: list[float] = []
    bins: list[str] = []
    decimal: str = ""
    ends: Annotated[list[float | None], Field(min_length=2, max_length=2)] = [None, None]
    unit: str = ""
    option: str = ""
    separator: str = ""
    levels: dict[str, FiniteFloat] = {}


class Origins(BaseModel, defer_build=True):
    """The keys that a node has in a file for having been learned."""

    reading: ReadingEntry | None = None
    counts: Rows | None = None
    prior: Rows | float = 0.0
    expected: bool = False
    efficiency: Rows | None = None

    def to_reading(self) -> Reading | None:
        if (entry := self.reading) is None:
            return None
        given = entry.model_dump(exclude_defaults=True)
        fields: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in given.items()
        }
        return Reading(**fields)

    def to_tally(self, table: Floats) -> Tally | None:
        def shaped(rows: Rows) -> Floats:
            if len(rows) * table.shape[-1] != table.size or {*map(len, rows)} != {table.shape[-1]}:
                raise InvalidNetwork("The counts and their prior must have the table's rows.")
            return np.reshape(rows, table.shape)

        if self.counts is None:
            return None
        prior = shaped(self.prior) if isinstance(self.prior, list) else self.prior
        efficiency = None if self.efficiency is None else shaped(self.efficiency)
        return Tally(shaped(self.counts), prior, self.expected, efficiency)


def stored(network: Network, name: str) -> dict[str, Any]:
    """The fields of `Origins` that are in use."""
    fields: dict[str, Any] = {}
    if reading := network.readings.get(name):
        listed = {k: list(v) if isinstance(v, tuple) else v for k, v in vars(reading).items()}
        fields["reading"] = {
            key: value for key, value in listed.items() if value or key == "column"
        }
        if reading.ends == (None, None):
            del fields["reading"]["ends"]
    if tally := network.tallies.get(name):
        counts, prior = (a.reshape(-1, a.shape[-1]) for a in (tally.counts, tally.prior))
        fields["counts"] = counts.tolist()
        fields["prior"] = prior.tolist() if np.ptp(prior) else float(prior[0, 0])
        fields["expected"] = tally.expected
        if tally.efficiency is not None:
            fields["efficiency"] = tally.efficiency.reshape(counts.shape).tolist()
    return {key: value for key, value in fields.items() if value}
