"""The real names and exact texts behind those that were written."""

import re
from collections.abc import Collection, Mapping, Sequence

from bnviz.formats.extras import Extras
from bnviz.formats.foreign.conventions import Conventions
from bnviz.formats.foreign.identifiers import stem
from bnviz.formats.foreign.names import plain


def node_names(properties: Mapping[str, Extras]) -> dict[str, str]:
    """Each identifier's name. A node that the other tool renamed or copied keeps its identifier."""
    names, taken = {id: id for id in properties}, set(properties)
    # A copy has the property of its original, and a longer identifier.
    for id in sorted(properties, key=len):
        name = properties[id].name
        if name is not None and name not in taken and _stands_for(id, name, properties[id]):
            names[id] = name
            taken.add(name)
    return names


def _stands_for(id: str, name: str, extras: Extras) -> bool:
    if extras.in_base_32:
        return bool(re.fullmatch(f"{stem(name)}(_[0-9]+)?", id))
    return id == stem(name) + extras.suffix


def renamed_nodes(properties: Mapping[str, Extras], names: Mapping[str, str]) -> dict[str, str]:
    """The present name for each saved one that no node has any more."""
    present = set(names.values())
    return {
        extras.name: names[id]
        for id, extras in properties.items()
        if extras.name is not None and extras.name not in present
    }


def state_names(
    ids: Sequence[str], extras: Extras, conventions: Conventions, retitled: Collection[str]
) -> list[str]:
    """Each state's name, in the file's order. A new or `retitled` one keeps its identifier."""
    if not (saved := extras.states):
        return list(ids)
    real = dict(zip(conventions.state_ids(saved), saved, strict=True))
    unchanged = {id: name for id, name in real.items() if id not in retitled}
    present = set(ids)
    return [name if (name := unchanged.get(id, id)) not in present else id for id in ids]


def network_name(written: str, extras: Extras, conventions: Conventions) -> str:
    if extras.name is None:
        return written
    [id] = conventions.node_ids([extras.name or "Network"])
    return extras.name if written in ("", plain(extras.name), id) else written


def exact_text(written: str, exact: str) -> str:
    """The exact text, unless the other tool has changed what was written."""
    return exact if exact and written in (plain(exact), plain(exact, lines=True)) else written
