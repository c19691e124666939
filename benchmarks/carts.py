"""A game of several carts as it grows to 100,000 letters and 120 encounters.

No build finds a minified cart in the cache. The baseline is shrinko8 on the same carts, one after another.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from benchmarks._large_game import write_game
from benchmarks._measure import cartsmith_cost, shrinko_cost
from cartsmith.cache import FOLDER_VARIABLE
from cartsmith.harness import Console, run_on_core

STOPS, LETTERS = 15, 12_500  # about the size of Dead Air
TAPS = 6000
RUNS = 3
CARTSMITH = (sys.executable, "-m", "cartsmith")


def _carts(game: Path) -> list[Path]:
    return sorted((game / "build").glob("*.p8"))


def _grow(scratch: Path) -> Path:
    print("size | carts | build | peak memory | shrinko8 | ratio")
    os.environ[FOLDER_VARIABLE] = str(warm := scratch / "cache")
    cartsmith_cost("build", write_game(scratch / "warm", stops=1, letters=100))  # proves the formulas
    for times in 1, 2, 4, 8:
        game = write_game(scratch / f"{times}" / "saga", stops=STOPS * times, letters=LETTERS * times)
        builds, alone = [], []
        for run in range(RUNS):
            os.environ[FOLDER_VARIABLE] = str(copytree(warm, game.parent / f"cache{run}"))
            builds.append(cartsmith_cost("build", game))
            alone.append(sum(shrinko_cost(cart, scratch / "alone.p8.png").seconds for cart in _carts(game)))
        ours, theirs = min(builds), min(alone)
        figures = (
            f"{ours.seconds:.2f} s | {ours.megabytes:.0f} MB | {theirs:.2f} s | {ours.seconds / theirs:.2f}"
        )
        print(f"{times}x | {len(_carts(game))} | {figures}")
    return game


def _change_a_line(game: Path) -> None:
    main, before = game / "game.toml", {cart: cart.read_bytes() for cart in _carts(game)}
    head, _, tail = main.read_text("utf-8").rpartition("intro = ['")
    main.write_text(f"{head}intro = ['at last.', '{tail}", "utf-8")
    seconds = cartsmith_cost("build", game).seconds
    changed = [cart.name for cart, old in before.items() if cart.read_bytes() != old]
    print(
        f"one more line of text: {seconds:.2f} s; changed {', '.join(changed)} (the first only in its stamps)"
    )


def _refuse(scratch: Path) -> None:
    game = write_game(scratch / "over", stops=STOPS * 8, letters=LETTERS * 8, budget="carts = 2")
    before = os.times()
    done = subprocess.run([*CARTSMITH, "build", game], capture_output=True, text=True, check=False)
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    print(f"refused in {seconds:.2f} s: {'; '.join(done.stderr.splitlines()[:2])}")


def _play(game: Path) -> None:
    command = [*CARTSMITH, "check", str(game), "--battles", "20", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    ended = sum(played["ended"] for played in report["playthroughs"])
    print(f"check: {'passed' if report['ok'] else 'FAILED'}, with {ended} of 2 play-throughs to the ending")
    if not (core := os.environ.get("FAKE08_CORE")):
        print("fake-08: set FAKE08_CORE to play it there")
        return
    main = game / "game.toml"
    main.write_text(f'lua = ["say.lua"]\n{main.read_text("utf-8")}', "utf-8")
    (game / "say.lua").write_text(
        'local told=tell function tell(it) if(it==ending) printh"end"\ntold(it) end'
    )
    subprocess.run([*CARTSMITH, "build", game], capture_output=True, check=True)
    played = run_on_core(Path(core), game / "build" / "saga.p8.png", press="o 1 " * TAPS)
    print(f"fake-08: tapping O in the .p8.png carts {'reached' if played.log else 'MISSED'} the ending")


def _pause(game: Path) -> None:
    """A frame's worth of PICO-8's processor is a thirtieth of a second."""
    console = Console(game / "build" / "saga.p8", drawing=False, profile=True)
    console.step(3)
    print(f"reading a full chapter: about {console.profile.busiest.cpu / 30:.2f} s on PICO-8 (an estimate)")


def run() -> None:
    with TemporaryDirectory() as name:
        game = _grow(Path(name))
        _change_a_line(game)
        _refuse(Path(name))
        _pause(game)
        _play(game)
        del os.environ[FOLDER_VARIABLE]
