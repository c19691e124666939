"""What the TOML of a jrpg game can say about skills, their trees and the statuses that they leave."""

from typing import Annotated, Literal

from pydantic import Field

from cartsmith.engine.content import Box, Colour, Label, Model, OwnEffect, Refers, Sprite
from cartsmith.rules.jrpg.stats import MOST_SP, Adds, Power, RankNumber, Stat, Variation

SkillId = Annotated[str, Refers("skills")]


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
    """The HP a turn, or the change to a stat, of its status and of any that its script gives."""
    turns: int = Field(default=3, ge=1, le=99)
    """How many of its bearer's turns the status lasts."""
    script: str | None = None
    """In place of the skill's, from this rank on."""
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
    script: str | None = None
    """A battle script, run for each target that is hit, after any damage or healing."""
    ranks: list[Rank] = Field(default=[Rank()], min_length=1, max_length=9)
    """From the first up."""


class Tree(Model):
    """Skills that SP can buy."""

    name: Label
    """Shown in camp."""
    skills: list[SkillId] = Field(min_length=1, max_length=8)
    """Each after the one that it needs."""
