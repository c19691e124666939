"""Each rule of the page in a small scene, with the dice given."""

from dataclasses import replace

import pytest

from cartsmith.engine.camp import Camp
from cartsmith.engine.dice import Dice
from cartsmith.rules.skirmish import actions, events, party
from cartsmith.rules.skirmish.battle import Battle
from cartsmith.rules.skirmish.grid import Field, marks
from cartsmith.rules.skirmish.hero import new_hero, train
from cartsmith.rules.skirmish.lineup import Setup
from cartsmith.rules.skirmish.sheet import Sheet

HIT, NO_CRITICAL, CRITICAL = (20, 20), 19, 20


class Given(Dice):
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert self.faces[0] <= sides
        return self.faces.pop(0)


def play(battle, action, cell=None, *faces):
    """The command must be legal, and use exactly these dice."""
    choice, dice = battle.choice(action, cell), Given(*faces)
    assert choice in battle.choices()
    happened = battle.act(choice, dice)
    assert dice.faces == []
    return happened


def targets(battle, action):
    return [cell for place, cell in battle.choices() if place == battle.choice(action)[0]]


@pytest.fixture
def scene(game):
    """Digits on the map are players, and letters enemies. Each is given as changes to a plain sheet."""
    content = game.rules.content
    known = actions.weapons(content) | actions.tricks(content)

    def sheet(has="cudgel", **changes):
        weapon, *more = (known[name] for name in has.split())
        rest = actions.MOVE, actions.CHARGE, actions.GUARD, actions.FLEE, actions.RESCUE
        plain = Sheet(
            will=8, soul=10, skill=10, speed=10, luck=1, max_hp=100, max_sp=20, move=3, damage_bonus=5,
            melee_resilience=2, elemental_resilience=4, actions=[weapon, *more, *rest],
        )  # fmt: skip
        return replace(plain, **changes)

    def begin(text, *changes, ambush=None):
        starts = sorted((mark, cell) for cell, mark in marks(text) if mark.isalnum())
        sheets = [sheet(**(changes[place] if changes[place:] else {})) for place in range(len(starts))]
        heroes = sum(mark.isdigit() for mark, _ in starts)
        cells = [cell for _, cell in starts]
        setup = Setup(Field.read(text, content.terrain), sheets[:heroes], sheets[heroes:], cells, ambush)
        battle = game.rules.battle(setup)
        battle.begin(Given())
        return battle

    return begin


def turns(battle: Battle, count):
    found = []
    for _ in range(count):
        found.append((battle.actor.id, battle.commands_left))
        play(battle, "guard")
    return found


def test_turns_go_by_speed_and_double_speed_gives_two_commands(scene):
    battle = scene("12ab", {"speed": 10}, {"speed": 5}, {"speed": 19}, {"speed": 10})
    assert turns(battle, 5) == [(3, 1), (1, 1), (4, 2), (2, 1), (3, 1)]


def test_an_ambush_lasts_one_round_and_the_last_mover_gets_one_command(scene):
    battle = scene("1a", {"speed": 30}, {"speed": 3}, ambush="enemies")
    assert turns(battle, 4) == [(2, 1), (1, 1), (1, 2), (2, 1)]


def test_a_second_command_follows_a_move_but_not_a_guard(scene):
    battle = scene("1.a", {"speed": 20})
    play(battle, "move", 2)
    assert (battle.actor.id, battle.commands_left) == (1, 1)
    battle = scene("1.a", {"speed": 20})
    play(battle, "guard")
    assert battle.actor.id == 2


def test_tenths_of_sp_carry_over(scene):
    battle = scene("1a", {"soul": 4})
    hero, found = battle.fighters[0], []
    hero.sp = 0
    for _ in range(4):
        turns(battle, 2)
        found.append(hero.sp)
    assert found == [0, 1, 1, 2]


def test_a_themed_pool_follows_actions_and_not_time(scene):
    battle = scene("1.a", {"pool": "spite", "soul": 99})
    turns(battle, 2)
    play(battle, "move", 2)
    assert battle.fighters[0].sp == 5 - 1


@pytest.mark.parametrize(("speed", "cells"), [(11, []), (12, [3, 4])])
def test_a_fence_needs_speed_and_is_never_stood_on(scene, speed, cells):
    assert targets(scene("1=...a", {"speed": speed}), "move") == cells


def test_friends_let_a_walker_by_and_foes_do_not(scene):
    assert targets(scene("..a12..."), "move") == [6, 7]


def test_a_ranged_weapon_cannot_shoot_next_door_and_must_reload(scene):
    battle = scene("1ab...c", {"has": "sling", "speed": 20})
    assert targets(battle, "sling") == [3]
    for _ in range(2):
        play(battle, "sling", 3, *HIT, 1, NO_CRITICAL, *HIT, 1, NO_CRITICAL)
    turns(battle, 3)
    assert battle.describe(battle.choices()[0]).startswith("fighter 1 uses reload")
    play(battle, "reload")
    assert (battle.actor.id, battle.fighters[0].ammo) == (2, 2)


@pytest.mark.parametrize(
    ("attacker", "defender", "needed"),
    [
        ("halberd", "halberd", 20),
        ("halberd", "darts", 10),
        ("darts", "hex", 10),
        ("hex", "halberd", 10),
        ("halberd", "hex", 45),
        ("darts", "halberd", 45),
        ("hex", "darts", 45),
    ],
)
def test_the_triangle(scene, attacker, defender, needed):
    """Skill 10 against speed 25, at a distance of 2."""

    def lands(total):
        battle = scene("1.a", {"has": attacker, "speed": 30}, {"has": defender, "speed": 25})
        happened = battle.use(battle.actor.held, 3, Given(total // 2, total - total // 2, *[1] * 9))
        return isinstance(happened[1], events.Hurt)

    assert [total for total in range(2, 41) if lands(total)] == list(range(needed, 41))


@pytest.mark.parametrize(
    ("weapon", "faces", "guarding", "taken"),
    [
        ("halberd", (1, 2, 3, 4, NO_CRITICAL), False, 15 - 2),
        ("halberd", (1, 2, 3, 4, CRITICAL), False, 38 - 2),
        ("halberd", (1, 2, 3, 4, CRITICAL), True, 7 - 2),
        ("halberd", (1, 1, 1, 1, NO_CRITICAL), True, 1),
        ("ember", (1, 2, 3, NO_CRITICAL), False, 11 - 4),
        ("firebow", (4, 4, CRITICAL, 1, 1), False, (17 - 2) + (16 - 4)),
        ("firebow", (4, 4, CRITICAL, 1, 1), True, (3 - 2) + 0),
    ],
)
def test_damage(scene, weapon, faces, guarding, taken):
    battle = scene("1.a", {"has": weapon})
    battle.fighters[1].guarding = guarding
    play(battle, weapon, 3, *HIT, *faces)
    assert battle.fighters[1].hp == 100 - taken


def test_a_charge_adds_dice_and_cost_and_the_spell_becomes_the_kind_held(scene):
    battle = scene("1a", {"has": "cudgel ember", "soul": 1})
    for _ in range(2):
        play(battle, "charge")
        play(battle, "charge")
    assert targets(battle, "charge") == []
    play(battle, "ember", 2, *HIT, *[1] * (3 + 2 * 7), NO_CRITICAL)
    hero, foe = battle.fighters
    assert (hero.sp, hero.charge, hero.held.kind, foe.hp) == (20 - 9, 0, "spell", 100 - (17 + 5 - 4))


def test_a_trick_cannot_take_the_last_hp_and_can_push(scene):
    assert targets(scene("1a.", {"has": "cudgel haymaker", "max_hp": 5}), "haymaker") == []
    battle = scene("1a.", {"has": "cudgel haymaker", "max_hp": 6})
    play(battle, "haymaker", 2, *HIT, *[1] * 10, NO_CRITICAL)
    assert (battle.fighters[0].hp, battle.fighters[1].cell) == (1, 3)


def test_the_immobilised_cannot_move_or_flee_for_their_turns(scene):
    battle = scene(".1a", {}, {"has": "cudgel snare", "speed": 11})
    play(battle, "snare", 2, *HIT, *[1] * 5, NO_CRITICAL)
    for _ in range(2):
        assert targets(battle, "move") == targets(battle, "flee") == []
        turns(battle, 2)
    assert targets(battle, "move") == [1]


def test_fleeing_is_rolled_against_the_fastest_enemy_and_allies_follow_freely(scene):
    battle = scene("123ab", {}, {}, {}, {"speed": 6}, {"speed": 9})
    play(battle, "flee", None, 20, 3)
    assert events.Escaped(2) in play(battle, "flee", None, 20, 4)
    play(battle, "flee")
    turns(battle, 2)
    play(battle, "flee")
    assert battle.outcome == "fled"


@pytest.fixture
def one_down(scene):
    battle = scene("a12", {"max_hp": 20}, {}, {"speed": 11, "damage_bonus": 50})
    assert events.Fell(1) in play(battle, "cudgel", 2, *HIT, 1, 1, 1, NO_CRITICAL)
    return battle


def test_after_a_fall_fleeing_is_free(one_down):
    play(one_down, "flee")
    assert [who.id for who in one_down.board.fighters] == [1, 3]


def test_a_rescue_is_rolled_even_then(one_down):
    play(one_down, "rescue", 2, 20, 6)
    assert (one_down.outcome, [who.id for who in one_down.board.fighters]) == ("fled", [3])


@pytest.mark.parametrize(("last_die", "hp"), [(1, 0), (2, 6)])
def test_the_fallen_roll_from_the_next_round_on(one_down, last_die, hp):
    turns(one_down, 2)
    play(one_down, "guard", None, 20, 20, 20, 19, last_die)
    assert (one_down.round, one_down.fighters[0].hp) == (3, hp)


def test_a_long_battle_is_a_draw(scene):
    battle = scene("1a")
    turns(battle, 199)
    assert battle.outcome is None
    turns(battle, 1)
    assert battle.outcome == "draw"


def test_tactics_walk_round_a_wall(scene):
    battle = scene("1#a\n.#.\n...", {}, {"speed": 11, "move": 2})
    assert battle.suggest() == battle.choice("move", 25)


def test_tactics_back_off_to_shoot(scene):
    battle = scene("1a......", {}, {"has": "darts", "speed": 11, "move": 5})
    assert battle.suggest() == battle.choice("move", 5)


def test_a_tome_is_used_up_and_the_spell_is_kept(game):
    content = game.rules.content
    camp = Camp(content, [new_hero("bram", content), new_hero("odo", content)])
    camp.add("gale", 1)
    party.use_item(camp, 0, "gale", content)
    assert camp.party[0].weapon == "mallet"
    assert [party.can_use(camp, place, "gale", content) for place in (0, 1)] == [True, False]
    party.use_item(camp, 0, "gale", content)
    assert (camp.party[0].weapon, +camp.stock) == ("gale", {"mallet": 1})


@pytest.mark.parametrize(("face", "found"), [(6, {"lid": 1}), (7, {})])
def test_luck_improves_loot(game, face, found):
    content = game.rules.content
    camp = Camp(content, [new_hero("bram", content)])
    party.search(camp, "stubble", content, Given(face))
    assert camp.stock == found


def test_stats_stay_within_the_budget(game):
    rulings = game.rules.content.rulings
    hero = train(new_hero("bram", game.rules.content), "will", -1, rulings)
    assert train(hero, "speed", 1, rulings) is hero
    assert train(hero, "luck", 1, rulings).stats["luck"] == 7
