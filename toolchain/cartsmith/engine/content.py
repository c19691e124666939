"""The words in which a rule set describes its TOML: models, references, and text that must fit a box."""

import ast
import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from textwrap import dedent
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationInfo,
)
from pydantic_core import CoreSchema, core_schema

from cartsmith.errors import suggest

LARGEST = 32767


class Model(BaseModel):
    """A table of TOML. The docstring under a field is its help in editors and in the reference."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)

    @classmethod
    def key_help(cls) -> dict[str, str]:
        """Read when asked for. pydantic would parse every model's source on import: a tenth of a build."""
        found = {name: field.description for name, field in cls.model_fields.items() if field.description}
        return {
            name: text
            for base in reversed(cls.__mro__)
            if issubclass(base, Model)
            for name, text in _docstrings(base)
        } | found

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        described = handler(schema)
        keys = handler.resolve_ref_schema(described).get("properties", {})
        for name, text in cls.key_help().items():
            if (field := cls.model_fields.get(name)) and (key := field.alias or name) in keys:
                keys[key]["description"] = text
        return described


@cache
def _docstrings(model: type) -> list[tuple[str, str]]:
    try:
        body = ast.parse(dedent(inspect.getsource(model))).body[0].body  # type: ignore[attr-defined]
    except (OSError, TypeError, SyntaxError):  # made by a call, or shipped without its source
        return []
    found = []
    for pair in pairwise(body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found.append((name, inspect.cleandoc(text)))
    return found


class Ref(str):
    """The id of a row in a content table. In the cart it is that row itself."""

    table: str

    def __new__(cls, table: str, row: str) -> Self:
        self = super().__new__(cls, row)
        self.table = table
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Ref, (self.table, str(self))


class Text(str):
    """Words for the player. In the cart they are in PICO-8's characters, and wrapped to their box."""

    box: "Box"

    def __new__(cls, words: str, box: "Box") -> Self:
        self = super().__new__(cls, words)
        self.box = box
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (str(self), self.box)


class Wide(Fraction):
    """A 32-bit whole number, such as XP, as the cart holds it: `Wide(n, 65536)`. A mismatch shows `n`."""


class Lua(Enum):
    """Values that only the cart has."""

    FALSE = "false"
    """A real false, where Python's would be left out. It hides a global of the same name."""
    GLOBALS = "_ENV"
    """Under the key "like", it lets a function take the record as its `_ENV`."""


class Rows(dict[str, Any]):
    """A content table by id. In the cart it is a list in the same order, each row with its number as `id`."""


@dataclass(frozen=True)
class Known:
    """What the loader tells validators, so that bad ids and texts are reported along with everything else."""

    ids: Mapping[str, Collection[str]]
    fit: Callable[[Text], object]
    lua_words: Collection[str]
    """Every name in the game's own Lua."""
    spare_memory: range = range(0)
    place_picture: Callable[[str, int], int] | None = None
    """Finds a sprite for the PNG of that name and size."""
    sprites: set[tuple[int, int]] = field(default_factory=set)
    """What validators tell the loader: each sprite that the game names, with its size in pixels."""


@dataclass(frozen=True)
class Refers:
    """Marks a string as an id: `Annotated[str, Refers("abilities")]`."""

    table: str

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._validate, handler(source))

    def _validate(self, row: str, info: ValidationInfo) -> Ref:
        if isinstance(info.context, Known) and row not in (ids := info.context.ids.get(self.table, ())):
            raise ValueError(f"there is no '{row}' in [{self.table}] ({suggest(row, ids)})")
        return Ref(self.table, row)


@dataclass(frozen=True)
class Box:
    """Marks a string as text for the player, with the room that it has: `Annotated[str, Box(11)]`."""

    letters: int
    lines: int = 1

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._validate, handler(source))

    def _validate(self, words: str, info: ValidationInfo) -> Text:
        text = Text(words, self)
        if isinstance(info.context, Known):
            info.context.fit(text)
        return text


@dataclass(frozen=True)
class Picture:
    """Lets a sprite's number be given as the name of a PNG of up to `size` pixels each way."""

    size: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_before_validator_function(self._validate, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        return {"anyOf": [handler(schema), {"type": "string", "title": f"PNG file, {self.size}x{self.size}"}]}

    def _validate(self, given: object, info: ValidationInfo) -> object:
        place = info.context.place_picture if isinstance(info.context, Known) else None
        if not (place and isinstance(given, str)) or given.isdigit():
            return given
        if not (given.lower().endswith(".png") and given.isprintable()):
            raise ValueError(f"should be a sprite's number or the name of a .png file, not {given!r}")
        return place(given, self.size)


def _in_own_lua(name: str, info: ValidationInfo) -> str:
    if isinstance(info.context, Known) and name not in (words := info.context.lua_words):
        hint = suggest(name, words) if words else 'list the file under lua = ["..."]'
        raise ValueError(f"the game's own Lua has no effects.{name} ({hint})")
    return name


def _on_the_sheet(size: int, sprite: int, info: ValidationInfo) -> int:
    row, column = divmod(sprite, 16)
    if max(row, column) + size // 8 > 16:
        raise ValueError(f"a {size}x{size} figure at sprite {sprite} runs off the sheet")
    lines = (line * 64 + column * 4 for line in range(row * 8, row * 8 + size))
    spare = info.context.spare_memory if isinstance(info.context, Known) else ()
    if any(start in spare or start + size // 2 - 1 in spare for start in lines):
        raise ValueError(
            f"sprite {sprite} would show noise, as it is in spare_memory (move it, or narrow that)"
        )
    if isinstance(info.context, Known):
        info.context.sprites.add((sprite, size))
    return sprite


OwnEffect = Annotated[
    str, Field(pattern=r"^[a-z_][a-z0-9_]*$", title="a Lua name in lower case"), AfterValidator(_in_own_lua)
]
"""The name of a function in the Lua table `effects`."""

# The boxes of the shared screens.
Label = Annotated[str, Box(11)]
Heading = Annotated[str, Box(20)]
About = Annotated[str, Box(15, 6)]
Page = Annotated[str, Box(30, 6)]

Amount = Annotated[int, Field(ge=0, le=LARGEST)]
Change = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Byte = Annotated[int, Field(ge=0, le=255)]
SHOWN_8X8, SHOWN_16X16 = (AfterValidator(partial(_on_the_sheet, size)) for size in (8, 16))
Sprite = Annotated[Byte, SHOWN_8X8, Picture(8)]
Figure = Annotated[Byte, SHOWN_16X16, Picture(16)]
Colour = Annotated[int, Field(ge=0, le=15)]
Sound = Annotated[int, Field(ge=0, le=63)]


def as_written(row: object, *keys: str) -> dict[str, object]:
    return {key: getattr(row, key) for key in keys}


def record(value: Any) -> dict[Any, Any]:
    """The fields of a model or dataclass that go into the cart.

    A class chooses for itself with an `in_cart()` method; a model leaves a field out with `exclude=True`.
    In the cart, None and False are nil, and a record under the key "like" supplies the missing fields.
    """
    if hasattr(value, "in_cart"):
        return dict(value.in_cart())
    if isinstance(value, BaseModel):
        names = [name for name, field in type(value).model_fields.items() if not field.exclude]
    else:
        names = [field.name for field in fields(value)]
    return {name: getattr(value, name) for name in names}


def filled(term: str, box: Box, *values: object) -> Text:
    """With the values in the place of {1}, {2} and so on."""
    for gap, value in enumerate(values, 1):
        term = term.replace(f"{{{gap}}}", str(value))
    return Text(term, box)
