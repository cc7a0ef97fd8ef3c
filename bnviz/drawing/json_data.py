"""The type of the data that the browser draws."""

from typing import Any

Json = dict[str, Any]
