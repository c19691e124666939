"""What happens in a battle, and the rules that can apply. Fighters are numbered from 1, the party first."""

from enum import StrEnum
from typing import NamedTuple


class TurnBegan(NamedTuple):
    who: int


class Used(NamedTuple):
    who: int
    action: str
    cell: int


class Moved(NamedTuple):
    who: int
    cell: int


class Missed(NamedTuple):
    who: int


class Hurt(NamedTuple):
    who: int
    change: int


class Critical(NamedTuple):
    who: int
    change: int


class Paid(NamedTuple):
    who: int
    change: int


class Healed(NamedTuple):
    who: int
    change: int


class Pinned(NamedTuple):
    who: int


class Fell(NamedTuple):
    who: int


class RecoveryRoll(NamedTuple):
    who: int
    total: int


class Rose(NamedTuple):
    who: int
    change: int


class FleeRoll(NamedTuple):
    who: int
    total: int


class Escaped(NamedTuple):
    """The actor leaves the field, and `who` is the actor or the friend whom they carry."""

    who: int


class Rule(StrEnum):
    AMBUSH = "an ambush"
    TWO_COMMANDS = "two commands"
    TURN_CUT_SHORT = "a turn ends with a command left"
    SP_RECOVERS = "SP recovers"
    POOL_FILLS = "a themed pool fills"
    POOL_DRAINS = "a themed pool drains"
    MOVE = "a move"
    VAULT = "an acrobatic obstacle is crossed"
    TOO_SLOW = "an acrobatic obstacle bars the way"
    RELOAD = "a reload"
    CHARGED_SPELL = "a charged spell"
    SP_TRICK = "a trick paid in SP"
    HP_TRICK = "a trick paid in HP"
    HEAL = "healing"
    ATTACKER_ADVANTAGE = "the attacker has the advantage"
    DEFENDER_ADVANTAGE = "the defender has the advantage"
    MISS = "a miss"
    CRITICAL = "a critical hit"
    GUARDED = "a hit on a guard"
    MELEE_DAMAGE = "melee damage"
    ELEMENTAL_DAMAGE = "elemental damage"
    MIXED_DAMAGE = "mixed damage"
    SEVERAL_HITS = "an attack of several hits"
    BLAST = "a blast reaches several"
    PIN = "someone is immobilised"
    PUSH = "someone is pushed"
    FLEE_ROLLED = "a flight with a roll"
    FLEE_FAILS = "a flight fails"
    FLEE_FREE = "a flight with no roll"
    RESCUE = "a rescue"
    STAYS_DOWN = "a recovery roll fails"
    RISES = "a recovery roll succeeds"
    VICTORY = "a victory"
    DEFEAT = "a defeat"
    ESCAPE = "the party gets away"
