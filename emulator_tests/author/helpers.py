"""A game folder to work on, as an author would: by files and commands."""

import re
from pathlib import Path

from cartsmith.cart import read_cart
from emulator_tests import games

ROOT = Path(__file__).parents[2]
FIXTURE = games.EVERY_MECHANIC / "game.toml"


def cartsmith(*words, status=0):
    """Everything that the command prints."""
    result = games.cartsmith(*words)
    assert result.exit_code == status, result.output
    return result.output


def examples(page, language):
    """The code blocks of a page of the manual."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


class Folder:
    def __init__(self, path):
        self.path = path
        self.cart = path / "build" / f"{path.name}.p8"
        self.png = path / "build" / f"{path.name}.p8.png"
        self.write("game.toml", FIXTURE.read_bytes())

    def write(self, name, content):
        (path := self.path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def change(self, old, new, name="game.toml"):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def set(self, line):
        """A top-level key."""
        self.change("format = 1\n", f"format = 1\n{line}\n")

    def without_screens(self):
        """A cart of one line builds in an instant, for tests of anything but its code."""
        self.write(
            "templates/core/cart.lua.j2", "-- a\n-->8\n-- all\nlevel={{ content.enemies.rat.sprite }}\n"
        )
        return self

    def run(self, command, *words, status=0):
        return cartsmith(command, self.path, *words, status=status)

    def build(self, *words):
        self.run("build", *words)
        return read_cart(self.cart)
