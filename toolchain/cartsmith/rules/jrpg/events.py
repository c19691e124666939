"""What happens in a battle, and the rules that can apply. Fighters are numbered from 1, the party first."""

from enum import StrEnum
from typing import Literal, NamedTuple


class Used(NamedTuple):
    who: int
    move: str


class Missed(NamedTuple):
    target: int


class HpChanged(NamedTuple):
    who: int
    amount: int
    """The whole blow or healing, even where less would do."""
    cause: Literal["critical", "glancing", "status"] | None


class Fell(NamedTuple):
    who: int


class Resisted(NamedTuple):
    target: int


class Gained(NamedTuple):
    who: int
    slot: int


class Felt(NamedTuple):
    """A status, as its bearer's turn begins."""

    who: int
    slot: int


class Said(NamedTuple):
    """By the actor's script. The cart also gives the speaker and the words."""


class Rule(StrEnum):
    INITIATIVE_TIE = "a tie in initiative"
    OWN_INITIATIVE = "a changed initiative"
    OWN_VARIATION = "a changed variation"
    KEEP_HIGHEST = "the highest of several rolls"
    KEEP_LOWEST = "the lowest of several rolls"
    KEEP_MEAN = "the mean of several rolls"
    NO_TP = "a skill lacks its TP"
    HIT = "a weapon hit"
    CRITICAL = "a critical hit"
    GLANCING = "a glancing blow"
    MISS = "a weapon miss"
    SKILL_HIT = "a skill hits"
    SKILL_MISS = "a skill misses"
    LEAST_DAMAGE = "a blow of the least damage"
    MOST_DAMAGE = "a blow at the cap"
    EVERYONE = "a move reaches several"
    HEAL = "healing"
    REVIVE = "a revival"
    CURE = "an ailment is cured"
    AILMENT_DAMAGE = "an ailment's damage"
    AILMENT_SIZE = "an ailment lowers a stat"
    AILMENT_DURATION = "an ailment's strength sets its duration"
    RESISTED = "an ailment has no strength"
    TURN_LOST = "a turn is lost"
    BOON = "a boon"
    STATUS_ENDS = "a status wears off"
    VICTORY = "a victory"
    DEFEAT = "a defeat"
