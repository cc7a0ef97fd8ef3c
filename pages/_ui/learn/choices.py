"""The choices made on the Learn page, as the browser keeps them over a reload or a restart."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from bnviz.data.column import Column
from bnviz.errors import BnvizError
from bnviz.model.study import Study


@dataclass(frozen=True)
class Choices:
    """`file` is the name of the upload that they are for, and `options` say how to read it."""

    study: Study
    columns: dict[str, Column] = field(default_factory=dict)
    by_position: bool = False
    file: str | None = None
    options: dict[str, str | bool] = field(default_factory=dict)


_JSON = TypeAdapter(Choices)
_OPTIONS = {"header": bool, "separator": str, "encoding": str, "sheet": str}


def write(choices: Choices) -> str:
    return _JSON.dump_json(choices).decode()


def read(text: str) -> Choices | None:
    try:
        choices = _JSON.validate_json(text)
    except (ValidationError, BnvizError):
        return None
    return (
        choices
        if all(type(held) is _OPTIONS.get(key) for key, held in choices.options.items())
        else None
    )
