"""Prints the JSON schemas of the scenes and of the events, for scripts/generate-types.js.

The scenes are the public TypedDicts in `bnviz.drawing` and `bnviz.screens`, and the names there
that are annotated `TypeAlias`. The events are the dataclasses in `KINDS`.
"""

import json
import pkgutil
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, TypeAlias

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import core_schema
from typing_extensions import is_typeddict

from bnviz.screens.events import KINDS

PACKAGES = ("bnviz.drawing", "bnviz.screens")


class _Dialect(GenerateJsonSchema):
    """JSON schema as json-schema-to-typescript reads it."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # each title would become a type

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A dataclass is sent with all its fields, though it can be received without some."""
        sent = self.mode == "serialization" and field["type"] == "dataclass-field"
        return sent or super().field_is_required(field, total)

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        array = super().tuple_schema(schema)
        if "prefixItems" in array:
            array["items"] = array.pop("prefixItems")
        return array


def _scene_types() -> Iterator[tuple[str, object]]:
    for package in map(import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            members = vars(import_module(found.name))
            for name, value in members.items():
                is_record = is_typeddict(value) and value.__module__ == found.name
                is_alias = members.get("__annotations__", {}).get(name) is TypeAlias
                is_generic = bool(getattr(value, "__parameters__", ()))  # declared where it is used
                if (is_record or is_alias) and not is_generic and not name.startswith("_"):
                    yield name, value


def _definitions(types: Mapping[str, Any], mode: JsonSchemaMode) -> JsonSchemaValue:
    """The schemas of these types, and of all that they refer to, by name."""
    schemas, shared = TypeAdapter.json_schemas(
        [(name, mode, TypeAdapter(each)) for name, each in types.items()], schema_generator=_Dialect
    )
    definitions = {name: schemas[name, mode] for name in types} | shared.get("$defs", {})
    if twice := [name for name in definitions if name.startswith("bnviz__")]:
        sys.exit(f"Two types have one name, so rename one: {', '.join(twice)}")
    return {name: schema | {"title": name} for name, schema in definitions.items()}


def scene_schema() -> JsonSchemaValue:
    types: dict[str, object] = {}
    for name, value in _scene_types():
        if types.setdefault(name, value) is not value:
            sys.exit(f"Two types have one name, so rename one: {name}")
    return {"type": "object", "$defs": _definitions(types, "serialization")}


def event_schema() -> JsonSchemaValue:
    definitions = _definitions(KINDS, "validation")
    tagged = [
        {"allOf": [{"tsType": json.dumps({"kind": kind})}, {"$ref": f"#/$defs/{kind}"}]}
        if definitions[kind]["properties"]
        else {"tsType": json.dumps({"kind": kind})}
        for kind in KINDS
    ]
    return {"anyOf": tagged, "$defs": definitions}


if __name__ == "__main__":
    json.dump({"scenes": scene_schema(), "events": event_schema()}, sys.stdout)
