"""What a sensible player does with loot."""

from cartsmith.engine.camp import Camp
from cartsmith.rules.custom.content import Content
from cartsmith.rules.custom.hero import Hero


def hand_out_gear(camp: Camp[Hero], content: Content) -> None:
    """Gear is judged by what it adds, each stat as a share of its `most`."""
    items, mosts = content.items, content.mosts

    def value(item: str | None) -> float:
        return sum(n / mosts[stat] for stat, n in items[item].adds.items()) if item else 0

    def gain(hero: Hero, item: str) -> float:
        return value(item) - value(hero.gear.get(items[item].kind)) if items[item].adds else 0

    camp.hand_out(
        gain, lambda hero, item: (hero.wearing(items[item].kind, item), hero.gear.get(items[item].kind))
    )
