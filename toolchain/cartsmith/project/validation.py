"""Validates TOML or `name=value` arguments against a model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from cartsmith.engine.content import Known
from cartsmith.errors import BadInput
from cartsmith.project.wording import problems

ModelT = TypeVar("ModelT", bound=BaseModel)


def validate(
    model: type[ModelT],
    table: Mapping[str, Any],
    known: Known,
    *,
    also: Iterable[str] = (),
    strict: bool = True,
) -> ModelT:
    """`also` names the other keys that the table could have had, for suggestions."""
    try:
        return model.model_validate(table, context=known, strict=strict)
    except ValidationError as error:
        raise BadInput(*problems(model, table, error.errors(include_url=False), list(also))) from None


def parse_arguments(arguments: Sequence[str]) -> dict[str, Any]:
    """`["body=3", "groups.brawl=2"]` as `{"body": "3", "groups": {"brawl": "2"}}`."""
    table: dict[str, Any] = {}
    for argument in arguments:
        dotted, equals, value = argument.partition("=")
        if not (dotted and equals):
            raise BadInput.of(f"'{argument}' is not name=value")
        outer, dot, inner = dotted.partition(".")
        holder, name = (table.setdefault(outer, {}), inner) if dot else (table, outer)
        if not isinstance(holder, dict) or name in holder:
            raise BadInput.of("is given twice", key=dotted)
        holder[name] = value
    return table


def models_in(annotation: Any, depth: int = 0) -> Iterator[tuple[type[BaseModel], int]]:
    """Each model inside a type, with the number of tables and lists around it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation, depth
    is_container = getattr(annotation, "__origin__", None) in (dict, list, Mapping)
    for inner in get_args(annotation):
        yield from models_in(inner, depth + is_container)
