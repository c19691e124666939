"""Who is where, and what that allows. Asking changes nothing."""

from collections.abc import Mapping, Sequence
from typing import Literal

from cartsmith.rules.skirmish.actions import CHARGE, RELOAD, Action
from cartsmith.rules.skirmish.content import Rulings
from cartsmith.rules.skirmish.fighter import Fighter
from cartsmith.rules.skirmish.grid import CELLS, Field, distance

Flaw = Literal["pinned", "sp", "hp", "charge", "stock"]


class Board:
    def __init__(
        self, field: Field, fighters: Sequence[Fighter], rulings: Rulings, supplies: Mapping[Action, int]
    ) -> None:
        self.field, self.rulings = field, rulings
        self.fighters = list(fighters)
        """In listing order. Fallen players stay; fallen enemies and those who escape do not."""
        self.supplies = dict(supplies)
        """How many are left of each."""
        self._brought = [supply for supply, count in supplies.items() if count]

    def at(self, cell: int) -> Fighter | None:
        return next((who for who in self.fighters if who.cell == cell), None)

    def is_free(self, cell: int) -> bool:
        return self.field.is_open(cell) and not self.at(cell)

    def standing(self, in_party: bool) -> list[Fighter]:
        return [who for who in self.fighters if who.in_party == in_party and who.hp]

    def steps(self, who: Fighter, start: int, most: int = len(CELLS)) -> dict[int, int]:
        """How far each cell is for this walker. Only foes who are standing bar the way."""
        foes = {foe.cell for foe in self.standing(not who.in_party)}
        return self.field.steps_from(start, who.sheet.speed, foes, most)

    def actions(self, who: Fighter) -> Sequence[Action]:
        """An empty weapon turns the attack into reload. The party's supplies come last."""
        own = [RELOAD, *who.sheet.actions[1:]] if who.ammo == 0 else who.sheet.actions
        return [*own, *self._brought] if self._brought and who.in_party else own

    def flaw(self, who: Fighter, action: Action) -> Flaw | None:
        """Why the action cannot be used, on any target."""
        if action.needs_legs and who.pinned:
            return "pinned"
        if action.cost > who.sp:
            return "sp"
        if action.hp_cost >= who.hp:
            return "hp"
        if action is CHARGE and who.charge >= self.rulings.most_charges:
            return "charge"
        if action.is_supply and not self.supplies[action]:
            return "stock"
        return None

    def targets(self, who: Fighter, action: Action) -> list[int]:
        """The cells that the action can be aimed at, in order."""
        if self.flaw(who, action):
            return []
        if action.aim == "ground":
            taken = {other.cell for other in self.fighters}
            return sorted(
                filter(self.field.is_open, self.steps(who, who.cell, who.sheet.move).keys() - taken)
            )
        if action.aim == "helpless":
            fit = [other for other in self.fighters if other.in_party and (other.pinned or not other.hp)]
        else:
            fit = self.standing(who.in_party == (action.aim == "ally"))
        return sorted(other.cell for other in fit if action.reaches(who.cell, other.cell))

    def reached_by(self, action: Action, target: Fighter) -> list[Fighter]:
        """The target, and those of its side who are in the blast."""
        side = self.standing(target.in_party)
        return [who for who in side if distance(who.cell, target.cell) <= action.blast]
