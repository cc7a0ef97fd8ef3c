"""Sets of findings worth keeping: named scenarios, and what the model is expected to say."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from bnviz.errors import InvalidQuery
from bnviz.model.evidence import Held, describe
from bnviz.model.node import checked_text
from bnviz.model.spelling import Spelling

Relation = Literal["above", "below", "never-falls", "never-rises"]
Side = Literal["above", "below"]

_NOISE = 1e-12


def is_past(belief: float, side: Side, bound: float) -> bool:
    """Whether a belief is strictly above or below a bound, by more than rounding explains."""
    return (belief - bound if side == "above" else bound - belief) > _NOISE * bound


@dataclass(frozen=True)
class Scenario:
    name: str
    findings: dict[str, Held] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not checked_text(self.name, "A scenario's name").strip():
            raise InvalidQuery("Give the scenario a name.")

    def respelt(self, spelling: Spelling) -> "Scenario":
        return replace(self, findings=spelling.findings(self.findings))


@dataclass(frozen=True)
class Expectation:
    """Given some findings, P(node=state) is above or below a `bound`.

    Or it never falls, or never rises, as the `cause` is seen in each of its `steps` in turn.
    """

    node: str
    state: str
    relation: Relation
    bound: float = 0.0
    given: dict[str, Held] = field(default_factory=dict)
    cause: str | None = None
    steps: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.bound <= 1:
            raise InvalidQuery(f"A probability lies between 0 and 1, and {self.bound:g} does not.")
        if self.is_trend and (self.cause in (None, self.node, *self.given) or len(self.steps) < 2):
            raise InvalidQuery(
                "A trend needs another node, with no finding and two states or more."
            )

    @property
    def is_trend(self) -> bool:
        return self.relation.startswith("never")

    def respelt(self, spelling: Spelling) -> "Expectation | None":
        """None if it has lost its meaning."""
        before = len(spelling.lost)
        node, state = spelling.case(self.node, self.state)
        given, cause = spelling.findings(self.given), spelling.name(self.cause)
        stepped = (spelling.case(self.cause, step)[1] or "" for step in self.steps)
        steps = tuple(step for step, _ in groupby(stepped))
        if (
            spelling.blurs(self.node, self.state)
            or spelling.widened(self.given)
            or len(set(steps)) < len(steps)
        ):
            state = None
        if spelling.lost[before:] or not node or not state or (self.is_trend and len(steps) < 2):
            spelling.lost.append((self.node, self.state))
            return None
        return replace(self, node=node, state=state, given=given, cause=cause, steps=steps)

    def __str__(self) -> str:
        claim = f"P({describe(self.node, self.state)}) "
        if self.is_trend:
            claim += (
                f"{self.relation.replace('-', ' ')} as {self.cause} goes {' → '.join(self.steps)}"
            )
        else:
            claim += f"is {self.relation} {self.bound:.15g}"
        found = ", ".join(describe(*finding) for finding in self.given.items())
        return f"Given {found}, {claim}" if found else claim
