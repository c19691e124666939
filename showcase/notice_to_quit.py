"""Plays Notice to Quit through, films some of it and times it: python -m showcase.notice_to_quit"""

from pathlib import Path

from cartsmith.harness import film
from cartsmith.project import load_game
from showcase._errands import play
from showcase._removers import GAME, Removers, readable_carts

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FRAME_RATE = 30
PAUSE = 30  # frames for which the film holds a page or a choice
WORDS_A_MINUTE, SECONDS_A_TURN, SECONDS_A_MENU = 200, 2, 1

# Filming starts on the way to a thing, or at the first turn of its fight, and lasts so many frames.
WALKS = {"town.child": 40, "orchard.basket": 36, "prom.landlady": 40}
FIGHTS = {"bonfire.guy": 70, "pier.gulls": 90, "halt.bulbs": 90, "attic.winter": 70}
STILL = "halt.bulbs"


class Camera(Removers):
    def __init__(self) -> None:
        game = load_game(GAME)
        super().__init__(game, readable_carts(game), drawing=True)
        self.scenes: dict[str, list[bytes]] = {}
        self._place, self._wanted = "title", 2 * PAUSE

    def use(self, thing: str, *answers: str) -> None:
        self._place = f"{self.map}.{thing}"
        self._wanted = 0 if self._place in self.scenes else WALKS.get(self._place, 0)
        super().use(thing, *answers)

    def frame(self, button: str = "") -> None:
        super().frame(button)
        if self._place != "title":
            self._keep(1)

    def linger(self, what: str) -> None:
        super().linger(what)
        if what == "turns" and self._place not in self.scenes:
            self._wanted = FIGHTS.get(self._place, 0)
        self._keep(2 * PAUSE if self._place == "title" else PAUSE)

    def _keep(self, frames: int) -> None:
        if frames := min(frames, self._wanted):
            self.scenes.setdefault(self._place, []).extend([self.console.pixels()] * frames)
            self._wanted -= frames


def main() -> None:
    camera = Camera()
    play(camera)
    # Every other frame, twice: scrolling is what makes a GIF large.
    screens = [screen for scene in camera.scenes.values() for screen in scene[::2] for _ in range(2)]
    (IMAGES / "notice_to_quit.gif").write_bytes(film.gif(screens, FRAME_RATE, scale=3))
    (IMAGES / "notice_to_quit.png").write_bytes(film.png(camera.scenes[STILL][0], scale=3))
    print(f"wrote notice_to_quit.gif ({len(screens) / FRAME_RATE:.0f} seconds) and its .png in {IMAGES}")
    words, turns, menus = len(camera.story.split()), camera.counts["turns"], camera.counts["menus"]
    minutes = {
        f"{len(camera.pressed):,} frames": len(camera.pressed) / FRAME_RATE / 60,
        f"{words:,} words": words / WORDS_A_MINUTE,
        f"{turns} turns": turns * SECONDS_A_TURN / 60,
        f"{menus} menus": menus * SECONDS_A_MENU / 60,
    }
    parts = ", ".join(f"{part} {length:.0f}" for part, length in minutes.items())
    print(f"{sum(minutes.values()):.0f} minutes, with {camera.defeats} defeats: {parts}")


if __name__ == "__main__":
    main()
