"""What happens in a battle, and the rules that can apply. Fighters are numbered from 1, the party first."""

from enum import StrEnum
from typing import NamedTuple

from cartsmith.engine.dice import Faces

NO_STATUS = {"aura": "no aura", "ailment": "no ailment"}


class Rolled(NamedTuple):
    """Pools come in pairs: attacker then defender or, in turn zero, party then enemy."""

    who: int
    faces: Faces


class Used(NamedTuple):
    who: int
    ability: str


class Missed(NamedTuple):
    target: int


class Hurt(NamedTuple):
    who: int
    change: int


class Healed(NamedTuple):
    who: int
    change: int


class Regained(NamedTuple):
    who: int
    change: int


class Given(NamedTuple):
    """An aura or an ailment. Being given one of NO_STATUS ends what was held."""

    who: int
    status: str


class Said(NamedTuple):
    """A script speaks."""


class Checked(NamedTuple):
    who: int
    status: str
    d256: int


class Rule(StrEnum):
    TURN_ZERO_WON = "turn zero gives an aura"
    TURN_ZERO_TIED = "turn zero is tied"
    INVISIBLE = "an invisible foe cannot be attacked"
    FLAT_FOOTED = "the flat-footed cannot attack"
    SURE_MISS = "a miss with no roll"
    SURE_HIT = "a hit with no roll"
    ATTACK_LEADS = "the attacker adds dice"
    DEFENCE_LEADS = "the defender adds dice"
    LARGE_DIE = "larger dice"
    WEIRD = "a weird attack"
    AILMENT_LANDS = "an ailment lands"
    AILMENT_RESISTED = "an ailment is resisted"
    SECOND_AILMENT = "a second ailment adds the weapon bonus"
    WEAK_BLOW = "force under half of defence"
    PLAIN_BLOW = "force close to defence"
    STRONG_BLOW = "force over twice defence"
    EXTRA_DAMAGE = "an extra-damage aura"
    STRIP = "an aura is stripped"
    HEAL = "healing"
    REVIVE = "a revival"
    CURE = "an ailment is cured"
    GATHER = "troops are gathered"
    SPEND = "troops are spent"
    HARM = "damage over time"
    GRACE = "something just gained skips its d256"
    AURA_STAYS = "an aura stays"
    AURA_ENDS = "an aura ends"
    AILMENT_STAYS = "an ailment stays"
    AILMENT_ENDS = "an ailment ends"
    VICTORY = "a victory"
    DEFEAT = "a defeat"
