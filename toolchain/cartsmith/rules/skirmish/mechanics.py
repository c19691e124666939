"""The optional mechanics that a skirmish game uses. The cart has no code for the others."""

from cartsmith.engine.items import MONEY
from cartsmith.rules.skirmish.content import Blow, Content

MOST_LISTED = 3


def counts_loot(content: Content) -> bool:
    """Whether some loot is too much to list item by item."""
    loots = [encounter.loot for encounter in content.encounters.values()]
    return any(sum(loot.values()) > MOST_LISTED or (content.money and MONEY in loot) for loot in loots)


def mechanics(content: Content) -> set[str]:
    blows: list[Blow] = [*content.items.values(), *content.tricks.values()]
    used: dict[str, object] = {
        name: any(getattr(blow, name, None) for blow in blows)
        for name in ("blast", "pins", "pushes", "effect", "sound", "hp_cost", "heal")
    }
    used |= {
        "reloading": content.of_kind("ranged"),
        "spells": content.of_kind("spell"),
        "tricks": content.tricks,
        "pools": content.pools,
        "fences": any(row.min_speed for row in content.terrain.values()),
        "lucky_finds": any(row.lucky_find for row in content.encounters.values()),
        "loot_counts": counts_loot(content),
    }
    return {name for name, is_used in used.items() if is_used}
