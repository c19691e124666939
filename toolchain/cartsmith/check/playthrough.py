"""The case in which a cart is played with buttons."""

import re
from collections.abc import Sequence
from random import Random

from cartsmith.check.findings import Difference, Mismatch, Playthrough, Report
from cartsmith.check.player import Player
from cartsmith.check.prompter import StrayedError
from cartsmith.check.subject import Subject
from cartsmith.check.walker import Walker
from cartsmith.harness import CartError
from cartsmith.proof import Step
from cartsmith.proof.survey import changes_the_state

BEYOND_THE_HARNESS = "is not supported by the headless console"
_WATCH_CALLS = re.compile(r"\n  at check:.*")


class PlayCase:
    """Each cart gets its own seed, so that between them they take more routes."""

    def __init__(self, seed: int, way: Sequence[Step] = ()) -> None:
        """A world needs the `way`."""
        self._seed, self._way = seed, way
        self._played: list[Playthrough] = []

    def tally(self, report: Report) -> None:
        report.playthroughs = self._played

    def run_on(self, subject: Subject) -> Mismatch | None:
        if not subject.has_screens:
            return None
        random = Random(f"{self._seed}:play:{len(self._played)}")
        self._played.append(played := Playthrough(subject.name))
        game = subject.draft.game
        if game.scripts and game.world and not self._way:
            played.gave_up.append("knows no way through the world")
            return None
        scripts = game.scripts
        player = (
            Walker(subject, random, played, scripts, self._way)
            if scripts and self._way
            else Player(subject, random, played)
        )
        try:
            player.play()
        except StrayedError as strayed:
            if not (scripts and scripts.calls("lua")) and not changes_the_state(game.own_lua.values()):
                return Mismatch(subject.name, "play", player.where, strayed.differences)
            name = strayed.differences[0].name
            played.gave_up.append(f"stopped at {player.where}, as own Lua may have changed {name}")
        except CartError as crash:
            if BEYOND_THE_HARNESS not in crash.reason:
                difference = Difference.crash(_WATCH_CALLS.sub("", str(crash)))
                return Mismatch(subject.name, "play", player.where, [difference])
            played.gave_up.append(f"stopped in {player.where}, as {crash.reason}")
        return None
