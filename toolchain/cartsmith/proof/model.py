"""Every move that a world offers, those that change nothing included."""

from collections.abc import Iterator
from functools import partial

from cartsmith.engine.items import MONEY
from cartsmith.engine.maps.layout import WAYS, Cell
from cartsmith.proof.moves import END, START, Deed, Move
from cartsmith.proof.unfold import Path, unfold
from cartsmith.proof.variables import Variables


def moves_of(world: Variables) -> list[Move]:
    scripts, places = world.scripts, world.places
    moves = list(unfold(world, START, Deed("walk"), partial(Path.go, thing=str(scripts.content.start))))
    for map_, cell in places.things:
        if (map_, cell) in world.slice.cells:
            moves += _around(world, map_, cell)
    for place in sorted(places.roomy):
        for fight in _fights(world, places.maps[place]):
            moves += unfold(world, place, Deed("wander", fight), partial(Path.fight, encounter=fight))
    if (spot := world.goal.thing) and spot not in scripts.uses:
        place = places.at[scripts.atlas.places[spot].map][scripts.atlas.cell(spot)]
        moves.append(Move(place, END, {}, (), Deed("walk")))
    reached = sorted({move.target for move in moves} - {END})
    return [*moves, *(move for place in reached for move in _spending(world, place))]


def _fights(world: Variables, map_: str) -> list[str]:
    wander = world.scripts.content.maps[map_].wander
    return (
        list(filter(world.slice.fight_matters, dict.fromkeys(map(str, wander.encounters)))) if wander else []
    )


def _around(world: Variables, map_: str, cell: Cell) -> Iterator[Move]:
    """The steps into a thing's cell, and out of it onto bare floor."""
    places = world.places
    steps = [(source, cell) for source in places.beside(map_, cell)]
    if (map_, cell) in places.gates:
        around = (other for other in map(cell.step, WAYS.values()) if other in places.at[map_])
        steps += [(places.at[map_][cell], other) for other in around if (map_, other) not in places.things]
    for source, there in steps:
        yield from unfold(world, source, Deed("walk", "", there), partial(_step, map_, there, None))
        if places.roomy.isdisjoint((source, places.at[map_][there])):  # else it can be had by pacing
            for fight in _fights(world, map_):
                yield from unfold(
                    world, source, Deed("wander", fight, there), partial(_step, map_, there, fight)
                )


def _step(map_: str, cell: Cell, fight: str | None, path: Path) -> None:
    path.step_into(map_, cell)
    if fight:
        path.fight(fight)


def _spending(world: Variables, place: int) -> Iterator[Move]:
    """A supply can be used up anywhere. Buying at a full count is allowed, as one more way to waste."""
    items, wares = world.scripts.content.items, world.places.wares.get(place)
    held = [item for item in world.goods.values() if item != MONEY]

    def swap(deed: Deed, given: str, count: int, got: str, amount: int) -> Iterator[Move]:
        def act(path: Path) -> None:
            path.insist(given, count)
            path.add(given, "-", count)
            path.add(got, "+", amount)

        return unfold(world, place, deed, act)

    for item in dict.fromkeys(wares or ()) if world.money is not None else ():
        yield from swap(Deed("buy", item), MONEY, items[item].price or 0, item, 1)
    for item in held:
        if wares and item in world.slice.sellable:
            yield from swap(Deed("sell", item), item, 1, MONEY, world.slice.sellable[item])
        if not wares and items[item].kind == "supply":
            yield from swap(Deed("use up", item), item, 1, item, 0)
