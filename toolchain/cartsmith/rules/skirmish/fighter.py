"""A combatant in a battle."""

from dataclasses import dataclass

from cartsmith.engine.dice import Pool
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.sheet import Sheet


@dataclass(eq=False, slots=True)
class Fighter:
    id: int
    in_party: bool
    sheet: Sheet
    cell: int
    hp: int
    sp: int
    held: Action
    """The weapon or spell last used, which gives a defender's kind."""
    ammo: int | None
    tenths: int = 0
    charge: int = 0
    pinned: int = 0
    guarding: bool = False
    fell_in: int | None = None

    @classmethod
    def fresh(cls, number: int, in_party: bool, sheet: Sheet, cell: int) -> "Fighter":
        sp = 0 if sheet.pool else sheet.max_sp
        hp = max(sheet.max_hp - sheet.hp_lost, 1)
        return cls(number, in_party, sheet, cell, hp, sp, sheet.weapon, sheet.weapon.shots)

    def charges_for(self, action: Action) -> int:
        """A spell uses as many stored charges as the SP can pay for."""
        return max(min(self.charge, self.sp // action.cost - 1), 0) if action.kind == "spell" else 0

    def dice_for(self, action: Action) -> Pool:
        return Pool(action.dice + self.charges_for(action) * action.charge_dice, action.sides)
