"""Writing the native file, with a line for each row of a table so that changes compare well."""

import json
from collections.abc import Mapping

import numpy as np

from bnviz.formats.native.schema import VERSION
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.model.node import Node


def write(document: Document) -> str:
    return write_network(document.network) + write_work(document)


def write_network(network: Network) -> str:
    """The start of the file. It is the bulk, and an autosave sends it only when it changes."""
    about = {"name": network.name, "note": network.note, "source": network.source}
    nodes = ",".join(f"\n      {{\n{_members(_node(node), 8)}\n      }}" for node in network)
    members = {key: _json(value) for key, value in about.items() if value}
    members["nodes"] = f"[{nodes}\n    ]"
    head = _members({"format": '"bnviz"', "version": str(VERSION)}, 2)
    return f'{{\n{head},\n  "network": {{\n{_members(members, 4)}\n  }},\n'


def write_work(document: Document) -> str:
    """The end of the file: findings and drafts."""
    drafts = [
        {"node": name, "row": row, "cells": cells}
        for name, rows in document.drafts.items()
        for row, cells in rows.items()
    ]
    members = {"findings": _json(dict(document.findings)), "drafts": _json(drafts)}
    return f"{_members(members, 2)}\n}}\n"


def _node(node: Node) -> dict[str, str]:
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
    return {key: _json(value) for key, value in members.items() if value} | {"table": table}


def _members(members: Mapping[str, str], indent: int) -> str:
    return ",\n".join(f'{" " * indent}"{key}": {value}' for key, value in members.items())


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
