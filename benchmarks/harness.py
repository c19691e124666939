"""How fast the headless console plays carts/bms, beside real time, release 1 and (FAKE08_CORE) fake-08."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from benchmarks._measure import release_1, using
from cartsmith.cart import Cart, to_p8
from cartsmith.cart.statements import first_statements
from cartsmith.compiler import Draft
from cartsmith.harness import Console, Coverage, buttons, run_on_core
from cartsmith.project import load_rules

REAL_TIME = 30  # frames a second
TRIES = 2

# Mostly O, which gets through menus and battles.
_TAPS = random.Random(1).choices(["o"] * 5 + ["down", "down", "right", "x", "20"], k=300)
SCRIPT = " ".join(f"{tap} 3" for tap in _TAPS)

# What a test of release 1 does, for either release to run. Prints the seconds that each part takes.
PLAIN_USE = """
import json, sys, time
seconds, last = {}, time.process_time()
def lap(name):
    global last
    seconds[name], last = time.process_time() - last, time.process_time()
from cartsmith.harness import Console
lap("importing")
for _ in range(30): console = Console(sys.argv[1])
lap("starting a cart")
console.press(sys.argv[2])
lap("playing")
Console(sys.argv[1], drawing=False).press(sys.argv[2])
lap("playing with drawing=False")
console.load("record={a=1,b=2,c=3,d=4}")
console.load("function total(t) local n=0 for _,v in pairs(t) do n+=v end return n end")
for n in range(10_000): console.set("record.a", n), console.call("total", console.get("record"))
lap("set, get and call")
console.load("for i=1,400 do for j=1,400 do total(record) end end")
lap("only pairs, whose order is new")
print(json.dumps(seconds))
"""


def _frames_a_second(cart: Cart, after_each: Callable[[Console], object], **options: Any) -> float:
    console = Console(cart, **options)
    started = process_time()
    for held in buttons.frames(SCRIPT):
        console.step(hold=held)
        after_each(console)
    return console.frame / (process_time() - started)


def _on_core(core: Path, cart: Cart) -> float:
    played = run_on_core(core, cart, press=SCRIPT)
    return played.frames / played.seconds


def _report(label: str, speed: float, note: str) -> None:
    print(f"{label:<32}{speed:8,.0f} frames/s  {speed / REAL_TIME:5,.0f}x real time  ({note})")


def _measure(cart: Cart) -> None:
    """The ways take turns, so that a busy moment of the machine does not fall on one alone."""
    ways: dict[str, Callable[[], float]] = {
        "pixels": lambda: _frames_a_second(cart, Console.pixels),
        "text": lambda: _frames_a_second(cart, lambda console: console.text),
        "nothing": lambda: _frames_a_second(cart, id),
        "off": lambda: _frames_a_second(cart, id, drawing=False),
        "coverage": lambda: _frames_a_second(cart, id, coverage=Coverage()),
    }
    if core := os.environ.get("FAKE08_CORE"):
        ways["core"] = lambda: _on_core(Path(core), cart)
    tries = [{name: way() for name, way in ways.items()} for _ in range(TRIES)]
    best = {name: max(speeds[name] for speeds in tries) for name in ways}
    _report("pixels read every frame", best["pixels"], "target 30x")
    _report("text read every frame", best["text"], "no target")
    _report("nothing read, picture on demand", best["nothing"], "no target")
    _report("drawing=False", best["off"], "target 300x")
    cost = best["nothing"] / best["coverage"]
    _report("with coverage", best["coverage"], f"{cost:.2f} times a plain run; at most 3")
    if core:
        share = best["pixels"] / best["core"]
        _report(
            "fake-08, which also mixes sound",
            best["core"],
            f"ours with pixels is {share:.2f} of it; target 0.8",
        )
    else:
        print("set FAKE08_CORE to compare with fake-08")


def _milliseconds(action: Callable[[], object]) -> str:
    started = process_time()
    action()
    return f"{(process_time() - started) * 1000:,.0f} ms"


def _measure_once(cart: Cart) -> None:
    print(f"finding the statements, once for coverage: {_milliseconds(lambda: first_statements(cart))}")
    console = Console(cart)
    print(f"playing the script: {_milliseconds(lambda: console.press(SCRIPT))}")
    print(f"a snapshot after it: {_milliseconds(console.snapshot)}")
    snapshot = console.snapshot()
    print(f"restoring in place: {_milliseconds(lambda: console.restore(snapshot))}")
    console.press("o*5")
    print(f"restoring once its coroutine has moved on: {_milliseconds(lambda: console.restore(snapshot))}")


def _beside_release_1(cart: Cart) -> None:
    with release_1() as old, TemporaryDirectory() as folder:
        (path := Path(folder, "game.p8")).write_bytes(to_p8(cart))
        command = [sys.executable, "-c", PLAIN_USE, str(path), SCRIPT]
        tries = [
            [json.loads(subprocess.check_output(command, env=using(checkout))) for checkout in (None, old)]
            for _ in range(5)
        ]
    print("using nothing new, as a share of release 1's time (at most 1.1):")
    for part in tries[0][0]:
        now, then = (min(seconds[part] for seconds in release) for release in zip(*tries, strict=True))
        print(f"{part:<32}{now / then:8.2f}  ({now * 1000:,.0f} ms)")


def run() -> None:
    game = load_rules("bms")
    encounters = list(game.rules.content.encounters)
    starts = {"title": None, "first battle": encounters[0], "last battle": encounters[-1]}
    for label, encounter in starts.items():
        print(f"from the {label}:")
        _measure(Draft(game, encounter=encounter).cart)
    _measure_once(Draft(game).cart)
    _beside_release_1(Draft(game).cart)
