"""One step of variable elimination as a student wrote it down."""

from dataclasses import dataclass

from bnviz.model.node import checked_text
from bnviz.model.spelling import Spelling


@dataclass(frozen=True)
class Attempt:
    """The step that eliminates `node` or, with None, the last one, which normalises.

    A factor used is a node's table, or the message left by a node's step; both go by the node's
    name. `numbers` are as typed, with the last of `variables` changing fastest.
    """

    node: str | None = None
    tables: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        checked_text("".join(self.numbers), "A number")


def respelt(attempts: tuple[Attempt, ...], spelling: Spelling) -> tuple[Attempt, ...]:
    """The attempts without those for nodes that are gone."""
    names = spelling.names
    return tuple(
        Attempt(node, names(each.tables), names(each.messages), names(each.variables), each.numbers)
        for each in attempts
        for node in ([None] if each.node is None else names([each.node]))
    )
