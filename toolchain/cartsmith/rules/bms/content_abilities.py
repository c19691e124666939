"""Abilities, auras and ailments, as TOML gives them."""

from typing import Annotated, Literal

from pydantic import Field

from cartsmith.engine.content import (
    Amount,
    Box,
    Byte,
    Change,
    Label,
    Model,
    OwnEffect,
    Refers,
    Sound,
    Sprite,
)
from cartsmith.rules.bms.stats import (
    AbilityId,
    AuraId,
    BattleStat,
    Count,
    Mood,
    Small,
    Temper,
)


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
