"""Whole games on the reference, with tasks, ambushes, and injuries and wear carried from day to day."""

from dataclasses import replace

import pytest

from cartsmith.engine.dice import SeededDice
from cartsmith.project import load_rules
from cartsmith.rules.duel.battle import Setup
from cartsmith.rules.duel.hero import award, pay
from cartsmith.rules.duel.party import armour_bill, buy_armour, leave_fight, rest
from cartsmith.rules.duel.player import spend
from cartsmith.rules.duel.sheet import fighter_sheet, hero_sheet, task_chance, tire

GAMES = 3
MOST_DEFEATS = 4


def fight(hero, stop, rules, dice):
    """The hero after a victory, or None."""
    book = rules.book
    hero = replace(hero, condition=tire(hero.condition, stop.journey, book))
    party, ambushers = [hero_sheet(hero, book, stop.circumstance)], None
    if stop.task:
        ambushers = "party" if dice.roll(100) <= task_chance(party[0], stop.task, book) else "enemies"
    party += [fighter_sheet(stop.ally, book)] if stop.ally else []
    battle = rules.battle(Setup(party, [fighter_sheet(name, book) for name in stop.enemies], ambushers))
    battle.begin(dice)
    while not battle.outcome:
        battle.act(battle.suggest(), dice)
    return leave_fight(hero, battle.combatants[0].condition, book) if battle.outcome == "won" else None


def defeats_on_the_way(career, rules, seed):
    """It takes every fight, and gives up after too many defeats."""
    book, hero, dice, defeats = rules.book, career.hero, SeededDice(seed * 2654435761), 0
    for name in [*book.content.route_to("court"), "court"]:
        stop = book.content.encounters[name]
        if hero.condition.injuries > 10 and hero.purses["coins"] >= book.rulings.care_price:
            hero = rest(pay(hero, "coins", book.rulings.care_price), book, care=True)
        hero = spend(hero, career, book)
        if armour_bill(hero, hero.armour, book) <= hero.purses["coins"]:
            hero = buy_armour(hero, hero.armour, book)
        while not (winner := fight(hero, stop, rules, dice)):
            hero, defeats = rest(hero, book), defeats + 1
            if defeats > MOST_DEFEATS:
                return defeats
        hero = rest(pay(award(winner, stop.event_points), "coins", -stop.coins), book)
    return defeats


@pytest.mark.parametrize("build", ["nimble", "strong", "armoured"])
def test_each_build_can_finish_the_game(build):
    rules = load_rules("duel").rules
    defeats = sorted(defeats_on_the_way(rules.parties()[build], rules, seed) for seed in range(1, GAMES + 1))
    assert defeats[GAMES // 2] <= MOST_DEFEATS
