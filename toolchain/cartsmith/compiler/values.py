"""Content as Lua will see it: only numbers, strings, true, rows, lists and records."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from cartsmith.cart import p8scii
from cartsmith.engine.content import Lua, Ref, Text, record
from cartsmith.project.text import fit


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a content table. Unlike a `Ref`, it is never equal to a string."""

    table: str
    id: str


class Words(str):
    """Text for the player, as against a name or a code."""


Value: TypeAlias = "int | Fraction | str | Row | Lua | list[Value] | dict[Value, Value]"


def lua_value(value: object) -> Value:
    """Strings come out in P8SCII. Fields that are None or False are left out, and so are nil."""
    if isinstance(value, int | Fraction | Lua):
        return value
    if isinstance(value, str):
        if isinstance(value, Ref):
            return Row(value.table, str(value))
        return Words(fit(value)) if isinstance(value, Text) else str(value)
    if isinstance(value, float):
        return Fraction(int(value * 65536), 65536)
    if isinstance(value, list | tuple):
        return [lua_value(item) for item in value]
    if value is None:
        raise TypeError("a list in the cart cannot hold None")
    return lua_record(value)


def lua_record(value: object) -> dict[Value, Value]:
    fields = value if isinstance(value, Mapping) else record(value)
    return {
        lua_value(key): lua_value(item)
        for key, item in fields.items()
        if item is not None and item is not False
    }


def lua_number(value: int | Fraction) -> str:
    """A literal that is exact. A decimal fraction would not be."""
    if value.denominator == 1:
        return str(int(value))
    bits = int(value * 65536) & 0xFFFFFFFF
    return f"0x{bits >> 16:x}.{bits & 0xFFFF:04x}".rstrip("0")


def dice_in_cart(state: int) -> float:
    """The 32 bits of the dice as a 16.16 number."""
    return (state - (state >> 31 << 32)) / 65536


def lua_expression(value: Value, row_numbers: Mapping[Row, int]) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | Fraction):
        return lua_number(value)
    if isinstance(value, str):
        return f'"{value}"' if value.isascii() and value.isidentifier() else p8scii.lua_string(value)
    if isinstance(value, Lua):
        return value.value
    if isinstance(value, Row):
        return f"{value.table}[{row_numbers[value]}]"
    if isinstance(value, list):
        return "{" + ",".join(lua_expression(item, row_numbers) for item in value) + "}"
    pairs = (
        f"[{lua_expression(key, row_numbers)}]={lua_expression(item, row_numbers)}"
        for key, item in value.items()
    )
    return "{" + ",".join(pairs) + "}"


def ascii_id(name: str) -> str:
    """A row's id as the check's driver spells it: TOML allows any character in one, and Lua does not."""
    return name.encode("ascii", "backslashreplace").decode()
