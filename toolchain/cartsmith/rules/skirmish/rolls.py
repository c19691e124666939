"""Every roll of the rules, and the sums of an attack. Nothing here changes a fighter."""

from collections.abc import Mapping

from cartsmith.engine.dice import Dice, Pool
from cartsmith.rules.skirmish.content import Harm, Kind, Rulings
from cartsmith.rules.skirmish.fighter import Fighter

BEATS: Mapping[Kind, Kind] = {"melee": "ranged", "ranged": "spell", "spell": "melee"}
TO_HIT, TO_FLEE, TO_RISE = 5, 25, 85
GUARD_DIVISOR = 5
TWO_D20 = Pool(2, 20)


def advantage(attacker: Kind | None, defender: Kind | None) -> int:
    """1 if the attacker has it, -1 if the defender has. A trick has no kind."""
    if attacker is None or defender is None:
        return 0
    return (BEATS[attacker] == defender) - (BEATS[defender] == attacker)


def hit_bonus(skill: int, speed: int, edge: int) -> int:
    return skill * (2 if edge > 0 else 1) - speed * (2 if edge < 0 else 1)


def roll_hit(bonus: int, dice: Dice) -> bool:
    return _reach(TO_HIT, TWO_D20, bonus, dice)[0]


def roll_critical(luck: int, rulings: Rulings, dice: Dice) -> bool:
    if rulings.critical == "percent":
        # In thirds of a percent, so that the chance is exact.
        return _at_most(3 + luck, 300, dice)
    return _reach(20, Pool(1, 20), luck // 8, dice)[0]


def damage_taken(damage: int, harm: Harm, target: Fighter) -> int:
    """What is left of a hit after guard and resilience. The odd point of mixed damage is melee."""
    elemental = {"melee": 0, "mixed": damage // 2, "elemental": damage}[harm]
    divisor = GUARD_DIVISOR if target.guarding else 1
    parts = (
        (damage - elemental) // divisor - target.sheet.melee_resilience,
        elemental // divisor - target.sheet.elemental_resilience,
    )
    return max(sum(part for part in parts if part > 0), 1)


def _reach(needed: int, pool: Pool, bonus: int, dice: Dice) -> tuple[bool, int]:
    made, [faces] = dice.decide(lambda total: total + bonus >= needed, pool)
    return made, sum(faces) + bonus


def _at_most(highest: int, sides: int, dice: Dice) -> bool:
    return bool(dice.decide(lambda face: face <= highest, Pool(1, sides))[0])


def roll_flight(speed: int, enemy_speed: int, dice: Dice) -> tuple[bool, int]:
    """Whether it succeeds, and the total."""
    return _reach(TO_FLEE, TWO_D20, speed - enemy_speed, dice)


def roll_recovery(will: int, dice: Dice) -> tuple[bool, int]:
    """Whether it succeeds, and the total."""
    return _reach(TO_RISE, Pool(5, 20), 2 + will // 4, dice)


def roll_lucky_find(total_luck: int, rulings: Rulings, dice: Dice) -> bool:
    return _at_most(total_luck, rulings.loot_die, dice)
