"""One move on one target: its chances, its luck, and what it comes to."""

from fractions import Fraction
from typing import Literal, NamedTuple

from cartsmith.engine.dice import Dice, Pool
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.stats import Variation

Number = int | Fraction
Landing = Literal["plain", "critical", "glancing", "miss"]

PERCENT_DIE = Pool(1, 10_000)


class Forecast(NamedTuple):
    base: Number | None
    """The damage or healing before any luck."""
    hit_percent: Number
    critical_percent: Number | None = None
    """Only a weapon or unarmed attack has one."""
    critical_multiplier: Number = 1


class Blow(NamedTuple):
    landing: Landing
    amount: int | None


def chance(percent: Number, dice: Dice) -> bool:
    """Rolled in hundredths of a percent."""
    highest = int(percent * 100)
    return bool(dice.decide(lambda face: face <= highest, PERCENT_DIE)[0])


def vary(variation: Variation, dice: Dice) -> int:
    """A whole percentage around 100."""
    rolls, sides = variation.rolls, 2 * variation.spread + 1
    if variation.keep == "mean":
        face, _ = dice.decide(lambda total: total // rolls, Pool(rolls, sides))
    else:
        face, _ = dice.decide(int, Pool(rolls, sides, keeps=variation.keep))
    return 99 - variation.spread + int(face)


def weapon_forecast(
    *, attack: int, level: int, dex: int, pow: int, defence: int, agi: int, book: Rulebook
) -> Forecast:
    """A plain attack. `defence` and `agi` are the target's."""
    formulas = book.formulas
    return Forecast(
        formulas["attack_damage"](attack, level, defence),
        formulas["hit_percent"](dex, agi),
        formulas["critical_percent"](dex),
        formulas["critical_multiplier"](pow),
    )


def skill_forecast(
    *, special: int, power: int | None, level: int, resistance: int, evasion: int | None, book: Rulebook
) -> Forecast:
    """Help meets no resistance and no evasion."""
    formulas = book.formulas
    return Forecast(
        power and formulas["skill_damage"](special, power, level, resistance),
        100 if evasion is None else formulas["skill_hit_percent"](special, evasion),
    )


def land(forecast: Forecast, dice: Dice) -> Landing:
    hit = chance(forecast.hit_percent, dice)
    if forecast.critical_percent is not None and chance(forecast.critical_percent, dice):
        return "critical" if hit else "glancing"
    return "plain" if hit else "miss"


def roll_blow(forecast: Forecast, variation: Variation, book: Rulebook, dice: Dice) -> Blow:
    landing, base = land(forecast, dice), forecast.base
    if landing == "miss" or base is None:
        return Blow(landing, None)
    if landing == "glancing":
        base = book.formulas["glancing_damage"](base)
    factor = forecast.critical_multiplier if landing == "critical" else 1
    return Blow(landing, book.formulas["blow"](base, factor, vary(variation, dice)))
