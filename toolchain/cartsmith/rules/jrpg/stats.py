"""The attributes and stats, and the ranges of the rules' numbers."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from cartsmith.engine.content import Model

Attribute = Literal["pow", "con", "skl", "mnd", "dex", "agi"]
Stat = Literal["attack", "defence", "special", "resistance", "evasion", "dex", "agi"]
Slot = Literal["charm", "armour", "weapon"]
Growth = Literal["automatic", "manual"]
Keep = Literal["lowest", "highest", "mean"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STATS: tuple[Stat, ...] = get_args(Stat)
SLOTS: tuple[Slot, ...] = get_args(Slot)

TOP_LEVEL = 100
TOP_ATTRIBUTE = 255
TOP_STAT = 999
MOST_XP = 99_999_999  # of any curve, so that it fits the screens
MOST_SP = 999_999
MOST_HP = 32_000
FRONT_LINE = 3
MOST_MEMBERS = 4
MOST_FOES = 4
MOST_SKILLS = 16  # for one character, so that what they add cannot overflow
MANUAL_START = 10
MOST_AT_FIRST_LEVEL = 30

Level = Annotated[int, Field(ge=1, le=TOP_LEVEL)]
Score = Annotated[int, Field(ge=1, le=TOP_ATTRIBUTE)]
Power = Annotated[int, Field(ge=1, le=256)]
RankNumber = Annotated[int, Field(ge=1, le=9)]
Spread = Annotated[int, Field(ge=0, le=99)]
Rolls = Annotated[int, Field(ge=1, le=5)]
Adds = dict[Stat, Annotated[int, Field(ge=-TOP_STAT, le=TOP_STAT)]]


class Variation(Model):
    """How far a number strays from 100%, in steps of 1%."""

    spread: Spread
    """The most percent that it strays, either way."""
    rolls: Rolls = 1
    """How many times it is rolled."""
    keep: Keep = "highest"
    """What is kept of several rolls."""


FOR_MANUAL_GROWTH = "set rulings.manual_growth = true"
