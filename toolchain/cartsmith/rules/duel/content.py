"""The TOML of a whole duel game, and of the days on its road."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cartsmith.engine import adventure, items
from cartsmith.engine.content import SHOWN_8X8, Byte, Model, Page, Ref
from cartsmith.rules.duel.content_arms import Armour, Technique, Weapon
from cartsmith.rules.duel.content_people import Aspect, Class, Fighter, Quality, ReadyHero, Skill
from cartsmith.rules.duel.content_rulings import Rulings
from cartsmith.rules.duel.stats import AspectId, Attribute, Brief, Coins, FighterId, SkillId, Small, Word


class Task(Model):
    """A roll outside combat. Before a fight, a success ambushes the enemy."""

    kind: Word
    """Any word. Gear counts against "stealth", and "travel" uses travel dexterity."""
    attribute: Attribute = "dexterity"
    """What it tests."""
    difficulty: Small
    """With an attribute this high, the chance is 65%."""
    success: Page
    """Told after a success."""
    failure: Page
    """Told after a failure."""
    coins: Coins = 0
    """Won by a success."""
    aspect: AspectId | None = None
    """Earned by a success."""
    scar: AspectId | None = None
    """Earned by a failure."""
    harm: Small = 0
    """Injuries from a failure. They stop short of unconsciousness."""
    ambushed: bool = False
    """After a failure, the enemy ambushes."""


class Encounter(adventure.Encounter):
    """A day on the road: a task, a fight, or a task and then a fight."""

    enemies: list[FighterId] = Field(default=[], max_length=3)
    """Front to back."""
    ally: FighterId | None = None
    """Fights beside the hero, under the player's control, in the place of any who has joined."""
    task: Task | None = None
    """Comes first."""
    circumstance: Word | None = None
    """Brings in the aspects and stunts with this `when`."""
    journey: Small = 4
    """The turns that it takes to get there, in which fatigue's penalty keeps growing."""
    event_points: int = Field(default=2, ge=0, le=9)
    """1 or 2 for ordinary progress, 3 for concluding something notable, 4 or more for a major feat."""
    coins: Coins = 0
    """Won with it. In a game with `money`, coins are that money."""
    rest: bool = False
    """A victory here is followed by a full rest, which heals every injury."""


class Item(items.Item):
    """Something for the bag. Weapons and armour have tables of their own."""

    kind: Literal["key", "supply"]
    """A `key` is carried and never sold. A `supply` is used up to do its `ability`."""
    about: Brief | None = None
    """Describes it in the bag, in shops and in a fight. A supply has its skill's by default."""
    ability: SkillId | None = None
    """A skill with a technique. A supply does it for the usual actions and no will."""
    rank: int = Field(default=1, ge=1, le=9)
    """The rank at which it does so."""


class Content(adventure.Adventure):
    """A duel game."""

    rulings: Rulings
    """Overrides of the rule set's rulings."""
    icons: Annotated[Byte, SHOWN_8X8] = 0
    """The first of five 8x8 sprites: held, prepared, dropped weapon, broken armour, stunned."""
    classes: dict[str, Class] = Field(min_length=1, max_length=20)
    """What a character can be."""
    skills: dict[str, Skill] = Field(default={}, max_length=60)
    """What skill points buy."""
    aspects: dict[str, Aspect] = Field(default={}, max_length=60)
    """High concepts, troubles and others."""
    stunts: dict[str, Quality] = Field(default={}, max_length=60)
    """Narrow bonuses."""
    weapons: dict[str, Weapon] = Field(min_length=1, max_length=40)
    """Every weapon."""
    armours: dict[str, Armour] = Field(min_length=1, max_length=100)
    """Every suit of armour."""
    items: dict[str, Item] = Field(default={}, max_length=255)
    """Keys and supplies."""
    fighters: dict[str, Fighter] = Field(min_length=1, max_length=200)
    """Enemies and allies. A script can make any of them the hero's ally, with `join`."""
    heroes: dict[str, ReadyHero] = Field(min_length=1, max_length=20)
    """Ready-made characters. `balance` calls each a party."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""

    @model_validator(mode="after")
    def _coins_as_loot(self) -> Self:
        """With money, an encounter's coins join its loot, where the engine and a world's proof count them."""
        if not self.money:
            return self
        money, stops = Ref("items", items.MONEY), dict(self.encounters)
        for name, stop in self.encounters.items():
            if stop.coins:
                loot = {**stop.loot, money: min(stop.loot.get(money, 0) + stop.coins, items.MOST_MONEY)}
                stops[name] = stop.model_copy(update={"coins": 0, "loot": loot})
        return self.model_copy(update={"encounters": stops})

    @property
    def abilities(self) -> dict[str, Skill]:
        """Where shops look up what a supply does."""
        return self.skills

    @property
    def task_kinds(self) -> set[str]:
        return {stop.task.kind for stop in self.encounters.values() if stop.task}

    @property
    def supplies(self) -> dict[str, tuple[Technique, int]]:
        """What each does, and at which rank."""
        return {
            name: (technique, item.rank)
            for name, item in self.items.items()
            if item.ability and (technique := self.skills[item.ability].technique)
        }

    @property
    def companions(self) -> list[str]:
        """The fighters that scripts make join."""
        return [name for name, fighter in self.fighters.items() if fighter.name.lower() in self.regrouped[0]]
