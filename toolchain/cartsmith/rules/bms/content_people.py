"""Groups, characters and enemies, as TOML gives them."""

from typing import Annotated

from pydantic import Field

from cartsmith.engine.content import (
    Amount,
    Box,
    Change,
    Figure,
    Label,
    Model,
)
from cartsmith.engine.items import ItemId
from cartsmith.rules.bms.stats import (
    MOST_WEAPON_ABILITIES,
    PARTY_LEVELS,
    AbilityId,
    Bonus,
    Count,
    GroupLevel,
    KnownGroup,
    Mood,
    Score,
    Sides,
    Small,
    Stat,
    Temper,
    Tries,
)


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
