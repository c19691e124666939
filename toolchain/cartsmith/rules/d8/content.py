"""The TOML of a d8 game."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from cartsmith.engine import adventure, items
from cartsmith.engine.content import SHOWN_16X16, Box, Figure, Label, Model, OwnEffect, Page, Refers
from cartsmith.engine.items import ItemId

Attribute = Literal["physical", "quick", "skill", "magic"]
Distance = Literal["close", "near", "far", "very_far", "extremely_far", "impossible"]
Cover = Literal["none", "shielded", "brick_wall", "magic_wall", "impossible"]
Harm = Literal["paper_cut", "stab", "hammer", "napalm", "atomic_blast", "angry_god"]
ArchetypeId = Literal[
    "flying_brick",
    "magic_man",
    "gadgeteer",
    "adventurer",
    "warrior",
    "trickster",
    "bruiser",
    "smart_guy",
    "speedster",
]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DISTANCES: tuple[Distance, ...] = get_args(Distance)
COVERS: tuple[Cover, ...] = get_args(Cover)
ORDERS: Mapping[ArchetypeId, tuple[Attribute, ...]] = {
    "flying_brick": ("physical", "magic", "skill"),
    "magic_man": ("magic",),
    "gadgeteer": ("magic", "skill"),
    "adventurer": ("skill", "quick"),
    "warrior": ("physical", "skill"),
    "trickster": ("magic", "skill"),
    "bruiser": ("physical", "magic"),
    "smart_guy": ("skill", "magic"),
    "speedster": ("quick", "magic", "physical"),
}
DEFENCE = "defence"
SKILLS, ITEMS, MOST_FOES = 3, 6, 3
MOST_DICE = 90  # with bonuses a pool stays under 110, which the table of chances can index
MOST_HP = 2000  # the tactics multiply it by 16

AbilityId = Annotated[str, Refers("abilities")]
SkillId = Annotated[str, Refers("skills")]
SpecialityId = Annotated[str, Refers("specialities")]
EnemyId = Annotated[str, Refers("enemies")]
Rating = Annotated[int, Field(ge=1, le=40)]
Few = Annotated[int, Field(ge=0, le=9)]
Xp = Annotated[int, Field(ge=0, le=250)]
Blurb = Annotated[str, Box(15, 4)]


class Rulings(Model):
    """The numbers that a campaign may change."""

    dice: int = Field(ge=7, le=60)
    """What a new character shares among attributes and skills."""
    draw_after: int = Field(ge=1, le=5000)
    """The turns after which `check` and `balance` give a scene up. The game itself never does."""
    damage: dict[Harm, Annotated[int, Field(ge=1, le=9999)]]
    """The scale for hazards and special abilities."""


class Action(Model):
    """An ability, or an approach to a beat. It is an attack, an opposed check, a task, or needs no roll."""

    name: Label
    """Shown in the menu."""
    about: Annotated[str, Box(15, 2)] = Field(default="", validate_default=True)
    """Shown under its dice and stakes."""
    attribute: Attribute | None = None
    """What it rolls. With none, it always works."""
    skill: SkillId | None = None
    """The fitting skill, whose dice are added."""
    untrained: Few = 0
    """The dice lost by someone without that skill."""
    dice: int = Field(default=0, ge=-9, le=9)
    """Dice added to the pool, or taken from it."""
    need: Rating = 1
    """The successes that a task needs."""
    feat: bool = False
    """A task that rolls magic, and then the attribute. Both must succeed."""
    against: Attribute | None = None
    """Makes it an opposed check, against this attribute of an enemy."""
    attack: bool = False
    """Makes it an attack."""
    reach: Distance = "impossible"
    """The furthest that its target can be."""
    damage: Harm | None = None
    """What a special attack deals, in place of its successes and criticals."""
    curse: int = Field(default=0, ge=0, le=40)
    """On a success, the target rolls this many dice fewer for the rest of the scene."""
    distance: Distance | None = None
    """On a success, how far apart the user and the target now are."""
    cover: Cover | None = None
    """On a success, the user's cover until the end of this fight or the next."""
    heals: bool = False
    """On a success, the user regains the successes and criticals as HP."""
    lifts: bool = False
    """On a success, the user's curse ends."""
    xp: Xp = 0
    """On a success, the XP won. Not in a fight."""
    skips: Few = 0
    """On a success, the beats that are passed over. Not in a fight."""
    effect: OwnEffect | None = None
    """On a success, calls `effects.NAME(user,target,action)` in the game's own Lua."""
    hazard: Harm | None = None
    """On a failure, the damage that the user takes."""
    success: Page | None = None
    """Told after a success."""
    failure: Page | None = None
    """Told after a failure."""

    @property
    def opposed(self) -> bool:
        return self.attack or self.against is not None

    @property
    def aimed(self) -> bool:
        """Whether its target is on the other side. If not, it is the user."""
        return self.opposed or self.curse > 0 or self.distance is not None


class Skill(Model):
    """A broad skill. A character has three."""

    name: Annotated[str, Box(8)]
    """Shown on the sheet."""
    about: Blurb = Field(default="", validate_default=True)
    """What it is good for."""


class Item(items.Item):
    """Gear, which works by being carried, or a key or a supply. A new character has six pieces of gear."""

    kind: Literal["gear", "key", "supply"] = "gear"
    """A `key` is carried and never sold. A `supply` is used up to do its `ability`."""
    ability: AbilityId | None = None
    """What a supply does in a fight. It is rolled as usual."""
    restores: int = Field(default=3, ge=1, le=MOST_HP)
    """The HP that a supply which heals restores from the bag, where nothing is rolled."""
    abilities: list[AbilityId] = Field(default=[], max_length=3)
    """What it grants. Those that are rolled roll the attribute skill."""
    bonus: dict[str, Annotated[int, Field(ge=1, le=9)]] = Field(default={}, max_length=2)
    """Dice for the rolls of an attribute, of a skill, or of "defence". Only the best item counts."""
    about: Annotated[str, Box(15, 3)] = Field(default="", validate_default=True)
    """Shown under what it does."""
    starting: bool = True
    """A new character can choose it, so it has at most two abilities and a bonus of at most 3."""

    @property
    def is_starting_gear(self) -> bool:
        return self.starting and self.kind == "gear"


class Speciality(Model):
    """What someone who is mainly a magic user can do, and cannot."""

    name: Label
    """Shown on the sheet."""
    about: Annotated[str, Box(15, 6)] = Field(default="", validate_default=True)
    """Its strengths and limits."""
    abilities: list[AbilityId] = Field(min_length=1, max_length=6)
    """Its spells. Those of the speciality `healer` cannot attack or curse."""


class Archetype(Model):
    """One of the nine, with its ready-made hero. The rules give its order of attributes."""

    name: Annotated[str, Box(12)]
    """Shown on the sheet and in scenes."""
    about: Blurb = Field(default="", validate_default=True)
    """Shown when the player picks one."""
    sprite: Figure
    """The top left of its 16x16 figure, facing right."""
    skills: list[SkillId] = Field(min_length=SKILLS, max_length=SKILLS)
    """The suggested skills, the best first."""
    items: list[ItemId] = Field(min_length=ITEMS, max_length=ITEMS)
    """The suggested items."""
    speciality: SpecialityId | None = None
    """The suggested speciality, if its first attribute is magic."""


class Enemy(Model):
    """A kind of enemy, or someone met in an opposed check."""

    name: Label
    """Shown in scenes."""
    sprite: Figure
    """The top left of its 16x16 figure, facing left."""
    giant: bool = False
    """It is drawn at twice the size."""
    physical: Rating = 1
    """Its dice, which also give its HP."""
    quick: Rating = 1
    """Its dice for initiative and defence."""
    skill: Rating = 1
    """Its dice."""
    magic: Rating = 1
    """Its dice."""
    abilities: list[AbilityId] = []
    """What it can do in a fight."""


class Foe(Model):
    """An enemy in its place."""

    enemy: EnemyId
    """Who it is."""
    distance: Distance = "near"
    """How far it is from the hero."""
    cover: Cover = "none"
    """What it is behind."""


class Beat(Model):
    """A part of a scene: a fight to the finish, or one choice of approach."""

    text: Page
    """Told as it begins."""
    fight: bool = False
    """It lasts until every enemy is down, and the hero's abilities can be used."""
    enemies: list[Foe] = Field(default=[], max_length=MOST_FOES)
    """Who is there."""
    prop: Figure | None = None
    """The top left of a 16x16 figure that stands in the hero's way."""
    approaches: list[Action] = Field(default=[], max_length=8)
    """The ways through. In a fight, what the place adds to the hero's abilities."""


class Encounter(adventure.Encounter):
    """A scene on the road. Its `strength` scales the enemies' dice."""

    beats: list[Beat] = Field(min_length=1, max_length=20)
    """What happens, in order."""
    xp: Xp = 0
    """Won at its end."""
    prize: ItemId | None = None
    """Gear won at its end, and kept for good."""


class Content(adventure.Adventure):
    """A game of exploding pools."""

    rulings: Rulings
    """Overrides of the rulings."""
    cover_sprite: Annotated[int, Field(ge=0, le=232), SHOWN_16X16]
    """The first of four 16x16 figures in a row: a shield, a brick wall, a magic wall and impossible cover."""
    companion: Figure | None = None
    """The top left of a 16x16 figure who waits with the hero between scenes."""
    companion_name: Label = "companion"
    """What `away`, `join` and `leave` call that figure."""
    basics: list[AbilityId] = Field(min_length=1, max_length=8)
    """The abilities that every hero has."""
    abilities: dict[str, Action]
    """What heroes and enemies can do in a fight."""
    skills: dict[str, Skill] = Field(min_length=SKILLS, max_length=30)
    """The skills to choose from."""
    items: dict[str, Item] = Field(min_length=ITEMS, max_length=255)
    """Every item."""
    specialities: dict[str, Speciality] = Field(default={}, max_length=30)
    """What magic users choose from."""
    archetypes: dict[ArchetypeId, Archetype] = Field(min_length=1)
    """The archetypes that this game has. `cartsmith balance` plays each as a party."""
    enemies: dict[str, Enemy] = {}
    """Every kind of enemy."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""

    def keyed_beats(self) -> Iterator[tuple[str, Beat]]:
        for name, encounter in self.encounters.items():
            for number, beat in enumerate(encounter.beats, 1):
                yield f"encounters.{name}.beats[{number}]", beat

    @cached_property
    def supplies(self) -> Mapping[str, str]:
        """Each supply's item, by the id of its action."""
        return {f"the supply {name}": name for name, item in self.items.items() if item.ability}

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        """Abilities, approaches and supplies by id."""
        found = dict(self.abilities)
        for name, encounter in self.encounters.items():
            for place, beat in enumerate(encounter.beats, 1):
                found |= approaches_by_id(name, place, beat)
        for name, supply in self.supplies.items():
            item = self.items[supply]
            found[name] = self.abilities[item.ability or ""].model_copy(update={"name": item.name})
        return found


def approaches_by_id(encounter: str, place: int, beat: Beat) -> dict[str, Action]:
    """An approach has no id of its own, so it goes by one such as "docks 2: Bluff"."""
    return {f"{encounter} {place}: {action.name}": action for action in beat.approaches}
