"""What happens in a scene, and the rules that can apply. The hero is 1, and a beat's enemies count from 2."""

from enum import StrEnum
from typing import NamedTuple

from cartsmith.engine.dice import Faces


class Began(NamedTuple):
    pass


class Used(NamedTuple):
    who: int
    action: str
    target: int


class Rolled(NamedTuple):
    who: int
    faces: Faces
    """Any 4s that were taken come first."""


class Succeeded(NamedTuple):
    pass


class Failed(NamedTuple):
    pass


class HpChanged(NamedTuple):
    who: int
    change: int
    """In full, although HP stops at 0 and at its maximum."""


class Rule(StrEnum):
    EXPLOSION = "an 8 brings one more die"
    ONE = "a 1 takes away a success"
    TAKE_FOUR = "a 4 is taken"
    TAKE_FOUR_IN_DEFENCE = "a 4 is taken in defence"
    POOL_EMPTY = "the take-4 pool stops at 0"
    SKILL = "a fitting skill adds dice"
    UNTRAINED = "an untrained attempt"
    ITEM_BONUS = "an item adds dice"
    BEST_ITEM = "only the best item counts"
    LAST_DIE = "a pool keeps its last die"
    TASK_DONE = "a task succeeds"
    TASK_FAILED = "a task fails"
    FEAT_DONE = "a feat succeeds"
    FEAT_HALF_DONE = "a feat fails on its second roll"
    OPPOSED = "an opposed check"
    TIE_BREAK = "a tie is broken"
    NO_SUCCESSES = "an attack with less than 1 success misses"
    CRITICAL_DAMAGE = "criticals add damage"
    SPECIAL_DAMAGE = "a special attack deals damage from the scale"
    DISTANCE = "an attack from afar"
    COVER = "an attack on someone behind cover"
    MOVE = "the distance changes"
    HAZARD = "a hazard"
    HEAL = "healing"
    CURSE = "a curse"
    LIFT = "a curse is lifted"
    SKIP = "a beat is passed over"
    OUTDRAWN = "a quicker enemy goes first"
    VICTORY = "a victory"
    DEFEAT = "a defeat"
