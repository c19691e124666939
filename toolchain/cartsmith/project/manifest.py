"""The keys that every game has, whatever its rules."""

import re
import unicodedata
import zlib
from typing import Annotated, Self, TypeGuard

from pydantic import AfterValidator, Field, field_validator, model_validator

from cartsmith.cart import MAX_COMPRESSED, MAX_TOKENS
from cartsmith.engine.campaign import EncounterId
from cartsmith.engine.content import Box, Heading, Model

FORMAT = 1
MOST_CARTS = 16  # in one of PICO-8's exports


def _typed_as_meant(name: str) -> str:
    """In double quotes, the Windows path "art\\new.p8" holds a line break."""
    if not is_file_name(name):
        raise ValueError(f"{name!r} is no file name (put / between folders)")
    return name


def is_file_name(name: object) -> TypeGuard[str]:
    return isinstance(name, str) and re.fullmatch(r"[^\x00-\x1f]+", name) is not None


FileName = Annotated[str, AfterValidator(_typed_as_meant)]
CartId = Annotated[str, Field(pattern=r"^#?[A-Za-z0-9_-]{1,64}$", title="an id of letters, digits, _ and -")]
Percent = Annotated[float, Field(ge=0, le=100)]
Rounds = Annotated[float, Field(ge=0, le=1000)]


class Budget(Model):
    """Limits of your own. `build` fails when one is passed."""

    tokens: int = Field(default=MAX_TOKENS, ge=0, le=MAX_TOKENS)
    """For each cart."""
    compressed: int = Field(default=MAX_COMPRESSED, ge=0, le=MAX_COMPRESSED)
    """Bytes of compressed code in the minified cart."""
    parts: dict[str, Annotated[int, Field(ge=0, le=MAX_TOKENS)]] = {}
    """Tokens for single tabs, as in { rules = 1400 }."""
    carts: int = Field(default=1, ge=1, le=MOST_CARTS)
    """How many carts the game may take. It takes as few as it can."""


class Target(Model):
    """What `cartsmith balance` must find."""

    encounters: list[EncounterId] = []
    """The encounters that it holds for. All of them by default."""
    boss: bool | None = None
    """Narrows them to bosses, or to ordinary fights."""
    player: str = "good"
    """Who is playing: good, careless, or one of the rule set's own."""
    party: str | None = None
    """The party. The ready-made one by default."""
    wins: Annotated[list[Percent], Field(min_length=2, max_length=2)] | None = None
    """The lowest and highest win rate, in that order and in percent."""
    rounds: Annotated[list[Rounds], Field(min_length=2, max_length=2)] | None = None
    """The shortest and longest average length, in that order."""

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        ranges = [found for found in (self.wins, self.rounds) if found]
        if not ranges or any(low > high for low, high in ranges):
            raise ValueError("give wins or rounds as [lowest, highest]")
        return self


class Manifest(Model):
    """The game as a whole."""

    format: int
    """The version of this file format: 1."""
    title: Heading
    """Shown on the title screen and on the cart's label."""
    rules: str
    """The rule set."""
    author: Annotated[str, Box(26)] = Field(default="", validate_default=True)
    """Shown on the cart's label."""
    include: list[FileName] = Field(default=[], max_length=100)
    """More TOML files and spreadsheets of this game, read in this order."""
    art: FileName | Annotated[list[FileName], Field(max_length=20)] | None = None
    """A .p8, .p8.png or .p8.rom cart, a PNG sprite sheet, or several of them."""
    lua: list[FileName] = Field(default=[], max_length=100)
    """Lua files of your own, added to the end of the cart."""
    save_id: (
        Annotated[str, Field(pattern=r"^[a-z0-9_]{1,64}$", title="up to 64 of a-z, 0-9 and _")] | None
    ) = None
    """The cartdata id that saves are kept under. By default it is made from the title."""
    spare_memory: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None
    """The start and end, from 0 to 0x3000, of memory that the art leaves empty. Content is kept there."""
    cart_ids: list[CartId] = Field(default=[], max_length=MOST_CARTS)
    """For a game of several carts: the id of each on the BBS, in order."""
    budget: Budget = Budget()
    """Limits of your own."""
    targets: list[Target] = []
    """What `cartsmith balance` must find."""
    formulas: dict[str, str] = {}
    """Overrides of the rule set's formulas, by name."""

    @field_validator("spare_memory")
    @classmethod
    def _inside_the_art(cls, span: list[int] | None) -> list[int] | None:
        if span and not 0 <= span[0] < span[1] <= 0x3000:
            raise ValueError("give a start and a higher end, from 0 to 0x3000")
        return span

    @property
    def spare(self) -> range:
        """The addresses of `spare_memory`, or none."""
        return range(*self.spare_memory) if self.spare_memory else range(0)

    @property
    def cartdata_id(self) -> str:
        title = unicodedata.normalize("NFD", self.title)  # an accent can be typed in two ways
        words = re.sub("[^a-z0-9]+", "_", re.sub("[\u0300-\u036f]", "", title.lower())).strip("_")
        words = words or f"{zlib.crc32(title.encode()):08x}"  # titles in kana must not share a save
        return self.save_id or f"cartsmith_{self.rules}_{words}".replace("-", "_")[:64]
