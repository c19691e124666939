"""Two games with rules unlike the starter's, and edited copies of them."""

from functools import cache
from pathlib import Path

from cartsmith.project import load_game

FIXTURES = Path(__file__).parents[3] / "emulator_tests" / "fixtures"


@cache
def system(name):
    return load_game(FIXTURES / f"custom_{name}")


def edited(folder, *edits, name="percent", end=""):
    text = (FIXTURES / f"custom_{name}" / "game.toml").read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new, 1)
    (folder / "game.toml").write_text(text + end, encoding="utf-8")
    return load_game(folder)
