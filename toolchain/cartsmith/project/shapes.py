"""What a model allows at a key, from its annotations."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic_core import PydanticUndefined


class Shape(NamedTuple):
    """One of the types that a key may have."""

    type: Any
    marks: tuple[Any, ...] = ()
    """What it is `Annotated` with."""

    @property
    def kind(self) -> Any:
        """`int`, `list`, `dict`, `Literal`, `BaseModel` and so on."""
        kind = get_origin(self.type) or self.type
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return BaseModel
        return {Mapping: dict, Sequence: list, tuple: list}.get(kind, kind)

    @property
    def fields(self) -> Mapping[str, list["Shape"]]:
        """Of a model, by their names in TOML."""
        return _fields(self.type) if self.kind is BaseModel else {}

    @property
    def keys(self) -> list["Shape"]:
        """What the keys of a table may be."""
        return shapes(get_args(self.type)[0]) if self.kind is dict and get_args(self.type) else []

    @property
    def names(self) -> list[str]:
        """The keys of a table, where they are fixed."""
        return [*self.fields, *(name for key in self.keys for name in key.choices)]

    @property
    def choices(self) -> list[str]:
        return list(map(str, get_args(self.type))) if self.kind is Literal else []

    def inside(self, step: str | int) -> list["Shape"]:
        if step in self.fields:
            return self.fields[str(step)]
        if self.kind is Any or self.kind is (list if isinstance(step, int) else dict):
            held = [inner for inner in get_args(self.type) if inner is not ...]
            return shapes(held[-1] if held else Any)
        return []


@cache
def _fields(model: type[BaseModel]) -> dict[str, list[Shape]]:
    return {
        field.alias or name: shapes(Annotated[field.annotation, *field.metadata, field])
        for name, field in model.model_fields.items()
    }


def shapes(annotation: Any, marks: tuple[Any, ...] = ()) -> list[Shape]:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        # A validator may say that it takes other forms too.
        given = (mark.json_schema_input_type for mark in inner if isinstance(mark, BeforeValidator))
        taken = next((form for form in given if form is not PydanticUndefined), inner[0])
        return shapes(taken, (*inner[1:], *marks))
    if origin in (Union, UnionType):
        return [shape for choice in inner for shape in shapes(choice, marks)]
    return [] if annotation is NoneType else [Shape(Any if annotation is object else annotation, marks)]


def follow(start: Iterable[Shape], *path: str | int) -> list[Shape]:
    found = list(start)
    for step in path:
        found = [inner for shape in found for inner in shape.inside(step)]
    return found
