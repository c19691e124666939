"""What the TOML of a bms game can say."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from cartsmith.engine import adventure, items
from cartsmith.engine.adventure import Adventure
from cartsmith.engine.content import (
    Amount,
    Box,
    Byte,
    Change,
    Figure,
    Label,
    Model,
    OwnEffect,
    Refers,
    Sound,
    Sprite,
)
from cartsmith.engine.items import ItemId

Attribute = Literal["body", "mind", "spirit"]
Bonus = Literal["regen", "stamina", "technique", "expertise", "leadership", "adaptation"]
GroupId = Literal["brawl", "hitek", "dodge", "thief", "fight", "medic", "rouse", "chaos"]
Mood = Literal["upbeat", "neither", "downbeat"]
Temper = Literal["impulsive", "neither", "disciplined"]
BattleStat = Literal["accuracy", "force", "damage", "defence", "resistance", "momentum"]
Stat = Literal["max_hp", "max_stamina", BattleStat, "tactics", "craft", "stamina_regen", "hp_regen"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
BONUSES: tuple[Bonus, ...] = get_args(Bonus)
BATTLE_STATS: tuple[BattleStat, ...] = get_args(BattleStat)
STATS: tuple[Stat, ...] = get_args(Stat)
PARTY_LEVELS = (10, 9, 8, 7)
SLOTS = ("weapon", "armour")
MOST_FOES = 4
MOST_WEAPON_ABILITIES = 6  # a line each, where gear is compared
HIGHEST_GROUP_LEVEL = 20

AbilityId = Annotated[str, Refers("abilities")]
AuraId = Annotated[str, Refers("auras")]
KnownGroup = Annotated[GroupId, Refers("groups")]
Small = Annotated[int, Field(ge=0, le=99)]
Count = Annotated[int, Field(ge=1, le=99)]
Score = Annotated[int, Field(ge=1, le=9)]
GroupLevel = Annotated[int, Field(ge=1, le=HIGHEST_GROUP_LEVEL)]
Sides = Annotated[int, Field(ge=2, le=12)]
Tries = Annotated[int, Field(ge=1, le=20)]


class Rulings(Model):
    """Decisions where the design is silent. docs/rules/bms.md gives the defaults."""

    highest_attribute: Score
    """The top of the range of body, mind and spirit."""
    highest_level: int = Field(ge=10, le=99)
    """Level-ups stop here."""
    first_group_level: GroupLevel
    """The level at which a group starts."""
    joint_highest: bool
    """Whether a joint highest attribute qualifies for medic or rouse."""
    count_starting_ranks: bool
    """Whether the `ranks` of a formula include those that a character starts with."""
    turn_zero_dice: Tries
    """The d6 that each tactician rolls."""
    turn_zero_lead: int = Field(ge=4, le=99)
    """The lead in tactics that adds a die."""
    plain_dice: Tries
    """The base dice where no group sets them."""
    large_die: Sides
    """The sides of the dice that fight attacks with and dodge defends with."""
    second_ailment_must_land: bool
    """Whether an ailing target takes the weapon bonus only when the new ailment lands."""
    grace_turn: bool
    """Whether something gained in its bearer's own turn skips that turn's d256."""
    lowest_d256: int = Field(ge=0, le=1)
    """The lowest face of the d256."""
    draw_after: int = Field(ge=1, le=1000)
    """The rounds after which a simulated battle is a draw."""
    levels_for_defeat: int = Field(ge=0, le=9)
    """The levels that everyone gains from a defeat, so that a weak party is not stuck for good."""
    easing: Small
    """The accuracy, defence and resistance that foes lose each time a beaten party asks to try again."""
    plans_ahead: bool
    """Whether an enemy's `plan` runs a turn early, so that the player sees what it means to do."""
    troop: dict[BattleStat, Change]
    """What each troop adds."""
    upbeat: dict[Stat, Change]
    """What upbeat adds and downbeat subtracts."""
    impulsive: dict[Stat, Change]
    """What impulsive adds and disciplined subtracts."""


class Status(Model):
    """An aura or an ailment."""

    name: Label
    """Shown when it is gained."""
    about: Annotated[str, Box(30, 2)]
    """Explains it, the first time that anyone gains it."""
    icon: Sprite
    """An 8x8 sprite, shown at the figure."""
    adds: dict[BattleStat, Change] = {}
    """Changes to its bearer's stats."""
    worth: Byte = 20
    """How much damage enemy tactics would trade for giving, curing or stripping it."""


class Aura(Status):
    """Something good that a combatant holds for a while."""

    invisible: bool = False
    """Its bearer cannot be attacked."""
    extra_damage: bool = False
    """Its bearer's hits add the attack's damage once more."""


class Ailment(Status):
    """Something bad that a combatant holds for a while."""

    flat_footed: bool = False
    """Its bearer cannot attack."""
    harm: Amount | None = None
    """Damage at the end of each of its bearer's turns."""


class Ability(Model):
    """One action. Aimed at a foe it is an attack, and its heal, restore, cures and aura go to the user."""

    name: Label
    """Shown in the battle menu."""
    about: Annotated[str, Box(15, 5)]
    """Describes it, beside the menu, under a line with its damage or healing."""
    cost: Small
    """Stamina. Only the wait is free."""
    aim: Literal["foe", "ally", "self", "fallen"] = "foe"
    """Whom it can be used on. An ally is anyone standing on the user's side, the user included."""
    everyone: bool = False
    """It reaches every possible target, not one."""
    damage: Amount = 0
    """The attack's damage."""
    accuracy: Change = 0
    """Added to the user's accuracy for this attack."""
    force: Change = 0
    """Added to the user's force for this attack."""
    weird: bool = False
    """It meets resistance in place of defence."""
    ailment: Annotated[str, Refers("ailments")] | None = None
    """Lands on a hit if force is above resistance."""
    strips: bool = False
    """A hit ends the target's aura."""
    heal: Annotated[Amount, Field(ge=1)] | None = None
    """HP restored. Aimed at the fallen, this revives."""
    restore: Count | None = None
    """Stamina restored."""
    cures: Literal["flat_footed", "any"] | None = None
    """The ailments that it ends."""
    aura: AuraId | None = None
    """The aura that it gives."""
    troops: int = Field(default=0, ge=-99, le=99)
    """Troops that the user gathers or, below zero, spends."""
    mood: Mood | None = None
    """Only characters with this mood learn it."""
    temper: Temper | None = None
    """Only characters with this temper learn it."""
    effect: OwnEffect | None = None
    """Calls `effects.NAME(actor, target, ability)` in the game's own Lua, for each target hit or helped."""
    sound: Sound | None = None
    """A sound effect for using it."""
    script: str | None = Field(default=None, exclude=True)
    """Runs for each target hit or helped. An attack with no damage, ailment or strip leaves all to it."""
    icon: Sprite | None = Field(default=None, exclude=True)
    """Shown over an enemy who means to use it. That of its ailment or aura by default."""

    @property
    def is_all_script(self) -> bool:
        """An attack with no contest."""
        return (
            self.aim == "foe" and self.script is not None and not (self.damage or self.ailment or self.strips)
        )

    def ends(self, ailment: Ailment) -> bool:
        return self.cures == "any" or (self.cures == "flat_footed" and ailment.flat_footed)


class Basics(Model):
    """The abilities that everyone has, so that there is always a legal move."""

    attack: AbilityId
    """The plain attack."""
    recover: AbilityId
    """Removes flat-footed from its user."""
    wait: AbilityId
    """The one free action."""
    common: list[AbilityId] = []
    """Others that every character knows, sliders allowing."""


class Award(Model):
    """One rung of a group's ladder."""

    adds: dict[Stat, Change] = {}
    """Changes to the sheet."""
    abilities: list[AbilityId] = []
    """Abilities learned, sliders allowing."""
    weapon_ability: Annotated[int, Field(ge=1, le=MOST_WEAPON_ABILITIES)] | None = None
    """Teaches the held weapon's first (1), second (2) or later ability, if it has one."""


class Group(Model):
    """A fighting style, a philosophy or a profession."""

    name: Label
    """Shown in the creator and on the sheet."""
    about: Annotated[str, Box(15, 5)]
    """Describes it in the creator."""
    sprite: Figure
    """The top left of the 16x16 figure of a character whose first group it is."""
    weapon: ItemId
    """What such a character starts with."""
    armour: ItemId
    """What such a character starts in."""
    awards: list[Award]
    """One is earned for every full 8 group points."""


class Item(items.Item):
    """A piece of gear, a material for crafting, a key or a supply."""

    kind: Literal["weapon", "armour", "material", "key", "supply"]
    """Where it goes. A key is carried and never sold. A supply is used up to do its `ability`."""
    ability: AbilityId | None = None
    """What a supply does, for no stamina."""
    adds: dict[Stat, Change] = {}
    """Changes to the sheet of whoever uses it."""
    abilities: list[AbilityId] = Field(default=[], max_length=MOST_WEAPON_ABILITIES)
    """A weapon's abilities, which awards unlock."""
    expertise: Small = 0
    """The expertise that complicated gear needs."""
    adaptation: Small = 0
    """The adaptation that exotic gear needs."""
    group: KnownGroup | None = None
    """Only members of this group can use it."""


class Recipe(Model):
    """A way to make an item in camp."""

    makes: ItemId
    """The result."""
    needs: dict[ItemId, Count] = Field(min_length=1, max_length=3)
    """The materials that it uses up."""
    craft: Amount
    """The craft score that someone in the party must have."""


class Character(Model):
    """The choices that make a character."""

    mood: Mood = "neither"
    """The first slider."""
    temper: Temper = "neither"
    """The second slider."""
    body: Score = 1
    """Body, as bought."""
    mind: Score = 1
    """Mind, as bought."""
    spirit: Score = 1
    """Spirit, as bought."""
    groups: dict[KnownGroup, GroupLevel] = Field(min_length=1, max_length=2)
    """One or two groups with their levels, the free one first."""
    ranks: dict[Bonus, Small] = {}
    """Bonus ranks bought, beyond those that the attributes give."""
    weapon: ItemId | None = None
    """In place of the first group's."""
    armour: ItemId | None = None
    """In place of the first group's."""


class Member(Character):
    """One of a party."""

    name: Annotated[str, Box(6)]
    """The first party's names are also those of the player's own characters."""


class Party(Model):
    """One to four characters, who take the first of the levels 10, 9, 8 and 7."""

    members: list[Member] = Field(min_length=1, max_length=len(PARTY_LEVELS))
    """In that order."""


class EnemyCharacter(Character):
    """An enemy built by the players' rules."""

    level: Count
    """Sets its points."""


class Stats(Model):
    """An enemy listed by its stats."""

    max_hp: Amount = Field(ge=1)
    """Its HP."""
    accuracy: Amount
    """Meets defence in the contest."""
    force: Amount
    """Lands ailments and decides the damage case."""
    defence: Amount
    """Meets ordinary attacks."""
    resistance: Amount
    """Meets ailments and weird attacks."""
    tactics: Amount
    """Turn order and turn zero."""
    momentum: Amount = 40
    """Out of 256, the chance each turn to keep an aura and to shake off an ailment."""
    damage: Amount = 0
    """The weapon bonus."""
    max_stamina: Amount = 10
    """Its stamina."""
    stamina_regen: Amount = 3
    """Stamina regained each turn."""
    hp_regen: Amount = 0
    """HP regained each turn."""
    leadership: Small = 0
    """The most troops that it can have."""
    attack_dice: Tries = 2
    """Its base dice in attack."""
    attack_die: Sides = 6
    """Their sides."""
    defence_dice: Tries = 2
    """Its base dice in defence."""
    defence_die: Sides = 6
    """Their sides."""


class Enemy(Model):
    """A kind of enemy. It has either `stats` or `character`."""

    name: Label
    """Shown in battle."""
    sprite: Figure
    """The top left of its 16x16 figure."""
    giant: bool = False
    """It is drawn at twice the size."""
    stats: Stats | None = None
    """Its numbers, as they are."""
    character: EnemyCharacter | None = None
    """Or the character that it is."""
    abilities: list[AbilityId] = []
    """What it can do besides the basics."""
    plan: str | None = None
    """A script that picks its move with `use`, which may name any ability."""


class Encounter(adventure.Encounter):
    """A fight on the road."""

    enemies: list[Annotated[str, Refers("enemies")]] = Field(min_length=1, max_length=MOST_FOES)
    """Who is met."""
    level_up: bool = False
    """A victory gives everyone a level."""


class Content(Adventure):
    """A Body/Mind/Spirit game."""

    rulings: Rulings
    """Overrides of the rulings."""
    basics: Basics
    """The abilities that everyone has."""
    opening_aura: AuraId
    """What the winner of turn zero starts with."""
    abilities: dict[str, Ability]
    """Every action, of characters and enemies alike."""
    auras: dict[str, Aura]
    """Every aura."""
    ailments: dict[str, Ailment] = {}
    """Every ailment."""
    groups: dict[GroupId, Group] = Field(min_length=1)
    """The groups that this game has, out of the eight."""
    items: dict[str, Item] = Field(max_length=255)
    """Gear, materials, keys and supplies."""
    recipes: dict[str, Recipe] = {}
    """What can be crafted."""
    enemies: dict[str, Enemy]
    """Every kind of enemy."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    parties: dict[str, Party] = Field(min_length=1)
    """The first is the ready-made party. `cartsmith balance` plays them all."""

    @property
    def ready_members(self) -> list[Member]:
        return next(iter(self.parties.values())).members

    @cached_property
    def supplies(self) -> dict[int, str]:
        """Each supply's ability, by the item's number."""
        return {number: item.ability for number, item in enumerate(self.items.values(), 1) if item.ability}

    def gives_levels(self) -> bool:
        return bool(self.rulings.levels_for_defeat) or any(row.level_up for row in self.encounters.values())

    def most_held(self, item: str) -> int:
        """No route leaves more of the item in stock."""
        worn = len(PARTY_LEVELS) if self.items[item].kind in SLOTS else 0
        if all(recipe.makes != item for recipe in self.recipes.values()):
            return super().most_held(item) + worn
        # A recipe makes one thing out of at least one, so the total never grows.
        loot = (row.loot.get(name, 0) for row in self.encounters.values() for name in self.items)
        return sum(loot) + 2 * len(PARTY_LEVELS)
