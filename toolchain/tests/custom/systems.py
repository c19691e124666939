"""Two games with rules unlike the starter's, and edited copies of them."""

from functools import cache
from pathlib import Path

from cartsmith.project import load_game
from emulator_tests.games import copy_game

FIXTURES = Path(__file__).parents[3] / "emulator_tests" / "fixtures"


@cache
def system(name):
    return load_game(FIXTURES / f"custom_{name}")


def edited(folder, *edits, name="percent", end=""):
    return load_game(copy_game(FIXTURES / f"custom_{name}", folder, *edits, end=end))
