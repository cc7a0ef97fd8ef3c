"""Finding and moving the keys of JSON that has not been validated."""

from collections.abc import Iterator
from typing import Any

JsonObject = dict[str, Any]


def objects_at(value: object, *path: str) -> Iterator[JsonObject]:
    """The objects that a path of keys leads to, through every item of the lists on the way.

    >>> list(objects_at({"stops": [{"study": {}}, {"study": 7}, {}]}, "stops", "study"))
    [{}]
    """
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, dict):
            yield from objects_at(each.get(path[0]), *path[1:]) if path else [each]


def rename(record: JsonObject, old: str, new: str) -> None:
    """Rename a key. If the new one is taken, both stay, and the reader refuses the old one."""
    if old in record and new not in record:
        record[new] = record.pop(old)


def take(record: JsonObject, *keys: str) -> JsonObject:
    """Remove these keys, and return those that had a value other than null."""
    return {key: value for key in keys if (value := record.pop(key, None)) is not None}
