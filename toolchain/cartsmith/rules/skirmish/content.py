"""What the TOML of a skirmish game can say."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from cartsmith.engine import adventure, campaign, items
from cartsmith.engine.content import (
    SHOWN_8X8,
    About,
    Box,
    Colour,
    Figure,
    Label,
    Model,
    OwnEffect,
    Refers,
    Sound,
)
from cartsmith.engine.items import ItemId

Stat = Literal["will", "soul", "resilience", "skill", "speed", "luck"]
Kind = Literal["melee", "ranged", "spell"]
Harm = Literal["melee", "elemental", "mixed"]
Command = Literal["attack", "reload", "charge", "guard", "trick", "move", "flee", "rescue"]
Side = Literal["party", "enemies"]
Slot = Literal["weapon", "shield", "clothing"]

STATS: tuple[Stat, ...] = get_args(Stat)
SLOTS: tuple[Slot, ...] = get_args(Slot)
KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_HEROES = 4
MOST_FOES = 6
MOST_POINTS = 9999
"""Where points stop in a world, whose fights can be won again and again."""

TrickId = Annotated[str, Refers("tricks")]
CallingId = Annotated[str, Refers("callings")]
Score = Annotated[int, Field(ge=1, le=99)]
Small = Annotated[int, Field(ge=0, le=99)]
Few = Annotated[int, Field(ge=1, le=9)]
DiceText = Annotated[
    str, Field(pattern=r"^[1-9][0-9]?d[1-9][0-9]?$", title="dice from 1d1 to 99d99, with nothing added")
]
Note = Annotated[str, Box(15, 4)]


class Rulings(Model):
    """Decisions where the design is silent. docs/rules/skirmish.md gives the defaults."""

    budget: int = Field(ge=6, le=5000)
    """The points that a new character's stats are bought with."""
    prices: dict[Stat, Few]
    """The points that each step of a stat costs, the first included."""
    highest: dict[Stat, Score]
    """The most of each stat that a player can buy."""
    critical: Literal["d20", "percent"]
    """How a critical hit is rolled: `1d20 + luck//8` on 20 or more, or a chance of `1 + luck/3` percent."""
    most_charges: Few
    """The turns of charge that a caster can store."""
    loot_die: int = Field(ge=1, le=1000)
    """A lucky find takes a roll of this die that is at most the party's total luck."""
    draw_after: int = Field(ge=1, le=500)
    """The rounds after which a simulated battle is a draw."""


class Blow(Model):
    """What weapons and tricks have in common."""

    name: Label
    """Shown in menus."""
    about: Note = Field(default="", validate_default=True)
    """Describes it, under its numbers."""
    dice: DiceText | None = None
    """The damage of each hit, such as "2d6"."""
    hits: Few = 1
    """The hits of one attack. Each is rolled separately."""
    damage: Harm | None = None
    """The resilience that it meets. By default a spell is elemental, and all else melee."""
    range: int | None = Field(default=None, ge=0, le=9)
    """The farthest that it reaches: 1 to 3 for melee, 2 to 9 for ranged, 1 to 6 for a spell."""
    cost: Small = 0
    """The SP that a spell or trick costs."""
    blast: int = Field(default=0, ge=0, le=9)
    """It also reaches those of the target's side who are within this distance of the target."""
    pins: Few | None = None
    """A hit immobilises the target for this many of its turns."""
    pushes: bool = False
    """A hit moves the target one space away, if that space is free."""
    effect: OwnEffect | None = None
    """Calls `effects.NAME(actor, target, action)` in the game's own Lua, after each hit or healing."""
    sound: Sound | None = None
    """A sound effect for using it."""
    colour: Colour = 7
    """The colour of what flies to the target."""


class Item(Blow, items.Item):  # type: ignore[misc]  # `about` has less room here
    """A weapon, a spell, something worn, a key or a supply. As loot, a spell is the tome that teaches it."""

    kind: Literal[Kind, "shield", "clothing", "key", "supply"]
    """A corner of the weapon triangle, or where it is worn. A `key` is only carried."""
    ability: TrickId | None = None
    """The trick that a `supply` is used up to do, at no cost."""
    shots: Few | None = None
    """The attacks that a ranged weapon makes before it is empty."""
    charge_dice: Small | None = None
    """The dice that each charge adds to a spell. By default, as many as it has."""
    resilience: Small = 0
    """What a shield adds to melee resilience, or clothing to elemental."""

    @property
    def slot(self) -> Slot | None:
        if self.kind == "shield" or self.kind == "clothing":
            return self.kind
        return "weapon" if self.kind in KINDS else None

    @property
    def adds(self) -> dict[str, int]:
        """What a shop compares."""
        return {"resilience": self.resilience}


class Trick(Blow):
    """A character's ability: an attack if it has `dice`, or else help for an ally."""

    hp_cost: Small = 0
    """The HP that it costs. It cannot take the last one."""
    heal: Annotated[int, Field(ge=1, le=999)] | None = None
    """The HP that it restores to someone standing."""


class Pool(Model):
    """A themed SP pool. It starts empty and does not recover over time."""

    name: Annotated[str, Box(5)]
    """Shown in place of "sp"."""
    about: Annotated[str, Box(30, 6)]
    """Explains it, on the first turn of someone who has it."""
    changes: dict[Command, Annotated[int, Field(ge=-99, le=99)]]
    """What each command adds or, below zero, drains."""


class Stats(Model):
    """The six stats."""

    will: Score
    """Sets HP, and helps the fallen to rise."""
    soul: Score
    """Sets SP and its recovery."""
    resilience: Score
    """Subtracted from every hit."""
    skill: Score
    """Helps to hit, and adds damage."""
    speed: Score
    """Turn order, dodging, movement and fleeing."""
    luck: Score
    """Critical hits and loot."""


class Character(Model):
    """What players and enemies have in common."""

    name: Label
    """Shown in battle."""
    sprite: Figure
    """The top left of a 16x16 figure that faces right. A space is 12 pixels wide."""
    stats: Stats
    """The six stats."""
    weapon: ItemId
    """What is held at the start of a battle: a weapon or a spell."""
    shield: ItemId | None = None
    """Adds to melee resilience."""
    clothing: ItemId | None = None
    """Adds to elemental resilience."""
    spells: list[ItemId] = Field(default=[], max_length=8)
    """Spells that are known already."""
    tricks: list[TrickId] = Field(default=[], max_length=8)
    """The character's abilities."""
    pool: Annotated[str, Refers("pools")] | None = None
    """A themed SP pool, in place of the usual one."""


class Calling(Character):
    """Someone whom the player can pick. The stats are a suggestion, and must be within the budget."""

    about: About
    """Describes them when the party is picked."""


class Enemy(Character):
    """A kind of enemy. Its stats are not bought."""


class Party(Model):
    """Who sets out."""

    members: list[CallingId] = Field(min_length=1, max_length=MOST_HEROES)
    """They start on a map's 1, 2, 3 and 4. Every party of a game is the same size."""


class Terrain(Model):
    """Something on a map."""

    name: Label
    """Shown under the cursor."""
    symbol: Annotated[
        str, Field(pattern=r"^[!-\-/:-@\[-`{-~]$", title="one punctuation mark, but no full stop")
    ]
    """The punctuation mark that stands for it. A full stop is always bare ground."""
    sprite: Figure
    """The top left of a 16x16 picture, whose bottom middle 12x12 covers the space."""
    min_speed: Small | None = None
    """The speed needed to cross it. 0 is open ground, where one can also stop. Without it, nobody can."""


class Area(campaign.Area):
    """A stretch of the road with its own look."""

    ground: Colour = 3
    """The colour of its battlefields."""
    grid: Colour = 1
    """The colour of the marks between spaces."""


class Encounter(adventure.Encounter):
    """A fight on the road."""

    map: str = Field(max_length=1000)
    """Up to 6 rows of 10: terrain symbols, 1 to 4 for the party, letters for enemies. Blanks are skipped."""
    enemies: dict[
        Annotated[str, Field(pattern=r"^[A-Za-z]$", title="one letter")], Annotated[str, Refers("enemies")]
    ]
    """The enemy that each letter of the map stands for."""
    ambush: Side | None = None
    """The side that opens the first round."""
    points: Small = 0
    """What a victory gives each character to spend on stats."""
    lucky_find: ItemId | None = None
    """What a victory gives besides its loot, with luck."""


class Content(adventure.Adventure):
    """A skirmish game."""

    rulings: Rulings
    """Overrides of the rulings."""
    icons: Annotated[int, Field(ge=0, le=250), SHOWN_8X8] = 0
    """The first of six 8x8 sprites in a row: melee, ranged, spell, guarding, immobilised and charged."""
    items: dict[str, Item] = Field(min_length=1, max_length=255)
    """Weapons, spells, shields and clothing, of players and enemies alike, and keys and supplies."""
    tricks: dict[str, Trick] = {}
    """Every trick."""
    pools: dict[str, Pool] = {}
    """Every themed SP pool."""
    terrain: dict[str, Terrain] = Field(default={}, max_length=31)
    """What maps are made of."""
    callings: dict[str, Calling] = Field(min_length=1, max_length=255)
    """Whom the player can pick."""
    enemies: dict[str, Enemy]
    """Every kind of enemy."""
    areas: dict[str, Area] = Field(min_length=1)
    """The looks that encounters can have."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    parties: dict[str, Party] = Field(min_length=1)
    """The first is the ready-made party. `cartsmith balance` plays them all."""

    @property
    def ready_members(self) -> list[str]:
        return next(iter(self.parties.values())).members

    def of_kind(self, *kinds: str) -> list[str]:
        return [name for name, item in self.items.items() if item.kind in kinds]

    def most_held(self, item: str) -> int:
        """Each of the party may also take one off."""
        lucky = sum(row.lucky_find == item for row in self.encounters.values())
        return super().most_held(item) + lucky + len(self.ready_members) * bool(self.items[item].slot)
