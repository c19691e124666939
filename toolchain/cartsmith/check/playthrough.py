"""The case in which a cart is played with buttons."""

import re
from random import Random

from cartsmith.check.findings import ERROR, Difference, Mismatch, Playthrough, Report
from cartsmith.check.player import Player
from cartsmith.check.subject import Subject
from cartsmith.harness import CartError

BEYOND_THE_HARNESS = "is not supported by the headless console"
_WATCH_CALLS = re.compile(r"\n  at check:.*")


class PlayCase:
    """Each cart gets its own seed, so that between them they take more routes."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._played: list[Playthrough] = []

    def tally(self, report: Report) -> None:
        report.playthroughs = self._played

    def run_on(self, subject: Subject) -> Mismatch | None:
        if not subject.has_screens:
            return None
        random = Random(f"{self._seed}:play:{len(self._played)}")
        self._played.append(played := Playthrough(subject.name))
        player = Player(subject, random, played)
        try:
            player.play()
        except CartError as crash:
            if BEYOND_THE_HARNESS not in crash.reason:
                return Mismatch(
                    subject.name, "play", player.where, [Difference(*ERROR, _WATCH_CALLS.sub("", str(crash)))]
                )
            played.gave_up.append(f"stopped in {player.where}, as {crash.reason}")
        return None
