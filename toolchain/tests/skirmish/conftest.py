import pytest

from cartsmith.project import load_game, load_rules
from emulator_tests.games import copy_starter


@pytest.fixture(scope="session")
def game():
    return load_rules("skirmish")


@pytest.fixture
def starter(tmp_path):
    """Loads the starter after (old, new) edits, with `end` added."""

    def load(*edits, end=""):
        return load_game(copy_starter("skirmish", tmp_path, *edits, end=end))

    return load
