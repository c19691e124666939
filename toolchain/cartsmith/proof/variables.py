"""A world with its variables and counts numbered, but for those that cannot matter."""

from collections.abc import Iterable

from cartsmith.engine.items import MONEY
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.walk import Walk
from cartsmith.proof.moves import Range, Values
from cartsmith.proof.places import Places
from cartsmith.proof.slicing import Goal, Slice, stock_name


class Variables:
    """`wanted` variables, and with `every_thing` all things, are kept whether or not they matter."""

    def __init__(
        self,
        scripts: Scripts,
        places: Places,
        goal: Goal,
        wanted: Iterable[str] = (),
        *,
        every_thing: bool = False,
    ) -> None:
        self.scripts, self.places, self.goal = scripts, places, goal
        self.slice = Slice(scripts, places, goal, wanted, every_thing)
        content = scripts.content
        known = dict.fromkeys(content.hidden_flags(), (0, 0, 1))
        known |= {name: (int(row.start), row.least, row.most) for name, row in content.variables.items()}
        for item, count in zip(content.goods, content.first_stock, strict=True):
            known[stock_name(item)] = count, 0, content.room_for(item)
        self.names = [name for name in known if name in self.slice.names]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.start: Values = tuple(known[name][0] for name in self.names)
        self.ranges: list[Range] = [known[name][1:] for name in self.names]
        self.goods = {
            self.numbers[name]: item for item in content.goods if (name := stock_name(item)) in self.numbers
        }
        """The items that matter, by their variables."""
        self.money = self.numbers.get(MONEY)

    def values_in(self, walk: Walk) -> Values:
        goods, stock = self.goods, walk.camp.stock
        return tuple(
            stock[goods[at]] if at in goods else walk.variables[name] for at, name in enumerate(self.names)
        )
