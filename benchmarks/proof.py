"""The proof of a generated world beside its build, and as the world grows."""

import gc
import json
import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks._measure import cartsmith_cost
from cartsmith.project import find_rule_set, load_game
from cartsmith.proof import prove

HEAD = """
start = "m0.back"
walker = 14
money = { name = "gold", start = 20 }
features = { creator = false, lessons = false, crafting = false, show_dice = false }
budget = { carts = 16 }
tiles = { "#" = { sprite = 32, solid = true }, "." = { colour = 3 } }
encounters.thieves = { name = "Thieves", area = "cellar", enemies = ["rat"], loot = { money = 3 } }
items.bun = { name = "Bun", kind = "supply", ability = "mend", price = 4 }
items.key = { name = "Key", kind = "key" }
"""
ROWS = "\n".join([".........#....", ".........#....", "..............", ".........#....", ".........#...."])
FLAGS = "asked", "done", "side", "lamp"

Table = dict[str, object]


def _things(number: int, is_last: bool, random: Random) -> dict[str, Table]:
    """A quest of three parts in any order, a side quest, a lock or a toll, and some comforts."""
    asked, done, side, lamp, parts = (f"{name}{number}" for name in (*FLAGS, "parts"))
    reward, guard = 'give("key")', {"needs": 'has("key")', "takes": {"key": 1}}
    if number % 3 == 0:
        reward, guard = 'say("Thanks.")', {"needs": f"{done} and money >= 9", "takes": {"money": 9}}
    quest = f'if {parts} == 3:\n {done} = True\n {reward}\nelif ask("Help?", "Yes", "No") == "Yes":\n'
    things: dict[str, Table] = {
        "elder": {"needs": f"not {done}", "script": f"{quest} {asked} = True"},
        **{f"part{part}": {"when": asked, "script": f"{parts} += 1", "once": True} for part in range(3)},
        "chest": {"gives": {"money": random.randint(1, 30)}, "once": True},
        "basket": {"gives": {"bun": 1}, "once": True},
        "child": {"script": f"if {lamp} and not {side}:\n {side} = True\n money += roll(6)"},
        "lamp": {"script": f"{lamp} = not {lamp}"},
        "stall": {"shop": ["bun"]} if number % 2 else {"inn": 3},
        "sign": {"say": ["Mind the gate."]},
        "rats": {"fight": "stairs", "once": True},
    }
    spots = random.sample([[4, 2], *([x, y] for x in range(0, 9, 2) for y in (0, 4))], len(things))
    for thing, at in zip(things.values(), spots, strict=True):
        thing.update(at=at, sprite=15)
    back: Table = {"sprite": 34, "to": f"m{number - 1}.on"} if number % 10 else {}
    onward: Table = {"ends": True} if is_last else {"to": f"m{number + 1}.back"}
    return things | {
        "gate": {**guard, "at": [9, 2], "sprite": 34, "once": True},
        "back": {**back, "at": [0, 2]},
        "on": {**onward, "at": [13, 2], "sprite": 34},
    }


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(part)}" for key, part in value.items()) + " }"
    return json.dumps(value)


def write_world(folder: Path, maps: int) -> None:
    """Fourteen things and five variables to a map. There is no way back from every tenth."""
    shutil.copytree(find_rule_set("bms").folders.starter, folder)
    main = (folder / "game.toml").read_text(encoding="utf-8").splitlines()
    main = ['include = ["world.toml"]', *(line for line in main if not line.startswith("next ="))]
    (folder / "game.toml").write_text("\n".join(main), encoding="utf-8")
    lines, random = [HEAD], Random(0)
    for number in range(maps):
        lines += [f"variables.{name}{number} = false" for name in FLAGS]
        lines.append(f"variables.parts{number} = {{ start = 0, most = 3 }}")
        row = {"name": f"Map {number}", "area": "cellar", "rows": ROWS, "wander": {"encounters": ["thieves"]}}
        lines.append(
            f"maps.m{number} = {_toml(row | {'things': _things(number, number == maps - 1, random)})}"
        )
    (folder / "world.toml").write_text("\n".join(lines), encoding="utf-8")


def run() -> None:
    gc.set_threshold(100_000)  # as the command line does
    print("maps | things | variables | proof | build | shown")
    for maps in 3, 30:
        with TemporaryDirectory() as parent:
            write_world(folder := Path(parent, "world"), maps)
            scripts = load_game(folder).scripts
            assert scripts
            times = []
            for _ in range(7):
                start = process_time()
                verdict = prove(scripts)
                times.append(process_time() - start)
            build = cartsmith_cost("build", folder).seconds
        sizes = f"{maps} | {len(scripts.atlas.places)} | {len(scripts.content.variables)}"
        shown = "all" if verdict.trap_free else verdict.doubts or verdict.trap
        print(f"{sizes} | {min(times):.3f} s | {build:.2f} s | {shown}")
