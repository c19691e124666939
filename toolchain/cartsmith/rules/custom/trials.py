"""Trials of the procedures outside battle, for lua_templates/custom/probe.lua.j2."""

from collections.abc import Iterator
from random import Random

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import some_stock
from cartsmith.rules.custom.field import Field
from cartsmith.rules.custom.generate import any_hero
from cartsmith.rules.custom.hero import Hero
from cartsmith.rules.custom.in_cart import hero_in_cart
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import Sheet, hero_sheet


def trials(camp: Camp[Hero], book: Rulebook, random: Random) -> Iterator[Trial]:
    content = book.content
    hero = any_hero(random.choice(content.members), book, random)
    sheet = hero_sheet(hero, book)
    yield Trial(
        "sheet",
        (hero_in_cart(hero, book),),
        {
            "level": sheet.level,
            "stats": list(sheet.stats.values()),
            "abilities": [Ref("abilities", name) for name in sheet.abilities],
        },
    )
    yield Trial("first_party", (), {"party": [hero_in_cart(hero, book) for hero in camp.party]})
    yield _hurt(sheet, book, random)
    if book.xp:
        name, encounter = random.choice(list(content.encounters.items()))
        after = hero.after_gaining(sum(content.enemies[enemy].xp for enemy in encounter.enemies))
        yield Trial("gain_xp", (hero_in_cart(hero, book), Ref("encounters", name)), {"xp": after.xp})
    if content.slots:
        item = random.choice([name for name, row in content.items.items() if row.kind in content.slots])
        camp, slot = some_stock(camp, random), content.items[item].kind
        camp.stock[item] = max(camp.stock[item], 1)
        before, worn = camp.counts(), hero.gear.get(slot)
        camp.swap(worn, now := None if worn == item else item)
        expected = {"hero": hero_in_cart(hero.wearing(slot, now), book), "stock": camp.counts()}
        yield Trial("equip", (hero_in_cart(hero, book), Ref("items", item), before), expected)


def _hurt(sheet: Sheet, book: Rulebook, random: Random) -> Trial:
    field = Field([sheet], [], book)
    who, hp, amount = field.fighters[0], random.randint(0, 2), random.randint(0, 2)
    who.hp = hp
    field.hurt(who, amount)
    return Trial("hurt", (hp, amount), {"hp": who.hp, "is_told": bool(field.events)})
