"""Small worlds for tests, added to a rule set's starter."""

import re
import shutil

from cartsmith.project import find_rule_set

HEAD = """
start = "yard.gate"
walker = 14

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


def make_world(parent, things="", *, rows=YARD, yard="", top="", end="", rules="bms", files=()):
    """One map, `yard`, where the party starts at "@". The other arguments are more TOML."""
    folder = parent / "game"
    shutil.copytree(find_rule_set(rules).folders.starter, folder, dirs_exist_ok=True)
    main = (folder / "game.toml").read_text(encoding="utf-8")
    area = re.search(r"^\[areas\.(\w+)", main, re.MULTILINE)[1]
    main = re.sub(r"^next = .*\n", "", main, flags=re.MULTILINE)
    drawn = f'rows = """{rows}"""' if rows else ""
    gate = 'gate = { at = "@" }' if rows else ""
    world = f"""{top}\n{HEAD}
[maps.yard]\nname = "The yard"\narea = "{area}"\nfloor = "."\n{drawn}\n{yard}
[maps.yard.things]\n{gate}\n{things}\n{end}\n"""
    for name, text in [("game.toml", f'include = ["world.toml"]\n{main}'), ("world.toml", world), *files]:
        (folder / name).write_bytes(text.encode())
    return folder
