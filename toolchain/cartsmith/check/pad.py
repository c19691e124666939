"""A cart in the hands of a player, who has six buttons and sees what core/watch.lua.j2 sees."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from cartsmith.cart import p8scii
from cartsmith.check.subject import Subject
from cartsmith.harness.buttons import bits

LEFT, RIGHT, UP, DOWN, CONFIRM, CANCEL = map(bits, ("left", "right", "up", "down", "o", "x"))
GROPING = (CONFIRM, CONFIRM, CONFIRM, CONFIRM, LEFT, RIGHT, RIGHT, UP, DOWN, CANCEL)


class MenuRow(NamedTuple):
    label: str
    kind: str
    """ "locked", "route", "last route", "item N", or else the Lua type of its value."""


class Pad:
    """Any call can raise `CartError`."""

    def __init__(self, subject: Subject, random: Random, save: Sequence[float] | None = None) -> None:
        self.console = subject.switch_on(save, seed=random.randrange(32767))
        self._random, self._watch_lua = random, subject.draft.render("core/watch.lua.j2")
        self._watch: Any = None
        self._held = self._menu = 0
        self.waiting: str | None = None
        """A "menu", "page", "pause", "fade", "map" or "player". None on a screen with its own controls."""
        self.menu_key: str | None = None
        self.cursor = 0
        """The hovered row, from 1. It is 0 where there is no menu to be seen."""
        self.unwatched = 0
        """Frames since it last waited for anything known."""
        self.news: list[str] = []
        """What has begun or ended, for the player to take away."""
        self.console.on_start(self._watch_this_cart)

    def _watch_this_cart(self) -> None:
        if self._watch:
            self.read_news()
        self._watch = self.console.load(self._watch_lua, "check")

    def read_news(self) -> None:
        self.news += map(p8scii.to_unicode, self.ask("news"))

    def ask(self, question: str, *arguments: object) -> tuple[Any, ...]:
        """Calls a function of the watch."""
        with self.console.guard():
            answer = self._watch[question](*arguments)
        return answer if isinstance(answer, tuple) else () if answer is None else (answer,)

    def rows(self) -> list[MenuRow]:
        words = map(p8scii.to_unicode, self.ask("rows"))
        return list(map(MenuRow, words, words))

    def hold(self, buttons: int = 0) -> None:
        """One frame."""
        self.console.step(hold=buttons)
        self._held = buttons
        self.waiting, self._menu, self.menu_key, self.cursor, news = self.ask("look")
        self.unwatched = 0 if self.waiting else self.unwatched + 1
        if news:
            self.read_news()

    def tap(self, button: int) -> None:
        """Presses it, after letting go of it for a frame if need be."""
        if self._held & button:
            self.hold()
        self.hold(button)

    def choose(self, place: int, button: int = CONFIRM) -> None:
        """Moves the cursor to a row, from 1, and presses the button there."""
        menu = self._menu
        for _ in range(abs(place - self.cursor)):
            self.tap(DOWN if place > self.cursor else UP)
        if self._menu == menu:
            self.tap(button)

    def get_on(self, may_grope: bool) -> None:
        """One frame where there is no menu: it hurries, turns a page or gropes for a way on."""
        if self.waiting == "pause" or (self.waiting == "page" and not self._held):
            self.hold(CONFIRM)
        elif self._held or self.waiting in ("fade", "player") or not may_grope:
            self.hold()
        else:
            self.hold(self._random.choice(GROPING))
