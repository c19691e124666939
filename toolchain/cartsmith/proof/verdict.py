"""The proof as a whole."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from cartsmith.engine.world.scripts import Scripts
from cartsmith.proof import purse, side_quests
from cartsmith.proof.ledger import Ledger
from cartsmith.proof.model import moves_of
from cartsmith.proof.moves import END, START, TooHardError, Values, mattering, merged
from cartsmith.proof.outlook import Outlook
from cartsmith.proof.places import Places
from cartsmith.proof.search import Effort, Trail
from cartsmith.proof.shorten import length, pruned, shorter_trap, walked
from cartsmith.proof.slicing import Goal
from cartsmith.proof.solver import Solver
from cartsmith.proof.survey import blind_spots, never_reached, unseen_money, wearable
from cartsmith.proof.variables import Variables
from cartsmith.proof.way import Step, Tour

EFFORT = 3_000_000  # a few seconds
_State = tuple[int, Values]


@dataclass
class Verdict:
    """None is for what was not shown either way."""

    finishable: bool | None = None
    trap_free: bool | None = None
    trap: list[str] = field(default_factory=list)
    """The steps that leave the player unable to finish."""
    shortest: bool = False
    """Whether no trap takes fewer."""
    never_reached: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why something was not shown."""
    way: list[Step] = field(default_factory=list)
    """To the ending."""


def prove(
    scripts: Scripts, own_lua: Iterable[str] = (), effort: int = EFFORT, unseen: Mapping[str, str] = {}
) -> Verdict:
    """`unseen` is the rule set's `unseen_changes`."""
    verdict, places = Verdict(), Places(scripts)
    try:
        proof = _Proof(Variables(scripts, places, Goal()), effort)
        blind = list(blind_spots(proof.world, own_lua, unseen))
        verdict.doubts += blind
        try:
            dead_end = proof.decide(verdict)
            if gear := proof.within_reach(wearable(proof.world, unseen), dead_end):
                verdict.doubts += [
                    f"the way depends on items.{item}, which has() does not find while it is worn"
                    for item in gear
                ]
                verdict.finishable, verdict.trap_free = verdict.finishable or None, None
            if (doubts := unseen_money(proof.world, unseen)) and not proof.holds_with_any_purse():
                verdict.doubts += doubts
                verdict.trap_free = None if verdict.trap_free else verdict.trap_free
        finally:
            if blind:  # the way, and any trap, are then only hints
                verdict.finishable = verdict.trap_free = None
    except TooHardError as error:
        verdict.doubts.append(str(error))
    with suppress(TooHardError):
        if not any("own Lua changes" in doubt for doubt in verdict.doubts):
            verdict.never_reached = list(never_reached(scripts, places, unseen))
    return verdict


def way_to(scripts: Scripts, *, thing: str | None = None, fight: str | None = None) -> list[Step] | None:
    """Steps to the ending, or to the one that uses the thing or starts the fight. None if none is found.

    They take in whatever else lies along the way. For a mere spot, they end within reach of it.
    """
    try:
        proof = _Proof(Variables(scripts, Places(scripts), Goal(thing, fight)), EFFORT)
        found = proof.trail()
        return found and proof.steps(*found)
    except TooHardError:
        return None


class _Proof:
    def __init__(self, world: Variables, effort: int) -> None:
        self.world, self._effort = world, effort
        self._moves, self._read = mattering(merged(moves_of(world), world.ranges))
        self._real = Solver(world, self._moves)
        self._gloomy = purse.uncounted(world, self._real)

    def trail(self) -> tuple[Solver, Trail] | None:
        with suppress(TooHardError):
            if self._gloomy and (trail := self._gloomy.way(Effort(self._effort // 4))):
                return self._gloomy, trail
        trail = self._real.way(Effort(self._effort))
        return (self._real, trail) if trail else None

    def steps(self, solver: Solver, trail: Trail) -> list[Step]:
        ledger, start = solver.ledger, self.world.start
        is_whole_game = not any(self.world.goal)  # then the more it takes in, the better
        trail = pruned(
            ledger, start, trail, lambda place, _: place == END, Effort(self._effort), is_whole_game
        )
        return Tour(self.world, self._walked(solver, trail), solver.floors, mattering(ledger.moves)[1]).steps

    def decide(self, verdict: Verdict) -> _State | None:
        """Returns the state from which it found no way to the ending."""
        if not (found := self.trail()):
            verdict.finishable = verdict.trap_free = False
            return START, self.world.start
        verdict.way = self.steps(*found)
        asked = sorted(
            {note for move in self._real.ledger.moves for note in move.notes if note.startswith("lua.")}
        )
        verdict.doubts += [
            f'lua("{note[4:]}") decides something, and was taken to give either answer' for note in asked
        ]
        verdict.finishable = None if _asks_lua(found[1]) else True
        if trap := self._trap(*found):
            trap, verdict.shortest = self._shortened(trap)
            verdict.trap = list(self._told(trap))
            verdict.trap_free = None if _asks_lua(trap) else False
            end = walked(self._real.ledger, self.world.start, trap, Effort(self._effort))
            return end and end[1:]
        if not asked:
            verdict.trap_free = True
        return None

    def within_reach(self, goods: Mapping[int, str], state: _State | None) -> list[str]:
        """Those that the party may hold in that state or after it. With no state, all."""
        if not (goods and state):
            return list(goods.values())
        ledger = Ledger(moves_of(self.world), self.world.ranges)
        outlook = Outlook(ledger, state[0], [(value, value) for value in state[1]])
        return [item for at, item in goods.items() if outlook.range(at)[1]]

    def holds_with_any_purse(self) -> bool:
        """Whether it can always be finished, whatever else may bring or take money."""
        if (money := self.world.money) is None or money not in self._read:
            return True
        gloomy = purse.uncounted(self.world, Solver(self.world, self._moves, {money: 0}))
        with suppress(TooHardError):
            if gloomy and money in gloomy.floors and gloomy.way(effort := Effort(self._effort)):
                return not gloomy.trap(effort, gloomy.wins)
        return False

    def holds_without_side_quests(self, solver: Solver, way: Trail) -> bool:
        start, effort = self.world.start, Effort(self._effort)
        way = self._walked(solver, pruned(solver.ledger, start, way, lambda place, _: place == END, effort))
        with suppress(TooHardError):
            return side_quests.has_no_trap(self.world, self._real.ledger, way, Effort(self._effort // 2))
        return False

    def _trap(self, solver: Solver, way: Trail) -> Trail | None:
        with suppress(TooHardError):  # most worlds take little
            return self._seek_trap(self._effort // 16)
        return None if self.holds_without_side_quests(solver, way) else self._seek_trap(self._effort)

    def _seek_trap(self, effort: int) -> Trail | None:
        with suppress(TooHardError):
            if self._gloomy and not self._gloomy.trap(Effort(effort // 2), self._gloomy.wins):
                return None
        return self._real.trap(Effort(effort), self._wins)

    def _wins(self, place: int, values: Values, effort: Effort) -> bool:
        if self._gloomy:
            with suppress(TooHardError):
                if self._gloomy.wins(place, values, effort.share(self._effort // 50)):
                    return True
        return self._real.wins(place, values, effort)

    def _shortened(self, trail: Trail) -> tuple[Trail, bool]:
        start, effort = self.world.start, Effort(self._effort)

        def is_trap(place: int, values: Values) -> bool:
            return not self._wins(place, values, effort)

        trail = self._walked(self._real, pruned(self._real.ledger, start, trail, is_trap, effort))
        try:
            return shorter_trap(
                self._real, start, length(trail), self._wins, Effort(self._effort // 2)
            ) or trail, True
        except TooHardError:
            return trail, False

    def _walked(self, solver: Solver, trail: Trail) -> Trail:
        found = walked(solver.ledger, self.world.start, trail, Effort(self._effort))
        assert found, "a trail can be followed"
        return found[0]

    def _told(self, trail: Trail) -> Iterator[str]:
        maps = self.world.places.maps
        deeds = [
            (move.deed[:2], maps[move.source], move.answers, times)
            for move, times in trail
            if move.deed.kind != "walk"
        ]
        for ((kind, name), map_, answers), run in groupby(deeds, lambda deed: deed[:3]):
            words = {"use": f"use {name}", "wander": f"win the wandering fight '{name}' on {map_}"}
            times = sum(deed[3] for deed in run)
            said = " and " * bool(answers) + ", then ".join(_chosen(answers))
            yield words.get(kind, f"{kind} items.{name}") + said + (f", {times:,} times" if times > 1 else "")


def _chosen(answers: Iterable[str | int]) -> Iterator[str]:
    for is_roll, run in groupby(answers, lambda answer: isinstance(answer, int)):
        first, *rest = (str(answer) if is_roll else f'"{answer}"' for answer in run)
        yield from (f"{'roll' if is_roll else 'answer'} {first}", *rest)


def _asks_lua(trail: Trail) -> bool:
    return any(note.startswith("lua.") for move, _ in trail for note in move.notes)
