"""Random heroes and battles for `check`: stats at their ends, and any ability in any hand."""

from dataclasses import replace
from random import Random

from cartsmith.rules.custom.battle import Setup
from cartsmith.rules.custom.content import MOST_ON_A_SIDE, MOST_XP, Member
from cartsmith.rules.custom.hero import Hero, new_hero
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import Sheet, enemy_sheet, hero_sheet


def any_hero(member: Member, book: Rulebook, random: Random) -> Hero:
    content = book.content
    hero = new_hero(member, book, random.randint(1, content.highest_level))
    if book.xp:
        hero = replace(hero, xp=random.choice([hero.xp, hero.xp, max(hero.xp - 1, 0), MOST_XP - 1]))
    for slot in content.slots:
        gear = [name for name, item in content.items.items() if item.kind == slot]
        hero = hero.wearing(slot, random.choice([None, *gear]))
    return hero


def _stretched(sheet: Sheet, book: Rulebook, random: Random) -> Sheet:
    content = book.content
    stats = {
        stat: random.choice([0, most, random.randint(0, most), *[sheet.stats[stat]] * 5])
        for stat, most in content.mosts.items()
    }
    # Battles are kept short, since a long one shows little more.
    stats["max_hp"] = random.choice(
        [1, 2, *[max(sheet.stats["max_hp"] // share, 1) for share in (1, 2, 3, 4)]]
    )
    others = random.sample(list(content.abilities), min(len(content.abilities), 2))
    return replace(sheet, stats=stats, abilities=tuple(dict.fromkeys([*sheet.abilities, *others])))


def edge_setup(book: Rulebook, random: Random) -> Setup:
    content = book.content
    members = [member for party in content.parties.values() for member in party.members]
    sizes = random.choices([1, 1, 2, 2, 3, MOST_ON_A_SIDE], k=2)
    heroes, enemies = random.choices(members, k=sizes[0]), random.choices(list(content.enemies), k=sizes[1])
    party = [_stretched(hero_sheet(any_hero(member, book, random), book), book, random) for member in heroes]
    if content.features.lasting_harm:
        party = [replace(sheet, hp_lost=random.choice([0, 1, sheet.stats["max_hp"]])) for sheet in party]
    foes = [_stretched(enemy_sheet(name, book), book, random) for name in enemies]
    stock = [random.choice([0, 1, 2]) for _ in content.goods]
    return Setup(party, foes, None, stock, max(content.rulings.draw_after - random.randint(3, 8), 0))
