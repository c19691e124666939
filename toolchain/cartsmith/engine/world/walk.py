"""The reference for a world: what a step does, and what each call of a script means. Every fight is won.

walk = Walk.new(game.scripts, player)
for way in walk.paths()["cellar.chest"]:
    walk.step(way)
"""

from collections import Counter, deque
from collections.abc import Hashable, Sequence
from copy import copy
from typing import Any, NamedTuple, Protocol, Self

from cartsmith.engine.camp import Camp, after_joining, after_leaving
from cartsmith.engine.items import MONEY
from cartsmith.engine.maps.layout import WAYS, Cell
from cartsmith.engine.world.scripts import Scripts
from cartsmith.script import Script, evaluate, run


class Player(Protocol):
    """Whatever a script does not decide for itself."""

    def answer(self, question: str, choices: Sequence[str]) -> int:
        """From 1."""

    def roll(self, sides: int) -> int: ...

    def trade(self, camp: Camp[Any], wares: Sequence[str]) -> None:
        """Buys and sells, with the functions of shop.py."""

    def lua(self, name: str) -> bool: ...


class Holdings(NamedTuple):
    stock: Counter[str]
    members: frozenset[int]


class _FinishedError(Exception):
    pass


class Walk:
    """A game in play. Between steps its state is what a save holds, apart from the heroes."""

    def __init__(self, scripts: Scripts, player: Player) -> None:
        """Before the first arrival."""
        content = scripts.content
        self.scripts, self.atlas, self.player = scripts, scripts.atlas, player
        self.map, self.cell = "", Cell(0, 0)
        self.variables: dict[str, int] = {name: row.start for name, row in content.variables.items()}
        self.variables |= dict.fromkeys(content.hidden_flags(), False)
        self.camp: Camp[Any] = Camp.new(content, [], ())
        self.order = sorted(set(scripts.members.values()))
        self.present = len(self.order)
        for member in scripts.away:
            self._regroup("leave", member)
        self.finished = False
        self.log: list[tuple[Any, ...]] = []
        """Each call so far that a player would notice, with its arguments."""
        self.victories: tuple[tuple[str, Holdings], ...] = ()
        """Each encounter won so far, with what the party had going into it."""

    @classmethod
    def new(cls, scripts: Scripts, player: Player) -> Self:
        walk = cls(scripts, player)
        walk._act(walk.call, "go", scripts.content.start)
        return walk

    def copy(self) -> Self:
        twin = copy(self)
        twin.variables, twin.camp, twin.log = dict(self.variables), self.camp.copy(), list(self.log)
        return twin

    def state(self) -> Hashable:
        party = tuple(self.order[: self.present])
        return self.map, self.cell, *self.variables.values(), *self.camp.counts(), party, self.finished

    def holdings(self) -> Holdings:
        return Holdings(self.camp.stock.copy(), frozenset(self.order[: self.present]))

    def thing_at(self, cell: Cell) -> str | None:
        """The first that is there now, as "map.thing"."""
        for id_ in self.atlas.layouts[self.map].things_at.get(cell, ()):
            condition = self.scripts.conditions.get(place := f"{self.map}.{id_}")
            if condition is None or evaluate(condition, self):
                return place
        return None

    def step(self, way: str) -> str | None:
        """Returns the thing that it used. A step that moves and uses none may bring a wandering fight."""
        cell = self.cell.step(WAYS[way])
        if not self.atlas.layouts[self.map].is_open(cell):
            return None
        place = self.thing_at(cell)
        if place is None or self.atlas.places[place].thing.sprite is None:
            self.cell = cell
        if place:
            self._act(run, self.scripts.uses[place], self)
        return place

    def wander(self, encounter: str) -> None:
        self._act(self.call, "fight", encounter)

    def paths(self) -> dict[str, list[str]]:
        """For each thing that can be used next, the fewest steps that use it."""
        layout, found = self.atlas.layouts[self.map], dict[str, list[str]]()
        seen, queue = {self.cell}, deque([(self.cell, list[str]())])
        while queue:
            cell, ways = queue.popleft()
            for way, offset in WAYS.items():
                if layout.is_open(there := cell.step(offset)):
                    if place := self.thing_at(there):
                        found.setdefault(place, [*ways, way])
                    elif there not in seen:
                        seen.add(there)
                        queue.append((there, [*ways, way]))
        return found

    def _act(self, action: Any, *arguments: Any) -> None:
        try:
            action(*arguments)
        except _FinishedError:
            self.finished = True

    # As the host of its scripts.

    def read(self, name: str, who: Any = None) -> int:
        return self.camp.stock[MONEY] if name == MONEY else self.variables[name]

    def write(self, name: str, value: int, who: Any = None) -> None:
        (self.camp.stock if name == MONEY else self.variables)[name] = value

    def call(self, name: str, *arguments: Any) -> Any:
        call: tuple[Any, ...] = (name, *arguments)
        if name != "has":
            self.log.append(call)
        match call:
            case "has", item, count:
                return self.camp.stock[item] >= count
            case "ask", question, *choices:
                return self.player.answer(question, choices)
            case "roll", sides:
                return self.player.roll(sides)
            case "lua", function:
                return self.player.lua(function)
            case "give" | "take", item, count:
                self.camp.add(item, count if name == "give" else -count)
            case "shop", *wares:
                self.player.trade(self.camp, wares)
            case "join" | "leave", member:
                self._regroup(name, self.scripts.members[member])
            case "fight", encounter:
                self._run(self.scripts.before.get(encounter))
                self.victories += ((encounter, self.holdings()),)
                self.camp.take(self.camp.content.encounters[encounter].loot)
                self._run(self.scripts.after.get(encounter))
            case "go", place:
                self.map, self.cell = self.atlas.places[place].map, self.atlas.cell(place)
                self._run(self.scripts.on_enter.get(self.map))
            case ("finish",):
                raise _FinishedError
        return None

    def _run(self, script: Script | None) -> None:
        if script:
            run(script, self)

    def _regroup(self, change: str, member: int) -> None:
        after = after_joining if change == "join" else after_leaving
        self.order, self.present = after(self.order, self.present, member)
