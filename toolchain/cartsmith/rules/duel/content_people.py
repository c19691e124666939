"""The TOML of characters and fighters, and of what they can be and learn."""

from typing import Annotated, Literal

from pydantic import Field

from cartsmith.engine.content import About, Box, Figure, Label, Model
from cartsmith.rules.duel.content_arms import Technique
from cartsmith.rules.duel.stats import (
    ArmourId,
    AspectId,
    Attribute,
    Brief,
    ClassId,
    Rank,
    Score,
    Shift,
    SkillId,
    Stat,
    StuntId,
    Trick,
    WeaponId,
    Word,
)


class Quality(Model):
    """A skill, an aspect or a stunt."""

    name: Label
    """Shown in menus."""
    about: Brief
    """Shown in menus."""
    adds: dict[Stat, Shift] = {}
    """Added for each rank: to an attribute, a kind of attack, movement, weight or will."""
    tasks: dict[Word, Shift] = {}
    """Added for each rank, to tasks of these kinds."""
    when: Word | None = None
    """It counts only at encounters with this circumstance."""


class Skill(Quality):
    """With a technique it is a class skill, and is bought with class points. Otherwise it is a normal one."""

    name: Annotated[str, Box(9)]
    """Shown in menus, with its rank."""
    ranks: int = Field(default=1, ge=1, le=9)
    """The highest rank. A technique can be undercast at any rank below its user's."""
    price: int = Field(default=1, ge=1, le=99)
    """Skill points for each rank."""
    needs: dict[Attribute, Score] = {}
    """The lowest attributes that can learn it."""
    only: ClassId | None = None
    """The only class that can learn it."""
    technique: Technique | None = None
    """What it does when it is activated."""


class Aspect(Quality):
    """Something that is true of a character, for good or ill."""

    kind: Literal["concept", "trouble", "other"]
    """A new character picks one high concept and one trouble. Others come from a class or an encounter."""


class Class(Model):
    """A calling."""

    name: Label
    """Shown when a character is made."""
    about: Brief
    """Shown when a character is made."""
    sprite: Figure
    """A 16x16 figure that faces right."""
    attributes: dict[Attribute, Rank] = {}
    """Added to the starting attributes."""
    proficiency: dict[Literal["medium", "heavy"], Rank] = {}
    """Free ranks, for a class that wears armour better."""
    aspects: list[AspectId] = []
    """Aspects that come with it."""
    weapon: WeaponId
    """Starting gear."""
    armour: ArmourId
    """Starting gear."""


class Character(Model):
    """The choices that make a new character."""

    calling: ClassId
    """The class."""
    attributes: dict[Attribute, Rank] = {}
    """Where the attribute points go."""
    concept: AspectId | None = None
    """The high concept."""
    trouble: AspectId | None = None
    """The trouble."""
    stunts: list[StuntId] = []
    """Up to three."""


class ReadyHero(Character):
    """A ready-made character, with the plan by which `balance` and `play --encounter` grow it."""

    name: Label
    """Shown when a character is made."""
    about: About
    """Shown when a character is made."""
    learns: list[str] = []
    """Skills, or "medium" or "heavy" for a proficiency: one rank for each entry, in this order."""
    buys: list[ArmourId] = []
    """Armour, in this order."""


class Fighter(Model):
    """An enemy or an ally."""

    name: Label
    """Shown in a fight."""
    sprite: Figure
    """A 16x16 figure that faces right."""
    attributes: dict[Attribute, Score]
    """Before armour. Any that is left out has the starting value."""
    adds: dict[Stat, Shift] = {}
    """As a stunt's."""
    weapon: WeaponId
    """What it fights with."""
    armour: ArmourId
    """Worn with just enough proficiency."""
    tricks: list[Trick] = []
    """Which of these acts it knows. A character knows them all."""
    skills: dict[SkillId, Score] = {}
    """Its skills, with their ranks."""
