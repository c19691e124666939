"""One cart in the harness, playing battles. Each process has its own."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from cartsmith.balance.tally import CARELESS, GOOD, Matchup, Tally
from cartsmith.compiler.joined import whole
from cartsmith.compiler.values import ascii_id, dice_in_cart
from cartsmith.engine.protocol import Build
from cartsmith.errors import Failure
from cartsmith.harness import CartError, Console
from cartsmith.project import Game

ONE = 65536


class Arena:
    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.seed = game, seed
        self.parties = game.rules.parties()
        draft, cart = whole(game)
        self._draft = draft
        self._console = Console(cart, drawing=False, on_printh=lambda line: None)
        driver = draft.render("core/balance.lua.j2")
        self._fight, self._take_counts, players = self._console.load(driver, "balance")
        self.players: list[str] = [GOOD, CARELESS, *sorted(set(players) - {GOOD, CARELESS})]
        self._ids = {ascii_id(row): row for rows in draft.row_ids.values() for row in rows}
        self._setup_maker = lru_cache(maxsize=16)(self._compile_setup)

    def build(self, number: int) -> Build[Any]:
        return self.game.rules.random_build(Random(f"{self.seed}:build:{number}"))

    def is_fight(self, encounter: str) -> bool:
        return self.game.rules.setup(next(iter(self.parties.values())), encounter) is not None

    def seeds(self, matchup: Matchup, battles: range) -> list[int]:
        """32 bits for each battle, and never 0. A run's first battles are the same however long it is."""
        random = Random(f"{self.seed}:{matchup.encounter}:{matchup.luck}:{battles.start}")
        return [random.randrange(1, 1 << 32) for _ in battles]

    def play(self, matchup: Matchup, battles: range) -> Tally:
        setup = self._setup_maker(matchup.party, matchup.encounter, matchup.strength)
        style = matchup.player, matchup.watch, matchup.favourite and ascii_id(matchup.favourite)
        tally, health = Tally(), 0.0
        try:
            with self._console.guard():
                for seed in self.seeds(matchup, battles):
                    self._console.refuel()
                    outcome, rounds, left = self._fight(setup, dice_in_cart(seed), *style)
                    tally.outcomes[outcome] += 1
                    tally.lengths[rounds] += 1
                    health += left if outcome == "won" else 0  # exact: these are 65536ths
                counts = self._take_counts()
        except CartError as error:
            party = matchup.party if isinstance(matchup.party, str) else f"random build {matchup.party}"
            where = f"{matchup.encounter} ({party}, {matchup.player} player)"
            raise Failure(f"the cart crashed in {where}:\n{error}") from None
        tally.health = Fraction(health)
        tally.offered, tally.chosen = self._counter(counts.offered), self._counter(counts.chosen)
        return tally

    def _compile_setup(self, party: str | int, encounter: str, strength: int | None) -> Any:
        """A Lua function that makes the setup anew, as a battle may change it."""
        members = self.parties[party] if isinstance(party, str) else self.build(party).party
        setup = self._draft.expression(self.game.rules.setup(members, encounter, strength))
        return self._console.load(f"return function() return {setup} end", "setup")

    def _counter(self, counts: Any) -> Counter[str]:
        return Counter({self._ids.get(name, str(name)): int(count * ONE) for name, count in counts.items()})
