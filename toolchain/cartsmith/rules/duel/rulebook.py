"""One game's rules in the form that the reference reads."""

from collections.abc import Mapping

from cartsmith.formula import Formula
from cartsmith.rules.duel.acts import basic_acts, every_act, weapon_acts
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.traits import every_trait

UNCONSCIOUS, DEAD = 3, 4


class Rulebook:
    def __init__(self, content: Content, formulas: Mapping[str, Formula]) -> None:
        self.content, self.formulas, self.rulings = content, formulas, content.rulings
        self.most_injuries = UNCONSCIOUS * self.rulings.harm_per_step - 1
        """Between fights: the road never leaves anyone unconscious."""
        self.acts = dict(every_act(content))
        self.supplies = list(content.supplies)
        self.traits = dict(every_trait(content))
        rise, pick_up, move, *closing = basic_acts(self.rulings)
        self.closing_acts = [*(f"supply.{name}" for name in self.supplies), *closing]
        self.opening_acts: dict[str, list[str]] = {}
        """By weapon. A menu is these, then the class skills, then `closing_acts`."""
        for name, weapon in content.weapons.items():
            attack, *others = weapon_acts(name, weapon, self.rulings)
            self.opening_acts[name] = [rise, pick_up, attack, move, *others]

    def calc(self, formula: str, *inputs: int) -> int:
        return int(self.formulas[formula](*inputs))

    def fatigue(self, injuries: int) -> int:
        """0 to 2, `UNCONSCIOUS` or `DEAD`."""
        return injuries // self.rulings.harm_per_step
