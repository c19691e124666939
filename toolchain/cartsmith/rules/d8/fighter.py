"""Fighters, their pools, and the rolls that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cartsmith.engine.dice import Dice, Faces, Pool
from cartsmith.engine.protocol import Event
from cartsmith.rules.d8.content import DEFENCE, Action, Item
from cartsmith.rules.d8.events import Rolled, Rule

SIDES = 8
SUCCESSES = (-1, 0, 0, 1, 1, 1, 1, 1)
WITH_CRITICALS = tuple((score, int(face == SIDES)) for face, score in enumerate(SUCCESSES, 1))
FOURS = (-1, 0, 0, 0, 0, 0, 0, 1)
"""What each face does to the take-4 pool."""
ONE_DIE = Pool(1, SIDES, SUCCESSES, explodes=True)
HERO = 1


class Roll(NamedTuple):
    successes: int
    criticals: int


@dataclass(kw_only=True, eq=False)
class Fighter:
    """The hero, or an enemy. Distance and cover are places in DISTANCES and COVERS."""

    id: int
    name: str = ""
    dice: Mapping[str, int] = field(default_factory=dict)
    max_hp: int = 1
    hp: int = 1
    abilities: Sequence[str] = ()
    items: Sequence[Item] = ()
    distance: int = 0
    cover: int = 0
    curse: int = 0
    fours: int = 0
    taking: int = 0
    """The 4s to be taken in their next roll."""


def pool(who: Fighter, attribute: str, skill: str | None = None, untrained: int = 0, extra: int = 0) -> int:
    bonus = max((item.bonus.get(key, 0) for item in who.items for key in (attribute, skill or "")), default=0)
    training = who.dice.get(skill or "", 0) or -untrained
    return max(who.dice[attribute] + training + bonus + extra - who.curse, 1)


def pools(who: Fighter, action: Action) -> list[int]:
    """None if it needs no roll, and two for a feat, magic first."""
    attributes = ["magic" if action.feat else None, action.attribute]
    return [pool(who, name, action.skill, action.untrained, action.dice) for name in attributes if name]


def opposing_pool(target: Fighter, action: Action) -> int:
    """0 if the action is not opposed."""
    if action.attack:
        return pool(target, "quick", DEFENCE)
    return pool(target, action.against) if action.against else 0


def pool_rules(who: Fighter, action: Action) -> set[Rule]:
    """The rules that shape the pool."""
    trained = who.dice.get(action.skill or "", 0)
    helping = sum(action.attribute in item.bonus or action.skill in item.bonus for item in who.items)
    applies = {
        Rule.SKILL: trained,
        Rule.UNTRAINED: action.untrained and not trained,
        Rule.ITEM_BONUS: helping,
        Rule.BEST_ITEM: helping > 1,
        Rule.LAST_DIE: (who.curse or action.untrained) and pools(who, action)[0] == 1,
    }
    return {rule for rule, applied in applies.items() if applied}


class Table:
    """Where the dice are rolled. It keeps the take-4 pools, and notes what happens."""

    def __init__(self, dice: Dice) -> None:
        self.events: list[Event] = []
        self.reached: set[Rule] = set()
        self._dice = dice

    def roll(self, who: Fighter, count: int) -> Roll:
        rolled = Pool(count - who.taking, SIDES, WITH_CRITICALS, explodes=True)
        (successes, criticals), [faces] = self._dice.decide(tuple, rolled)
        result = Roll(successes + who.taking, criticals)
        self._note(who, faces)
        return result

    def margin(self, who: Fighter, count: int, mark: int) -> int:
        """1 if the roll's successes pass the mark, 0 if they equal it, else -1."""
        rest = mark - who.taking
        rolled = Pool(count - who.taking, SIDES, SUCCESSES, explodes=True)
        sign, [faces] = self._dice.decide(lambda successes: (successes > rest) - (successes < rest), rolled)
        self._note(who, faces)
        return int(sign)

    def task(self, who: Fighter, count: int, need: int) -> bool:
        return self.margin(who, count, need) >= 0

    def opposed(self, who: Fighter, successes: int, rival: Fighter, count: int) -> bool:
        """Whether successes that are already rolled beat the rival's pool."""
        if theirs := self.margin(rival, count, successes):
            return theirs < 0
        self.reached.add(Rule.TIE_BREAK)
        won, faces = self._dice.settle(lambda a, b: None if a == b else a > b, ONE_DIE, ONE_DIE)
        for own, other in zip(*map(_single_dice, faces), strict=True):
            self._note(who, own)
            self._note(rival, other)
        return bool(won)

    def attack(self, who: Fighter, count: int, modifier: int, target: Fighter, defence: int) -> int:
        """The damage, which is 0 for a miss."""
        successes, criticals = self.roll(who, count)
        successes += modifier
        if successes < 1:
            self.reached.add(Rule.NO_SUCCESSES)
            return 0
        if not self.opposed(who, successes, target, defence):
            return 0
        if criticals:
            self.reached.add(Rule.CRITICAL_DAMAGE)
        return successes + criticals

    def _note(self, who: Fighter, faces: Faces) -> None:
        self.events.append(Rolled(who.id, (4,) * who.taking + faces))
        fours = who.fours - who.taking + sum(FOURS[face - 1] for face in faces)
        applies = {
            Rule.EXPLOSION: SIDES in faces,
            Rule.ONE: 1 in faces,
            Rule.TAKE_FOUR: who.taking,
            Rule.POOL_EMPTY: who.id == HERO and fours < 0,
        }
        self.reached.update(rule for rule, applied in applies.items() if applied)
        who.fours, who.taking = max(fours, 0), 0


def _single_dice(faces: Faces) -> list[Faces]:
    """Splits the faces of several one-die rolls. Each ends with the first face that is no 8."""
    ends = [place for place, face in enumerate(faces, 1) if face != SIDES]
    return [faces[start:end] for start, end in zip([0, *ends], ends, strict=False)]
