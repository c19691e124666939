"""What a game remembers besides its party: flags and small numbers, in the Lua table `variables`."""

import keyword
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from cartsmith.engine.content import LARGEST, Lua, Model
from cartsmith.engine.save import Bits, Key, Record, Saved

LUA_KEYWORDS = ("do", "elseif", "end", "false", "function", "goto", "local", "nil", "repeat", "then", "true")
RESERVED = {*keyword.kwlist, *LUA_KEYWORDS, "until", "like", "money"}


class Variable(Model):
    """Something that lasts, and is saved. A flag can be written as just `true` or `false`."""

    start: bool | int = 0
    """What it is in a new game. `true` or `false` makes it a flag. A number is from `least` to `most`."""
    most: int = Field(default=1, ge=-LARGEST, le=LARGEST)
    """The highest that a number can be, which every number must give."""
    least: int = Field(default=0, ge=-LARGEST, le=LARGEST)
    """The lowest that a number can be."""

    @property
    def is_flag(self) -> bool:
        return isinstance(self.start, bool)

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.is_flag and {"most", "least"} & self.model_fields_set:
            raise ValueError("a flag has no range (start a number at a number)")
        if not self.is_flag and "most" not in self.model_fields_set:
            raise ValueError(f"a number needs its highest value, as in {{ start = {self.start}, most = 99 }}")
        if not self.least <= self.start <= self.most:
            raise ValueError(f"it starts at {self.start}, outside its range of {self.least} to {self.most}")
        return self


def _as_table(value: Any) -> Any:
    start = value.get("start", 0) if isinstance(value, dict) else value
    if not isinstance(start, int | Variable):
        raise ValueError("should be true, false or a whole number, as in { start = 0, most = 3 }")
    return {"start": value} if isinstance(value, int) else value


def _usable(name: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise ValueError("a variable's name is small letters, digits and _, with a letter first")
    if name in RESERVED:
        raise ValueError(f"'{name}' already means something in scripts or in Lua (choose another name)")
    return name


Variables = Mapping[
    Annotated[str, AfterValidator(_usable)],
    Annotated[Variable, BeforeValidator(_as_table, json_schema_input_type=bool | Variable)],
]


def start_values(variables: Mapping[str, Variable]) -> dict[Key, object]:
    """The Lua table of a new game. Hidden flags start as nil."""
    return {name: Lua.FALSE if row.start is False else row.start for name, row in variables.items()}


def saved_variables(variables: Mapping[str, Variable], hidden_flags: Sequence[str]) -> list[Saved]:
    fields = [Bits(key, f"variables.{key}", row.start, row.most, row.least) for key, row in variables.items()]
    fields += [Bits(number, name) for number, name in enumerate(hidden_flags, 1)]
    return [Record("variables", fields)] if fields else []
