"""Types for the JSON data that the browser is sent.

A scene is a TypedDict, so it is a plain dict at run time. `npm run types` gives the browser a type
of the same name. Pydantic reads only the TypedDict of `typing_extensions` on Python 3.11.
"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Dataclass = TypeVar("_Dataclass", bound="DataclassInstance")


class FieldsOf(dict[str, Any], Generic[_Dataclass]):
    """A dataclass's fields as a dict. In the browser, `FieldsOf[Question]` is a `Question`."""

    def __init__(self, instance: _Dataclass) -> None:
        super().__init__(asdict(instance))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(get_args(source)[0])
