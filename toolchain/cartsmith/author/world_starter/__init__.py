"""What `new --world` adds to any rule set's starter: a world around its fights, and the sprites for it."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import jinja2

from cartsmith.cart import read_art, to_p8
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.errors import BadInput
from cartsmith.project import Game

HERE = Path(__file__).parent
WORLD_FILE = "world.toml"
ROW_OF_SPRITES = 512  # bytes
ROWS_CLEAR_OF_THE_MAP = 8
ROAD_LINES = re.compile(r"^(next = .*|#.*`next`.*)\n", re.MULTILINE)
FIRST_INTRO = r"(?ms)(^\[encounters\.{}\]\n(?:(?!^\[).)*?)^intro = \[.*?\] *(?:#[^\n]*)?\n"


def world_files(starter: Game) -> dict[str, bytes]:
    """By name: the new file, and those of the starter that change."""
    main, content = starter.toml_files[0], starter.rules.content
    if not isinstance(starter.rules, AdventureRules):
        raise BadInput.of("this rule set has no worlds, as it is not built on the engine", key="--world")
    art_name = starter.manifest.art
    if not (isinstance(art_name, str) and art_name.endswith(".p8")) or starter.manifest.include:
        raise BadInput.of("this rule set's starter is not one TOML file and one .p8", key="--world")
    art = read_art(starter.folder / art_name)
    rows = (art.rom[row * ROW_OF_SPRITES :][:ROW_OF_SPRITES] for row in range(ROWS_CLEAR_OF_THE_MAP))
    row = max((number for number, drawn in enumerate(rows) if not any(drawn)), default=None)
    if row is None:
        raise BadInput.of("this rule set's starter has no free row of sprites", key="--world")
    rom = bytearray(art.rom)
    new_row = read_art(HERE / "sprites.p8").rom[:ROW_OF_SPRITES]
    rom[row * ROW_OF_SPRITES : (row + 1) * ROW_OF_SPRITES] = new_row

    text, fights = main.read_text(encoding="utf-8"), content.road()
    area = content.encounters[fights[-1]].area
    heals = (name for name, row in getattr(content, "abilities", {}).items() if getattr(row, "heal", None))
    template = jinja2.Template(
        (HERE / "world.toml.j2").read_text(encoding="utf-8"), trim_blocks=True, keep_trailing_newline=True
    )
    world = template.render(
        sprite=row * 16,
        heal=next(heals, None),
        fights=fights,
        area=area,
        place=content.areas[area].name,
        taken=tomllib.loads(text),
    )
    # The first fight wanders, and its opening words would be told every time.
    text = re.sub(FIRST_INTRO.format(re.escape(fights[0])), r"\1", ROAD_LINES.sub("", text), count=1)
    text = re.sub(r"(?m)^rules = .*\n", rf'\g<0>include = ["{WORLD_FILE}"]\n', text, count=1)
    return {
        main.name: text.encode(),
        WORLD_FILE: world.encode(),
        art_name: to_p8(replace(art, rom=bytes(rom))),
    }
