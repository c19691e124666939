"""Generated worlds with no cart behind them, and the proof's brute-force twin."""

from collections import deque
from functools import cache
from itertools import product

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.maps.layout import WAYS
from cartsmith.engine.world import shop
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.vocabulary import Setting
from cartsmith.engine.world.walk import Walk
from cartsmith.project import load_rules

ITEMS = {
    "key": {"name": "Key", "kind": "key"},
    "rope": {"name": "Rope", "kind": "key", "price": 3},
    "gem": {"name": "Gem", "kind": "material", "price": 4},
    "bun": {"name": "Bun", "kind": "supply", "price": 2},
}
SHAPES = [
    [".....", ".....", "....."],
    ["........"],
    ["..#..", ".....", "..#.."],
    ["....", ".##.", "...."],
    ["...", "...", "..."],
]


class Cramped(Adventure):
    """Counts stop early, so that there are few enough states to try them all."""

    def room_for(self, item):
        return 7 if item == "money" else 2


@cache
def _terms():
    return dict(load_rules("bms").rules.content.terms)


def scripts_of(maps, variables=(), *, money=0, items=ITEMS, fights=(), model=Adventure):
    """The party starts at the first map's thing `start`."""
    fights = {"rats": {}, "thief": {"loot": {"money": 2}}, "keeper": {"loot": {"key": 1}}, **dict(fights)}
    content = model.model_validate(
        {
            "areas": {"all": {"name": "All"}},
            "encounters": {name: {"name": name, "area": "all", **row} for name, row in fights.items()},
            "terms": _terms(),
            "money": {"name": "gold", "start": money},
            "items": items,
            "variables": dict(variables),
            "start": f"{next(iter(maps))}.start",
            "walker": 1,
            "tiles": {".": {"colour": 3}, "#": {"colour": 1, "solid": True}},
            "maps": {name: {"name": name, "area": "all", "floor": ".", **row} for name, row in maps.items()},
        }
    )
    return Scripts(content, Setting(str, ["Ada"], [], ["coin"]))


def random_world(random):
    pick, chance = random.choice, lambda share: random.random() < share
    names = ["a", "b", "c"][: random.randint(1, 3)]
    goods = random.sample([*ITEMS, "money"], random.randint(1, 3))
    tests = [
        *(f'has("{item}")' for item in goods * 2), f'not has("{goods[0]}")', f'has("{goods[0]}", 2)',
        "x", "y", "x", "not x", "n == 1", "n >= 2", "n == 0", "n < 2", "x or y", "x and n > 0", "n + y > 1",
        "not y", "n == 2",
    ]  # fmt: skip
    deeds = [
        *(f'{call}("{item}")' for item in goods for call in ("give", "give", "take")),
        "x = True", "y = True", "x = True", "y = not y", "x = False", "n += 1", "n += 1", "n -= 1", "n = 2",
        'fight("keeper")', "n = roll(2)", "return",
    ]  # fmt: skip
    tests, deeds = random.sample(tests, 5), random.sample(deeds, 5)

    def script():
        test = pick([*tests, 'ask("Well?", "Yes", "No") == "Yes"', "roll(2) == 1"])
        return pick(
            [pick(deeds), f"if {test}:\n {pick(deeds)}", f"if {test}:\n {pick(deeds)}\nelse:\n {pick(deeds)}"]
        )

    def thing():
        counts = {pick(goods): pick([1, 1, 2])}
        needed = {"needs": 'has("{}", {})'.format(*next(iter(counts.items()))), "takes": counts}
        row = pick(
            [
                {"gives": counts, "once": True}, {"gives": counts, "once": True}, {"gives": counts},
                {**needed, "once": True}, {**needed, "script": script()},
                {"when": pick(tests), "say": ["No."]},
                {"script": script()}, {"script": script(), "once": True}, {"inn": 2},
                {"shop": [pick(["rope", "gem", "bun"])], "once": chance(0.2)},
                {"to": f"{pick(names)}.start", **pick([{}, needed])}, {"fight": "thief", "once": True},
            ]
        )  # fmt: skip
        return row | ({"needs": pick(tests)} if chance(0.15) else {})

    maps = {}
    for number, name in enumerate(names):
        rows = pick(SHAPES)
        cells = [[x, y] for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == "."]
        random.shuffle(cells)
        things = {f"t{place}": thing() for place in range(random.randint(1, 3))}
        item = pick(goods)
        guard, source = pick(
            [
                ({"needs": pick(tests)}, {"script": script()}),
                ({"needs": "x"}, {"script": "x = True", "needs": pick([*tests, "n < 9", "n < 9"])}),
                ({"needs": "n == 1"}, {"script": "n += 1", "once": True}),
                ({"needs": f'has("{item}")'}, {"gives": {item: 1}, "once": chance(0.7)}),
                ({"needs": f'has("{item}")', "takes": {item: 1}}, {"gives": {item: 2}, "once": chance(0.7)}),
                ({}, {"say": ["Hello."]}),
            ]
        )
        if maps and chance(0.4):
            earlier = maps[pick(list(maps))]["things"]
            earlier["t0"] = source | {"at": earlier["t0"]["at"]}
        else:
            things["source"] = source
        things["on"] = guard | ({"ends": True} if name == names[-1] else {"to": f"{names[number + 1]}.start"})
        things["start"] = {"to": f"{names[number - 1]}.on"} if number and chance(0.8) else {}
        for row in things.values():
            row |= {"sprite": 1} if row and chance(0.7) else {}
            row["at"] = cells[-1] if chance(0.05) or len(cells) == 1 else cells.pop()
        maps[name] = {"rows": "\n".join(rows), "things": things}
        maps[name] |= {"wander": {"encounters": [pick(["thief", "keeper"])]}} if chance(0.15) else {}
        maps[name] |= {"on_enter": pick(deeds)} if chance(0.15) else {}
    variables = {"x": False, "y": False, "n": {"start": 0, "most": 3}}
    return scripts_of(maps, variables, money=pick([0, 3, 5]), model=Cramped)


class _UndecidedError(Exception):
    pass


class _Scripted:
    """Stops at the first choice that it has not been given, and says how many options there are."""

    def __init__(self, choices):
        self.choices, self.deals = iter(choices), 0

    def roll(self, sides):
        if (choice := next(self.choices, None)) is None:
            raise _UndecidedError(sides)
        return choice

    def answer(self, question, choices):
        return self.roll(len(choices))

    def trade(self, camp, wares):
        content = camp.content
        queue = {tuple(camp.counts()): (camp.copy(), 0)}
        camps = list(queue.values())
        for before, deals in camps:
            buys = [(shop.buy, item) for item in wares if shop.buy_flaw(before, item) != "poor"]
            held = [
                item
                for item in content.items
                if before.stock[item] and shop.offer_for(content, item) is not None
            ]
            for deal, item in buys + [(shop.sell, item) for item in held]:
                deal(after := before.copy(), item)
                if tuple(after.counts()) not in queue:
                    queue[tuple(after.counts())] = after
                    camps.append((after, deals + 1))
        chosen, deals = camps[self.roll(len(camps)) - 1]
        camp.stock, self.deals = chosen.stock, self.deals + deals


def _outcomes(act):
    """Each with the number of deals and things that it took."""
    waiting = [()]
    for choices in waiting:
        try:
            player = _Scripted(choices)
            walk, cost = act(player)
            yield walk, cost + player.deals
        except _UndecidedError as undecided:
            waiting += [(*choices, choice + 1) for choice in range(undecided.args[0])]


def _next_states(walk):
    wander = walk.scripts.content.maps[walk.map].wander
    for way, fight in product(WAYS, [None, *(wander.encounters if wander else ())]):

        def act(player, way=way, fight=fight):
            twin = walk.copy()
            twin.player, twin.log = player, []
            used = twin.step(way)
            if fight and not used and twin.cell != walk.cell:
                twin.wander(fight)
                return twin, 1
            return twin, bool(used)

        yield from _outcomes(act)
    if walk.camp.stock["bun"]:
        (twin := walk.copy()).camp.add("bun", -1)
        yield twin, 1


def brute_force(scripts, most=1500):
    """Whether it can be finished, the fewest deeds into a trap, and the things met. None if too large."""
    queue = deque(_outcomes(lambda player: (Walk.new(scripts, player), 0)))
    starts, costs, earlier, winning = [walk.state() for walk, _ in queue], {}, {}, []
    used = set()
    while queue:
        walk, cost = queue.popleft()
        is_new = (state := walk.state()) not in costs
        if is_new or cost < costs[state]:
            costs[state] = cost
            if len(costs) > most:
                return None
            if walk.finished:
                winning.append(state)
                continue
            used.update(filter(None, (walk.thing_at(walk.cell.step(way)) for way in WAYS.values())))
            for after, more in _next_states(walk):
                earlier.setdefault(after.state(), set()).add(state)
                (queue.append if more else queue.appendleft)((after, cost + more))
    won = set(winning)
    for state in winning:
        winning += (more := earlier.get(state, set()) - won)
        won |= more
    trap = min((cost for state, cost in costs.items() if state not in won), default=None)
    return not won.isdisjoint(starts), trap, used
