"""The rule page as scenes, each played on the reference and on the cart. Here every attack hits."""

from functools import partial

import pytest

from cartsmith.compiler import Draft
from cartsmith.project import load_game
from cartsmith.rules.duel import RULE_SET
from emulator_tests.duel.bout import Bout, Cart, Reference
from emulator_tests.games import copy_game

TOUGH = {"vitality": 30}
THINK = """
[skills.think]
name = "Think"
about = "A blow by mind."
technique = { strike = { mix = { mind = 10 }, force = 60, blow = "blunt", reach = 8 } }
"""


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    more = '[formulas]\nchance = "100"\n' + THINK
    folder = copy_game(RULE_SET.folders.sample, tmp_path_factory.mktemp("duel"), end=more)
    return Draft(load_game(folder))


@pytest.fixture(scope="module", params=[Reference, Cart])
def bout(request, draft):
    return partial(Bout, request.param(draft), draft.game.rules)


def toe_to_toe(bout, ours, theirs):
    """The enemy has ambushed and walked up, and has a whole turn before it."""
    return bout(ours, theirs, "enemies").do("move:4 end end")


def test_dexterity_goes_first_but_ambushers_before_it_and_players_win_ties(bout):
    assert bout({}, {"dexterity": 11}).decider == 2
    assert bout({}, {"dexterity": 30}, "party").decider == 1
    tied = bout([{}, {}], {})
    assert [tied.decider, tied.do("end").decider, tied.do("end").decider] == [1, 2, 3]


def test_one_move_costs_one_action_and_two_cost_three(bout):
    fight = bout({"dexterity": 1}, {"dexterity": 1})
    assert (fight.open["move"], fight.open["run"]) == ([1, 2, 4, 5, 6], [1, 2, 4, 5, 6, 8, 9])
    assert {"move", "run", "lunge", "attack"} & set(fight.do("move:6").open) == {"attack"}
    assert bout({}, {}).do("run:9").decider == 2


def test_a_light_weapon_attacks_three_times_and_a_heavy_one_once(bout):
    assert "attack" not in toe_to_toe(bout, TOUGH, {}).do("attack endure").open
    light = toe_to_toe(bout, TOUGH, {"weapon": "rapier"})
    assert light.do("attack endure attack endure").decider == 2
    assert light.do("attack endure").decider == 1


def test_a_lunge_takes_the_turn_but_a_light_one_leaves_an_action_that_cannot_be_a_move(bout):
    assert bout({}, TOUGH).do("lunge endure").decider == 2
    light = bout({"weapon": "rapier"}, TOUGH).do("lunge endure")
    assert (light.value(1, "space"), "attack" in light.open, "move" in light.open) == (6, True, False)
    assert "lunge" not in bout({"weapon": "rapier"}, {}).do("move:4").open


def test_a_power_technique_moves_by_power_and_only_to_an_opponent(bout):
    slow = {"dexterity": 1, "ranks": {"skill.bull": 1}}
    fight = bout(slow | {"power": 20}, {"dexterity": 1}).do("move:1 end move:8 end")
    assert ("lunge" in fight.open, fight.open["skill.bull.1"]) == (False, [2])


def test_dexterity_16_against_10_reacts_major_full_full_full_minor(bout):
    fencer = {"weapon": "rapier"}
    fight = bout(TOUGH | {"dexterity": 16}, [fencer, fencer], "enemies").do("run:2 move:4 end end")
    assert [_reaction(fight.do("attack")) for _ in range(5)] == ["major", "full", "full", "full", "minor"]


def _reaction(fight):
    if "react" not in fight.open:
        fight.do("endure")
        return "minor"
    kind = "major" if "run" in fight.do("react").open else "full"
    assert ("move" in fight.open, "attack" in fight.open) == (kind == "major", True)
    fight.do("end")
    return kind


def test_the_reaction_penalty_ends_with_ones_own_turn(bout):
    fight = toe_to_toe(bout, TOUGH, {"weapon": "rapier"}).do("attack react end attack")
    assert "react" not in fight.open
    assert "react" in fight.do("endure end end attack").open


def test_a_counterattack_lands_first_and_allows_only_a_minor_answer(bout):
    fight = toe_to_toe(bout, {"power": 30}, {"vitality": 1, "injuries": 59}).do("attack react attack")
    assert (fight.decider, set(fight.open)) == (2, {"dodge", "block", "endure"})
    assert (fight.do("endure").outcome, fight.value(1, "injuries")) == ("won", 0)


def test_an_attacker_who_is_tripped_in_answer_does_no_harm(bout):
    assert toe_to_toe(bout, {}, {}).do("attack react end").value(1, "injuries") > 0
    assert toe_to_toe(bout, {}, {}).do("attack react trip endure end").value(1, "injuries") == 0


@pytest.mark.parametrize(("injuries", "outcome"), [(79, "won"), (80, "lost")])
def test_an_ally_wins_for_an_unconscious_hero_but_not_for_a_dead_one(bout, injuries, outcome):
    fight = bout([{"injuries": injuries}, {"weapon": "maul"}], {"injuries": 59}, "enemies")
    assert fight.do("move:3 end attack endure").outcome == outcome


@pytest.mark.parametrize(("weapon", "fits"), [("rapier", True), ("maul", False)])
def test_a_full_reaction_bars_a_move_but_not_a_lunge_that_it_can_pay_for(bout, weapon, fits):
    fight = bout({"weapon": weapon}, {"weapon": "pistol"}, "enemies").do("attack react")
    assert {"move", "run", "lunge"} & set(fight.open) == ({"lunge"} if fits else set())
    if fits:
        assert fight.do("lunge endure").value(1, "injuries") == 0  # too near now to be shot


def test_a_major_reaction_can_step_out_of_reach(bout):
    fight = toe_to_toe(bout, {"dexterity": 16}, {}).do("attack react move:1 end")
    assert fight.value(1, "injuries") == 0


def test_a_fast_attack_beats_the_dodge_and_block_of_the_slower(bout):
    rapier = {"weapon": "rapier", "dexterity": 11}
    assert set(toe_to_toe(bout, {}, rapier).do("attack").open) == {"endure"}
    assert {"dodge", "block"} <= set(toe_to_toe(bout, {"dexterity": 11}, rapier).do("attack").open)
    assert "skill.brace.1" in toe_to_toe(bout, {"ranks": {"skill.brace": 1}}, rapier).do("attack").open


def test_a_feint_wastes_a_block_unless_its_target_waits(bout):
    # Its force is 10 * (21*75//100) = 150, which vitality 10 divides by 16. A block leaves 18/28 of that.
    assert toe_to_toe(bout, {"dexterity": 14}, {}).do("feint block").value(1, "injuries") == 9
    waited = toe_to_toe(bout, {"dexterity": 14}, {}).do("feint wait")
    assert "react" not in waited.open
    assert waited.do("block").value(1, "injuries") == 5


def test_waiting_needs_a_lead_of_4_and_each_wait_costs_2_of_it_for_the_whole_fight(bout):
    assert "wait" not in toe_to_toe(bout, {"dexterity": 13}, {}).do("attack").open
    fight = toe_to_toe(bout, TOUGH | {"dexterity": 16}, {})
    fight.do("attack wait endure end end attack wait endure end end attack")
    assert "wait" not in fight.open
    assert "run" in fight.do("react").open


def test_a_prepared_action_costs_at_least_2_and_needs_no_dexterity(bout):
    light = bout({"weapon": "rapier"}, {"dexterity": 30}, "party").do("prepare:attack")
    assert "lunge" not in light.open and "move" in light.open
    light.do("end lunge release endure")
    assert light.value(2, "injuries") > 0


def test_a_skill_can_be_undercast_for_less(bout):
    healer = {"ranks": {"skill.breathe": 3}, "injuries": 15}
    for rank in 1, 3:
        fight = bout(healer, {}).do(f"skill.breathe.{rank}")
        assert (fight.value(1, "will"), fight.value(1, "injuries")) == (10 - 2 * rank, 15 - 4 * rank)


@pytest.mark.parametrize(
    ("act", "armour", "wear", "harm"),
    [
        ("attack", "leather", 0, 210 // 16),  # the bonus is only against light weapons
        ("attack", "steel_plate", 0, 210 // (15**2 // 10 + 6)),
        ("gap", "steel_plate", 0, 210 // 16),
        ("attack", "steel_plate", 6000 - 210, 210 // 16),  # the blow that breaks it
    ],
)
def test_armour_adds_to_vitality(bout, act, armour, wear, harm):
    fight = toe_to_toe(bout, {"armour": armour, "wear": wear}, {}).do(f"{act} endure")
    assert fight.value(1, "injuries") == harm


def test_the_unconscious_lose_their_turns_and_can_be_killed(bout):
    fight = bout({"weapon": "maul"}, [{"injuries": 59}, TOUGH]).do("lunge endure")
    assert (fight.value(2, "injuries"), fight.decider) == (59 + 10 * 33 // 16, 3)
    fight.do("move:9 end attack:2")
    assert fight.value(2, "injuries") == 80
    assert "trip" not in fight.open


def test_the_held_and_the_floored_cannot_move_or_dodge(bout):
    held = toe_to_toe(bout, TOUGH, {}).do("grapple endure attack")
    assert "dodge" not in held.open
    assert not {"move", "attack"} & set(held.do("endure").open)
    floored = toe_to_toe(bout, {}, {}).do("trip endure end")
    assert not {"move", "attack"} & set(floored.open)
    assert {"move", "attack"} <= set(floored.do("rise").open)


def test_a_hold_ends_when_the_grappler_walks_off(bout):
    assert "move" in toe_to_toe(bout, {}, {}).do("grapple endure move:7 end").open


def test_four_fumble_tokens_floor_disarm_and_stun(bout):
    fight = bout({"weapon": "pistol", "dexterity": 6}, TOUGH | {"dexterity": 1})
    assert fight.do("move:2 attack endure end").value(1, "tokens") == 0  # 1 of 3 spaces
    for tokens, space in enumerate([4, 2, 4], 1):
        assert fight.do(f"move:{space} attack endure end").value(1, "tokens") == tokens
    fight.do("attack endure move:2")
    assert [fight.value(1, name) for name in ("tokens", "prone", "dropped", "stunned")] == [0, 1, 1, 1]
    assert fight.do("end").decider == 2
    assert {"rise", "pick_up"} <= set(fight.do("end").open)


def test_fumble_tokens_lower_mind_for_a_gun_and_for_nothing_else(bout):
    def harm(act, steps):
        gunner = {"weapon": "pistol", "dexterity": 6, "ranks": {"skill.think": 1}}
        fight = bout(gunner, TOUGH | {"dexterity": 1})
        for space in steps:
            fight.do(f"move:{space} attack endure end")
        before = fight.value(2, "injuries")
        return fight.value(1, "tokens"), fight.do(f"{act} endure").value(2, "injuries") - before

    steady, running = [4, 3], [5, 3]
    # Against vitality 30, harm is force // 96. The pistol has force 38, and is 0.8 mind and 0.2 dexterity.
    assert [harm("attack", steps) for steps in (steady, running)] == [(0, 9 * 38 // 96), (2, 7 * 38 // 96)]
    assert [harm("skill.think.1", steps) for steps in (steady, running)] == [(0, 600 // 96), (2, 600 // 96)]


def test_a_fumble_token_wears_off_after_three_turns(bout):
    fight = bout({"weapon": "pistol", "dexterity": 6}, TOUGH | {"dexterity": 1}).do(
        "move:1 attack endure end"
    )
    assert [fight.do("end end").value(1, "tokens") for _ in range(3)] == [1, 1, 0]


def test_fate_and_skills_add_their_edges_together(bout):
    fight = bout({"fate": 2, "ranks": {"skill.focus": 1}}, {})
    assert fight.do("fate_edge skill.focus.1").value(1, "edge") == 8 + 3
    assert fight.do("fate_edge").value(1, "edge") == 8 + 3 + 8
    assert bout({"fate": 6}, {}).do("fate_edge " * 6).value(1, "edge") == 40
