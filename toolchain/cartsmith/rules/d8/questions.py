"""What `cartsmith odds` can be asked about a d8 game."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.dice import Dice
from cartsmith.errors import BadInput
from cartsmith.rules.d8.content import COVERS, DISTANCES, Content, Cover, Distance
from cartsmith.rules.d8.fighter import HERO, Fighter, Table
from cartsmith.rules.d8.hero import Hero

Rules = protocol.RuleSet[Content, Any, Hero]
Count = Annotated[int, Field(ge=1, le=40)]
Taken = Annotated[int, Field(ge=0, le=40)]


def _roller(taken: int, dice: int, key: str = "take") -> Fighter:
    if taken > dice:
        raise BadInput.of(f"{taken} 4s cannot be taken in a pool of {dice}", key=key)
    return Fighter(id=HERO, fours=taken, taking=taken)


class _Pool(protocol.Question):
    dice: Count = 5
    """The pool."""
    take: Taken = 0
    """How many of its dice take 4."""


class Roll(_Pool):
    """The net successes and the criticals of one pool."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        return table.roll(who, self.dice)._asdict()


class Task(_Pool):
    """The chance of the successes that a task needs."""

    need: Count = 2
    """The successes needed."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        return {"success": table.task(who, self.dice, self.need)}


class Feat(Task):
    """The chance of a feat. Any 4s are taken in the magic pool."""

    magic: Count = 3
    """The magic pool."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.magic)
        return {"success": all(table.task(who, count, self.need) for count in (self.magic, self.dice))}


class Opposed(_Pool):
    """The chance of winning an opposed check."""

    against: Count = 3
    """The other side's pool."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        successes = table.roll(who, self.dice).successes
        return {"success": table.opposed(who, successes, _roller(0, self.against), self.against)}


class Attack(_Pool):
    """The chance to hit, and the damage."""

    defence: Count = 3
    """The defender's pool."""
    defence_take: Taken = 0
    """How many of the defender's dice take 4."""
    distance: Distance = "near"
    """close, near, far, very_far, extremely_far or impossible."""
    cover: Cover = "none"
    """none, shielded, brick_wall, magic_wall or impossible."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        target = _roller(self.defence_take, self.defence, "defence_take")
        modifier = rules.formulas["attack_modifier"](DISTANCES.index(self.distance), COVERS.index(self.cover))
        damage = table.attack(who, self.dice, modifier, target, self.defence)
        return {"hit": damage > 0, "damage": damage}
