"""What the TOML of a jrpg game can say."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from cartsmith.engine import campaign
from cartsmith.engine.adventure import Adventure
from cartsmith.engine.content import About, Box, Colour, Figure, Label, Model, OwnEffect, Refers, Sprite

Attribute = Literal["pow", "con", "skl", "mnd", "dex", "agi"]
Stat = Literal["attack", "defence", "special", "resistance", "evasion", "dex", "agi"]
Slot = Literal["charm", "armour", "weapon"]
Growth = Literal["automatic", "manual"]
Keep = Literal["lowest", "highest", "mean"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STATS: tuple[Stat, ...] = get_args(Stat)
SLOTS: tuple[Slot, ...] = get_args(Slot)

TOP_LEVEL = 100
TOP_ATTRIBUTE = 255
TOP_STAT = 999
MOST_XP = 99_999_999  # of any curve, so that it fits the screens
MOST_SP = 999_999
MOST_HP = 32_000
FRONT_LINE = 3
MOST_MEMBERS = 4
MOST_FOES = 4
MOST_SKILLS = 16  # for one character, so that what they add cannot overflow


def _two_decimals(rate: float) -> float:
    if round(rate, 2) != rate:
        raise ValueError("a rate has at most two decimals")
    return rate


SkillId = Annotated[str, Refers("skills")]
ItemId = Annotated[str, Refers("items")]
CharacterId = Annotated[str, Refers("characters")]
Level = Annotated[int, Field(ge=1, le=TOP_LEVEL)]
Score = Annotated[int, Field(ge=1, le=TOP_ATTRIBUTE)]
Power = Annotated[int, Field(ge=1, le=256)]
RankNumber = Annotated[int, Field(ge=1, le=9)]
Spread = Annotated[int, Field(ge=0, le=99)]
Rolls = Annotated[int, Field(ge=1, le=5)]
Rate = Annotated[float, Field(ge=0, le=2.55), AfterValidator(_two_decimals)]
Adds = dict[Stat, Annotated[int, Field(ge=-TOP_STAT, le=TOP_STAT)]]


class Variation(Model):
    """How far a number strays from 100%, in steps of 1%."""

    spread: Spread
    """The most percent that it strays, either way."""
    rolls: Rolls = 1
    """How many times it is rolled."""
    keep: Keep = "highest"
    """What is kept of several rolls."""


class Rulings(Model):
    """Decisions where the design is silent. docs/rules/jrpg.md gives the defaults."""

    manual_growth: bool
    """Whether the player may choose manual growth."""
    variation: Variation
    """Of damage and healing, where no skill or gear changes it."""
    initiative: Variation
    """Of agility in the turn order, where no skill or gear changes it."""
    boss_multiplier: int = Field(ge=1, le=8)
    """Multiplies what a boss pays."""
    most_battle_xp: int = Field(ge=0, le=MOST_XP)
    """The most XP that a character gets from one battle's enemies; 0 for no cap."""
    longest_ailment: int = Field(ge=1, le=99)
    """The most turns that an ailment's strength can make it last."""
    draw_after: int = Field(ge=1, le=1000)
    """The rounds after which a simulated battle is a draw."""


class Status(Model):
    """An ailment if it is put on a foe, a boon if on an ally. A fighter holds one of each."""

    name: Label
    """Shown when it is gained."""
    icon: Sprite
    """An 8x8 sprite, shown beside its bearer."""
    kind: Literal["ailment", "boon"] = "ailment"
    """An ailment lowers what it affects, and a boon raises it."""
    affects: Literal["hp", "turn", Stat]
    """HP changes each turn, a turn is lost, and a stat is changed while it lasts."""
    scales: Literal["amount", "turns"] | None = None
    """What `ailment_strength` sets: by default the amount, or for lost turns their number."""
    worth: int = Field(default=20, ge=0, le=100)
    """What tactics would give for it, in percent of the target's HP."""


class Rank(Model):
    """One rank of a skill. Whatever it leaves out, but for `sp`, stays as in the rank before."""

    sp: int = Field(default=0, ge=0, le=MOST_SP)
    """Its price. A first rank that is free and needs nothing is known from the start."""
    tp: int = Field(default=0, ge=0, le=999)
    """What each use costs."""
    power: Power | None = None
    """Of the damage to a foe, or the healing of an ally."""
    everyone: bool = False
    """It reaches all who could be its target."""
    cures: bool = False
    """It ends an ally's ailment."""
    status: Annotated[str, Refers("statuses")] | None = None
    """What a hit leaves on the target."""
    amount: int = Field(default=0, ge=0, le=999)
    """The status's HP a turn, or its change to a stat."""
    turns: int = Field(default=3, ge=1, le=99)
    """How many of its bearer's turns the status lasts."""
    effect: OwnEffect | None = None
    """Calls `effects.NAME(actor, target, move)` in the game's own Lua, for each target that is hit."""
    variation: Variation | None = None
    """For this move or, if the skill is passive, for all of its owner's."""
    initiative: Variation | None = None
    """Passive skills only: its owner's initiative."""
    adds: Adds = Field(default={}, max_length=3)
    """Passive skills only: changes to its owner's stats."""


class Skill(Model):
    """Something that a character or an enemy can do, the plain attack included."""

    name: Label
    """Shown in menus."""
    about: Annotated[str, Box(15, 3)] = Field(default="", validate_default=True)
    """Shown above its numbers."""
    aim: Literal["foe", "ally", "fallen", "passive"] = "foe"
    """Whom it is used on. A passive skill always applies."""
    weapon: bool = False
    """It is a weapon or unarmed attack, with criticals and glancing blows, and has no `power`."""
    colour: Colour = 7
    """Of its sparks."""
    needs: SkillId | None = None
    """The skill that leads to it in its tree."""
    needs_rank: RankNumber = 1
    """The rank needed in that skill."""
    ranks: list[Rank] = Field(default=[Rank()], min_length=1, max_length=9)
    """From the first up."""


class Tree(Model):
    """Skills that SP can buy."""

    name: Label
    """Shown in camp."""
    skills: list[SkillId] = Field(min_length=1, max_length=8)
    """Each after the one that it needs."""


class Item(Model):
    """A piece of gear. Anyone can wear it."""

    name: Label
    """Shown in menus."""
    about: Annotated[str, Box(15, 5)] = Field(default="", validate_default=True)
    """What it does, in words."""
    slot: Slot
    """Where it is worn."""
    adds: Adds = {}
    """Changes to its wearer's stats."""
    variation: Variation | None = None
    """Of its wearer's damage and healing."""
    initiative: Variation | None = None
    """Of its wearer's initiative."""


class Veteran(Model):
    """A second figure for a character."""

    level: Level
    """From this level on."""
    sprite: Figure
    """The top left of the figure."""


class Character(Model):
    """Someone whom the player can pick."""

    name: Annotated[str, Box(6)]
    """Shown everywhere."""
    about: About = Field(default="", validate_default=True)
    """Shown when the party is picked."""
    sprite: Figure
    """The top left of a 16x16 figure that faces left."""
    veteran: Veteran | None = None
    """How they look later."""
    bases: dict[Attribute, Score] = Field(min_length=len(ATTRIBUTES))
    """For automatic growth. They add up to 100."""
    rates: dict[Attribute, Rate] = Field(min_length=len(ATTRIBUTES))
    """Growth for each level. They add up to 11."""
    xp_exponent: float | None = Field(default=None, ge=1, le=4)
    """In place of the 3.5 of `total_xp`."""
    xp_factor: float | None = Field(default=None, ge=0.01, le=10_000)
    """In place of the 1.0 of `total_xp`."""
    trees: list[Annotated[str, Refers("trees")]] = Field(min_length=1, max_length=4)
    """Their skill trees."""
    gear: list[ItemId] = Field(default=[], max_length=len(SLOTS))
    """What they start with."""


class Member(Model):
    """A character in a ready-made party."""

    character: CharacterId
    """Who it is."""
    growth: Growth = "automatic"
    """How their attributes grow."""
    favours: Attribute | None = None
    """In manual growth, where a simulated player puts a third of the points."""


class Party(Model):
    """A ready-made party. The first three fight, and a fourth is the reserve."""

    members: list[Member] = Field(min_length=1, max_length=MOST_MEMBERS)
    """Every party of a game has the same number."""


class Enemy(Model):
    """A kind of enemy."""

    name: Label
    """Shown in battle."""
    sprite: Figure
    """The top left of a 16x16 figure that faces right."""
    boss: bool = False
    """It pays `boss_multiplier` times as much, and is drawn at twice the size."""
    level: Level
    """Sets what it pays, and how well its blows pass armour."""
    attributes: dict[Attribute, Score] = {}
    """Any left out is a sixth of `attribute_points`."""
    max_hp: int | None = Field(default=None, ge=1, le=MOST_HP)
    """In place of the formula's."""
    adds: Adds = {}
    """Changes to its stats, as gear would make."""
    variation: Variation | None = None
    """Of its damage and healing."""
    initiative: Variation | None = None
    """Of its initiative."""
    skills: dict[SkillId, RankNumber] = Field(default={}, max_length=MOST_SKILLS)
    """Its rank in each, besides the plain attack."""


class Encounter(campaign.Encounter):
    """A fight on the road."""

    enemies: list[Annotated[str, Refers("enemies")]] = Field(min_length=1, max_length=MOST_FOES)
    """Who is met. A boss goes first."""
    loot: list[ItemId] = Field(default=[], max_length=3)
    """Gear won."""
    story_xp: int = Field(default=0, ge=0, le=MOST_XP)
    """For everyone alike, on top of what the enemies pay."""
    story_sp: int = Field(default=0, ge=0, le=MOST_SP)
    """For everyone alike, on top of what the enemies pay."""


class Content(Adventure):
    """A jrpg game."""

    rulings: Rulings
    """Overrides of the rulings."""
    attack: SkillId
    """The plain attack, which everyone has."""
    skills: dict[str, Skill]
    """Every skill, of characters and enemies alike."""
    trees: dict[str, Tree]
    """The skill trees. Characters may share one."""
    statuses: dict[str, Status] = {}
    """Every ailment and boon."""
    items: dict[str, Item] = Field(default={}, max_length=255)
    """All gear."""
    characters: dict[str, Character] = Field(min_length=1, max_length=255)
    """Those whom the player can pick."""
    enemies: dict[str, Enemy]
    """Every kind of enemy."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    parties: dict[str, Party] = Field(min_length=1)
    """The first is the ready-made party. `cartsmith balance` plays them all."""
