"""What a world costs: tokens beside the same game as a road, and CPU beside a bare `map()`."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cartsmith.cart import Cart
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import find_rule_set, load_game

EXAMPLE = (Path(__file__).parent / "cellar-world.toml").read_text(encoding="utf-8")
SIDE, PEOPLE = 50, 50
PERSON = """
[maps.square.things.person_{0}]
at = [{0}, 1]
sprite = 15
when = "sacks_searched < 2"
script = '''
if ask("Have you met number {0}?", "Yes", "No") == "Yes":
    say(f"Then {{sacks_searched}} is your number.")
    give("bun")
'''
"""
# The dearest tile, a sprite on a colour, fills the screen.
SQUARE = f'''
[tiles.","]
sprite = 33
colour = 5

[maps.square]
name = "The square"
area = "cellar"
rows = """{f"{',' * SIDE}{chr(10)}" * SIDE}"""
things.middle = {{ at = [20, 2] }}
'''
BARE_MAP = "memset(0x2000,33,0x1000) function _update() end function _draw() cls() map(0,0,0,0,17,17) end"


def _draft(folder: Path, world: str) -> Draft:
    shutil.copytree(find_rule_set("bms").folders.starter, folder, dirs_exist_ok=True)
    main = folder / "game.toml"
    main.write_text('include = ["world.toml"]\n' + main.read_text(encoding="utf-8"), encoding="utf-8")
    (folder / "world.toml").write_text(world, encoding="utf-8")
    return Draft(load_game(folder))


def _busiest(cart: Cart, before: str, presses: str) -> float:
    console = Console(cart, drawing=False, profile=True)
    console.press(before)
    skipped = len(console.profile.frames)
    console.press(presses)
    return max(frame.cpu for frame in console.profile.frames[skipped:])


def run() -> None:
    people = "".join(map(PERSON.format, range(PEOPLE)))
    road = re.sub(r"(?m)^(start|walker) = .*", "", EXAMPLE.partition("[tiles]")[0])
    games = {
        "the example's items and switches, on a road": road,
        "the example": EXAMPLE,
        f"with {PEOPLE} more people, on a map of {SIDE} by {SIDE}": EXAMPLE + SQUARE + people,
    }
    print("game | tokens | packed bytes")
    with TemporaryDirectory() as folder:
        for name, world in games.items():
            draft = _draft(Path(folder), world)
            print(f"{name} | {sum(draft.parts.values()):,} | {len(draft.packed.data):,}")
        crowd = _draft(Path(folder), EXAMPLE.replace("bakery.oven", "square.middle") + SQUARE + people).cart
    print("\nwhile | busiest frame (an estimate)")
    print(f"walking on a full screen of tiles | {_busiest(crowd, '2 o 20', 'down:70 right:20'):.0%}")
    print(f"talking, among {PEOPLE} people with a `when` | {_busiest(crowd, '2 o 20', 'up 2 o 2 o 4'):.0%}")
    print(f"drawing a bare map() | {_busiest(replace(crowd, code=BARE_MAP), '2', '2'):.0%}")
