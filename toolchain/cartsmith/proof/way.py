"""Turns moves into steps on the map, by finding for each the answers that make the reference do the same."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from cartsmith.engine.camp import Camp
from cartsmith.engine.maps.layout import WAYS, Cell
from cartsmith.engine.world import shop
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.walk import Walk
from cartsmith.proof.forks import MOST_PATHS, Forks
from cartsmith.proof.moves import END, Deed, Move, TooHardError
from cartsmith.proof.search import Trail
from cartsmith.proof.variables import Variables


class Visit(NamedTuple):
    wares: tuple[str, ...]
    deals: list[Deed]


@dataclass(frozen=True)
class Step:
    """A walk, whose last pace uses a thing or brings a fight. The first step of a way is the arrival."""

    paces: tuple[str, ...] = ()
    thing: str | None = None
    wander: str | None = None
    choices: tuple[int, ...] = ()
    """For each ask(), roll() and lua() in turn, from 1. For lua(), 1 is true."""
    deals: tuple[tuple[Deed, ...], ...] = ()
    """What is bought and sold in each shop that it opens."""
    used_up: str | None = None
    """A supply, at the end of the walk."""

    def take(self, walk: Walk | Scripts) -> Walk:
        """Makes it on the reference. The first step is given the scripts, and starts the walk."""
        choices, deals = iter(self.choices), iter(self.deals)
        return self._take(walk, _Player(lambda _: next(choices) - 1, lambda _: next(deals)))

    def _take(self, walk: Walk | Scripts, player: "_Player") -> Walk:
        if isinstance(walk, Scripts):
            return Walk.new(walk, player)
        walk.player = player
        for pace in self.paces:
            walk.step(pace)
        if self.wander:
            walk.wander(self.wander)
        if self.used_up:
            walk.camp.add(self.used_up, -1)
        return walk


class _Player:
    def __init__(
        self, choose: Callable[[int], int], shop_for: Callable[[Sequence[str]], Sequence[Deed]]
    ) -> None:
        self._choose, self._shop_for = choose, shop_for
        self.deals: list[tuple[Deed, ...]] = []

    def answer(self, question: str, choices: Sequence[str]) -> int:
        return 1 + self._choose(len(choices))

    def roll(self, sides: int) -> int:
        return 1 + self._choose(sides)

    def lua(self, name: str) -> bool:
        return not self._choose(2)

    def trade(self, camp: Camp[Any], wares: Sequence[str]) -> None:
        made = []
        for deal in self._shop_for(wares):
            if camp.stock[deal.name] if deal.kind == "sell" else not shop.buy_flaw(camp, deal.name):
                (shop.sell if deal.kind == "sell" else shop.buy)(camp, deal.name)
                made.append(deal)
        self.deals.append(tuple(made))


def _deals_in(visits: list[Visit], wares: Sequence[str]) -> Sequence[Deed]:
    """A shop that the trail does not know is left at once."""
    return visits.pop(0).deals if visits and visits[0].wares == tuple(wares) else ()


class Tour:
    """Follows a trail that has its walks. On the way it uses every other thing in reach that spoils nothing.

    The reference may have more than the trail of what is `loose`, and any amount of what no move `reads`.
    """

    def __init__(
        self, world: Variables, trail: Trail, loose: Collection[int], reads: Collection[int]
    ) -> None:
        self._world, self._loose, self._reads = world, loose, reads
        self._values, self._seen = (
            world.start,
            {move.deed.name for move, _ in trail if move.deed.kind == "use"},
        )
        self._walk: Walk | None = None
        self._toured: set[int] = set()
        self.steps: list[Step] = []
        for moves in self._grouped(trail):
            self._follow(moves)

    def _grouped(self, trail: Trail) -> Iterator[list[Move]]:
        """A step lasts until the party is out of the shop."""
        group: list[Move] = []
        for move, times in trail:
            for _ in range(times):
                group.append(move)
                if move.target not in self._world.places.wares:
                    yield group
                    group = []

    def _follow(self, moves: list[Move]) -> None:
        first, last, places = moves[0], moves[-1], self._world.places
        deed, at_the_goal = first.deed, last.target == END
        step = Step()
        if walk := self._walk:
            self._look_around(first.source)
            walk, at = self._walk, places.at[walk.map]
            if deed.kind == "use":
                step = Step(
                    self._paces(lambda a, b: b == deed.cell and at[a] == first.source), thing=deed.name
                )
            elif deed.kind == "wander":
                there = at[deed.cell] if deed.cell else first.source
                step = Step(
                    self._paces(lambda _, b: at[b] == there and not walk.thing_at(b)), wander=deed.name
                )
            else:
                there = first.source if at_the_goal else first.target
                arrived = at[walk.cell] == there
                paces = () if arrived else self._paces(lambda _, b: at[b] == there and not walk.thing_at(b))
                step = Step(paces, used_up=deed.name or None)
        visits: list[Visit] = []
        for move in moves:
            self._values = move.after(self._values)
            if move.deed.kind in ("buy", "sell"):
                visits[-1].deals.append(move.deed)
            elif move.target in places.wares:
                visits.append(Visit(places.wares[move.target], []))
        if not self._try(step, last.target, visits):
            raise TooHardError(
                f"the reference does not follow the way that it found, at {deed.name or 'the start'}"
            )

    def _look_around(self, place: int) -> None:
        assert self._walk
        map_, places = self._walk.map, self._world.places
        for (on, cell), things in places.things.items() if place not in self._toured else ():
            is_near = on == map_ and place in places.beside(map_, cell)
            if is_near and (thing := self._walk.thing_at(cell)) in things and thing not in self._seen:
                self._seen.add(thing)
                paces = self._paces(lambda a, b, cell=cell: b == cell and places.at[map_][a] == place)  # type: ignore[misc]
                self._try(Step(paces, thing=thing), place, most=16)
        self._toured.add(place)
        wander = self._world.scripts.content.maps[map_].wander
        for fight in wander.encounters if wander and place in places.roomy else ():
            if fight not in self._seen:
                self._seen.add(fight)
                paces = self._paces(
                    lambda _, b: places.at[map_][b] == place and (map_, b) not in places.things
                )
                self._try(Step(paces, wander=str(fight)), place, most=16)

    def _paces(self, ends: Callable[[Cell, Cell], bool]) -> tuple[str, ...]:
        """The fewest, over bare floor but for the last, which is from one cell to another."""
        walk = self._walk
        assert walk
        open_cells, queue = self._world.places.at[walk.map], [walk.cell]
        ways: dict[Cell, tuple[str, ...]] = {walk.cell: ()}
        for cell in queue:
            for way, offset in WAYS.items():
                if (there := cell.step(offset)) in open_cells:
                    if ends(cell, there):
                        return *ways[cell], way
                    if there not in ways and not walk.thing_at(there):
                        ways[there] = *ways[cell], way
                        queue.append(there)
        raise TooHardError(f"the reference does not follow the way that it found, on {walk.map}")

    def _try(self, step: Step, place: int, visits: Sequence[Visit] = (), most: int = MOST_PATHS) -> bool:
        """Takes the step with the first choices that end in the place, and with the trail's values."""
        forks = Forks()
        for _ in range(most):
            before = self._walk.copy() if self._walk else self._world.scripts
            player = _Player(forks.choose, partial(_deals_in, list(visits)))
            walk = step._take(before, player)
            if self._fits(walk, place):
                self._walk, walk.log = walk, []
                if step.paces or step.used_up or not self.steps:
                    self.steps.append(
                        replace(
                            step,
                            choices=tuple(choice + 1 for choice in forks.made),
                            deals=tuple(player.deals),
                        )
                    )
                return True
            if not forks.turn():
                break
        return False

    def _fits(self, walk: Walk, place: int) -> bool:
        goal = self._world.goal
        if place == END:
            return walk.finished if not any(goal) else not goal.fight or ("fight", goal.fight) in walk.log
        found, wanted = self._world.values_in(walk), self._values
        return (
            not walk.finished
            and self._world.places.at[walk.map][walk.cell] == place
            and all(
                found[at] >= wanted[at] if at in self._loose else found[at] == wanted[at]
                for at in self._reads
            )
        )
