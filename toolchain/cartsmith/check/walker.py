"""Plays a world with buttons, along the way that the proof found, and compares it with the reference."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cartsmith.check.findings import Difference, Playthrough
from cartsmith.check.pad import CANCEL, MenuRow
from cartsmith.check.player import Player
from cartsmith.check.prompter import Prompter, StrayedError
from cartsmith.check.subject import Subject
from cartsmith.engine.maps.layout import WAYS
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.walk import Walk
from cartsmith.harness.buttons import bits
from cartsmith.proof import Step

MOST_WINS = 2
"""Of one encounter. After that its loot is simply taken."""


class Walker(Player):
    """Playing can also raise `StrayedError`."""

    _prompter: Prompter

    def __init__(
        self, subject: Subject, random: Random, played: Playthrough, scripts: Scripts, way: Sequence[Step]
    ) -> None:
        super().__init__(subject, random, played)
        self._way, self._encounters = way, list(scripts.content.encounters)
        self._states: list[Walk] = [way[0].take(scripts)]
        """After each step."""
        for step in way[1:]:
            self._states.append(step.take(self._states[-1].copy()))
            self._states[-1].log = []
        self._begin(0)
        self._reloaded = self._camping = False
        self._camps = {"first": len(way) // 2, "last": len(way) - 2}
        """The steps after which it makes camp."""
        self._camp = ""

    def _begin(self, number: int) -> None:
        step = self._way[number]
        self._step, self._paces = number, list(step.paces)
        self._prompter.cue(step.choices, step.deals)
        if number and self._paces:  # a wall or the edge must stop the party
            walk = self._states[number - 1]
            is_open = walk.atlas.layouts[walk.map].is_open
            self._paces[:0] = (way for way, offset in WAYS.items() if not is_open(walk.cell.step(offset)))

    def _between_menus(self) -> None:
        if self.pad.waiting != "map":
            super()._between_menus()
        elif self._paces and not self._reloaded:
            wander = len(self._paces) == 1 and self._way[self._step].wander
            self.pad.ask("wander", wander and self._encounters.index(wander) + 1)
            self.pad.tap(bits(self._paces.pop(0)))
            self._since = self.pad.console.frame
        else:
            self._end_the_step()

    def _end_the_step(self) -> None:
        pad, prompter = self.pad, self._prompter
        if self._reloaded:
            self._find_the_save()
        walk = self._states[self._step]
        if self._camping or self._way[self._step].used_up:
            prompter.restore(pad, walk)
            pad.console.call("save_game")
        prompter.compare(pad, walk)
        if self._camping and not self._resumed:  # once, as a player who stops for the day
            self._resumed, self._camping = True, False
            return self._switch_on(pad.console.cartdata)
        self._camping = False
        if due := [name for name, step in self._camps.items() if step == self._step]:
            del self._camps[due[0]]
            self._camping, self._camp = True, due[0]
            self._arrive("the camp")
            return pad.tap(CANCEL)
        if self._step + 1 == len(self._way):
            if walk.finished:
                raise StrayedError(Difference("the game ends", "yes", "no"))
            self.played.gave_up.append("knows no way to the ending")
            self._done = True
            return None
        self._begin(self._step + 1)
        step = self._way[self._step]
        return self._arrive(step.thing or f"a walk on {walk.map}")

    def _find_the_save(self) -> None:
        """A save holds the state after one of the steps so far, or that as a wandering fight began."""
        self._reloaded, self._paces = False, []
        if (step := self._way[self._step]).wander:
            before = self._states[self._step - 1]
            if not any(self._prompter.differences(self.pad, replace(step, wander=None).take(before.copy()))):
                self.pad.ask("stand_at", *before.cell)  # to take that step again
        for number in range(self._step, -1, -1):
            state = self._states[number]
            if not state.finished and not any(self._prompter.differences(self.pad, state)):
                self._step = number
                return
        self.where = f"the save that was loaded after {self.where}"
        self._prompter.compare(self.pad, self._states[max(self._step - 1, 0)])

    def _switch_on(self, save: Sequence[float] | None) -> None:
        super()._switch_on(save)
        if save and any(save):
            self._go_back()
        else:
            self._begin(0)

    def _go_back(self) -> None:
        self._reloaded, self._camping = True, False
        arrival = self._way[0]  # the first save is from before it
        self._prompter.cue(arrival.choices, arrival.deals)

    def _hear(self, news: str) -> None:
        super()._hear(news)
        if news == "lost":
            self._go_back()
        elif news.startswith("fight ") and self._wins[news.removeprefix("fight ")] >= MOST_WINS:
            self.pad.ask("skip")
        elif news == "title" and self._under_way and (self._paces or not self._states[self._step].finished):
            raise StrayedError(Difference("the game ends", "no", "yes"))

    def _decide(self, rows: Sequence[MenuRow]) -> None:
        if not self._camping or self.pad.menu_key != "camp":
            return super()._decide(rows)
        if not self._open_a_screen(rows, self._camp):
            self.pad.tap(CANCEL)
        return None
