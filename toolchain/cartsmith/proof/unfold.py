"""Runs scripts on unknown variables, once for each way through. It mirrors engine/world/walk.py."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cartsmith.engine.maps.layout import Cell
from cartsmith.formula.exact import OPERATIONS
from cartsmith.formula.tree import OPPOSITES, Node
from cartsmith.proof.forks import MOST_PATHS, Forks
from cartsmith.proof.moves import END, Deed, Move, Range, Shift, Tangle, Term, TooHardError
from cartsmith.proof.slicing import stock_name
from cartsmith.proof.terms import as_effect, combined, pieces, stopped
from cartsmith.proof.variables import Variables
from cartsmith.script import Script, tree
from cartsmith.script.tree import Block, Call, Local
from cartsmith.script.vocabulary import Number

Locals = dict[str, Term]


class _OverError(Exception):
    pass


def unfold(world: Variables, source: int, deed: Deed, act: Callable[["Path"], None]) -> Iterator[Move]:
    forks = Forks()
    for _ in range(MOST_PATHS):
        path = Path(world, source, deed, forks)
        try:
            act(path)
            path.end_move(path.place)
        except _OverError:
            pass
        yield from path.moves
        if not forks.turn():
            return
    raise TooHardError(
        f"there are over {MOST_PATHS:,} ways through the scripts of {path.subject or 'the start'}"
    )


class Path:
    def __init__(self, world: Variables, source: int, deed: Deed, forks: Forks) -> None:
        self._world, self._scripts, self._forks = world, world.scripts, forks
        self._origin, self.place = (source, deed), source
        self.subject = deed.name
        """The thing or fight."""
        self._frames: list[Locals] = []
        self.moves: list[Move] = []
        self._begin(source, deed)

    def _begin(self, source: int, deed: Deed) -> None:
        self._source, self._deed = source, deed
        self._needs: dict[int, Range] = {}
        self._values: dict[int, Term] = {}
        self._tests: list[Tangle] = []
        self._notes: set[str] = set()
        self._answers: list[str | int] = []

    def end_move(self, target: int) -> None:
        ranges, effects = self._world.ranges, []
        for variable, term in sorted(self._values.items()) if target != END else ():
            # Whether a flag is new decides whether a way through a door is a mere walk.
            if target != self._source and isinstance(term, int) and ranges[variable] == (0, 1):
                self._is(Shift(variable, 0, 0, 1), "==", 1)
            effect = as_effect(variable, term, self._needs.get(variable, ranges[variable]), ranges[variable])
            effects += [] if effect is None else [(variable, effect)]
        rest = tuple(self._tests), frozenset(self._notes), tuple(self._answers)
        self.moves.append(Move(self._source, target, self._needs, tuple(effects), self._deed, *rest))

    def step_into(self, map_: str, cell: Cell) -> bool:
        """Whether it used a thing."""
        places = self._world.places
        for thing in places.things.get((map_, cell), ()):
            condition, self.subject = self._scripts.conditions.get(thing), thing
            if condition is None or self._holds(condition.node, {}):
                if self._deed.kind == "wander":
                    raise _OverError
                self._deed = Deed("use", thing, cell)
                if thing == self._world.goal.thing:
                    self._reach_the_goal()
                if self._scripts.atlas.places[thing].thing.sprite is None:
                    self.place = places.at[map_][cell]
                self.run(self._scripts.uses[thing])
                return True
        self.place = places.at[map_][cell]
        return False

    def go(self, thing: str) -> None:
        map_ = self._scripts.atlas.places[thing].map
        self._notes.add(f"maps.{map_}")
        self.place = self._world.places.at[map_][self._scripts.atlas.cell(thing)]
        self.run(self._scripts.on_enter.get(map_))

    def fight(self, encounter: str) -> None:
        if encounter == self._world.goal.fight:
            self._reach_the_goal()
        self.run(self._scripts.before.get(encounter))
        for item, count in self._scripts.content.encounters[encounter].loot.items():
            self.add(item, "+", count)
        self.run(self._scripts.after.get(encounter))

    def add(self, item: str, op: str, count: Term) -> None:
        if (name := stock_name(item)) in self._world.numbers:
            self._write(name, combined(op, OPERATIONS[op], [self._read(name), count]))

    def insist(self, item: str, count: int) -> None:
        if not self._is(self._read(stock_name(item)), ">=", count):
            raise _OverError

    def run(self, script: Script | None) -> None:
        if script:
            self._frames.append({})
            self._block(script.body, self._frames[-1])
            self._frames.pop()

    def _reach_the_goal(self) -> None:
        self.end_move(END)
        raise _OverError

    def _block(self, block: Block, names: Locals) -> bool:
        """Whether it has returned."""
        for statement in filter(self._world.slice.keeps, block):
            match statement:
                case tree.Set(Local(name), value):
                    names[name] = self._value(value, names)
                case tree.Set(place, value):
                    self._write(place.name, self._value(value, names))
                case tree.Do(call):
                    self._call(call, names)
                case tree.If(test, then, otherwise):
                    if self._block(then if self._holds(test, names) else otherwise, names):
                        return True
                case tree.Repeat(counter, times, body):
                    for names[counter.name] in range(times):
                        if self._block(body, names):
                            return True
                case tree.Run(script):
                    self.run(script)
                case _:
                    return True
        return False

    def _read(self, name: str) -> Term:
        variable = self._world.numbers[name]
        return self._values.get(variable, Shift(variable, 0, *self._world.ranges[variable]))

    def _write(self, name: str, term: Term) -> None:
        variable = self._world.numbers[name]
        self._values[variable] = stopped(term, *self._world.ranges[variable])

    def _holds(self, node: Node, names: Locals) -> bool:
        return self._is(self._value(node, names), "!=", 0)

    def _is(self, left: Term, op: str, right: Term) -> bool:
        """Where it could be either, this path takes one side, and needs it to be so."""
        compare, shift, mark = OPERATIONS[op], left, right
        if isinstance(left, int):
            shift, mark = right, left
        if isinstance(shift, Shift) and isinstance(mark, int):
            known = self._needs.get(shift.variable, self._world.ranges[shift.variable])
            sides = pieces(
                shift, known, mark, lambda x: compare(x, mark) if shift is left else compare(mark, x)
            )
            if len(sides) == 1:
                return sides[0][1]
            self._needs[shift.variable], truth = sides[self._forks.choose(len(sides))]
            return truth
        if isinstance(left, int) and isinstance(right, int):
            return bool(compare(left, right))
        truth = not self._forks.choose(2)
        test = combined("", OPERATIONS[op if truth else OPPOSITES[op]], [left, right])
        assert isinstance(test, Tangle)
        self._tests.append(test)
        return truth

    def _value(self, node: Node, names: Locals) -> Term:
        match node:  # how the parser keeps a sum from overflowing
            case Node("+", (start, Node("min", (more, Node("-", (most, taken)))))) if start == taken:
                node = Node("min", (Node("+", (start, more)), most))
        op, args = node.op, node.args
        if op == "num":
            return int(node.value)
        if op == "input":
            if isinstance(node.value, Call):
                return self._call(node.value, names)
            return names[node.value.name] if isinstance(node.value, Local) else self._read(node.value.name)
        if op == "if":
            return self._value(args[1 if self._holds(args[0], names) else 2], names)
        if op in ("and", "or"):
            return int((all if op == "and" else any)(self._holds(arg, names) for arg in args))
        terms = [self._value(arg, names) for arg in args]
        if op in OPPOSITES:
            return int(self._is(terms[0], op, terms[1]))
        return combined(op, _picker(node.value) if op == "pick" else OPERATIONS[op], terms)

    def _call(self, call: Call, names: Locals) -> Term:
        for parameter, argument in call.passed():  # a text can show a roll, which the sequel never sees
            if isinstance(parameter, Number):
                count = stopped(self._value(argument, names), parameter.low, parameter.high)
        first = str(call.arguments[0]) if call.arguments and call.name not in ("ask", "roll") else ""
        match call.name:
            case "has":
                return int(self._is(self._read(stock_name(first)), ">=", count))
            case "ask":
                chosen = self._forks.choose(len(call.arguments) - 1)
                self._answers.append(call.choices[chosen])
                return 1 + chosen
            case "roll":
                face = 1
                while self._is(count, ">", face) and not isinstance(count, int) and self._forks.choose(2):
                    face += 1
                self._answers.append(
                    face := 1 + self._forks.choose(count) if isinstance(count, int) else face
                )
                return face
            case "lua":
                self._notes.add(f"lua.{first}")
                return 1 - self._forks.choose(2)
            case "give" | "take":
                self.add(first, "+" if call.name == "give" else "-", count)
            case "fight":
                self.fight(first)
            case "go":
                self.go(first)
            case "shop":
                self._shop(tuple(map(str, call.arguments)))
            case "finish":
                if not any(self._world.goal):
                    self._reach_the_goal()
                raise _OverError
        return 0

    def _shop(self, wares: tuple[str, ...]) -> None:
        """The move ends in the shop, and the rest of the script is another."""
        if not all(isinstance(value, int) for names in self._frames for value in names.values()):
            raise TooHardError(f"{self.subject} carries a variable's value past a shop, in a local name")
        places = self._world.places
        self.end_move(-2)
        visit = self._origin, len(self.moves), *self._forks.made
        shop = places.shop(visit, places.maps[self.place], wares)
        self.moves[-1] = replace(self.moves[-1], target=shop)
        self._begin(shop, Deed("walk"))


def _picker(choices: Sequence[int]) -> Callable[[int], int]:
    return choices.__getitem__
