"""Starts a game from a rule set's starter."""

import json
from pathlib import Path

from cartsmith.author.output import BUILD_FOLDER
from cartsmith.author.schema import game_schema
from cartsmith.author.world_starter import world_files
from cartsmith.errors import BadInput, Problem
from cartsmith.project import find_rule_set, load_game

SCHEMA_FILE = "game.schema.json"
IGNORE_FILE = ".gitignore"


def new_game(folder: Path, rule_set_id: str, *, world: bool = False) -> list[Path]:
    """Writes every file or, if any is already there, none."""
    starter = find_rule_set(rule_set_id).folders.starter
    contents = {}
    for source in sorted(starter.rglob("*")):
        place = source.relative_to(starter)
        if source.is_file() and place.parts[0] != BUILD_FOLDER and not any(p[0] == "." for p in place.parts):
            contents[place] = source.read_bytes()
    if world:
        contents |= {Path(name): data for name, data in world_files(load_game(starter)).items()}
    files = {}
    for place, data in contents.items():
        if place.suffix == ".toml":  # the line by which editors find the schema
            data = f"#:schema ./{'../' * (len(place.parts) - 1)}{SCHEMA_FILE}\n".encode() + data
        files[folder / place] = data
    files[folder / SCHEMA_FILE] = f"{json.dumps(game_schema(rule_set_id), indent=1)}\n".encode()
    if taken := [path for path in files if path.exists() or path.is_symlink()]:
        hint = "new never overwrites; choose another folder"
        raise BadInput(*(Problem("is already there", str(path), hint=hint) for path in taken))
    if not (folder / IGNORE_FILE).exists():
        files[folder / IGNORE_FILE] = f"{BUILD_FOLDER}/\n".encode()
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
    return list(files)
