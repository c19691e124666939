"""Dead Air's bosses: each needs its own plan, and no choice of routes makes one hopeless."""

from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from cartsmith.engine.dice import SeededDice
from cartsmith.project import load_rules
from cartsmith.rules.bms.sheet import hero_sheet
from cartsmith.rules.bms.tactics import choose_move

BATTLES = 20
BOSSES = "toll", "last_train", "studio"


@pytest.fixture(scope="module")
def rules():
    return load_rules("bms").rules


def wins(rules, boss, allows=None, turns=(0,)):
    """The ready-made crew's share of wins. `turns` picks the route at each fork, over and over."""
    content, party, forks = rules.content, rules.parties()["salvagers"], cycle(turns)
    camp, stop = rules.first_camp(party), "gate"
    while stop != boss:
        camp, routes = rules.after(camp, stop, party), content.encounters[stop].next
        stop = routes[next(forks) if len(routes) > 1 else 0]
    setup = replace(
        rules.setup(party, boss), party=[hero_sheet(hero, content, rules.formulas) for hero in camp.party]
    )
    won = 0
    for seed in range(BATTLES):
        battle, dice = rules.battle(setup), SeededDice(Random(seed).getrandbits(32))
        battle.begin(dice)
        while not battle.outcome:
            battle.act(
                planned(battle, allows) if allows and battle.actor.in_party else battle.suggest(), dice
            )
        won += battle.outcome == "won"
    return won / BATTLES


def planned(battle, allows):
    """The best move that the plan allows. Every plan allows waiting."""
    moves = {choice: battle.move(choice) for choice in battle.choices()}
    allowed = {
        choice: (name, targets)
        for choice, (name, targets) in moves.items()
        if allows(battle.content.abilities[name], targets, battle.fighters[4])
    }
    return choose_move(allowed, battle.round, battle)


def boss_first(ability, targets, boss):
    return ability.aim != "foe" or boss in targets or not boss.hp or boss.aura == "hidden"


def never_strip(ability, targets, boss):
    return not ability.strips


def plain_blows(ability, targets, boss):
    return not ability.weird and ability.ailment != "exposed"


@pytest.mark.parametrize(
    ("plan", "beats", "loses_to"),
    [(boss_first, "toll", "last_train"), (never_strip, "last_train", "studio"), (plain_blows, None, "toll")],
)
def test_a_plan_that_beats_one_boss_loses_to_the_next(rules, plan, beats, loses_to):
    assert wins(rules, loses_to, plan) < 0.5
    assert not beats or wins(rules, beats, plan) > 0.5


@pytest.mark.parametrize("turns", [(1,), (1, 0)])
def test_other_routes_also_arm_the_crew_for_every_boss(rules, turns):
    assert min(wins(rules, boss, turns=turns) for boss in BOSSES) >= 0.5
