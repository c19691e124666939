"""Scenes with loaded dice. The fixture's attack deals 35; everyone here has a weapon bonus of 7."""

from fractions import Fraction
from itertools import product

import pytest

from cartsmith.engine.dice import Dice, Pool
from cartsmith.project import load_game
from cartsmith.rules.bms.battle import Battle, Setup, status_ends
from cartsmith.rules.bms.events import Checked, Given, Missed, Rolled
from cartsmith.rules.bms.fighter import contest, roll_contest
from cartsmith.rules.bms.sheet import Sheet
from emulator_tests.games import EVERY_MECHANIC

CONTENT = load_game(EVERY_MECHANIC).rules.content
HIT = (6, 6, 1, 1)
PLAIN = Pool(2, 6)


class Loaded(Dice):
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        return self.faces.pop(0)


def sheet(**changes):
    stats = dict.fromkeys(["accuracy", "force", "defence", "resistance", "tactics", "momentum"], 50)
    stats |= {
        "max_hp": 200,
        "max_stamina": 10,
        "damage": 7,
        "stamina_regen": 1,
        "hp_regen": 0,
        "leadership": 3,
    }
    stats |= {
        "attack_die": 6,
        "defence_die": 6,
        "defence_dice": 2,
        "abilities": dict.fromkeys(CONTENT.abilities, 2),
    }
    return Sheet(**stats | changes)


def duel(ours=None, theirs=None):
    battle = Battle(Setup([sheet(**ours or {})], [sheet(**theirs or {})]), CONTENT)
    return battle, *battle.fighters


def turn(battle, ability, target, *faces):
    """Plays a legal move, which must use exactly these dice."""
    choice = (list(CONTENT.abilities).index(ability) + 1, target.id)
    assert choice in battle.choices()
    dice = Loaded(*faces)
    events = battle.act(choice, dice)
    assert dice.faces == []
    return events


def usable(battle):
    return {battle.move(choice)[0] for choice in battle.choices()}


@pytest.mark.parametrize(
    ("accuracy", "chance"),
    [(50, "575/1296"), (53, "575/1296"), (54, "1009/1296"), (58, "541/576"), (46, "197/1296")],
)
def test_hit_chance_against_defence_50(accuracy, chance):
    pools = contest(accuracy, 50, PLAIN, PLAIN)
    rolls = list(product(range(1, 7), repeat=sum(pool.count for pool in pools)))
    assert Fraction(sum(roll_contest(pools, Loaded(*faces))[0] for faces in rolls), len(rolls)) == Fraction(
        chance
    )


def test_where_the_dice_stop():
    assert [contest(accuracy, 50, PLAIN, PLAIN) for accuracy in (24, 25, 100, 101)] == [
        False,
        (PLAIN, Pool(8, 6)),
        (Pool(14, 6), PLAIN),
        True,
    ]


@pytest.mark.parametrize(("momentum", "under"), [(64, 64), (256, 256), (0, 0)])
def test_momentum_keeps_an_aura_and_ends_an_ailment(momentum, under):
    def endings(slot):
        return sum(status_ends(slot, momentum, CONTENT, Loaded(face))[0] for face in range(1, 257))

    assert (endings("aura"), endings("ailment")) == (256 - under, under)


def test_a_tie_misses():
    battle, _, foe = duel()
    assert Missed(2) in turn(battle, "attack", foe, 3, 4, 5, 2)
    assert foe.hp == 200


@pytest.mark.parametrize(
    ("force", "aura", "damage"),
    [
        (24, None, 7),
        (25, None, 35),
        (100, None, 35),
        (101, None, 42),
        (24, "edge", 42),
        (50, "edge", 70),
        (101, "edge", 77),
    ],
)
def test_the_damage_cases(force, aura, damage):
    battle, hero, foe = duel({"force": force, "accuracy": 101})
    hero.aura = aura
    turn(battle, "attack", foe, *[1] * bool(aura))
    assert 200 - foe.hp == damage


@pytest.mark.parametrize(
    ("resistance", "before", "after", "damage"),
    [(53, None, None, 30), (52, None, "tripped", 30), (52, "burn", "tripped", 37), (53, "burn", "burn", 30)],
)
def test_an_ailment_needs_force_above_resistance(resistance, before, after, damage):
    battle, _, foe = duel({"accuracy": 46}, {"resistance": resistance})  # trip adds 4 accuracy and 3 force
    foe.ailment = before
    turn(battle, "trip", foe, *HIT)
    assert (foe.ailment, 200 - foe.hp) == (after, damage)


def test_stats_are_read_before_the_ailment_lands():
    battle, _, foe = duel(
        {"accuracy": 46, "force": 97}
    )  # 100 is over twice a tripped defence, but not twice 50
    turn(battle, "trip", foe, *HIT)
    assert (foe.ailment, foe.hp) == ("tripped", 170)


def test_a_weird_attack_meets_resistance_and_this_one_strips():
    battle, _, foe = duel(theirs={"defence": 500, "resistance": 24})
    foe.aura = "edge"
    turn(battle, "zap", foe)
    assert (foe.hp, foe.aura, foe.ailment) == (200 - 25 - 7, None, "burn")


def test_the_invisible_cannot_be_attacked():
    battle, _, foe = duel()
    foe.aura = "hidden"
    assert usable(battle) == {"steady", "wait", "mend", "hide"}


def test_the_flat_footed_cannot_attack_until_they_recover():
    battle, hero, foe = duel()
    hero.ailment = "tripped"
    assert "attack" not in usable(battle)
    turn(battle, "steady", hero)
    turn(battle, "wait", foe)
    assert "attack" in usable(battle)


def test_recovering_cures_nothing_else():
    battle, hero, _ = duel()
    hero.ailment = "burn"
    turn(battle, "steady", hero, 256)
    assert hero.ailment == "burn"


def test_with_no_stamina_only_the_wait_is_left():
    battle, hero, _ = duel()
    hero.stamina = 0
    assert usable(battle) == {"wait"}


def test_an_aura_gained_in_ones_own_turn_is_first_checked_in_the_next():
    battle, hero, foe = duel()
    turn(battle, "hide", hero)
    turn(battle, "wait", foe)
    events = turn(battle, "wait", hero, 91)  # hidden adds 40 momentum, and 90 is not under 90
    assert events[-2:] == [Checked(1, "hidden", 90), Given(1, "no aura")]


def test_regeneration_comes_before_damage_over_time():
    battle, hero, _ = duel({"hp_regen": 6})
    hero.hp, hero.stamina, hero.ailment = 5, 4, "burn"
    turn(battle, "wait", hero, 50)
    assert (hero.hp, hero.stamina, hero.ailment) == (1, 5, None)


def test_troops_stop_at_leadership_and_add_force_to_the_charge_that_spends_them():
    battle, hero, foe = duel({"force": 98, "accuracy": 101})
    hero.troops = 2
    turn(battle, "hide", hero)
    assert hero.troops == 3
    turn(battle, "wait", foe)
    turn(battle, "charge", foe)
    assert (hero.troops, foe.hp) == (1, 200 - 60 - 7)


def test_the_fallen_lose_their_statuses_and_turns_until_revived():
    battle = Battle(Setup([sheet(), sheet(max_hp=30)], [sheet(tactics=51)]), CONTENT)
    medic, victim, foe = battle.fighters
    victim.aura, victim.ailment = "edge", "burn"
    turn(battle, "attack", victim, *HIT)
    assert (victim.hp, victim.aura, victim.ailment, battle.outcome) == (0, None, None, None)
    turn(battle, "wait", medic)
    turn(battle, "wait", foe)
    turn(battle, "raise", victim)
    assert (victim.hp, battle.actor) == (30, victim)


def test_turns_go_by_tactics_then_to_the_players_then_by_listing():
    battle = Battle(Setup([sheet(tactics=40), sheet(), sheet()], [sheet(), sheet(tactics=60)]), CONTENT)
    assert [who.id for who in battle.order] == [5, 2, 3, 4, 1]


@pytest.mark.parametrize(("last_die", "auras"), [(1, ["edge", None]), (2, [None, None]), (3, [None, "edge"])])
def test_turn_zero(last_die, auras):
    battle, *fighters = duel({"tactics": 57})
    events = battle.begin(Loaded(2, 2, 2, 4, last_die))
    assert events[:2] == [Rolled(1, (2, 2, 2)), Rolled(2, (4, last_die))]
    assert [who.aura for who in fighters] == auras


def test_the_ways_that_a_battle_ends():
    won, _, foe = duel(theirs={"max_hp": 35})
    turn(won, "attack", foe, *HIT)
    fled, *_ = duel()
    fled.retreat()
    drawn, *_ = duel()
    for _ in range(200):
        assert drawn.outcome is None
        turn(drawn, "wait", drawn.actor)
    assert (won.outcome, fled.outcome, drawn.outcome) == ("won", "fled", "draw")


def test_tactics_finish_off_the_weak_revive_the_fallen_and_get_up():
    def suggested(battle):
        name, targets = battle.move(battle.suggest())
        return name, targets[0].id

    plain = {"abilities": dict.fromkeys(["attack", "steady", "wait", "raise"], 2)}
    battle = Battle(
        Setup([sheet(**plain), sheet()], [sheet(), sheet(max_hp=20), sheet(defence=200)]), CONTENT
    )
    assert suggested(battle) == ("attack", 4)
    battle.actor.ailment = "tripped"
    assert suggested(battle) == ("steady", 1)
    battle.fighters[1].hp = 0
    assert suggested(battle) == ("raise", 2)
