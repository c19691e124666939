"""Values as an author would say them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from cartsmith.cart import p8scii
from cartsmith.compiler.values import Row, Value, lua_value
from cartsmith.engine.content import Lua, Wide

Path = tuple[Any, ...]


def leaves(value: Value, path: Path = ()) -> Iterator[tuple[Path, Value]]:
    """All that is no table, with the keys that lead to it."""
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
        yield from leaves(part, (*path, key))


def in_words(value: object, *, wide: bool = False) -> str:
    """With `wide`, a number stands for a 32-bit whole one."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if not isinstance(value, int | float | Fraction):
        return str(value)
    return str(round(value * 65536)) if wide else f"{float(value):.5f}".rstrip("0").rstrip(".")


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
    if isinstance(value, str):
        return " ".join(p8scii.to_unicode(value).split())
    return in_words(value, wide=isinstance(value, Wide))
