"""Trials of the procedures outside battle, and of what is packed, for lua_templates/skirmish/probe.lua.j2."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from cartsmith.engine.camp import Camp, lasting_harm
from cartsmith.engine.content import Ref, record
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import Formulas, Trial
from cartsmith.engine.trials import row_trial, some_stock
from cartsmith.rules.skirmish import actions, party
from cartsmith.rules.skirmish.board import Board
from cartsmith.rules.skirmish.content import MOST_POINTS, SLOTS, STATS, Content
from cartsmith.rules.skirmish.fighter import Fighter
from cartsmith.rules.skirmish.generate import any_hero
from cartsmith.rules.skirmish.grid import CELLS, IMPASSABLE, Field
from cartsmith.rules.skirmish.hero import Hero, new_hero, points_left, train
from cartsmith.rules.skirmish.in_cart import SIDES, hero_in_cart, sheet_in_cart
from cartsmith.rules.skirmish.lineup import line_up
from cartsmith.rules.skirmish.mechanics import counts_loot, mechanics
from cartsmith.rules.skirmish.sheet import Sheet, enemy_sheet, hero_sheet


def trials(content: Content, formulas: Formulas, random: Random) -> Iterator[Trial]:
    rulings, hero = content.rulings, any_hero(content, random)
    given, sheet = hero_in_cart(hero, content), hero_sheet(hero, content, formulas)
    yield Trial("sheet", (given,), _numbers(sheet) | {"points_left": points_left(hero, rulings)})
    yield _flaws(sheet, content, random)
    stat, step = random.choice(STATS), random.choice([-1, 1])
    trained = train(hero, stat, step, rulings)
    expected = hero_in_cart(trained, content) | {"changed": trained is not hero}
    yield Trial("train", (given, STATS.index(stat) + 1, step), expected)
    yield from _gear(hero, content, random)
    yield _spoils(hero, content, random)
    if content.features.lasting_harm:
        ends = [[random.choice([0, 1, 20]), random.choice([20, 21])] for _ in range(random.randint(1, 3))]
        yield Trial("claim_harm", (ends,), {"hp_lost": [lasting_harm(*end) for end in ends]})
    yield from _packed(content, formulas, random)


def _numbers(sheet: Sheet, *without: str) -> dict[str, object]:
    return {name: value for name, value in sheet_in_cart(sheet).items() if name not in ("hp_lost", *without)}


def _flaws(sheet: Sheet, content: Content, random: Random) -> Trial:
    who, action = Fighter.fresh(1, True, sheet, 1), random.choice(sheet.actions)
    who.hp, who.sp = max(action.hp_cost + random.randint(0, 1), 1), max(action.cost - random.randint(0, 1), 0)
    who.pinned = random.randint(0, 1) if "pins" in mechanics(content) else 0
    who.charge = random.randint(0, content.rulings.most_charges)
    stock = {name: random.randint(0, 1) for name in content.goods}
    supplies = {action: stock[name] for name, action in actions.supplies(content).items()}
    board, tried = Board(Field({}, {}), [who], content.rulings, supplies), [*sheet.actions, *supplies]
    state = {name: getattr(who, name) for name in ("hp", "sp", "pinned", "charge")}
    arguments = state, [action.id for action in tried], list(stock.values())
    return Trial("flaws", arguments, {"flaws": [board.flaw(who, action) or "none" for action in tried]})


def _gear(hero: Hero, content: Content, random: Random) -> Iterator[Trial]:
    camp = some_stock(Camp(content, [hero]), random)

    def now() -> dict[str, object]:
        return {"hero": hero_in_cart(camp.party[0], content), "stock": camp.counts()}

    before, item = now(), random.choice([*content.items, *sorted(hero.learned)])
    if usable := party.can_use(camp, 0, item, content):
        party.use_item(camp, 0, item, content)
    yield Trial("use_item", (*before.values(), Ref("items", item)), now() | {"usable": usable})
    before, slot = now(), random.choice(SLOTS[1:])
    if worn := getattr(camp.party[0], slot):
        party.put_in_slot(camp, 0, slot, None)
        yield Trial("take_off", (*before.values(), Ref("items", worn)), now())


def _spoils(hero: Hero, content: Content, random: Random) -> Trial:
    """The luck of those present is on the roll that the seed will give, or one short of it."""
    seed, (name, encounter) = random.randint(1, 32767), random.choice(list(content.encounters.items()))
    luck = SeededDice(seed << 16).roll(content.rulings.loot_die) - random.randint(0, 1)
    shares = luck // 2, luck - luck // 2, *[50] * content.has_joining
    points = random.choice([hero.points, MOST_POINTS - 1])
    heroes = [replace(hero, stats={**hero.stats, "luck": share}, points=points) for share in shares]
    camp = some_stock(Camp(content, heroes.copy(), away=frozenset({3})), random)
    arguments = [hero_in_cart(hero, content) for hero in heroes], Ref("encounters", name), camp.counts(), seed
    camp.take(encounter.loot)
    party.give_points(camp, name, content)
    found = [
        item for item, count in encounter.loot.items() for _ in range(1 if counts_loot(content) else count)
    ]
    if lucky := party.search(camp, name, content, SeededDice(seed << 16)):
        found.append(lucky)
    expected = {"found": found, "stock": camp.counts(), "points": [hero.points for hero in camp.party]}
    return Trial("spoils", arguments, expected)


def _packed(content: Content, formulas: Formulas, random: Random) -> Iterator[Trial]:
    """The cart's own rows, against what the reference makes of the TOML."""
    recruits = [hero_in_cart(new_hero(name, content), content) for name in content.ready_members]
    yield Trial("recruits", (), {"party": recruits})
    calling = random.choice(list(content.callings))
    recruit = hero_in_cart(new_hero(calling, content), content)
    yield row_trial("callings", calling, {"recruit": recruit})

    blows = actions.weapons(content) | actions.supplies(content), actions.tricks(content)
    action = random.choice([*blows[0].values(), *blows[1].values(), *actions.COMMANDS])
    fields = record(action) | {
        "elemental": {"melee": 0, "mixed": Fraction(1, 2), "elemental": 1}[action.damage]
    }
    del fields["id"], fields["damage"], fields["is_supply"]
    yield Trial("row", (action.id,), fields)

    name = random.choice(list(content.enemies))
    yield row_trial("enemies", name, _numbers(enemy_sheet(name, content, formulas), "will", "name"))
    unset = ["guarding", "pool", "ammo", "fell_in"]
    yield Trial("hidden_globals", (unset,), dict.fromkeys(unset))

    name = random.choice(list(content.encounters))
    heroes = [hero_sheet(new_hero(name, content), content, formulas) for name in content.ready_members]
    setup = line_up(name, heroes, content, formulas)
    place, enemy = random.choice(list(enumerate(setup.enemies, 1)))
    needs = [setup.field.speed_needed.get(cell, IMPASSABLE) for cell in CELLS]
    yield Trial(
        "field", (setup.encounter,), {"starts": setup.starts, "ambush": SIDES[setup.ambush], "needs": needs}
    )
    yield Trial("enemy", (setup.encounter, place), _numbers(enemy, "will", "name"))
