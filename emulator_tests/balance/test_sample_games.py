"""What `balance` and `odds` must find in the sample game of every rule set."""

from collections import Counter
from functools import cache, partial

import pytest

from cartsmith.balance import Plan, balance, wording
from cartsmith.balance.arena import Arena
from cartsmith.balance.tally import TACTICS, Matchup
from cartsmith.engine.dice import SeededDice
from cartsmith.odds import odds
from cartsmith.project import load_rules, rule_set_ids

pytestmark = pytest.mark.parametrize("rule_set", rule_set_ids())

game = cache(load_rules)


def test_it_meets_its_own_targets(rule_set):
    """These are the first battles of a full run. So few may miss a target, but only by their luck."""
    report = balance(game(rule_set), Plan(battles=75, targets_only=True, search=False, builds=0))
    misses = [miss for miss in report.missed if not miss.close]
    assert [f"{miss.goal.matchup.encounter}: {wording.verdict(miss)}" for miss in misses] == []


def test_its_battles_are_those_of_the_reference(rule_set):
    arena = Arena(game(rule_set), 0)
    rules, party = arena.game.rules, next(iter(arena.parties))
    for fight in list(filter(arena.is_fight, rules.content.road()))[::-4]:
        matchup = Matchup(fight, party, TACTICS)
        outcomes = Counter()
        for seed in arena.seeds(matchup, range(5)):
            battle, dice = rules.battle(rules.setup(arena.parties[party], fight)), SeededDice(seed)
            battle.begin(dice)
            while not battle.outcome:
                battle.act(battle.suggest(), dice)
            outcomes[battle.outcome] += 1
        tally = arena.play(matchup, range(5))
        assert tally.outcomes == outcomes
        own = Matchup(fight, party, TACTICS, strength=rules.content.encounters[fight].strength)
        assert arena.play(own, range(5)) == tally


def test_every_player_can_play_a_random_build(rule_set):
    arena = Arena(game(rule_set), 0)
    last = list(filter(arena.is_fight, arena.game.rules.content.road()))[-1]
    for build, player in enumerate(arena.players):
        tally = arena.play(Matchup(last, build, player, watch=True), range(3))
        assert tally.chosen and tally.chosen <= tally.offered
        assert 0 <= tally.health <= tally.won


def test_a_longer_lead_never_hits_less(rule_set):
    rules = game(rule_set).rules
    for curve in rules.hit_curves():
        questions = [curve.questions[lead] for lead in sorted(curve.questions)][::4]
        chances = [odds(partial(question.play, rules)).chance("hit") for question in questions]
        assert chances == sorted(chances)
        assert chances[0] < chances[-1]
