"""The TOML of what a fight is fought with: weapons, armour and techniques."""

from typing import Literal

from pydantic import Field

from cartsmith.engine.content import Figure, Label, Model, OwnEffect
from cartsmith.rules.duel.stats import Blow, Brief, Coins, Gap, Guard, Kind, Make, Mix, Rank, Shift, Small


class Strike(Model):
    """How a weapon or a technique hurts."""

    mix: Mix
    """The attributes that it strikes with, in tenths. With 5 or more of dexterity, a weapon is light."""
    force: int = Field(ge=0, le=60)
    """Multiplies the mix."""
    blow: Blow
    """What armour makes of it. A missile weapon is a ranged weapon."""
    nearest: Gap = 1
    """The shortest distance to a target. Neighbours are 1 apart."""
    reach: Gap = 1
    """The longest."""


class Weapon(Strike):
    """Gives its bearer an attack, a blow at a gap and, unless it is ranged, a lunge and a feint."""

    name: Label
    """Shown in the armoury."""
    about: Brief = Field(default="", validate_default=True)
    """Shown in the armoury, below its numbers."""
    sprite: Figure
    """A 16x16 sprite, drawn half a figure in front of its bearer."""
    gun: bool = False
    """Its shots are fast, and fumble tokens lower the mind that fires them."""
    weight: Rank = 0
    """Added to its bearer's weight, and taken from their stealth."""
    price: Coins | None = None
    """With no price, the armoury does not have it."""


class Armour(Model):
    """Its numbers follow from its kind and make."""

    name: Label
    """Shown in the armoury."""
    about: Brief = Field(default="", validate_default=True)
    """Shown in the armoury, below its numbers."""
    kind: Kind
    """Leather and gambeson are light, a cuirass is heavy, and the rest are medium."""
    make: Make = "plain"
    """What it is made of."""
    masterwork: bool = False
    """Adds 1 to its vitality bonus."""
    price: Coins | None = None
    """With no price, the armoury does not have it."""


class TechniqueStrike(Strike):
    """An attack that needs no weapon."""

    aim: Shift = 0
    """Added to the attack."""
    fast: bool = False
    """A slower target can neither dodge nor block it."""
    closes: Literal["power", "dexterity"] | None = None
    """Makes it a charge: a move by this attribute, up to the target, and then the attack."""
    inflicts: Literal["prone", "dropped"] | None = None
    """A hit also floors or disarms."""


class Technique(Model):
    """What a class skill does. Rank 2 doubles its will, force, healing, edge and guards, and so on."""

    will: Rank = 1
    """Its cost. Will is refilled for each fight."""
    free: bool = False
    """It takes no action. Otherwise a strike takes 2, a charge 3 and anything else 1."""
    reaction: bool = False
    """It is used as a minor reaction."""
    strike: TechniqueStrike | None = None
    """Makes it an attack."""
    heals: Small = 0
    """Injuries that it takes off its user."""
    edge: Rank = 0
    """Added to its user's attacks until their next turn."""
    dodge: Guard = 0
    """Against the next attack. A plain dodge is 1."""
    block: Guard = 0
    """Against the next attack. A plain block is 1."""
    effect: OwnEffect | None = None
    """A function in `effects`, from your own Lua. It gets the user, the target and the act."""
