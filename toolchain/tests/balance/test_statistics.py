from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from cartsmith.balance import wording
from cartsmith.balance.journeys import Journey, journeys
from cartsmith.balance.search import suggest_strength
from cartsmith.balance.statistics import rate
from cartsmith.balance.sweep import judge
from cartsmith.balance.tally import Matchup, Tally
from cartsmith.balance.targets import Goal, Verdict
from cartsmith.engine.campaign import Campaign


def tally(won, battles=1000, rounds=5):
    return Tally(Counter(won=won, lost=battles - won), Counter({rounds: battles}))


def ends(estimate):
    return pytest.approx((estimate.low, estimate.high), abs=1e-4)


# Standard worked examples of the two methods.
def test_wilson_intervals():
    assert ends(rate(81, 263)) == (0.2553, 0.3662)
    assert ends(rate(0, 20)) == (0, 0.1611)


def test_the_interval_of_a_difference():
    assert ends(rate(56, 70) - rate(48, 80)) == (0.0524, 0.3339)


def test_the_length_has_an_interval():
    # A standard deviation of 1.005 over 100 battles, times 1.96.
    assert ends(Tally(Counter(won=100), Counter({4: 50, 6: 50})).rounds) == (4.8030, 5.1970)


@pytest.mark.parametrize(("share", "text"), [(0, "0%"), (0.001, "1%"), (0.999, "99%"), (1, "100%")])
def test_only_certainty_reads_as_certain(share, text):
    assert wording.percent(share) == text


def named_traits(seed, chance, count=200):
    random = Random(seed)
    builds = [{name: str(random.randrange(5)) for name in ("group", "mood", "body")} for _ in range(count)]
    shares = [{"boss": chance(build, random)} for build in builds]
    return {(trait.name, trait.value): trait.standing for trait in judge(builds, shares) if trait.standing}


@pytest.mark.parametrize("count", [40, 200])
def test_luck_alone_names_a_trait_in_under_one_run_in_twenty(count):
    def all_or_nothing(build, random):
        return float(random.random() < 0.5)

    assert sum(bool(named_traits(seed, all_or_nothing, count)) for seed in range(300)) < 15


@pytest.mark.parametrize(("wins", "standing"), [(0.9, "dominant"), (0.35, "weak"), (0.05, "hopeless")])
def test_a_real_difference_is_named(wins, standing):
    def chance(build, random):
        return (wins if build["group"] == "3" else 0.6) + random.uniform(-0.05, 0.05)

    assert named_traits(0, chance) == {("group", "3"): standing}


def test_a_trait_with_few_builds_is_not_judged():
    builds = [{"body": "10"}] * 7 + [{"body": "9"}] * 100
    traits = judge(builds, [{"boss": 1}] * 7 + [{"boss": 0}] * 100)
    assert [(trait.value, trait.lead, trait.standing) for trait in traits] == [
        ("9", None, None),
        ("10", None, None),
    ]


BOSS = Matchup("boss", "friends")


@pytest.mark.parametrize(
    ("won", "met", "close"), [(700, True, False), (550, True, True), (549, False, True), (400, False, False)]
)
def test_a_verdict_knows_when_luck_could_change_it(won, met, close):
    verdict = Verdict(Goal(BOSS, "wins", 0.55, 0.8), tally(won).wins)
    assert (verdict.met, verdict.close) == (met, close)


def search(start, *goals):
    """The boss is always beaten up to strength 200, and never from 400. It takes a round for each 50."""

    def at(strength):
        return tally(min(max(2000 - 5 * strength, 0), 1000), rounds=strength / 50)

    simulator = SimpleNamespace(play=lambda _, matchups, battles: {one: at(one.strength) for one in matchups})
    goals = [Goal(BOSS, *goal) for goal in goals]
    return suggest_strength(simulator, [Verdict(goal, goal.found(at(start))) for goal in goals], start, 1000)


@pytest.mark.parametrize("start", [10, 100, 300, 1000])
def test_the_search_lands_well_inside_the_range(start):
    found = search(start, ("wins", 0.55, 0.8))
    assert found.met
    assert 250 <= found.strength <= 280  # 75% to 60%


def test_the_search_meets_all_of_an_encounters_targets():
    found = search(100, ("wins", 0.55, 0.8), ("rounds", 5.7, 9))
    assert found.met
    assert 285 <= found.strength <= 290


@pytest.mark.parametrize("goals", [[("rounds", 30, 40)], [("wins", 0.9, 1), ("rounds", 7, 9)]])
def test_the_search_says_when_no_strength_will_do(goals):
    found = search(100, *goals)
    assert not found.met
    assert "[encounters" not in wording.toml(found, 100)


def test_a_journey_takes_the_safest_route():
    road = {"gate": ["pit", "inn"], "pit": ["boss"], "inn": ["bridge"], "bridge": ["boss"], "boss": []}
    campaign = Campaign.model_construct(
        encounters={name: SimpleNamespace(next=on) for name, on in road.items()}
    )
    wins = {"gate": 1000, "pit": 250, "bridge": 750, "boss": 500}
    table = {Matchup(name, "friends"): tally(won) for name, won in wins.items()}
    table[Matchup("boss", "strangers")] = tally(1000)
    assert journeys(campaign, list(wins), table) == [
        Journey("friends", ["gate", "bridge", "boss"], 0.375, "boss", 0.5)
    ]
