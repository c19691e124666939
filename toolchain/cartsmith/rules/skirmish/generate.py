"""Random characters and battles, for the check and for the sweep of builds."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cartsmith.engine.content import Ref, record
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import Trial
from cartsmith.rules.skirmish import actions
from cartsmith.rules.skirmish.battle import Setup
from cartsmith.rules.skirmish.board import Board
from cartsmith.rules.skirmish.camp import Camp, slot
from cartsmith.rules.skirmish.content import MOST_HEROES, STATS, Content
from cartsmith.rules.skirmish.field import BARE, CELLS, COLUMNS, ROWS, STRIDE, Field
from cartsmith.rules.skirmish.hero import Formulas, Hero, Sheet, hero_sheet, new_hero, points_left, train
from cartsmith.rules.skirmish.packing import hero_record, mechanics
from cartsmith.rules.skirmish.rolls import Fighter


def legal_hero(content: Content, random: Random) -> Hero:
    """Any calling, with its points spent in random proportions."""
    hero = new_hero(random.choice(list(content.callings)), content)
    hero = replace(hero, stats=dict.fromkeys(STATS, 1))
    leaning = {stat: random.uniform(0.2, 1) / content.rulings.prices[stat] for stat in STATS}
    while stats := [stat for stat in STATS if train(hero, stat, 1, content.rulings) is not hero]:
        [stat] = random.choices(stats, [leaning[stat] for stat in stats])
        hero = train(hero, stat, 1, content.rulings)
    return hero


def _any_hero(content: Content, random: Random) -> Hero:
    """Any gear, with stats and points near their limits."""
    rulings = content.rulings

    def any_item(place: str) -> str | None:
        return random.choice([None, *(name for name, item in content.items.items() if slot(item) == place)])

    hero = new_hero(random.choice(list(content.callings)), content)
    weapon, spells = any_item("weapon") or hero.weapon, actions.spell_ids(content)
    hero = replace(
        hero,
        stats={
            stat: random.choice([1, min(2, top), random.randint(1, top), max(top - 1, 1), top])
            for stat, top in rulings.highest.items()
        },
        weapon=weapon,
        shield=any_item("shield"),
        clothing=any_item("clothing"),
        learned=frozenset(name for name in spells if name == weapon or random.random() < 0.3),
    )
    return replace(hero, points=hero.points - points_left(hero, rulings) + random.randint(0, 4))


def trials(content: Content, formulas: Formulas, random: Random) -> Iterator[Trial]:
    rulings, hero = content.rulings, _any_hero(content, random)
    given = hero_record(hero, content)
    sheet = hero_sheet(hero, content, formulas)
    yield Trial("sheet", (given,), record(sheet) | {"points_left": points_left(hero, rulings)})

    who, action = Fighter.fresh(1, True, sheet, 1), random.choice(sheet.actions)
    who.hp, who.sp = max(action.hp_cost + random.randint(0, 1), 1), max(action.cost - random.randint(0, 1), 0)
    who.pinned = random.randint(0, 1) if "pins" in mechanics(content) else 0
    who.charge = random.randint(0, rulings.most_charges)
    board = Board(Field({}, {}), [who], rulings)
    state = {name: getattr(who, name) for name in ("hp", "sp", "pinned", "charge")}
    flaws = [board.flaw(who, action) or "none" for action in sheet.actions]
    yield Trial("flaws", (given, state), {"flaws": flaws})

    stat, step = random.choice(STATS), random.choice([-1, 1])
    trained = train(hero, stat, step, rulings)
    expected = hero_record(trained, content) | {"changed": trained is not hero}
    yield Trial("train", (given, STATS.index(stat) + 1, step), expected)

    stock = {name: random.randint(0, 2) for name in content.items}
    camp, name = Camp([hero], content, stock), random.choice([*content.items, *sorted(hero.learned)])
    if usable := camp.can_use(0, name):
        camp.use_item(0, name)
    expected = hero_record(camp.party[0], content) | {"usable": usable, "stock": list(camp.stock.values())}
    yield Trial("use_item", (given, Ref("items", name), list(stock.values())), expected)

    # The party's luck is on the roll that the seed will give, or one short of it.
    seed, encounter = random.randint(1, 32767), random.choice(list(content.encounters))
    luck = SeededDice(seed << 16).roll(rulings.loot_die) - random.randint(0, 1)
    party = [replace(hero, stats={**hero.stats, "luck": share}) for share in (luck // 2, luck - luck // 2)]
    camp = Camp(party, content, stock)
    found = camp.claim_spoils(encounter, SeededDice(seed << 16))
    yield Trial(
        "spoils",
        (
            [hero_record(hero, content) for hero in party],
            Ref("encounters", encounter),
            [*stock.values()],
            seed,
        ),
        {"found": found, "stock": [*camp.stock.values()], "points": [hero.points for hero in camp.party]},
    )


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
    spells = [weapons[name] for name in actions.spell_ids(content)]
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
    return Setup(field, party, enemies, starts, random.choice([None, None, "party", "enemies"]))
