"""The names and ranges that the rest of a bms game is written in."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from cartsmith.engine.content import (
    Refers,
)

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
