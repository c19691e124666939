"""Makes in the cart the choices that the reference made in a script, and then compares the two."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from cartsmith.check.findings import Difference
from cartsmith.check.pad import CANCEL, MenuRow, Pad
from cartsmith.check.words import in_words
from cartsmith.engine.camp import Camp
from cartsmith.engine.world import shop
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.walk import Walk
from cartsmith.proof.moves import Deed
from cartsmith.script import run

SELL, LOOK = "a row for selling", "(a look at what it would buy)"


class StrayedError(Exception):
    """The cart has not done as the reference did."""

    def __init__(self, *differences: Difference) -> None:
        self.differences = differences


class Rehearsal:
    """Plays on the reference by chance, and notes for the cart what was chosen."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self.choices: list[int] = []
        self.deals: list[list[Deed]] = []

    def roll(self, sides: int) -> int:
        self.choices.append(self._random.randint(1, sides))
        return self.choices[-1]

    def answer(self, question: str, choices: Sequence[str]) -> int:
        return self.roll(len(choices))

    def lua(self, name: str) -> bool:
        return self.roll(2) == 1

    def trade(self, camp: Camp[Any], wares: Sequence[str]) -> None:
        self.deals.append(deals := [])
        if not shop.buy_flaw(camp, item := self._random.choice(wares)):
            shop.buy(camp, item)
            deals.append(Deed("buy", item))
        for item in camp.content.items:
            if camp.stock[item] and shop.offer_for(camp.content, item) is not None:
                shop.sell(camp, item)
                return deals.append(Deed("sell", item))
        return None


class Prompter:
    def __init__(self, scripts: Scripts, random: Random) -> None:
        self._scripts, self._random, content = scripts, random, scripts.content
        self._variables = [*content.variables, *content.hidden_flags()]
        self._sellable = {item for item in content.items if shop.offer_for(content, item) is not None}
        self.cue((), ())
        self._on_the_road: Walk | None = None

    def cue(self, choices: Sequence[int], deals: Sequence[Sequence[Deed]]) -> None:
        """For the next script: its answers and rolls, and what to do in each shop."""
        self._choices, self._deals = deque(choices), deque(deals)
        self._rows: deque[int | str | None] = deque()
        """To choose next: a place, an item, the row that sells, or None for ❎."""

    def hear(self, pad: Pad, news: str) -> None:
        match news.split():
            case ["chance"]:
                pad.ask("answer", self._next_choice("a roll"))
            case ["question"]:
                self._rows.append(self._next_choice("a question"))
            case ["shop"]:
                for kind, item, _ in self._deals.popleft() if self._deals else ():
                    self._rows += [item] if kind == "buy" else [SELL, item, None]
                self._rows += [SELL, LOOK, None] if self._sellable else [None]
            case ["script", "over"]:
                assert self._on_the_road
                self.compare(pad, self._on_the_road)
                pad.ask("answer", 1)
            case ["script", when, stop]:
                self._rehearse(pad, when, list(self._scripts.content.encounters)[int(stop) - 1])
                pad.ask("answer", 1)

    def choose(self, pad: Pad, rows: Sequence[MenuRow]) -> bool:
        """False if this menu is none of the script's."""
        if not self._rows:
            return False
        if (wanted := self._rows.popleft()) is None:
            pad.tap(CANCEL)
        elif wanted == LOOK:
            self._compare_offers(pad, rows)
            pad.tap(CANCEL)
        elif isinstance(wanted, int):
            pad.choose(wanted)
        else:
            goods = self._scripts.content.goods
            kind = f"item {goods.index(wanted) + 1}" if wanted in goods else "function"
            if kind not in (kinds := [row.kind for row in rows]):
                raise StrayedError(Difference(f"the shop has {wanted}", "yes", "no"))
            pad.choose(kinds.index(kind) + 1)
        return True

    def compare(self, pad: Pad, walk: Walk) -> None:
        if differences := list(self.differences(pad, walk)):
            raise StrayedError(*differences)

    def differences(self, pad: Pad, walk: Walk) -> Iterator[Difference]:
        names, found = [*self._variables, *self._scripts.content.goods], pad.ask("state")
        for name, ours, theirs in zip(names, self._values(walk), found, strict=False):
            if ours != theirs:
                what = f"{name} is used up" if name.startswith("maps.") else name
                yield Difference(what, str(int(ours)), str(theirs))
        ours_here, theirs_here = sorted(walk.order[: walk.present]), sorted(found[len(names) :])
        if theirs_here and theirs_here != ours_here:
            listed = (" ".join(map(str, side)) for side in (ours_here, theirs_here))
            yield Difference("members present", *listed)
        if walk.map:
            number, *cell = pad.ask("place")
            place = list(self._scripts.content.maps)[number - 1], cell
            if place != (walk.map, list(walk.cell)):
                yield Difference("place", f"{walk.map} {list(walk.cell)}", "{} {}".format(*place))

    def restore(self, pad: Pad, walk: Walk) -> None:
        """Undoes what the camp's screens have done to the variables and the stock."""
        for place, (ours, theirs) in enumerate(zip(self._values(walk), pad.ask("state"), strict=False), 1):
            if ours != theirs:
                pad.ask("restore", place, ours)

    def _compare_offers(self, pad: Pad, rows: Sequence[MenuRow]) -> None:
        counts, kinds = pad.ask("state")[len(self._variables) :], {row.kind for row in rows}
        for number, (item, count) in enumerate(zip(self._scripts.content.goods, counts, strict=False), 1):
            ours, theirs = bool(count) and item in self._sellable, f"item {number}" in kinds
            if ours != theirs:
                raise StrayedError(Difference(f"the shop buys {item}", in_words(ours), in_words(theirs)))

    def _values(self, walk: Walk) -> list[int]:
        return [*(walk.variables[name] for name in self._variables), *walk.camp.counts()]

    def _next_choice(self, what: str) -> int:
        if not self._choices:
            raise StrayedError(Difference("next", "nothing", what))
        return self._choices.popleft()

    def _rehearse(self, pad: Pad, when: str, encounter: str) -> None:
        """A road's script starts from whatever the cart has by now."""
        rehearsal, found = Rehearsal(self._random), iter(pad.ask("state"))
        walk = self._on_the_road = Walk(self._scripts, rehearsal)
        walk.variables = dict(zip(self._variables, found, strict=False))
        walk.camp.stock = Counter(dict(zip(self._scripts.content.goods, found, strict=False)))
        if present := list(found):
            walk.order = present + [other for other in walk.order if other not in present]
            walk.present = len(present)
        run(getattr(self._scripts, when)[encounter], walk)
        self.cue(rehearsal.choices, rehearsal.deals)
