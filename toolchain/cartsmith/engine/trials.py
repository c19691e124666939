"""Trials of the engine's procedures, for probe.lua.j2 and probe_basics.lua.j2 in lua_templates/engine."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from cartsmith.engine.camp import Camp, after_joining, after_leaving, lasting_harm
from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Trial


def party_trials(
    new: Camp[Any], used: Collection[str], healing: Callable[[str], int], random: Random
) -> Iterator[Trial]:
    content, size = new.content, len(new.party)
    start: dict[str, object] = {"stock": new.counts()} if "stock" in used else {}
    if "joining" in used:
        order, present = list(range(1, size + 1)), size
        for member in sorted(new.away):
            order, present = after_leaving(order, present, member)
        start |= {"order": order, "present": present}
        yield _joining(size, random)
    if "lasting_harm" in used:
        start["hp_lost"] = [0] * size
        most = random.choice([1, 2, 50, 9999])
        hp = random.choice([0, 1, most // 2, most])
        yield Trial("keep_harm", (hp, most), {"hp_lost": lasting_harm(hp, most)})
    yield Trial("new_party", (), start)
    yield _victory(some_stock(new, random), used, random)
    if "stock" in used and content.goods:
        yield from _stock(new, used, random)
    if "lasting_harm" in used and any(item.kind == "supply" for item in content.items.values()):
        yield _supply(some_stock(new, random), healing, random)


def row_trial(table: str, name: str, expected: Mapping[str, object]) -> Trial:
    """The cart's row must have these fields."""
    return Trial("row", (Ref(table, name),), expected)


def fields_trial(table: str, name: str, expected: Mapping[str, object]) -> Trial:
    """The same, for a row that falls back on the globals, in a cart that has one of each name."""
    return Trial("fields", (Ref(table, name), list(expected)), expected)


def some_stock(camp: Camp[Any], random: Random) -> Camp[Any]:
    """The same party, with counts near none and, if the cart stops them there, near the most."""
    content = camp.content

    def count(item: str) -> int:
        most = content.room_for(item)
        return random.choice([0, 1, 2, 7, *[most - 1, most] * content.has_stock_limit])

    return replace(camp, stock=Counter({item: count(item) for item in content.goods}))


def _victory(camp: Camp[Any], used: Collection[str], random: Random) -> Trial:
    name, encounter = random.choice(list(camp.content.encounters.items()))
    before, hp_lost = camp.counts(), random.randint(1, 9)
    camp.take(encounter.loot)
    expected: dict[str, object] = {"stock": camp.counts()} if "stock" in used else {}
    if "lasting_harm" in used:
        expected["hp_lost"] = [0 if encounter.rest else hp_lost] * len(camp.party)
    return Trial("claim_loot", (Ref("encounters", name), before, hp_lost), expected)


def _stock(new: Camp[Any], used: Collection[str], random: Random) -> Iterator[Trial]:
    camp = some_stock(new, random)
    item, before = random.choice(camp.content.goods), camp.counts()
    count = random.choice([1, 3, *[-1, -3, 300, 32000, -32000] * ("stock_limit" in used)])
    camp.add(item, count)
    yield Trial("add_stock", (Ref("items", item), count, before), {"stock": camp.counts()})


def _supply(camp: Camp[Any], healing: Callable[[str], int], random: Random) -> Trial:
    supply = random.choice([name for name, item in camp.content.items.items() if item.kind == "supply"])
    camp.add(supply, 1)
    heals, before = healing(supply), camp.counts()
    hp_lost = max(random.choice([0, 1, heals - 1, heals, heals + 1]), 0)
    flaw = "fight" if not heals else "unhurt" if not hp_lost else None
    camp.add(supply, 0 if flaw else -1)
    expected = {"flaw": flaw, "hp_lost": max(hp_lost - heals, 0), "stock": camp.counts()}
    return Trial("use_supply", (Ref("items", supply), hp_lost, before), expected)


def _joining(size: int, random: Random) -> Trial:
    order, present = random.sample(range(1, size + 1), size), random.randint(1, size)
    member, joins = random.randint(1, size), random.random() < 0.5
    after = (after_joining if joins else after_leaving)(order, present, member)
    return Trial(
        "regroup", (order, present, member, joins), dict(zip(("order", "present"), after, strict=True))
    )
