"""The fights of Notice to Quit are decisions. `cartsmith balance` holds each one to its targets."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from cartsmith.balance.arena import Arena
from cartsmith.balance.tally import Matchup
from cartsmith.engine.dice import SeededDice
from cartsmith.rules.bms.fighter import forecast

BATTLES = 30


def setup_of(game, encounter):
    return game.rules.setup(game.rules.parties()["picketts"], encounter)


def turns(game, setup, seed):
    """The battle before each move, which the tactics choose, and once more when it is over."""
    battle, dice = game.rules.battle(setup), SeededDice(seed)
    battle.begin(dice)
    while not battle.outcome:
        choice = battle.suggest()
        yield battle, choice
        battle.act(choice, dice)
    yield battle, None


@cache
def totals(pool):
    """The chance of each total."""
    chances = Counter({0: 1.0})
    for _ in range(pool.count):
        before, chances = chances, Counter()
        for total, chance in before.items():
            chances.update(dict.fromkeys(range(total + 1, total + pool.sides + 1), chance / pool.sides))
    return chances


@cache
def chance_to_hit(contest):
    if isinstance(contest, bool):
        return float(contest)
    ours, theirs = map(totals, contest)
    return sum(p * q for high, p in ours.items() for low, q in theirs.items() if high > low)


def test_most_hit_chances_are_neither_sure_nor_hopeless(flagship):
    """Of the attack that is chosen, against each foe that it could be aimed at."""
    content, shown = flagship.rules.content, []
    for encounter in content.encounters:
        for battle, choice in turns(flagship, setup_of(flagship, encounter), seed=1):
            name = choice and battle.move(choice)[0]
            if name and battle.actor.in_party and content.abilities[name].aim == "foe":
                foes = battle.targets(content.abilities[name])
                shown += [chance_to_hit(forecast(name, battle.actor, foe, content).contest) for foe in foes]
    share = sum(0.4 <= chance <= 0.95 for chance in shown) / len(shown)
    print(f"{share:.0%} of {len(shown)} hit chances are from 40% to 95%")
    assert len(shown) > 500 and share > 0.75


def test_greed_loses_where_good_play_wins(flagship):
    arena, encounters = Arena(flagship, seed=0), flagship.rules.content.encounters
    late = [name for name, row in encounters.items() if not row.boss and row.area not in ("town", "autumn")]
    bosses = [name for name, row in encounters.items() if row.boss]

    def wins(player, fights):
        won = sum(arena.play(Matchup(name, "picketts", player), range(5)).won for name in fights)
        return won / (5 * len(fights))

    assert wins("good", late) >= 0.85 and wins("greedy", late) <= 2 / 3
    assert wins("good", bosses) >= 0.65 and wins("greedy", bosses) < 0.5


def without(key):
    """The crew forgets every ability that has that key."""

    def change(setup, abilities):
        def known(sheet):
            return {name: dice for name, dice in sheet.abilities.items() if not getattr(abilities[name], key)}

        return replace(setup, party=[replace(sheet, abilities=known(sheet)) for sheet in setup.party])

    return change


def less(stat, amount):
    def change(setup, _):
        party = [replace(sheet, **{stat: max(getattr(sheet, stat) - amount, 0)}) for sheet in setup.party]
        return replace(setup, party=party)

    return change


@pytest.mark.parametrize(
    "encounter, given, loss",
    [
        pytest.param("creels", [], [without("weird")], id="weird attacks"),
        pytest.param("frost", [], [without("troops")], id="troops"),
        pytest.param("march", [], [without("temper")], id="temper"),
        pytest.param("ice_house", [], [less("tactics", 25)], id="tactics"),
        # Winter's frostbite has two answers, a sing-song and the momentum to shake it off. Either will do.
        pytest.param("winter", [less("momentum", 255)], [without("mood")], id="mood"),
        pytest.param("winter", [without("mood")], [less("momentum", 255)], id="momentum"),
    ],
)
def test_each_rule_decides_a_fight(flagship, encounter, given, loss):
    def wins(changes):
        setup = setup_of(flagship, encounter)
        for change in changes:
            setup = change(setup, flagship.rules.content.abilities)
        ends = ([*turns(flagship, setup, seed)][-1][0] for seed in range(BATTLES))
        return sum(battle.outcome == "won" for battle in ends) / BATTLES

    high, low = wins(given), wins(given + loss)
    print(f"{encounter}: {high:.0%} against {low:.0%}")
    assert high >= 0.8 and high - low >= 0.25
