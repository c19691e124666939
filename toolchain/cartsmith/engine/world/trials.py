"""Trials of the maps, and of buying and selling, for lua_templates/engine/probe.lua.j2."""

from collections.abc import Iterator
from random import Random
from typing import Any

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Ref
from cartsmith.engine.items import MONEY
from cartsmith.engine.maps.layout import Cell
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import some_stock
from cartsmith.engine.world import shop
from cartsmith.engine.world.scripts import Scripts


def survey(scripts: Scripts, random: Random) -> Trial:
    """One row of a map, and all else that it holds: the play-through sees only what lies on its way."""
    content, atlas = scripts.content, scripts.atlas
    number, (name, map_) = random.choice(list(enumerate(content.maps.items(), 1)))
    layout, wander = atlas.layouts[name], map_.wander
    y = random.randrange(layout.height)
    arrivals = [atlas.start, *(call.arguments[0] for call in scripts.calls("go"))]
    entrance = next((f"{name}.{id_}" for id_ in map_.things if f"{name}.{id_}" in arrivals), atlas.start)
    expected = {
        "tiles": [dict(layout.tile(Cell(x, y)) or {}) for x in range(layout.width)],
        "things": [
            {"at": layout.cells[id_], "sprite": thing.sprite, "may_be_gone": bool(thing.when or thing.once)}
            for id_, thing in map_.things.items()
            if thing.is_used
        ],
        "entrance": {
            "map": list(content.maps).index(atlas.places[entrance].map) + 1,
            "at": atlas.cell(entrance),
        },
        "area": Ref("areas", map_.area),
        "music": content.music.camp if map_.music is None else map_.music,
        "names": [map_.name] * 2,
        "scripts_on_entering": bool(scripts.on_enter),
        "wander": wander and dict(wander),
        "safe_paces": wander.every // 2 if wander else "all",
    }
    return Trial("survey", (number, y), expected)


def shop_trials(new: Camp[Any], random: Random) -> Iterator[Trial]:
    content, camp = new.content, some_stock(new, random)
    prices = {name: row.price for name, row in content.items.items() if row.price is not None}
    item = random.choice(list(prices))
    camp.stock[MONEY] = 0
    camp.add(MONEY, prices[item] + random.choice([-1, 0, 1, 100]))
    before, flaw = camp.counts(), shop.buy_flaw(camp, item)
    if not flaw:
        shop.buy(camp, item)
    yield Trial("buy", (Ref("items", item), before), {"flaw": flaw, "stock": camp.counts()})

    sold = [Ref("items", name) for name in prices if shop.offer_for(content, name) is not None]
    yield Trial("wanted", (), {"shops_buy": sold})

    if shop.offer_for(content, item) is not None:
        camp = some_stock(new, random)
        camp.add(item, 1)
        before = camp.counts()
        shop.sell(camp, item)
        yield Trial("sell", (Ref("items", item), before), {"stock": camp.counts()})
