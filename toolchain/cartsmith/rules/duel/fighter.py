"""Someone in a fight, and what an attack between two of them comes to."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cartsmith.rules.duel import armour
from cartsmith.rules.duel.acts import Act, Attack
from cartsmith.rules.duel.hero import Condition
from cartsmith.rules.duel.rulebook import UNCONSCIOUS, Rulebook
from cartsmith.rules.duel.sheet import Sheet, tired
from cartsmith.rules.duel.stats import Attribute

FIRST_SHARE, FULL_SHARE = 50, 100


@dataclass(eq=False)
class Combatant:
    id: int
    in_party: bool
    sheet: Sheet
    space: int
    condition: Condition
    book: Rulebook = field(repr=False)
    will: int = 0
    edge: int = 0
    dodge: int = 0
    block: int = 0
    reactions: int = 0
    """Full and major ones since the start of its own turn."""
    waits: int = 0
    tokens: int = 0
    calm: int = 0
    """Turns since the last fumble token."""
    prone: bool = False
    dropped: bool = False
    stunned: bool = False
    off_guard: bool = False
    holder: "Combatant | None" = None
    prepared: str | None = None
    supplies: Counter[str] = field(default_factory=Counter)
    _scores: dict[tuple[Attribute, int, int, int], int] = field(default_factory=dict, repr=False)
    """Tactics ask for the same attributes many times in a turn."""

    @cached_property
    def acts(self) -> list[tuple[int, Act]]:
        """Each with its place on the sheet, from 1."""
        return list(enumerate((self.book.acts[name] for name in self.sheet.acts), 1))

    @property
    def fatigue(self) -> int:
        return self.book.fatigue(self.condition.injuries)

    @property
    def standing(self) -> bool:
        return self.fatigue < UNCONSCIOUS

    @property
    def able(self) -> bool:
        return self.standing and not self.stunned

    @property
    def share(self) -> int:
        """The percentage of power with which it resists a new grapple."""
        return self.book.rulings.off_guard_share if self.off_guard else FIRST_SHARE

    @property
    def plain_attack(self) -> str:
        return f"weapon.{self.sheet.weapon}.attack"

    def current(self, attribute: Attribute) -> int:
        """With armour, fatigue and fumble tokens."""
        key = attribute, self.condition.weary, self.condition.spent, self.tokens
        if key not in self._scores:
            self._scores[key] = self._work_out(attribute)
        return self._scores[key]

    def _work_out(self, attribute: Attribute) -> int:
        score = tired(self.sheet, attribute, self.condition, self.book)
        return self._unsteady(score) if attribute == "dexterity" else score

    def _unsteady(self, score: int) -> int:
        if not self.book.rulings.fumbles:
            return score
        return max(score - self.book.calc("fumble_penalty", self.tokens), 1)

    def might(self, attack: Attack) -> int:
        """Fumble tokens lower mind only for firing a gun."""
        scores = {attribute: self.current(attribute) for attribute in attack.mix}
        if attack.gun and "mind" in scores:
            scores["mind"] = self._unsteady(scores["mind"])
        return sum(scores[attribute] * tenths for attribute, tenths in attack.mix.items()) // 10

    def distance(self, pace: Attribute = "dexterity") -> int:
        """How far one move goes."""
        return self.book.calc("distance", max(self.current(pace) + self.sheet.stat("movement"), 1))

    def reaches(self, attack: Attack, target: "Combatant") -> bool:
        return attack.nearest <= abs(self.space - target.space) <= attack.reach

    def outpaces(self, attack: Attack, target: "Combatant") -> bool:
        """Whether the attack is too fast for a minor dodge or block."""
        return attack.fast and self.current("dexterity") > target.current("dexterity")

    def beside(self, target: "Combatant") -> int:
        """The space where a lunge at the target ends."""
        return target.space + (1 if self.space >= target.space else -1)


class Forecast(NamedTuple):
    chance: int
    """In percent."""
    harm: int
    force: int
    protection: int


def forecast(attacker: Combatant, act: Act, target: Combatant, share: int | None = None) -> Forecast:
    """Changes nothing. `share` is the percentage of power that resists a grapple, if not the usual one."""
    book, attack = attacker.book, act.attack
    assert attack, "only an attack has a forecast"
    might = attacker.might(attack)
    power, vitality, weight = target.current("power"), target.current("vitality"), target.sheet.stat("weight")
    if attack.knack == "grapple":
        defence = book.calc("grapple_resistance", power, weight, share or target.share)
    elif attack.knack == "trip":
        defence = book.calc("trip_resistance", vitality, weight)
    else:
        defence = book.calc("evasion", target.current("dexterity"), target.dodge)
    skill = might + attack.aim + attacker.sheet.stat(attack.knack) + attacker.edge

    force, suit = might * attack.force, book.content.armours[target.sheet.armour]
    holds = target.condition.wear + force < armour.durability(suit, book.rulings)
    counts = holds and attack.knack != "gap"
    protection = armour.protection(suit, attack.blow, attack.light, book.rulings) if counts else 0
    harm = book.calc("harm", force, vitality + protection, power, target.block)
    return Forecast(book.calc("chance", skill - defence), harm, force, protection)
