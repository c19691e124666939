import pytest

from cartsmith.play import saves
from emulator_tests.author.helpers import Folder


@pytest.fixture
def game(tmp_path):
    return Folder(tmp_path / "my gäme")


@pytest.fixture
def offscreen(tmp_path, monkeypatch):
    """The preview opens no window, and keeps its saves in the test's folder."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(saves, "user_data_path", lambda *_, **__: tmp_path)
