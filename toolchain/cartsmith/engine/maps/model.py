"""The keys of a world."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from cartsmith.engine.campaign import EncounterId, Pattern, Scenery
from cartsmith.engine.content import Colour, Heading, Model, Refers, Sprite
from cartsmith.engine.items import MOST_MONEY, Goods, ItemId

MOST_ACROSS = 255  # a save keeps the party's column and row in a byte each


def _one_letter(letter: str) -> str:
    letter = unicodedata.normalize("NFC", letter)
    if len(letter) != 1 or letter.isspace():
        raise ValueError("should be one letter, digit or sign, and not a space")
    return letter


def _no_dot(name: str) -> str:
    if not name or "." in name:
        raise ValueError('this id cannot be empty or hold a dot, as it is part of "map.thing"')
    return name


def _letter_or_cell(at: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    """One message for both forms, where pydantic would give one for each."""
    if isinstance(at, str):
        return _one_letter(at)
    if not (isinstance(at, list) and len(at) == 2 and all(type(number) is int for number in at)):
        raise ValueError("should be a letter of the rows, or [x, y]")
    return handler(at)


Letter = Annotated[str, AfterValidator(_one_letter)]
Name = Annotated[str, AfterValidator(_no_dot)]
Frames = Annotated[list[Sprite], Field(min_length=1, max_length=2)]


class Tile(Model):
    """What a letter of a map stands for."""

    sprite: Sprite | None = None
    """An 8x8 sprite."""
    flip_x: bool = False
    """That sprite is mirrored, left to right."""
    flip_y: bool = False
    """That sprite is upside down."""
    under: Sprite | None = None
    """Another, which shows where that one is black."""
    colour: Colour | None = None
    """A plain square. With a sprite, it shows where the sprite is black."""
    solid: bool = False
    """Nobody can walk there."""

    @model_validator(mode="after")
    def _has_a_look(self) -> Self:
        if self.sprite is None and self.colour is None:
            raise ValueError("give it a sprite or a colour")
        return self


class Facings(Model):
    """The party's sprites for each way that it walks: standing, and then in mid-step."""

    down: Frames
    """Facing the player."""
    up: Frames
    """Facing away."""
    side: Frames
    """Facing right. They are flipped to face left."""


class Wander(Model):
    """Fights that come by chance."""

    encounters: list[EncounterId] = Field(min_length=1)
    """One is picked at random. List one twice to meet it twice as often."""
    every: int = Field(default=25, ge=1, le=1000)
    """The average number of steps between fights. The first half of them are always safe."""


class Thing(Model):
    """A person, door, chest or spot. Using it does what its keys say, in the order given here."""

    at: Annotated[str | list[int], WrapValidator(_letter_or_cell)] | None = None
    """A letter of the rows, or [x, y] from 0. On a Tiled map, the object with the thing's id by default."""
    sprite: Sprite | None = None
    """With one it blocks the way, and is used by walking into it. With none it is used by stepping on it."""
    when: str | None = None
    """An expression. The thing is there only while it is true."""
    needs: str | None = None
    """An expression. If it is false, the refusal is shown and nothing more happens."""
    refusal: list[str] = Field(default=[], max_length=100)
    """Pages. A line holds 30 letters."""
    say: list[str] = Field(default=[], max_length=100)
    """Pages. A line holds 30 letters."""
    fight: EncounterId | None = None
    """A fight. A defeat goes back to the last save."""
    takes: Goods = {}
    """Items or money that the party loses, as far as it has them."""
    gives: Goods = {}
    """Items or money that the party gains."""
    shop: list[ItemId] = Field(default=[], max_length=100)
    """Items on sale."""
    inn: Annotated[int, Field(ge=0, le=MOST_MONEY)] | None = None
    """The price of a rest."""
    script: str | None = None
    """A script."""
    once: bool = False
    """It is gone for good once it has been used this far."""
    to: str | None = None
    """Where the party goes, as "map.thing"."""
    ends: bool = False
    """Plays the ending."""

    @property
    def is_used(self) -> bool:
        """False for a spot that is only arrived at."""
        return bool(self.model_fields_set - {"at"})


class Map(Model):
    """A place to walk in. Its edge is solid."""

    name: Heading
    """Shown on arrival."""
    area: Annotated[str, Refers("areas")]
    """Its art, and the backdrop of its fights and of the camp."""
    scenery: Scenery | None = None
    """A backdrop and weather in place of the area's, as for a room indoors."""
    ending_screen: Scenery | None = None
    """What is behind the ending if the game ends on this map."""
    rows: str = ""
    """A letter for each tile, and a line for each row."""
    tiled: str | None = None
    """A Tiled map (.tmx or .tmj), in place of `rows`."""
    floor: Letter | None = None
    """The tile that lies under the things' letters, and in a Tiled map's empty cells."""
    music: Pattern | None = None
    """The pattern at which its tune starts; -1 is silence. That of the camp by default."""
    on_enter: str | None = None
    """A script, run on every arrival."""
    wander: Wander | None = None
    """Fights that come by chance."""
    things: Mapping[Name, Thing] = Field(default={}, max_length=1000)
    """What is on it."""


def _sprite_or_facings(walker: Any, _: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    """Validates only the form that was given, so that a mistake gets one message."""
    form: TypeAdapter[Any] = TypeAdapter(Facings if isinstance(walker, dict) else Sprite)
    return form.validate_python(walker, strict=True, context=info.context)


class WorldKeys(Model):
    """The top-level keys that make a game one to walk in."""

    start: str | None = None
    """Where a new game starts, as "map.thing". With it the game is walked, and has no road."""
    walker: Annotated[Sprite | Facings, WrapValidator(_sprite_or_facings)] | None = None
    """The party on a map: an 8x8 sprite that faces right, or sprites for each way."""
    tiles: Mapping[Letter, Tile] = {}
    """What the letters of the maps stand for."""
    maps: Mapping[Name, Map] = Field(default={}, max_length=255)
    """The places to walk in."""
    scripts: Mapping[str, str] = {}
    """Scripts that others can `run`."""
