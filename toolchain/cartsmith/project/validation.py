"""Validates TOML or `name=value` arguments against a model, and words what pydantic finds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from cartsmith.engine.content import Known
from cartsmith.errors import BadInput, Problem, suggest

ModelT = TypeVar("ModelT", bound=BaseModel)

WANTED = {
    "string_type": "should be text, in quotes",
    "int_type": "should be a whole number, without quotes",
    "int_parsing": "should be a whole number",
    "float_type": "should be a number, without quotes",
    "bool_type": "should be true or false, without quotes",
    "list_type": "should be a list, in square brackets",
    "dict_type": "should be a table",
    "model_type": "should be a table",
}
LONGEST_QUOTE = 40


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
        raise BadInput(*(_problem(model, detail, list(also)) for detail in error.errors())) from None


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


def _problem(model: type[BaseModel], detail: ErrorDetails, also: list[str]) -> Problem:
    path = [step for step in detail["loc"] if step != "[key]"]
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
    kind, given = detail["type"], detail["input"]
    if kind == "extra_forbidden":
        # TOML puts a key that is added at the end of a file into the last table.
        loose = [*model.model_fields, *also] if also and not isinstance(given, dict) else []
        if path[:-1] and path[-1] in loose:
            hint = "if it is the top-level key, move it above the file's first [table]"
            return Problem("unknown key", key=key, hint=hint)
        names = [*_keys_at(model, path[:-1]), *(also if len(path) == 1 else [])]
        return Problem("unknown key", key=key, hint=suggest(str(path[-1]), names))
    if kind == "missing":
        return Problem("is missing", key=key, hint=f"add {path[-1]} = ...")
    if kind == "value_error":
        return Problem(str(detail["ctx"]["error"]), key=key)
    if kind == "literal_error":
        choices = [word.strip("'") for word in detail["ctx"]["expected"].replace(" or ", ", ").split(", ")]
        return Problem(f"cannot be {_quote(given)}", key=key, hint=suggest(str(given), choices))
    wanted = WANTED.get(kind) or detail["msg"].removeprefix("Input ").replace(" after validation", "")
    return Problem(wanted if isinstance(given, dict | list) else f"{wanted}, not {_quote(given)}", key=key)


def _quote(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def _keys_at(model: type[BaseModel], path: Sequence[str | int]) -> list[str]:
    """The fields of the model that `path` leads to. Steps that are no field are row ids or list places."""
    for place, step in enumerate(path):
        if isinstance(step, str) and step in model.model_fields:
            annotation = model.model_fields[step].annotation
            for inner, depth in models_in(annotation):
                return _keys_at(inner, path[place + 1 + depth :])
    return list(model.model_fields)


def models_in(annotation: Any, depth: int = 0) -> Iterator[tuple[type[BaseModel], int]]:
    """Each model inside a type, with the number of tables and lists around it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation, depth
    is_container = getattr(annotation, "__origin__", None) in (dict, list, Mapping)
    for inner in get_args(annotation):
        yield from models_in(inner, depth + is_container)
