"""How the fields of a tab are stored among its page's settings.

A field that names part of the network says so in its type, as `NodeName` does.
"""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Annotated, Any

from pydantic import AfterValidator

from bnviz.document.settings import ArrowsRef, NodeRef, NodesRef, Reference, StoredValue
from bnviz.screens.session.command import adapter


@dataclass(frozen=True)
class StoredAs:
    """Marks a field as a reference. `of` is the field with the node or nodes that it belongs to."""

    kind: type[Reference]
    of: str | None = None


class ResetBy:
    """Marks a field that returns to its default when the user changes one of these fields."""

    def __init__(self, *names: str) -> None:
        self.names = names


NodeName = Annotated[str | None, StoredAs(NodeRef)]
_DISTINCT = AfterValidator(lambda names: tuple(dict.fromkeys(names)))
NodeNames = Annotated[tuple[str, ...], StoredAs(NodesRef), _DISTINCT]
NodePairs = Annotated[tuple[tuple[str, str], ...], StoredAs(ArrowsRef)]


class Setting:
    """One field of a tab, with its key among the page's settings."""

    def __init__(self, name: str, key: str, annotation: object, default: object) -> None:
        self.name, self.key, self.default = name, key, default
        marks = getattr(annotation, "__metadata__", ())
        stored_as = next((mark for mark in marks if isinstance(mark, StoredAs)), None)
        self._kind = stored_as.kind if stored_as else None
        self._owners = [stored_as.of] if stored_as and stored_as.of else []
        resets = (name for mark in marks if isinstance(mark, ResetBy) for name in mark.names)
        self.reset_by = {*self._owners, *resets}

    def write(self, values: Mapping[str, object]) -> StoredValue:
        """This field of `values`, as the document holds it. Raises if no file could hold it."""
        value = values[self.name]
        if self._kind:
            parts = [*(values[name] for name in self._owners), value]
            value = dict(zip(self._kind.__match_args__, parts, strict=True))
        kind: Any = self._kind or StoredValue
        stored: StoredValue = adapter(kind).validate_python(value)
        return stored

    def read(self, stored: StoredValue, earlier: Mapping[str, object]) -> object:
        """The field's value, given the fields before it. Raises if it is of the wrong kind."""
        if self._kind is None:
            return stored
        if not isinstance(stored, self._kind):
            raise ValueError(stored)
        *owners, value = astuple(stored)
        return value if owners == [earlier[name] for name in self._owners] else self.default
