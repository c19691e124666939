"""Films Dead Air: python -m showcase.bms"""

from pathlib import Path

from cartsmith.compiler import Draft
from cartsmith.harness import Console, buttons, film
from cartsmith.project import load_game

ROOT = Path(__file__).parents[1]
GAME = ROOT / "carts" / "bms"
IMAGES = ROOT / "docs" / "images"
FRAME_RATE = 30
LONGEST = 19  # seconds
AIMING = -1  # the first battle scene ends on the menu


class Camera:
    """Plays a cart by buttons, and keeps the frames that hold no page of text."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.screens: list[bytes] = []

    def press(self, script: str) -> None:
        for held in buttons.frames(script):
            self.console.step(hold=held)
            if self._control("next"):
                self.console.press("1 o")
            else:
                self.screens.append(self.console.pixels())

    def wait_for_menu(self) -> None:
        self.press("1")
        while not self._control("back"):
            self.press("1")

    def take_turn(self) -> None:
        """Makes the move that the cart's own tactics suggest."""
        name = self.console.load("local move move,suggested=choose_move() return move.name")
        while self.console.get("hovered.label") != name:
            self.press("down 1")
        while not self.console.load("return hovered.value.everyone or hovered.target==suggested"):
            self.press("right 4")
        self.press("24 o")
        self.wait_for_menu()

    def _control(self, label: str) -> bool:
        return any(text.y == 122 and text.text == label for text in self.console.text)


def opening() -> list[bytes]:
    camera = Camera(Console(Draft(load_game(GAME)).cart, seed=2))
    camera.press("35 o 10 down 15 o 8 o")
    camera.wait_for_menu()
    camera.press("20")
    return camera.screens


def battle(encounter: str, skipped: int, turns: int) -> list[bytes]:
    """Some of the party's turns, and whatever the enemy does between them."""
    camera = Camera(Console(Draft(load_game(GAME), encounter=encounter).cart, seed=1))
    camera.wait_for_menu()
    for _ in range(skipped):
        camera.take_turn()
    camera.screens.clear()
    for _ in range(turns):
        camera.take_turn()
    return camera.screens


def main() -> None:
    scenes = [battle("pump_room", 3, 1), battle("toll", 1, 1), battle("studio", 2, 2)]
    screens = opening() + [screen for scene in scenes for screen in scene]
    del screens[LONGEST * FRAME_RATE :]
    IMAGES.mkdir(exist_ok=True)
    (IMAGES / "bms.gif").write_bytes(film.gif(screens, FRAME_RATE, scale=3))
    (IMAGES / "bms.png").write_bytes(film.png(scenes[0][AIMING], scale=3))
    print(f"wrote bms.gif ({len(screens) / FRAME_RATE:.0f} seconds) and bms.png in {IMAGES}")


if __name__ == "__main__":
    main()
