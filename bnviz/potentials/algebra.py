"""What the runner needs from a kind of potential: a valuation algebra, a whole step at a time.

A step combines its inputs and eliminates some variables. Any plan gives the same answer if:

1. Combination is commutative and associative.
2. The order in which variables are eliminated does not matter.
3. Elimination distributes over combination: Σx (f · g) = f · Σx g when f does not mention x.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar


class Scoped(Protocol):
    """Anything that is a function of some variables."""

    variables: tuple[str, ...]


class Operation(Scoped, Protocol):
    """A step of a plan: combine `inputs` over `scope`, eliminate down to `variables`, and divide.

    All scopes list their variables in one common order.
    """

    scope: tuple[str, ...]
    maximises: bool

    @property
    def inputs(self) -> Sequence[Scoped]: ...
    @property
    def divisor(self) -> Scoped | None: ...


class Valuation(Protocol):
    """A potential of any kind. The runner's memo keeps its `identity`, and not its numbers."""

    @property
    def identity(self) -> object: ...


V = TypeVar("V", bound=Valuation)

# Takes a step's inputs and then any divisor. None stands for the identity of combination.
Kernel = Callable[[Sequence[V | None]], V]


@dataclass(frozen=True)
class Algebra(Generic[V]):
    """`kernel` prepares a step, given the variables' sizes. Kernels run inside `context()`."""

    kernel: Callable[[Operation, Mapping[str, int]], Kernel[V]]
    context: Callable[[], AbstractContextManager[object]]
