"""Small games for tests, made by editing a starter, or a fixture that uses every bms mechanic."""

import shutil
from pathlib import Path

from click.testing import CliRunner

from cartsmith.cli import main
from cartsmith.project import find_rule_set

EVERY_MECHANIC = Path(__file__).parent / "fixtures" / "every_mechanic"


def edit_game(folder, *edits, top="", end="", everywhere=False):
    """Edits are (old, new) pairs, made once unless `everywhere`. `top` adds keys, and `end` adds tables."""
    text = (folder / "game.toml").read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new, -1 if everywhere else 1)
    (folder / "game.toml").write_text(f"{top}\n{text}\n{end}\n", encoding="utf-8")
    return folder


def copy_game(source, folder, *edits, **changes):
    shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))
    return edit_game(folder, *edits, **changes)


def copy_starter(rule_set, parent, *edits, **changes):
    return copy_game(find_rule_set(rule_set).folders.starter, parent / "game", *edits, **changes)


def make_game(parent, *edits, files=(), **changes):
    """`files` are (name, text) pairs."""
    folder = copy_game(EVERY_MECHANIC, parent / "game", *edits, **changes)
    for name, contents in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(contents, encoding="utf-8")
    return folder


def cartsmith(*arguments):
    """Runs a command. An exception that would show a traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
