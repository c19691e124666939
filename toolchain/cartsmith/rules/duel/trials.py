"""Trials of the procedures outside a fight, for lua_templates/duel/probe.lua.j2."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Ref
from cartsmith.engine.items import MONEY
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import some_stock
from cartsmith.rules.duel import party
from cartsmith.rules.duel.armour import durability
from cartsmith.rules.duel.fighter import FULL_SHARE, Combatant, forecast
from cartsmith.rules.duel.generate import any_condition, any_hero
from cartsmith.rules.duel.hero import (
    Condition,
    Hero,
    award,
    burn_fate,
    can_wear,
    learn,
    learn_flaw,
    pay,
)
from cartsmith.rules.duel.in_cart import hero_row
from cartsmith.rules.duel.player import with_purse
from cartsmith.rules.duel.rulebook import DEAD, Rulebook
from cartsmith.rules.duel.sheet import hero_sheet, supply_key, task_chance, tire, tired
from cartsmith.rules.duel.stats import ATTRIBUTES, STATS


def trials(book: Rulebook, random: Random) -> Iterator[Trial]:
    hero = any_hero(book, random)
    yield from _in_the_library(hero, book, random)
    yield from _tasks(hero, book, random)
    yield from _refusals(hero, book, random)
    yield _breaking_blow(hero, book, random)
    yield _line_up(hero, book, random)
    camp = some_stock(Camp.new(book.content, [hero], ()), random)
    if book.content.money:
        camp.stock[MONEY] = random.choice([camp.stock[MONEY], hero.purses["coins"]])
        camp.party[0] = pay(hero, "coins", hero.purses["coins"])
    yield from _deals(camp, book, random)
    yield from _days(camp, book, random)
    yield from _bag(camp, book, random)


def _in_the_library(hero: Hero, book: Rulebook, random: Random) -> Iterator[Trial]:
    row = hero_row(hero, book)
    name, stop = random.choice(list(book.content.encounters.items()))
    sheet = hero_sheet(hero, book, stop.circumstance)
    now = {f"current_{attribute}": tired(sheet, attribute, hero.condition, book) for attribute in ATTRIBUTES}
    numbers = dict.fromkeys(STATS, 0) | sheet.in_cart() | now | {"sprite": row["sprite"]}
    yield Trial("sheet", (row | {"sprite": random.randrange(256)}, stop.circumstance or False), numbers)
    who = Combatant(1, True, sheet, 1, hero.condition, book, tokens=random.randint(0, 3))
    if any(act.attack and act.attack.fires for act in book.acts.values()):
        shaken = {"dexterity": who.current("dexterity"), "mind": who.current("mind")}
        yield Trial("tokens", (sheet, who.tokens), shaken)
    if task := stop.task:
        for result, ambushers in ("success", 1), ("failure", 2 if task.ambushed else None):
            ended = hero_row(party.end_task(hero, task, book, passed=result == "success"), book)
            yield Trial(
                "end_task", (row, Ref("encounters", name), result), {"hero": ended, "first": ambushers}
            )
    injuries = max(random.randint(0, DEAD) * book.rulings.harm_per_step - random.randint(0, 1), 0)
    left = replace(any_condition(book, random, [0]), injuries=injuries, wear=random.randint(0, 99))
    survivor = party.leave_fight(hero, left, book)
    lives = {"lives": True, "hero": hero_row(survivor, book)} if survivor else {"lives": False}
    yield Trial("leave_fight", (row, vars(left)), lives)
    turns, points, care = random.randint(0, 5), random.randint(0, 4), random.random() < 0.3
    later = award(replace(hero, condition=tire(hero.condition, turns, book)), points)
    expected = {"hero": hero_row(party.rest(later, book, care=care), book)}
    yield Trial("day", (row, turns, points, int(care)), expected)


def _refusals(hero: Hero, book: Rulebook, random: Random) -> Iterator[Trial]:
    """A trait's own needs, which are all that a host of the library goes by, and their reasons."""
    terms, row = book.content.terms, hero_row(hero, book)
    for name in random.choices([name for name, trait in book.traits.items() if trait.purse], k=4):
        trait, flaw = book.traits[name], learn_flaw(hero, name, book)
        if trait.purse == "coins" and book.content.money:
            continue
        expected: dict[str, object] = {"refused": bool(flaw)}
        if flaw and all(hero.rank(other) >= rank for other, rank in trait.needs.items()):
            at_the_top = "owned" if trait.highest == 1 else "top_rank"
            expected["why"] = terms[at_the_top if hero.rank(name) >= trait.highest else "too_poor"]
        yield Trial("lacks", (row, Ref("traits", name)), expected)


def _breaking_blow(hero: Hero, book: Rulebook, random: Random) -> Trial:
    """Armour stops nothing of the very blow that breaks it. In a fight, force seldom comes out so exactly."""
    sheet, name = hero_sheet(hero, book), f"weapon.{hero.weapon}.attack"
    who, target = (Combatant(place, place == 1, sheet, place, hero.condition, book) for place in (1, 2))
    left = forecast(who, book.acts[name], target).force + random.randint(0, 1)
    wear = max(durability(book.content.armours[hero.armour], book.rulings) - left, 0)
    target.condition = replace(hero.condition, wear=wear)
    harm = forecast(who, book.acts[name], target).harm
    return Trial("blow", (sheet, Ref("acts", name), wear), {"harm": harm})


def _line_up(hero: Hero, book: Rulebook, random: Random) -> Trial:
    """Full sides of equals, as the first of them begins a turn."""
    ambushers = random.choice([1, 2])
    shares = [FULL_SHARE, *[FULL_SHARE // 2] * 2], [book.rulings.off_guard_share] * 3
    spaces = [3, 2, 1, 7, 8, 9]
    expected = {"spaces": spaces, "shares": [*shares[ambushers - 1], *shares[2 - ambushers]], "fooled": 0}
    return Trial("line_up", (replace(hero_sheet(hero, book), condition=Condition()), ambushers), expected)


def _tasks(hero: Hero, book: Rulebook, random: Random) -> Iterator[Trial]:
    """The tested attribute is near the difficulty, where every point changes the chance."""
    for name, stop in book.content.encounters.items():
        if task := stop.task:
            tester = replace(
                hero, ranks={**hero.ranks, task.attribute: task.difficulty + random.randint(0, 6)}
            )
            chance = task_chance(hero_sheet(tester, book, stop.circumstance), task, book)
            yield Trial("task", (hero_row(tester, book), Ref("encounters", name)), {"chance": chance})


def _camp_trial(name: str, camp: Camp[Hero], after: Hero | None, book: Rulebook, *arguments: object) -> Trial:
    """The probe's `name` must turn the camp's hero into `after`, or refuse if that is None."""
    later = camp.copy()
    party.settle(later, after or camp.party[0])
    expected = {"hero": hero_row(later.party[0], book), "stock": later.counts(), "refused": after is None}
    return Trial(name, (hero_row(camp.party[0], book), camp.counts(), *arguments), expected)


def _deals(camp: Camp[Hero], book: Rulebook, random: Random) -> Iterator[Trial]:
    content, hero = book.content, camp.party[0]

    def if_affordable(after: Hero) -> Hero | None:
        return after if hero.purses["coins"] - after.purses["coins"] <= party.wealth(camp) else None

    name = random.choice([name for name, trait in book.traits.items() if trait.purse])
    after = learn(hero, name, book)
    if calling := name.startswith("class.") and content.classes[name.removeprefix("class.")]:
        after = replace(after, weapon=calling.weapon, armour=calling.armour)
    flaw = learn_flaw(with_purse(camp), name, book)
    yield _camp_trial("learn", camp, None if flaw else after, book, Ref("traits", name))
    yield _camp_trial("burn", camp, burn_fate(hero) if hero.condition.fate else None, book)
    name = random.choice([hero.armour, random.choice(list(content.armours))])
    dressed = if_affordable(party.buy_armour(hero, name, book)) if can_wear(hero, name, book) else None
    yield _camp_trial("buy_gear", camp, dressed, book, "armour", Ref("armours", name))
    name = random.choice(list(content.weapons))
    armed = if_affordable(party.buy_weapon(hero, name, book))
    yield _camp_trial("buy_gear", camp, armed, book, "weapon", Ref("weapons", name))


def _days(camp: Camp[Hero], book: Rulebook, random: Random) -> Iterator[Trial]:
    content, hero = book.content, camp.party[0]
    name, stop = random.choice(list(content.encounters.items()))
    yield _camp_trial("win", camp, party.win(hero, stop, book), book, Ref("encounters", name))
    rich = pay(award(hero, 256), "coins", -256)
    row = hero_row(replace(rich, condition=replace(hero.condition, wear=256)), book)
    yield Trial("save_hero", (row,), {"hero": row})
    if content.task_kinds and hero.condition.fate:
        lighter = replace(hero, condition=replace(hero.condition, fate=hero.condition.fate - 1))
        yield _camp_trial("spend_fate", camp, lighter, book)
    if not content.world:
        yield _camp_trial("lose", camp, party.console(hero, book), book)
        if party.wealth(camp) >= book.rulings.care_price:
            yield _camp_trial("see_surgeon", camp, party.see_surgeon(hero, book), book)
    if content.world or content.script_sources or any(stop.rest for stop in content.encounters.values()):
        yield _camp_trial("rest_party", camp, party.rest_fully(hero, book), book)


def _bag(camp: Camp[Hero], book: Rulebook, random: Random) -> Iterator[Trial]:
    if not book.supplies:
        return
    name, hero, later = random.choice(book.supplies), camp.party[0], camp.copy()
    later.add(name, 1)
    before, heals = later.counts(), book.acts[f"supply.{name}"].heals
    flaw = "fight" if not heals else None if hero.condition.injuries else "unhurt"
    later.add(name, 0 if flaw else -1)
    expected = {"flaw": flaw, "hero": hero_row(party.heal(hero, heals), book), "stock": later.counts()}
    yield Trial("take_supply", (hero_row(hero, book), before, Ref("items", name)), expected)
    left, carried = random.randint(0, 2), camp.stock[name]
    later.stock[name] = left
    yield Trial(
        "carry", (camp.counts(), supply_key(name), left), {"carried": carried, "stock": later.counts()}
    )
