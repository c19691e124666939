"""The TOML of a game with rules of its own."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, model_validator

from cartsmith.engine import adventure, items
from cartsmith.engine.battle_scripts import MOST_ROUND
from cartsmith.engine.content import Box, Figure, Known, Label, Model, Ref, Refers, Sound, Sprite, Text
from cartsmith.engine.items import MONEY, MOST_MONEY, ItemId
from cartsmith.errors import suggest

MOST_ON_A_SIDE = 4
MOST_STAT = 9999
MOST_XP = 32_000
POOLS = {"max_hp": 999, "max_mp": 99}
"""The stats that every game has, with their `most` unless it says otherwise."""
SLOTS = ("weapon", "armour", "charm")


class RowKey(Ref):
    """A row as the key of a record. A plain `Ref` would be one key with a field of the same spelling."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RowKey) and (self.table, str(self)) == (other.table, str(other))

    def __hash__(self) -> int:
        return hash((self.table, str(self)))


def _stat(name: str, info: ValidationInfo) -> Ref:
    if isinstance(info.context, Known) and name not in (
        known := [*POOLS, *info.context.ids.get("stats", ())]
    ):
        hint = f"did you mean 'max_{name}'?" if f"max_{name}" in POOLS else suggest(name, known)
        raise ValueError(f"there is no '{name}' in [stats] ({hint})")
    return Ref("stats", name)


StatId = Annotated[str, AfterValidator(_stat)]
AbilityId = Annotated[str, Refers("abilities")]
StatusId = Annotated[str, Refers("statuses")]
Score = Annotated[int, Field(ge=0, le=MOST_STAT)]
Level = Annotated[int, Field(ge=1, le=99)]
Adds = dict[
    StatId, Annotated[int, Field(ge=-5000, le=5000)]
]  # so that a stat with all its gear fits a number


class Rulings(Model):
    """What every game needs settled."""

    draw_after: int = Field(ge=1, lt=MOST_ROUND)
    """A fight that outlasts this many rounds is a draw, which the party leaves as it would a defeat."""


class Stat(Model):
    """A number that every fighter has, from 0. List `max_hp` or `max_mp` only to change its `most`."""

    name: Annotated[str, Box(9)] | None = None
    """Shown on the sheet; its id by default."""
    most: int = Field(ge=1, le=MOST_STAT)
    """Levels, gear and statuses never take it higher. It is 999 for `max_hp`, and 99 for `max_mp`."""
    hidden: bool = False
    """Leaves it off the sheet, which has room for twelve."""


class BattleKeys(Model):
    """How a fight runs."""

    order: str = "0"
    """An expression of a fighter's stats and `roll`, worked out each round. The highest acts first."""


class Levels(Model):
    """How heroes grow."""

    highest: Level
    """The last level."""
    xp: str
    """A formula of `level`: the total that it needs, up to 32,000."""


class Ability(Model):
    """Something that a fighter can do on their turn."""

    name: Label
    """Shown in the battle menu."""
    about: Annotated[str, Box(15, 5)] = Field(default="", validate_default=True)
    """Describes it, beside the menu."""
    cost: Score = 0
    """MP."""
    aim: Literal["foe", "ally", "self", "fallen"] = "foe"
    """Whom it can be used on. An ally is anyone standing on the user's side, the user included."""
    everyone: bool = False
    """It reaches every possible target, not one."""
    script: str
    """Run once for each target."""
    worth: int = Field(default=0, ge=-999, le=999)
    """HP that tactics add to what they foresee. They see no worth in setting a stat."""
    sound: Sound | None = None
    """A sound effect for using it."""


class Status(Model):
    """Something that a fighter has for a while. They can have several."""

    name: Label
    """Shown when it is gained."""
    about: Annotated[str, Box(30, 4)] | None = None
    """Shown the first time that anyone gains it."""
    icon: Sprite
    """Shown beside the bearer."""
    turns: int = Field(default=3, ge=1, le=99)
    """How many of the bearer's turns it lasts."""
    adds: Adds = {}
    """Changes to the bearer's stats, but for `max_hp` and `max_mp`."""
    skips_turn: bool = False
    """The bearer cannot act."""
    each_turn: str | None = None
    """A script that sees `bearer`, run as each of their turns ends."""
    helpful: bool | None = None
    """`cure` leaves it, and tactics give it to allies. By default, if it only heals and raises stats."""
    worth: int | None = Field(default=None, ge=0, le=32)
    """To tactics, in sixteenths of max HP. By default 1 a turn up to 4, doubled by a skip or a script."""


class Item(items.Item):
    """Gear, a key or a supply."""

    kind: Literal["weapon", "armour", "charm", "key", "supply"]
    """A hero wears one of each kind of gear. A supply is used up to do its `ability`."""
    adds: Adds = {}
    """What gear adds to its wearer's stats."""
    ability: AbilityId | None = None
    """What a supply does, at no cost."""


class Enemy(Model):
    """A kind of enemy."""

    name: Label
    """Shown in battle."""
    sprite: Figure
    """The top left of its 16x16 figure."""
    giant: bool = False
    """It is drawn twice as large."""
    level: Level = 1
    """What scripts see as its `level`."""
    stats: dict[StatId, Score]
    """It needs `max_hp`. Those left out are 0."""
    abilities: list[AbilityId] = Field(min_length=1)
    """What its tactics choose from. One must be free."""
    plan: str | None = None
    """A script that picks its next ability, as the fight starts and after each of its turns."""
    xp: int = Field(default=0, ge=0, le=MOST_XP // MOST_ON_A_SIDE)
    """What every hero gains by beating it."""
    money: int = Field(default=0, ge=0, le=MOST_MONEY // MOST_ON_A_SIDE)
    """Added to the encounter's loot."""


class Member(Model):
    """A hero."""

    name: Label
    """Shown in menus."""
    was: str | None = None
    """After a release, keep their first name here if you rename them, as saves know them by it."""
    sprite: Figure
    """The top left of their 16x16 figure."""
    level: Level = 1
    """Their level at the start."""
    stats: dict[StatId, Score | str]
    """Numbers, or expressions of `level`. They need `max_hp`. Those left out are 0."""
    abilities: list[AbilityId] = Field(min_length=1)
    """Known from the start. One must be free."""
    learns: dict[AbilityId, Level] = {}
    """More abilities, each with the level that brings it."""
    weapon: ItemId | None = None
    """Worn at the start."""
    armour: ItemId | None = None
    """Worn at the start."""
    charm: ItemId | None = None
    """Worn at the start."""


class Party(Model):
    """Heroes who set out together."""

    members: list[Member] = Field(min_length=1, max_length=MOST_ON_A_SIDE)
    """One to four."""


class Encounter(adventure.Encounter):
    """A fight. Its `strength` scales the enemies' HP."""

    enemies: list[Annotated[str, Refers("enemies")]] = Field(min_length=1, max_length=MOST_ON_A_SIDE)
    """Who is met."""


class Content(adventure.Adventure):
    """A game with rules of its own."""

    rulings: Rulings
    """Overrides of the rulings."""
    stats: dict[str, Stat] = Field(default={}, max_length=32)
    """The game's stats. `level`, `hp`, `max_hp`, `mp` and `max_mp` are built in."""
    battle: BattleKeys = BattleKeys()
    """The order of turns."""
    levels: Levels | None = None
    """With none, heroes keep the level that they start with."""
    abilities: dict[str, Ability] = Field(max_length=255)
    """Every action, of heroes and enemies alike."""
    statuses: dict[str, Status] = Field(default={}, max_length=32)
    """Every status."""
    items: dict[str, Item] = Field(default={}, max_length=254)
    """Gear, keys and supplies."""
    enemies: dict[str, Enemy]
    """Every kind of enemy."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The fights. On a road, the game starts at the first one listed."""
    parties: dict[str, Party] = Field(min_length=1)
    """The first is the player's. `cartsmith balance` plays them all."""

    _fit: Callable[[Text], object] = PrivateAttr(str)

    def model_post_init(self, context: Any) -> None:
        if isinstance(context, Known):
            self._fit = context.fit

    @model_validator(mode="after")
    def _with_purses(self) -> Self:
        """Enemies' money is loot like any other, to the engine and to the proof."""
        for name, encounter in self.encounters.items():
            purse = sum(self.enemies[enemy].money for enemy in encounter.enemies)
            if purse and self.money:
                loot = Counter(encounter.loot) + Counter({Ref("items", MONEY): purse})
                loot[MONEY] = min(loot[MONEY], MOST_MONEY)
                self.encounters[name] = encounter.model_copy(update={"loot": dict(loot)})
        return self

    def text(self, words: str, box: Box) -> Text:
        """Raises ValueError if it does not fit."""
        self._fit(text := Text(words, box))
        return text

    @cached_property
    def mosts(self) -> dict[str, int]:
        """Every stat, the built-in ones first."""
        return POOLS | {name: stat.most for name, stat in self.stats.items()}

    @cached_property
    def slots(self) -> list[str]:
        """The kinds of gear that the game has."""
        return [slot for slot in SLOTS if any(item.kind == slot for item in self.items.values())]

    @property
    def shown_stats(self) -> list[str]:
        """Those listed on the sheet."""
        return [name for name, stat in self.stats.items() if not stat.hidden and name not in POOLS]

    @property
    def members(self) -> list[Member]:
        return next(iter(self.parties.values())).members

    @property
    def has_mp(self) -> bool:
        return any(ability.cost for ability in self.abilities.values())

    @cached_property
    def highest_level(self) -> int:
        """Of a hero."""
        members = (member for party in self.parties.values() for member in party.members)
        return self.levels.highest if self.levels else max(member.level for member in members)

    def word_for(self, stat: str) -> str:
        usual = self.terms[stat.removeprefix("max_")] if stat in POOLS else stat.replace("_", " ")
        return (self.stats[stat].name if stat in self.stats else None) or usual

    def most_held(self, item: str) -> int:
        return super().most_held(item) + sum(
            item in (member.weapon, member.armour, member.charm) for member in self.members
        )
