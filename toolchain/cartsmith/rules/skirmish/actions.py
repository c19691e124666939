"""Everything that a command can be: a weapon, a spell, a trick, a supply, or one of the plain commands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from cartsmith.engine.content import Ref
from cartsmith.rules.skirmish.content import Blow, Command, Content, Harm, Item, Kind, Trick
from cartsmith.rules.skirmish.grid import CELLS, distance

RANGES: Mapping[str, tuple[int, int]] = {"melee": (1, 3), "ranged": (2, 9), "spell": (1, 6)}


@dataclass(frozen=True, kw_only=True, slots=True)
class Action:
    id: Ref
    command: Command
    aim: Literal["foe", "ally", "helpless", "ground"] = "ally"
    """With no range, the only ally in reach is the actor."""
    nearest: int = 0
    farthest: int = 0
    ends_turn: bool = False
    needs_legs: bool = False
    """The immobilised cannot do it."""
    kind: Kind | None = None
    dice: int = 0
    sides: int = 0
    hits: int = 0
    damage: Harm = "melee"
    cost: int = 0
    hp_cost: int = 0
    shots: int | None = None
    charge_dice: int = 0
    blast: int = 0
    pins: int | None = None
    pushes: bool = False
    heal: int | None = None
    is_supply: bool = False

    def reaches(self, start: int, cell: int) -> bool:
        return self.nearest <= distance(start, cell) <= self.farthest


def _plain(command: Command, **fields: Any) -> Action:
    return Action(id=Ref("commands", command), command=command, **fields)


MOVE = _plain("move", aim="ground", farthest=CELLS.stop, needs_legs=True)
GUARD = _plain("guard", ends_turn=True)
RELOAD = _plain("reload", ends_turn=True)
CHARGE = _plain("charge", ends_turn=True)
FLEE = _plain("flee", needs_legs=True)
RESCUE = _plain("rescue", aim="helpless", nearest=1, farthest=1, needs_legs=True)
COMMANDS = MOVE, GUARD, RELOAD, CHARGE, FLEE, RESCUE


def _blow(blow: Blow) -> dict[str, Any]:
    dice, sides = map(int, (blow.dice or "0d0").split("d"))
    return {"dice": dice, "sides": sides} | {
        name: getattr(blow, name) for name in ("hits", "cost", "blast", "pins", "pushes")
    }


def weapon_action(name: str, item: Item) -> Action:
    assert item.kind in ("melee", "ranged", "spell"), f"{name} is not a weapon"
    fields = _blow(item)
    nearest = RANGES[item.kind][0]
    if item.kind == "spell":
        fields["charge_dice"] = fields["dice"] if item.charge_dice is None else item.charge_dice
    return Action(
        id=Ref("items", name),
        command="attack",
        aim="foe",
        kind=item.kind,
        nearest=nearest,
        farthest=item.range or nearest,
        damage=item.damage or ("elemental" if item.kind == "spell" else "melee"),
        shots=item.shots,
        **fields,
    )


def trick_action(name: str, trick: Trick) -> Action:
    return Action(
        id=Ref("tricks", name),
        command="trick",
        aim="foe" if trick.dice else "ally",
        nearest=1 if trick.dice else 0,
        farthest=1 if trick.range is None else trick.range,
        damage=trick.damage or "melee",
        hp_cost=trick.hp_cost,
        heal=trick.heal,
        **_blow(trick),
    )


def weapons(content: Content) -> dict[str, Action]:
    """Spells included."""
    return {name: weapon_action(name, item) for name, item in content.items.items() if item.kind in RANGES}


def tricks(content: Content) -> dict[str, Action]:
    return {name: trick_action(name, trick) for name, trick in content.tricks.items()}


def supplies(content: Content) -> dict[str, Action]:
    """Each is its trick, paid for with itself."""
    return {
        name: replace(tricks(content)[item.ability], id=Ref("items", name), cost=0, hp_cost=0, is_supply=True)
        for name, item in content.items.items()
        if item.ability
    }
