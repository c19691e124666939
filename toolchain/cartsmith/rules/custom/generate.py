"""Battles and heroes for `check`: stats at their ends, any ability in any hand, and XP on each threshold."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import some_stock
from cartsmith.rules.custom.battle import Setup
from cartsmith.rules.custom.book import Book
from cartsmith.rules.custom.content import MOST_ON_A_SIDE, MOST_XP, Member
from cartsmith.rules.custom.hero import Hero, Sheet, enemy_sheet, hero_sheet, new_hero
from cartsmith.rules.custom.packing import hero_in_cart


def any_hero(member: Member, book: Book, random: Random) -> Hero:
    content = book.content
    hero = new_hero(member, book, random.randint(1, content.highest_level))
    if book.xp:
        hero = replace(hero, xp=random.choice([hero.xp, hero.xp, max(hero.xp - 1, 0), MOST_XP - 1]))
    for slot in content.slots:
        gear = [name for name, item in content.items.items() if item.kind == slot]
        hero = hero.wearing(slot, random.choice([None, *gear]))
    return hero


def _stretched(sheet: Sheet, book: Book, random: Random) -> Sheet:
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


def edge_setup(book: Book, random: Random) -> Setup:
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


def trials(camp: Camp[Hero], book: Book, random: Random) -> Iterator[Trial]:
    content = book.content
    hero = any_hero(random.choice(content.members), book, random)
    sheet = hero_sheet(hero, book)
    yield Trial(
        "sheet",
        (hero_in_cart(hero),),
        {
            "level": sheet.level,
            "stats": list(sheet.stats.values()),
            "abilities": [Ref("abilities", name) for name in sheet.abilities],
        },
    )
    yield Trial("first_party", (), {"party": [_kept(hero, book) for hero in camp.party]})
    if book.xp:
        name, encounter = random.choice(list(content.encounters.items()))
        after = hero.after_gaining(sum(content.enemies[enemy].xp for enemy in encounter.enemies))
        yield Trial("gain_xp", (hero_in_cart(hero), Ref("encounters", name)), {"xp": after.xp})
    if content.slots:
        item = random.choice([name for name, row in content.items.items() if row.kind in content.slots])
        camp, slot = some_stock(camp, random), content.items[item].kind
        camp.stock[item] = max(camp.stock[item], 1)
        before, worn = camp.counts(), hero.gear.get(slot)
        camp.swap(worn, now := None if worn == item else item)
        expected = {"hero": _kept(hero.wearing(slot, now), book), "stock": camp.counts()}
        yield Trial("equip", (hero_in_cart(hero), Ref("items", item), before), expected)


def _kept(hero: Hero, book: Book) -> dict[str, object]:
    return {key: value for key, value in hero_in_cart(hero).items() if key != "xp" or book.xp}
