"""Writing the native file, with a line for each row of a table so that changes compare well."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from bnviz.document.document import Document
from bnviz.formats import additions
from bnviz.formats.native.schema import VERSION, Work
from bnviz.formats.settings import changed
from bnviz.model.network import Network
from bnviz.model.node import Node


def write(document: Document) -> str:
    return write_network(document.network) + write_work(document)


def write_network(network: Network) -> str:
    """The start of the file. It is the bulk, and an autosave sends it only when it changes."""
    about = {"name": network.name, "note": network.note, "source": network.source}
    about |= additions.of_network(network)
    nodes = ",".join(
        f"\n      {{\n{_members(_node(network, node), 8)}\n      }}" for node in network
    )
    members = {key: _json(value) for key, value in about.items() if value}
    members["nodes"] = f"[{nodes}\n    ]"
    head = _members({"format": '"bnviz"', "version": str(VERSION)}, 2)
    return f'{{\n{head},\n  "network": {{\n{_members(members, 4)}\n  }},\n'


def write_work(document: Document) -> str:
    """The end of the file: the work in hand."""
    drafts = [
        {"node": name, "row": row, "cells": cells}
        for name, rows in document.drafts.items()
        for row, cells in rows.items()
    ]
    members = {"findings": _json(_in_use(dict(document.findings))), "drafts": _json(drafts)}
    work = Work(
        **{
            each.name: getattr(document, each.name)
            for each in fields(Work)
            if each.name != "findings"
        }
    )
    members |= {key: _listed(value, 2) for key, value in _in_use(work).items()}
    return f"{_members(members, 2)}\n}}\n"


def _in_use(value: Any) -> Any:
    """The fields that differ from their defaults, all the way down."""
    if isinstance(value, tuple):
        return list(map(_in_use, value))
    if isinstance(value, dict):
        return {key: _in_use(held) for key, held in value.items()}
    if not is_dataclass(value):
        return value
    return {name: _in_use(held) for name, held in changed(value).items()}


def _listed(value: object, indent: int) -> str:
    """JSON with a line for each stop of a lesson and each step of homework."""
    margin = " " * indent
    if isinstance(value, dict) and "stops" in value:
        members = {key: _listed(held, indent + 2) for key, held in value.items()}
        return f"{{\n{_members(members, indent + 2)}\n{margin}}}"
    if isinstance(value, list):
        return "[" + ",".join(f"\n{margin}  {_json(item)}" for item in value) + f"\n{margin}]"
    return _json(value)


def _node(network: Network, node: Node) -> dict[str, str]:
    members = {
        "name": node.name,
        "label": node.label,
        "note": node.note,
        "states": node.states,
        "parents": node.parents,
        "position": node.position,
        "unfilled": np.flatnonzero(node.unfilled).tolist(),
    }
    table = _json(node.table.reshape(-1, len(node.states)).tolist())
    if node.parents:
        table = "[\n          " + table[1:-1].replace("], [", "],\n          [") + "\n        ]"
    added = {key: _json(value) for key, value in additions.of_node(network, node.name).items()}
    return (
        {key: _json(value) for key, value in members.items() if value}
        | ({} if node.gate else {"table": table})
        | added
    )


def _members(members: Mapping[str, str], indent: int) -> str:
    return ",\n".join(f'{" " * indent}"{key}": {value}' for key, value in members.items())


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
