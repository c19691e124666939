"""Plays Notice to Quit by buttons, with no cheating: the cart's own tactics choose each move."""

from collections import Counter, deque
from pathlib import Path

from cartsmith.cart import Cart, p8scii
from cartsmith.compiler.layouts import shelved_layout
from cartsmith.engine.maps.layout import WAYS, Cell
from cartsmith.harness import Console
from cartsmith.project import Game

GAME = Path(__file__).parents[1] / "carts" / "notice_to_quit"
CREW = ("dot", "ines", "lal", "kit")

# Says what the game is waiting for, and changes nothing.
WATCH = """
local function watch(name,state)
 local usual=_ENV[name]
 if(not usual) return
 _ENV[name]=function(...)
  local before=waiting
  waiting=state
  if(state=="menu") rows=options
  local a,b=usual(...)
  waiting=before
  return a,b
 end
end
watch("choose","menu") watch("tell","page") watch("fade_screen","fade") watch("go_to","fade")
local fight,told=play_encounter,tell
function play_encounter(met)
 fighting=true
 local won=fight(met)
 fighting=nil
 printh((won and "won " or "lost ")..met.name)
 return won
end
function tell(pages)
 for page in all(pages) do printh("> "..page) told{page} end
end
return function()
 local is_free=draw_banner and panel==draw_banner and scene==draw_world and stride==0 and #running==0
 return waiting or is_free and "map" or nil,fighting
end
"""


def readable_carts(game: Game) -> dict[str, Cart]:
    return {f"{volume.name}.p8": volume.cart for volume in shelved_layout(game, GAME.name).volumes}


class Removers:
    def __init__(self, game: Game, carts: dict[str, Cart], seed: int = 1, *, drawing: bool = False) -> None:
        self.game = game
        self.console = Console(carts[f"{GAME.name}.p8"], carts=carts, seed=seed, drawing=drawing)
        self.console.on_start(self._watch)
        self.counts: Counter[str] = Counter()
        """Of the pages, turns and other menus that a person would stop to think over."""
        self.pressed: list[str] = []
        """What was held in each frame."""
        self.waiting, self.fighting, self._is_second_try = None, False, False

    def _watch(self) -> None:
        self._look = self.console.load(WATCH)

    def frame(self, button: str = "") -> None:
        self.console.step(hold=button)
        self.pressed.append(button)
        with self.console.guard():
            self.waiting, self.fighting = self._look()

    def tap(self, button: str) -> None:
        self.frame(button)
        self.frame()

    def linger(self, what: str) -> None:
        self.counts[what] += 1

    def settle(self) -> None:
        """Reads and fights until there is a menu to answer, or the party is free to walk."""
        for _ in range(100_000):
            self.frame()
            if self.waiting == "page":
                self.linger("pages")
                self.tap("o")
            elif self.waiting == "menu" and self.fighting:
                self.take_turn()
            elif self.waiting in ("menu", "map"):
                return
        raise TimeoutError("the game never waits for the player")

    def rows(self) -> dict[str, bool]:
        """The menu's labels, and whether each can be chosen."""
        found = self.console.load(
            "local t={} for r in all(rows) do add(t,{r.label,not r.locked}) end return t"
        )
        return {row[1].strip(): row[2] for row in found.values()}

    def hover(self, label: str) -> None:
        for _ in self.rows():
            if self.console.get("hovered.label") == label:
                return
            self.tap("down")
        raise LookupError(f"no {label} in {self.rows()}")

    def pick(self, label: str) -> None:
        self.hover(label)
        self.linger("menus")
        self.tap("o")

    def take_turn(self) -> None:
        if "give up" in self.rows():
            return self.pick("try easier" if self._is_second_try else "give up")
        self.hover(self.console.load("wanted={choose_move()} return wanted[1].name"))
        while not self.console.load("return wanted[1].everyone or hovered.target==wanted[2]"):
            self.tap("right")
        self.linger("turns")
        return self.tap("o")

    def answer(self, *labels: str) -> None:
        """Chooses each in turn, if it can be chosen, and then backs out of whatever menu is left."""
        self.settle()
        for label in labels:
            if self.waiting == "menu" and self.rows().get(label):
                self.pick(label)
                self.settle()
        while self.waiting == "menu" and "new game" not in self.rows():
            self.tap("x")
            self.settle()

    def use(self, thing: str, *answers: str) -> None:
        """Walks to a thing of this map and uses it. It tries again after a defeat, and easier after two."""
        at_first = self.defeats
        for _ in range(400):
            self._is_second_try = self.defeats > at_first
            defeats, ways = self.defeats, self._way_to(thing)
            self.tap(ways[0])
            if len(ways) > 1:
                self.settle()
                continue
            self.answer(*answers)
            if self.defeats == defeats:
                return
        raise TimeoutError(f"never used {thing}")

    @property
    def defeats(self) -> int:
        return sum(line.startswith("lost ") for line in self.console.log)

    @property
    def story(self) -> str:
        """Every page so far."""
        pages = (
            p8scii.to_unicode(line) for line in self.console.log if not line.startswith(("won ", "lost "))
        )
        return " ".join(" ".join(pages).replace(">", "").split())

    @property
    def map(self) -> str:
        return list(self.game.world.layouts)[self.console.get("here.id") - 1]

    def _way_to(self, thing: str) -> list[str]:
        layout = self.game.world.layouts[self.map]
        taken = self.console.load(
            "local t={} for at in pairs(things_here) do add(t,{at\\1-1,at%1*256-1}) end return t"
        )
        blocked = {Cell(int(at[1]), int(at[2])) for at in taken.values()}
        start = Cell(self.console.get("walker_x") - 1, self.console.get("walker_y") - 1)
        queue = deque([(start, [])])
        while queue:
            cell, ways = queue.popleft()
            for way, offset in WAYS.items():
                if (there := cell.step(offset)) == layout.cells[thing]:
                    return [*ways, way]
                if layout.is_open(there) and there not in blocked:
                    blocked.add(there)
                    queue.append((there, [*ways, way]))
        raise LookupError(f"no way to {self.map}.{thing}")

    def tea_break(self, *labels: str) -> None:
        self.tap("x")
        self.answer(*labels)

    def train(self) -> None:
        for name in CREW:
            self.tea_break(name, "train", "technique")

    def wear(self, name: str, item: str, slot: str) -> None:
        self.tea_break(name, self.console.get("party")[CREW.index(name)][slot]["name"], item)

    def eat(self) -> None:
        """Whoever has lost more than a bun would heal has something, while the bag lasts."""
        for place, name in enumerate(CREW, 1):
            for food, heals in ("pie", 250), ("bun", 110), ("bun", 110):
                if self.console.load(f"return party[{place}].hp_lost") >= heals and self.has(food):
                    self.tea_break("bag", food, name)

    def has(self, item: str) -> int:
        return self.console.load(f"return stock[{list(self.game.rules.content.goods).index(item) + 1}]")
