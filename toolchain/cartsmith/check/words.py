"""What a trial was given, as an author would say it."""

from collections.abc import Iterator, Sequence

from cartsmith.cart import p8scii
from cartsmith.compiler.values import Row, Value, lua_value
from cartsmith.engine.content import Lua


def givens(arguments: Sequence[object]) -> dict[str, str]:
    """Each value under its path, such as "given 1 party 2 hp"."""
    return dict(_paths("given", [lua_value(argument or 0) for argument in arguments]))


def _paths(path: str, value: Value) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        parts = [(_word(key), part) for key, part in value.items() if key != "like"]
    elif isinstance(value, list) and (
        path == "given" or any(isinstance(part, dict | list) for part in value)
    ):
        parts = [(str(place), part) for place, part in enumerate(value, 1)]
    else:
        yield path, _word(value)
        return
    for name, part in sorted(parts, key=lambda named: isinstance(named[1], dict)):
        yield from _paths(f"{path} {name}", part)


def _word(value: Value) -> str:
    if isinstance(value, list):
        return f"({' '.join(map(_word, value))})"
    if isinstance(value, Row):
        return value.id
    if isinstance(value, bool | Lua):
        return "yes" if value is True else "no"
    return " ".join(p8scii.to_unicode(value).split()) if isinstance(value, str) else str(value)
