"""Migrations: named functions that bring the plain JSON of an earlier format version up to date.

Files, links and the browser's autosaves are the same text, and pass through `migrate_file`. The
`bnviz` property of other formats passes through `migrate_property`.

Each version after the first has a module with the steps that lead to it. A step changes its JSON in
place. It passes over whatever has the wrong shape, which the reader then reports with its line.
"""

from bnviz.errors import FormatError
from bnviz.formats.native.migrations import version_2
from bnviz.formats.native.migrations.plain_json import JsonObject

VERSION = 2
_TO_VERSION = {2: version_2}


class LaterVersion(FormatError):
    """The content was written by a later release."""


def migrate_file(content: JsonObject) -> dict[str, str]:
    """Bring a native file up to `VERSION`. Returns the file's own name for each renamed key."""
    former: dict[str, str] = {}
    for version in _missing_versions(content):
        for step in _TO_VERSION[version].FILE_STEPS:
            step(content)
        former |= _TO_VERSION[version].FORMER_KEYS
        content["version"] = version
    return former


def migrate_property(content: JsonObject) -> None:
    """Bring the `bnviz` property of a node or of a network up to `VERSION`."""
    content.setdefault("version", 1)
    for version in _missing_versions(content):
        for step in _TO_VERSION[version].PROPERTY_STEPS:
            step(content)
        content["version"] = version


def _missing_versions(content: JsonObject) -> range:
    version = content.get("version")
    if type(version) is not int or version < 1:
        return range(0)
    if version > VERSION:
        raise LaterVersion(
            f"This was saved by a later bnviz, in format version {version}. This bnviz reads "
            f"versions up to {VERSION}. Upgrade bnviz to open it."
        )
    return range(version + 1, VERSION + 1)
