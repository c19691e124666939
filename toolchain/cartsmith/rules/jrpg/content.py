"""What the TOML of a jrpg game can say."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from cartsmith.engine import adventure, items
from cartsmith.engine.content import About, Box, Figure, Label, Model, Refers
from cartsmith.engine.items import ItemId
from cartsmith.rules.jrpg.content_skills import Skill, SkillId, Status, Tree
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    MOST_FOES,
    MOST_HP,
    MOST_MEMBERS,
    MOST_SKILLS,
    MOST_SP,
    MOST_XP,
    SLOTS,
    TOP_STAT,
    Adds,
    Attribute,
    Growth,
    Level,
    RankNumber,
    Score,
    Slot,
    Variation,
)


def _two_decimals(rate: float) -> float:
    if round(rate, 2) != rate:
        raise ValueError("a rate has at most two decimals")
    return rate


CharacterId = Annotated[str, Refers("characters")]
Rate = Annotated[float, Field(ge=0, le=2.55), AfterValidator(_two_decimals)]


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


class Item(items.Item):
    """A piece of gear, which anyone can wear, or a key or a supply."""

    kind: Literal[Slot, "key", "supply"] | None = None  # type: ignore[assignment]
    """A `key` is carried and never sold. A `supply` is used up to do its `ability`. Gear's is its slot."""
    about: Annotated[str, Box(15, 5)] = Field(default="", validate_default=True)
    """What it does, in words."""
    slot: Slot | None = None
    """Where gear is worn."""
    ability: SkillId | None = None
    """The skill that a supply does, for no TP."""
    rank: RankNumber = 1
    """Of a supply's skill."""
    special: int = Field(default=20, ge=1, le=TOP_STAT)
    """The special power that a supply has, whoever uses it."""
    adds: Adds = {}
    """Changes to its wearer's stats."""
    variation: Variation | None = None
    """Of its wearer's damage and healing."""
    initiative: Variation | None = None
    """Of its wearer's initiative."""

    @model_validator(mode="before")
    @classmethod
    def _slot_is_kind(cls, keys: Any) -> Any:
        """Gear may give either."""
        if isinstance(keys, dict):
            for given in keys.get("slot"), keys.get("kind"):
                if given in SLOTS:
                    return {"slot": given, "kind": given} | keys
        return keys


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
    """Their skill trees, with at most 16 skills in all, the plain attack among them."""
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
    plan: str | None = None
    """A battle script, run as its turn begins, that may `use` one of its skills."""


class Encounter(adventure.Encounter):
    """A fight."""

    enemies: list[Annotated[str, Refers("enemies")]] = Field(min_length=1, max_length=MOST_FOES)
    """Who is met. A boss goes first."""
    story_xp: int = Field(default=0, ge=0, le=MOST_XP)
    """For everyone alike, on top of what the enemies pay."""
    story_sp: int = Field(default=0, ge=0, le=MOST_SP)
    """For everyone alike, on top of what the enemies pay."""


class Content(adventure.Adventure):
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
    """Gear, keys and supplies."""
    characters: dict[str, Character] = Field(min_length=1, max_length=255)
    """Those whom the player can pick."""
    enemies: dict[str, Enemy]
    """Every kind of enemy."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    parties: dict[str, Party] = Field(min_length=1)
    """The first is the ready-made party. `cartsmith balance` plays them all."""

    @property
    def ready_members(self) -> list[Member]:
        return next(iter(self.parties.values())).members

    @property
    def party_size(self) -> int:
        return len(self.ready_members)

    @property
    def growths(self) -> list[Growth]:
        return ["automatic", "manual"] if self.rulings.manual_growth else ["automatic"]

    @property
    def abilities(self) -> Mapping[str, Skill]:
        """The engine's name for what a supply can do."""
        return self.skills

    def most_held(self, item: str) -> int:
        """Starting gear can be taken off."""
        owners = sum(item in character.gear for character in self.characters.values())
        return super().most_held(item) + min(owners, self.party_size)
