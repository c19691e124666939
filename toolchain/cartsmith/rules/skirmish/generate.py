"""Random characters and battles, for the check and for the sweep of builds."""

from dataclasses import replace
from random import Random

from cartsmith.rules.skirmish import actions
from cartsmith.rules.skirmish.content import KINDS, MOST_HEROES, STATS, Content, Side
from cartsmith.rules.skirmish.grid import BARE, CELLS, COLUMNS, ROWS, STRIDE, Field
from cartsmith.rules.skirmish.hero import Hero, new_hero, points_left, train
from cartsmith.rules.skirmish.lineup import Setup
from cartsmith.rules.skirmish.sheet import Sheet


def legal_hero(content: Content, random: Random) -> Hero:
    """Any calling, with its points spent in random proportions."""
    hero = new_hero(random.choice(list(content.callings)), content)
    hero = replace(hero, stats=dict.fromkeys(STATS, 1))
    leaning = {stat: random.uniform(0.2, 1) / content.rulings.prices[stat] for stat in STATS}
    while stats := [stat for stat in STATS if train(hero, stat, 1, content.rulings) is not hero]:
        [stat] = random.choices(stats, [leaning[stat] for stat in stats])
        hero = train(hero, stat, 1, content.rulings)
    return hero


def any_hero(content: Content, random: Random) -> Hero:
    """Any gear, with stats and points near their limits."""
    rulings = content.rulings

    def any_item(*kinds: str) -> str | None:
        return random.choice([None, *content.of_kind(*kinds)])

    hero = new_hero(random.choice(list(content.callings)), content)
    weapon = any_item(*KINDS) or hero.weapon
    hero = replace(
        hero,
        stats={
            stat: random.choice([1, min(2, top), random.randint(1, top), max(top - 1, 1), top])
            for stat, top in rulings.highest.items()
        },
        weapon=weapon,
        shield=any_item("shield"),
        clothing=any_item("clothing"),
        learned=frozenset(
            name for name in content.of_kind("spell") if name == weapon or random.random() < 0.3
        ),
    )
    return replace(hero, points=hero.points - points_left(hero, rulings) + random.randint(0, 4))


def _any_field(content: Content, crowd: int, random: Random) -> tuple[Field, list[int]]:
    """Mostly small, so that random play comes to blows."""
    columns, rows = random.choice([(4, 2), (3, 3), (4, 3), (5, 3), (8, 1), (2, ROWS), (COLUMNS, 2)])
    cells = [STRIDE * row + column + 1 for row in range(rows) for column in range(columns)]
    if random.random() < 0.3:
        cells = [cell + CELLS[-1] - cells[-1] for cell in cells]
    fences = [row.symbol for row in content.terrain.values() if row.min_speed]
    symbols = (
        [BARE] * 3 * len(content.terrain) + [row.symbol for row in content.terrain.values()] + fences * 3
    )
    starts = random.sample(cells, crowd)
    ground = {cell: BARE if cell in starts else random.choice(symbols or [BARE]) for cell in cells}
    return Field(ground, content.terrain), starts


def edge_setup(content: Content, random: Random) -> Setup:
    """Speeds are at a fence's minimum or double one another, and every roll has a fair chance either way."""
    weapons, tricks = actions.weapons(content), list(actions.tricks(content).values())
    spells = [weapons[name] for name in content.of_kind("spell")]
    pace = random.choice([row.min_speed for row in content.terrain.values() if row.min_speed] or [9])
    speeds = [min(max(speed, 1), 99) for speed in (1, pace - 1, pace, pace, 2 * pace - 1, 2 * pace, 2 * pace)]
    blow = min(max(action.dice * action.sides for action in weapons.values()), 300)

    def sheet(*last: actions.Action) -> Sheet:
        weapon = random.choice(list(weapons.values()))
        others = [spell for spell in random.sample(spells, min(len(spells), 1)) if spell is not weapon]
        known = [weapon, actions.MOVE, *others[: random.randint(0, 1)]]
        known += [actions.CHARGE] if any(action.kind == "spell" for action in known) else []
        known += random.sample(tricks, min(len(tricks), 2))
        costs = [cost for action in known for cost in (action.cost, 2 * action.cost, 3 * action.cost - 1)]
        return Sheet(
            will=random.choice([3, 40, 96, 99, 99]),
            soul=random.choice([1, 5, 9, 10, 23]),
            skill=random.choice([1, 2, pace // 2 + 1, pace]),
            speed=random.choice(speeds),
            luck=random.choice([1, 7, 8, 39, 40, 99]),
            max_hp=random.choice([1, known[-1].hp_cost + 1, blow // 2 + 1, blow, blow + 1, 2 * blow]),
            hp_lost=random.choice([0, 0, 1, blow]) if content.features.lasting_harm else 0,
            max_sp=max(random.choice([*costs, 30, 30]), 1),
            move=random.randint(1, 4),
            damage_bonus=random.choice([0, 3, 10, blow]),
            melee_resilience=random.choice([1, 1, 2, 5]),
            elemental_resilience=random.choice([1, 1, 3, 6]),
            pool=random.choice([None, None, *content.pools]),
            actions=[*known, actions.GUARD, *last],
        )

    # A party that is always free to run would seldom stay for a recovery roll.
    ways_out = random.choice([(actions.FLEE, actions.RESCUE), (actions.RESCUE,)])
    party = [sheet(*ways_out) for _ in range(random.randint(1, MOST_HEROES))]
    enemies = [sheet() for _ in range(random.randint(1, 3))]
    field, starts = _any_field(content, len(party) + len(enemies), random)
    stock = {name: random.randint(0, 2) for name in content.goods} if content.of_kind("supply") else {}
    vacant = random.sample(CELLS, random.randint(0, 2)) if content.has_joining else []
    ambush: Side | None = random.choice([None, None, "party", "enemies"])
    return Setup(field, party, enemies, starts, ambush, stock=stock, vacant=vacant)
