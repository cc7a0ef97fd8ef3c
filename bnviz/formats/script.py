"""A Python script that repeats some learning. Users' text gets into it only as literals."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any

from bnviz.formats.settings import changed
from bnviz.learning.pipeline import Recipe
from bnviz.model.network import Network
from bnviz.model.study import Draw


@dataclass(frozen=True)
class DataFile:
    """A file by its name, with the options of `read_data`."""

    name: str
    options: Mapping[str, object]


def write(
    recipe: Recipe,
    source: DataFile | tuple[Network, Draw],
    target: str | None = None,
    to_score: tuple[DataFile, Mapping[str, object]] | None = None,
) -> str:
    """`to_score` holds a further file, and the options of `predict` for it."""
    lines = [
        '"""Repeats what was done on the Learn page. Run it in the folder of the data."""',
        "",
        "import bnviz",
        "",
    ]
    if recipe.network is not None:
        lines += _network("network", recipe.network)
    if isinstance(source, DataFile):
        lines.append(f"data = {_read(source)}")
    else:
        origin, draw = source
        if origin is not recipe.network:
            lines += _network("origin", origin)
        rest = {key: value for key, value in changed(draw).items() if key != "rows"}
        name = "network" if origin is recipe.network else "origin"
        lines.append(f"data = {_call('sample', name, repr(draw.rows), **rest)}")
    options = {"prior": recipe.fitting.prior, "seed": recipe.seed}
    options |= changed(recipe.search if recipe.network is None else recipe.fitting)
    options |= _chosen(recipe.columns, recipe.by_position)
    lines += [
        "options = dict(",
        *(f"    {key}={_literal(v)}," for key, v in options.items()),
        ")",
        "",
    ]
    if recipe.network is None:
        lines.append(
            f"learned = bnviz.learn_structure(data, bootstrap={recipe.bootstrap}, **options)"
        )
    else:
        lines.append("learned = bnviz.fit(network, data, **options)")
    lines += ['bnviz.save(learned.network, "learned.bnviz.json")', "print(learned)"]
    if target is not None:
        network = "" if recipe.network is None else "network=network, "
        lines.append(f"print(bnviz.cross_validate(data, {target!r}, {network}**options))")
    if to_score:
        file, choices = to_score
        lines += [
            f"scores = {_call('predict', 'learned.network', _read(file), **choices)}",
            "print(scores)",
        ]
    return "\n".join(lines) + "\n"


def _chosen(columns: Mapping[str, object], by_position: bool) -> dict[str, Any]:
    chosen = {"columns": dict(columns), "match_by_position": by_position}
    return {key: value for key, value in chosen.items() if value}


def _read(file: DataFile) -> str:
    return _call("read_data", repr(file.name), **file.options)


def _network(name: str, network: Network) -> list[str]:
    nodes = [
        _call(
            "Node",
            *map(repr, (n.name, n.states, n.parents, n.table.tolist())),
            label=n.label,
            position=n.position,
        )
        for n in network
    ]
    readings = f"    readings={_literal(network.readings)},"
    return [
        f"{name} = bnviz.Network(",
        "    [",
        *(f"        {n}," for n in nodes),
        "    ],",
        f"    name={network.name!r},",
        *[readings] * bool(network.readings),
        *[f"    plates=[{', '.join(map(_literal, network.plates))}],"] * bool(network.plates),
        ")",
    ]


def _call(function: str, *arguments: str, **options: object) -> str:
    given = (f"{key}={_literal(value)}" for key, value in options.items())
    return f"bnviz.{function}({', '.join([*arguments, *given])})"


def _literal(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key!r}: {_literal(held)}" for key, held in value.items()) + "}"
    return _call(type(value).__name__, **changed(value)) if is_dataclass(value) else repr(value)
