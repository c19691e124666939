"""The build that the creator starts from, for each group."""

from itertools import cycle

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.hero import Hero, buy_rank, points_left
from cartsmith.rules.bms.stats import ATTRIBUTES, PARTY_LEVELS, Bonus, GroupId

# Body, mind and spirit, from the best spread to the cheapest.
SPREADS: dict[GroupId, tuple[tuple[int, int, int], ...]] = {
    "brawl": ((4, 2, 2), (2, 1, 1)),
    "fight": ((4, 2, 2), (2, 1, 1)),
    "hitek": ((2, 4, 2), (1, 2, 1)),
    "medic": ((2, 4, 2), (1, 2, 1)),
    "dodge": ((2, 2, 4), (1, 1, 2)),
    "rouse": ((2, 2, 4), (1, 1, 2)),
    "thief": ((3, 3, 3),),
    "chaos": ((4, 1, 1), (2, 1, 1)),
}
GROUP_LEVEL = 3  # the first with a third die
RANKS: tuple[Bonus, ...] = ("regen", "technique", "stamina")


def typical_choices(group: GroupId, content: Content, formulas: Formulas) -> dict[str, object]:
    """Changes to a blank hero. They spend what the lowest of the party has, so the others have some over."""
    rulings, level = content.rulings, PARTY_LEVELS[len(content.ready_members) - 1]

    def left(hero: Hero) -> int:
        return points_left(hero, rulings, formulas)

    builds = (
        Hero(level=level, body=body, mind=mind, spirit=spirit, groups={group: trained}, weapon="", armour="")
        for body, mind, spirit in SPREADS[group]
        if max(body, mind, spirit) <= rulings.highest_attribute
        for trained in (max(GROUP_LEVEL, rulings.first_group_level), rulings.first_group_level)
    )
    choices: dict[str, object] = {"first_group": Ref("groups", group)}
    hero = next((hero for hero in builds if left(hero) >= 0), None)
    if hero is None:
        return choices  # the creator shows it locked, with what the group needs
    for _, bonus in zip(range(left(hero)), cycle(RANKS)):
        hero = buy_rank(hero, bonus)
    attributes = {str(name): getattr(hero, name) for name in ATTRIBUTES}
    ranks = {str(bonus): count for bonus, count in hero.bought.items()}
    return {**choices, **attributes, **ranks, "first_level": hero.groups[group]}
