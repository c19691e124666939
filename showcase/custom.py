"""Photographs The Tide Bell: python -m showcase.custom"""

from pathlib import Path

from PIL import Image

from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import Game, load_game

ROOT = Path(__file__).parents[1]
GAME = ROOT / "carts" / "custom"
IMAGE = ROOT / "docs" / "images" / "custom.png"
SCALE, GAP = 3, 6


def village(game: Game) -> Console:
    console = Console(Draft(game).cart)
    console.run_until("gran is waiting", press="o 2")
    console.press("o 70")
    return console


def hermit(game: Game) -> Console:
    """Nell's turn, with a toll on its way."""
    console = Console(Draft(game, encounter="hermit").cart)
    console.run_until(lambda: console.shows("toll") and console.shows("clang"), press="o 1")
    console.press("down down 30")
    return console


def main() -> None:
    game, side = load_game(GAME), 128 * SCALE
    picture = Image.new("RGB", (2 * side + GAP, side))
    for place, console in enumerate([village(game), hermit(game)]):
        picture.paste(console.image(SCALE), (place * (side + GAP), 0))
    picture.save(IMAGE, optimize=True)
    print(f"wrote {IMAGE}")


if __name__ == "__main__":
    main()
