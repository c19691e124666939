"""What a sensible player does in camp, for `balance` and for head starts."""

from collections.abc import Sequence

from cartsmith.engine.camp import Camp
from cartsmith.rules.skirmish.actions import weapon_action
from cartsmith.rules.skirmish.content import STATS, Content, Rulings
from cartsmith.rules.skirmish.hero import Hero, train
from cartsmith.rules.skirmish.party import can_use, use_item

TYPICAL_LOSS = 2
"""Roughly what resilience takes off a hit, beyond what skill adds."""


def prepare(camp: Camp[Hero], recruits: Sequence[Hero], content: Content) -> None:
    """Spends every point, and hands out whatever is an improvement."""
    camp.party = [_spend(*pair, content.rulings) for pair in zip(camp.party, recruits, strict=True)]
    while uses := [
        (gain, place, item)
        for place, hero in enumerate(camp.party)
        for item in content.items
        if place + 1 not in camp.away
        and can_use(camp, place, item, content)
        and (gain := _gain(hero, item, content)) > 0
    ]:
        _, place, item = max(uses)
        use_item(camp, place, item, content)


def _spend(hero: Hero, recruit: Hero, rulings: Rulings) -> Hero:
    """Keeps the stats in the proportions that they started in."""
    while open_stats := [stat for stat in STATS if train(hero, stat, 1, rulings) is not hero]:
        lagging = min((((hero.stats[stat] + 1) / recruit.stats[stat]), stat) for stat in open_stats)[1]
        hero = train(hero, lagging, 1, rulings)
    return hero


def _gain(hero: Hero, name: str, content: Content) -> float:
    """Everyone keeps to their kind of weapon, and tomes go to the caster with the most soul."""
    item = content.items[name]
    old = getattr(hero, str(item.slot))
    if old and content.items[old].kind != item.kind:
        return 0
    if item.kind == "spell" and name not in hero.learned:
        return hero.stats["soul"]
    return _power(name, content) - (_power(old, content) if old else 0)


def _power(name: str, content: Content) -> float:
    item = content.items[name]
    if item.slot != "weapon":
        return item.resilience
    action = weapon_action(name, item)
    return action.hits * (action.dice * (action.sides + 1) / 2 - TYPICAL_LOSS) + action.farthest
