"""Small worlds for tests, added to a rule set's starter."""

import re
import shutil

from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import find_rule_set, load_game

HEAD = """
start = "yard.gate"
walker = 14
features = { creator = false, lessons = false, crafting = false, show_dice = false, lasting_harm = true }

[tiles]
"#" = { sprite = 32, solid = true }
"." = { colour = 3 }
"""
YARD = """
######
#@...#
#....#
######
"""
QUICK_FIGHTS = """
fought={}
function play_encounter(encounter)
 add(fought,encounter.id)
 if(claim_loot) claim_loot(encounter)
 return %s
end
"""


def make_world(parent, things="", *, rows=YARD, yard="", top="", end="", pantry="", rules="bms", files=()):
    """One map, `yard`, where the party starts at "@". The other arguments are more TOML."""
    folder = parent / "game"
    shutil.copytree(find_rule_set(rules).folders.starter, folder, dirs_exist_ok=True)
    main = (folder / "game.toml").read_text(encoding="utf-8")
    area = re.search(r"^\[areas\.(\w+)", main, re.MULTILINE)[1]
    main = re.sub(r"^next = .*\n", "", main, flags=re.MULTILINE)
    main = re.sub(r"^(intro|outro) = .*\n", "", main, flags=re.MULTILINE)
    main = main.replace("[encounters.pantry]", f"[encounters.pantry]\n{pantry}")
    drawn = f'rows = """{rows}"""' if rows else ""
    gate = 'gate = { at = "@" }' if rows else ""
    world = f"""{top}\n{HEAD}
[maps.yard]\nname = "The yard"\narea = "{area}"\nfloor = "."\n{drawn}\n{yard}
[maps.yard.things]\n{gate}\n{things}\n{end}\n"""
    for name, text in [("game.toml", f'include = ["world.toml"]\n{main}'), ("world.toml", world), *files]:
        (folder / name).write_bytes(text.encode())
    return folder


class Playing:
    """A world's cart, past the title. Its `fights` are "real", or else "won" or "lost" at once."""

    def __init__(self, folder, *, save=None, fights="won", **start):
        self.game = load_game(folder)
        self.console = Console(Draft(self.game, **start).cart, cartdata=save)
        if fights != "real":
            self.console.load(QUICK_FIGHTS % str(fights == "won").lower())
        self.console.press("2" if start else "2 o")
        self.wait()

    def wait(self):
        self.console.step(14)

    def go(self, *ways):
        for way in ways:
            self.console.press(way)
            self.wait()

    @property
    def place(self):
        """The map's id, and [x, y] from 0."""
        maps, get = list(self.game.world.layouts), self.console.get
        return maps[get("here.id") - 1], get("walker_x") - 1, get("walker_y") - 1

    @property
    def stock(self):
        return dict(zip(self.game.rules.content.goods, self.console.get("stock"), strict=True))

    @property
    def fought(self):
        return [list(self.game.rules.content.encounters)[number - 1] for number in self.console.get("fought")]
