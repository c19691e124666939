"""Battles a second on the cart's Lua against the Python reference, and memory over a long run.

The scaling figure is by the clock, so it needs two idle cores. The others are by CPU time.
"""

import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from cartsmith.balance.arena import Arena
from cartsmith.balance.simulator import BATCH, Simulator, cores
from cartsmith.balance.tally import TACTICS, Matchup
from cartsmith.engine.dice import SeededDice
from cartsmith.project import load_rules, rule_set_ids

FLAGSHIP = "bms"


def _matchups(arena: Arena) -> list[Matchup]:
    party = next(iter(arena.parties))
    return [Matchup(name, party, TACTICS) for name in arena.game.rules.content.road() if arena.is_fight(name)]


def _against_the_reference(rule_set: str) -> None:
    """The same seeds and tactics on both sides, with setups made beforehand."""
    arena = Arena(load_rules(rule_set), 0)
    rules, matchups = arena.game.rules, _matchups(arena)
    lua = python = 0.0
    for matchup in matchups:
        setup = rules.setup(arena.parties[str(matchup.party)], matchup.encounter)
        arena.play(matchup, range(1))
        start = time.process_time()
        arena.play(matchup, range(BATCH))
        halfway = time.process_time()
        for seed in arena.seeds(matchup, range(BATCH)):
            battle, dice = rules.battle(setup), SeededDice(seed)
            battle.begin(dice)
            while not battle.outcome:
                battle.act(battle.suggest(), dice)
        lua, python = lua + halfway - start, python + time.process_time() - halfway
    battles = BATCH * len(matchups)
    print(
        f"{rule_set}: {battles / lua:,.0f} battles a second on one core;"
        f" the reference {battles / python:,.0f} ({python / lua:.1f} times, wanted 2)"
    )


def _on_two_cores() -> None:
    arena, rates = Arena(load_rules(FLAGSHIP), 0), []
    for jobs in 1, 2:
        with Simulator(arena, jobs) as simulator:
            simulator.play("starting the workers", _matchups(arena), BATCH)
            start, before = time.perf_counter(), simulator.battles
            simulator.play("", _matchups(arena), 6 * BATCH)
            rates.append((simulator.battles - before) / (time.perf_counter() - start))
    one, two = rates
    print(
        f"{FLAGSHIP}: {two:,.0f} a second on two cores; {one:,.0f} on one ({two / one:.2f} times, wanted 1.7)"
    )


def _spin(count: int) -> int:
    return sum(len(str(number)) for number in range(count))


def _what_two_cores_give() -> None:
    """The ceiling: two "cores" may be threads of one, or shared with other work."""
    seconds = []
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as workers:
        for jobs in 2, 1, 2:  # the first starts the workers
            start = time.perf_counter()
            list(workers.map(_spin, [15_000_000] * jobs))
            seconds.append(time.perf_counter() - start)
    print(f"two processes that share nothing do {2 * seconds[1] / seconds[2]:.2f} times the work of one here")


def _peak_megabytes(battles: int) -> tuple[float, float]:
    """Of a fresh process that plays the first fight on two workers, and of the larger worker."""
    assert sys.platform != "win32"
    import resource

    arena = Arena(load_rules(FLAGSHIP), 0)
    with Simulator(arena, 2) as simulator:
        simulator.play("", _matchups(arena)[:1], battles)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    main, worker = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return main.ru_maxrss / unit, worker.ru_maxrss / unit


def _memory() -> None:
    for battles in 10_000, 100_000:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            main, worker = fresh.submit(_peak_megabytes, battles).result()
        print(f"{battles:,} battles: at most {main:.1f} MB in the main process, {worker:.1f} MB in a worker")


def run() -> None:
    if sys.platform != "win32":
        _memory()  # first, as a child's peak starts at its parent's size
    for rule_set in rule_set_ids():
        _against_the_reference(rule_set)
    if cores() > 1:
        _on_two_cores()
        _what_two_cores_give()
