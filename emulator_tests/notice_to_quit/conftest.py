import pytest

from cartsmith.project import load_game
from showcase._removers import GAME


@pytest.fixture(scope="session")
def flagship():
    return load_game(GAME)
