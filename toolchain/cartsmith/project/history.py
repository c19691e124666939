"""What a player has by each point of a world, from the ways that the proof finds.

A way opens the chests that it passes, but is otherwise lucky and thrifty. So a wandering fight is added for
every so many steps, and spare money goes on gear wherever there is a shop.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from cartsmith.engine.camp import Find, Regroup, Shopping, Step
from cartsmith.engine.items import MONEY
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.walk import Holdings, Walk

if TYPE_CHECKING:
    from cartsmith import proof


@dataclass(frozen=True)
class Moment:
    walk: Walk
    """Where the party stands, and what the world remembers."""
    steps: Sequence[Step]
    """All that has happened to the party."""


class History:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts = scripts
        self._detours: dict[str, Moment] = {}

    def _way_to(self, **goal: str) -> "list[proof.Step] | None":
        from cartsmith.proof import way_to  # most commands never need it

        return way_to(self._scripts, **goal)

    @cached_property
    def _to_the_ending(self) -> "_Replay":
        return _Replay(self._scripts, self._way_to() or [])

    @property
    def fights(self) -> list[str]:
        """Those on the way to the ending, in the order met."""
        return list(self._to_the_ending.fights)

    def before_fight(self, encounter: str) -> Moment:
        """Where it can first be met. One that cannot be met yet is taken to be the next to be added."""
        main = self._to_the_ending
        if encounter not in main.fights and encounter not in self._detours:
            detour = _Replay(self._scripts, self._way_to(fight=encounter) or [])
            self._detours[encounter] = detour.fights.get(encounter, main.last)
        return main.fights.get(encounter) or self._detours[encounter]

    def at_thing(self, place: str) -> Moment | None:
        """A pace short of using it, or on it if it is a mere spot. None if no way leads there."""
        if place in self._to_the_ending.things:
            return self._to_the_ending.things[place]
        if (way := self._way_to(thing=place)) is None:
            return None
        detour = _Replay(self._scripts, way)
        return detour.things.get(place) or placed(detour.last, place)

    def at_the_start(self) -> Moment:
        return _Replay(self._scripts, []).last


def placed(moment: Moment, place: str) -> Moment:
    walk = moment.walk.copy()
    walk.map, walk.cell = walk.atlas.places[place].map, walk.atlas.cell(place)
    return Moment(walk, moment.steps)


class _Replay:
    def __init__(self, scripts: Scripts, way: "Sequence[proof.Step]") -> None:
        self._content = scripts.content
        self.fights: dict[str, Moment] = {}
        self.things: dict[str, Moment] = {}
        self._steps: list[Step] = []
        self._paces: Counter[str] = Counter()
        self._met: Counter[str] = Counter()

        unplayed = Walk(scripts, None)  # type: ignore[arg-type]  # it is never asked anything
        walks = [placed(Moment(unplayed, ()), scripts.atlas.start).walk]
        for number, step in enumerate(way):
            walks.append(step.take(walks[-1].copy() if number else scripts))
        self._told = walks[0].holdings()
        self.last = Moment(walks[0], ())
        shops: dict[str, tuple[str, ...]] = {}
        for number, (step, before, after) in enumerate(zip(way, walks, walks[1:], strict=False)):
            near = before.copy()
            for pace in step.paces[:-1]:
                near.step(pace)
            if wares := shops.get(before.map):
                # What the rest of the way will spend is put by.
                lowest = min(walk.camp.stock[MONEY] for walk in walks[number:])
                self._steps.append(Shopping(wares, before.camp.stock[MONEY] - lowest))
            if number:
                self._wander(near, step)
            if step.thing:
                self.things.setdefault(step.thing, self._now(near))
            for encounter, holdings in after.victories[len(before.victories) :]:
                self._catch_up(holdings)
                self.fights.setdefault(encounter, self._now(near))
                self._steps.append(encounter)
                self._told.stock.update(self._content.encounters[encounter].loot)
            self._catch_up(after.holdings())
            seen = (item for call, *wares in after.log[len(before.log) :] if call == "shop" for item in wares)
            shops[before.map] = tuple(dict.fromkeys([*shops.get(before.map, ()), *seen]))
            self.last = self._now(near if after.finished else after)

    def _now(self, walk: Walk) -> Moment:
        return Moment(walk, tuple(self._steps))

    def _wander(self, walk: Walk, step: "proof.Step") -> None:
        if wander := self._content.maps[walk.map].wander:
            for encounter in wander.encounters:
                self.fights.setdefault(str(encounter), self._now(walk))
            self._paces[walk.map] += len(step.paces)
            self._met[walk.map] += bool(step.wander)  # the way's own count too
            while self._met[walk.map] < self._paces[walk.map] // wander.every:
                self._steps.append(str(wander.encounters[self._met[walk.map] % len(wander.encounters)]))
                self._met[walk.map] += 1

    def _catch_up(self, now: Holdings) -> None:
        self._steps += _changes(self._told, now)
        self._told = Holdings(now.stock.copy(), now.members)


def _changes(then: Holdings, now: Holdings) -> Iterator[Step]:
    yield from (Regroup(member, True) for member in sorted(now.members - then.members))
    yield from (Regroup(member, False) for member in sorted(then.members - now.members))
    for item in {**then.stock, **now.stock}:
        if change := now.stock[item] - then.stock[item]:
            yield Find(item, change)
