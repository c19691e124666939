"""The stats, kinds and number ranges that duel's TOML is made of."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from cartsmith.engine.content import Box, Refers

Attribute = Literal["power", "dexterity", "vitality", "magic", "mind", "soul"]
Knack = Literal["attack", "shot", "lunge", "feint", "gap", "grapple", "trip", "technique"]
Stat = Literal[Attribute, Knack, "movement", "weight", "will"]
Blow = Literal["slash", "pierce", "blunt", "missile"]
Weight = Literal["light", "medium", "heavy"]
Kind = Literal["leather", "gambeson", "lamellar", "chainmail", "plated_mail", "cuirass"]
Make = Literal["plain", "titanium", "steel", "tungsten", "desert"]
Trick = Literal["feint", "gap", "grapple", "trip", "prepare"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STATS: tuple[Stat, ...] = get_args(Stat)
BLOWS: tuple[Blow, ...] = get_args(Blow)
TRICKS: tuple[Trick, ...] = get_args(Trick)
HIGHEST_ATTRIBUTE = 30
SPACES = 9
HERO = "hero"
"""The first member of the party, to the engine. The fighters are the others."""

Score = Annotated[int, Field(ge=1, le=HIGHEST_ATTRIBUTE)]
Rank = Annotated[int, Field(ge=0, le=HIGHEST_ATTRIBUTE)]
Shift = Annotated[int, Field(ge=-20, le=20)]
Small = Annotated[int, Field(ge=0, le=99)]
Coins = Annotated[int, Field(ge=0, le=999)]
Guard = Annotated[int, Field(ge=0, le=5)]
Gap = Annotated[int, Field(ge=1, lt=SPACES)]
Word = Annotated[str, Field(pattern=r"^[a-z][a-z_]{0,10}$", title="a word of up to 11 of a-z and _")]
Brief = Annotated[str, Box(15, 4)]
Mix = dict[Attribute, Annotated[int, Field(ge=1, le=10)]]
WeaponId = Annotated[str, Refers("weapons")]
ArmourId = Annotated[str, Refers("armours")]
SkillId = Annotated[str, Refers("skills")]
AspectId = Annotated[str, Refers("aspects")]
StuntId = Annotated[str, Refers("stunts")]
ClassId = Annotated[str, Refers("classes")]
FighterId = Annotated[str, Refers("fighters")]
