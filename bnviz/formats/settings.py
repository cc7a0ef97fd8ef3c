"""Settings are written down only where they differ from their defaults."""

from dataclasses import MISSING, fields
from typing import Any


def changed(settings: Any) -> dict[str, Any]:
    """Those of a dataclass's fields."""
    return {
        each.name: held
        for each in fields(settings)
        if (held := getattr(settings, each.name))
        != (each.default if each.default_factory is MISSING else each.default_factory())
    }
