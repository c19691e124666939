"""Finds the variables and statements that bear on where the party can go. Side quests and talk fall away."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cartsmith.engine.items import MONEY
from cartsmith.engine.maps.layout import Cell
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.shop import offer_for
from cartsmith.proof.places import Places
from cartsmith.script import Script, tree
from cartsmith.script.tree import Block, Call, Local, Statement, Var


class Goal(NamedTuple):
    """The ending, unless it names a thing or an encounter."""

    thing: str | None = None
    fight: str | None = None


def stock_name(item: str) -> str:
    """An item's count as a variable."""
    return MONEY if item == MONEY else f"items.{item}"


class Slice:
    def __init__(
        self, scripts: Scripts, places: Places, goal: Goal, wanted: Iterable[str], every_thing: bool
    ) -> None:
        self._scripts, self._goal = scripts, goal
        self.names: dict[str, None] = {}
        """The variables that matter."""
        self._kept: set[int] = set()
        self._waiting: dict[str, list[Script]] = {}
        self._new: list[str] = []
        content = scripts.content
        self.sellable = {
            item: paid for item in content.items if (paid := offer_for(content, item)) is not None
        }
        self._wares = {str(item) for call in scripts.calls("shop") for item in call.arguments}

        self._cell_of = {
            scripts.uses[thing]: cell for cell, things in places.things.items() for thing in things
        }
        self._things, self.cells = places.things, set[tuple[str, Cell]]()
        for cell, things in places.things.items():
            if every_thing or cell in places.gates or goal.thing in things:
                self._keep_cell(cell)
        for script in scripts.by_key.values():
            for name in self._written(script):
                self._waiting.setdefault(name, []).append(script)
            self._slice(script)
        self._want(wanted)
        while self._new:
            for script in self._waiting.pop(self._new.pop(), ()):
                self._slice(script)

    def keeps(self, statement: Statement) -> bool:
        return id(statement) in self._kept

    def fight_matters(self, encounter: str) -> bool:
        scripts = self._scripts
        loot = scripts.content.encounters[encounter].loot
        is_scripted = encounter in scripts.before or encounter in scripts.after
        return is_scripted or encounter == self._goal.fight or self._any(map(stock_name, loot))

    def _any(self, names: Iterable[str]) -> bool:
        return any(name in self.names for name in names)

    def _want(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.names:
                self.names[name] = None
                self._new.append(name)
                if name.removeprefix("items.") in self._wares:
                    self._want([MONEY])
                if name == MONEY and self._wares:
                    self._want(stock_name(item) for item, paid in self.sellable.items() if paid)

    def _keep_cell(self, cell: tuple[str, Cell]) -> None:
        if cell not in self.cells:
            self.cells.add(cell)
            for thing in self._things[cell]:
                if condition := self._scripts.conditions.get(thing):
                    self._want(_read(tree.leaves(condition.node)))

    def _written(self, script: Script) -> set[str]:
        return {*script.writes, *(name for call in script.calls for name in self._goods(call))}

    def _goods(self, call: Call) -> Iterator[str]:
        """Those that it can change."""
        items: Iterable[object] = ()
        if call.name in ("give", "take"):
            items = call.arguments[:1]
        elif call.name == "shop":
            items = MONEY, *call.arguments, *self.sellable
        elif call.name == "fight":
            items = self._scripts.content.encounters[str(call.arguments[0])].loot
        return (stock_name(str(item)) for item in items)

    def _slice(self, script: Script) -> bool:
        needed: set[str] = set()
        while True:  # a loop can carry a local, or a return, back to an earlier line
            size = len(self._kept)
            matters = self._block(script.body, needed, later=False)
            if size == len(self._kept):
                break
        if matters and script in self._cell_of:
            self._keep_cell(self._cell_of[script])
        return matters

    def _block(self, block: Block, needed: set[str], later: bool) -> bool:
        """`later`: whether a return here would skip anything that matters. `needed` are locals."""
        matters = False
        for statement in reversed(block):
            if self._matters(statement, needed, later or matters) or self.keeps(statement):
                matters = True
                self._kept.add(id(statement))
                leaves = list(tree.leaves(node)) if (node := tree.expression(statement)) else []
                needed.update(leaf.name for leaf in leaves if isinstance(leaf, Local))
                self._want(_read(leaves))
        return matters

    def _matters(self, statement: Statement, needed: set[str], later: bool) -> bool:
        match statement:
            case tree.Set(place):
                return place.name in (needed if isinstance(place, Local) else self.names)
            case tree.Do(call) if call.name == "fight":
                return self.fight_matters(str(call.arguments[0]))
            case tree.Do(call):
                return call.name in ("go", "finish") or self._any(self._goods(call))
            case tree.If(_, then, otherwise):
                return self._block(then, needed, later) | self._block(otherwise, needed, later)
            case tree.Repeat(body=body):
                return self._block(body, needed, later or self.keeps(statement))
            case tree.Run(script):
                return self._slice(script)
        return later


def _read(leaves: Iterable[tree.Leaf]) -> Iterator[str]:
    for leaf in leaves:
        if isinstance(leaf, Var):
            yield leaf.name
        elif isinstance(leaf, Call) and leaf.name == "has":
            yield stock_name(str(leaf.arguments[0]))
