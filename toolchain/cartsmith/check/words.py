"""Values as an author would say them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from cartsmith.cart import p8scii
from cartsmith.compiler.values import Row, Value, lua_value
from cartsmith.engine.content import Lua, Wide
from cartsmith.engine.protocol import AnyRuleSet
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import ByRow, Number, Record, Saved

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


def with_names(value: Value, rules: AnyRuleSet) -> Value:
    """The stock, and a hero's ranks, by the ids of their rows where the cart has only places."""
    if isinstance(value, list):
        return [with_names(part, rules) for part in value]
    if not isinstance(value, dict) or not isinstance(rules, AdventureRules):
        return value
    named = _as_saved({key: with_names(part, rules) for key, part in value.items()}, rules.hero_saved())
    if isinstance(stock := named.get("stock"), list) and len(stock) == len(rules.content.goods):
        named["stock"] = dict(zip(rules.content.goods, stock, strict=True))
    return named


def _as_saved(record: dict[Value, Value], fields: Sequence[Saved]) -> dict[Value, Value]:
    """As it is, unless it has every number of those fields."""
    numbers = [field for field in fields if isinstance(field, Number)]
    if any(number.key not in record for number in numbers):
        return record
    for field in fields:
        part = record.get(field.key)
        if isinstance(field, ByRow) and isinstance(part, Row):
            numbers += field.fields[part.id]
        elif isinstance(field, Record) and isinstance(part, dict):
            record = record | {field.key: _as_saved(part, field.fields)}
    names: dict[Value, str] = {number.key: number.name for number in numbers if number.name}
    return {names.get(key, key): part for key, part in record.items()}


def givens(arguments: Sequence[object], rules: AnyRuleSet) -> dict[str, str]:
    """Each value under its path, such as "given 1 party 2 hp"."""
    return dict(_paths("given", with_names([lua_value(argument or 0) for argument in arguments], rules)))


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
