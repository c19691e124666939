"""Trials of buying and selling, for lua_templates/engine/probe.lua.j2."""

from collections.abc import Iterator
from random import Random
from typing import Any

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Ref
from cartsmith.engine.items import MONEY
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import some_stock
from cartsmith.engine.world import shop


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

    if shop.offer_for(content, item) is not None:
        camp = some_stock(new, random)
        camp.add(item, 1)
        before = camp.counts()
        shop.sell(camp, item)
        yield Trial("sell", (Ref("items", item), before), {"stock": camp.counts()})
