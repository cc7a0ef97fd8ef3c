"""The keys and types of the native file."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, with_config

from bnviz.document.attempt import Attempt
from bnviz.document.checks import Check, Scenario
from bnviz.document.lesson import Lesson
from bnviz.document.question import Question
from bnviz.document.settings import Settings
from bnviz.formats.additions import NetworkAdditions, NodeAdditions
from bnviz.formats.origins import Rows
from bnviz.model.evidence import Finding

VERSION = 1

_FIRST_ERROR = Field(fail_fast=True)


class _Strict(BaseModel, strict=True, extra="forbid"):
    """An unknown key is refused: dropping it would lose part of someone's work."""


class NodeEntry(_Strict, NodeAdditions):
    name: str
    states: Annotated[list[str], Field(min_length=1), _FIRST_ERROR]
    parents: Annotated[list[str], _FIRST_ERROR] = []
    label: str = ""
    note: str = ""
    position: Annotated[list[float], Field(min_length=2, max_length=2)] | None = None
    unfilled: Annotated[list[NonNegativeInt], _FIRST_ERROR] = []
    table: Rows | None = None  # left out for a noisy gate


class NetworkEntry(_Strict, NetworkAdditions):
    name: str = ""
    note: str = ""
    source: str = ""
    nodes: Annotated[list[NodeEntry], _FIRST_ERROR]


class DraftEntry(_Strict):
    node: str
    row: NonNegativeInt
    cells: Annotated[list[str | None], _FIRST_ERROR]


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Work:
    """The work in hand. Its keys are the fields of the model's classes."""

    question: Question = field(default_factory=Question)
    lesson: Lesson = field(default_factory=Lesson)
    homework: Annotated[tuple[Attempt, ...], _FIRST_ERROR] = ()
    settings: Settings = field(default_factory=Settings)
    scenarios: Annotated[tuple[Scenario, ...], _FIRST_ERROR] = ()
    expectations: Annotated[tuple[Check, ...], _FIRST_ERROR] = ()
    findings: dict[str, Finding] = field(default_factory=dict)


class File(_Strict):
    format: Literal["bnviz"]
    version: Literal[1]
    network: NetworkEntry
    drafts: Annotated[list[DraftEntry], _FIRST_ERROR] = []
