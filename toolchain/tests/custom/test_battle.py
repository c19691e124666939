"""Scenes from the rules that every custom game shares."""

from dataclasses import replace

from cartsmith.engine.dice import Dice
from cartsmith.rules.custom import events
from cartsmith.rules.custom.battle import Battle, Setup
from cartsmith.rules.custom.hero import new_hero
from cartsmith.rules.custom.sheet import enemy_sheet, hero_sheet
from toolchain.tests.custom.systems import system


class Ones(Dice):
    """Every percentage succeeds, and every spread is at its lowest."""

    def roll(self, sides):
        return 1


def book():
    return system("percent").rules.book


def hero(place, level=None, **stats):
    sheet = hero_sheet(new_hero(book().content.members[place], book(), level), book())
    return replace(sheet, stats={**sheet.stats, **stats})


def fight(party, *enemies, stock=None):
    battle = Battle(Setup(party, [enemy_sheet(name, book()) for name in enemies], stock=stock), book())
    battle.begin(Ones())
    return battle


def use(battle, ability, target):
    return battle.act((battle.actor.sheet.abilities.index(ability) + 1, target), Ones())


def suggestion(battle):
    place, target = battle.suggest()
    return battle.actor.sheet.abilities[place - 1], target


def test_the_highest_acts_first_and_a_tie_goes_to_the_party():
    battle = fight([hero(0, speed=2), hero(1, speed=3)], "weed", "crab")
    assert battle.fighters[0].hp + battle.fighters[1].hp < 100  # the crab has been
    assert [who.id for who in (battle.actor, *battle.queue)] == [2, 1, 3]


def test_a_burn_hurts_for_its_turns_and_then_ends():
    battle = fight([hero(1, max_hp=300)], "weed")
    turns = [use(battle, "flame", 2), use(battle, "salve", 1), use(battle, "salve", 1)]
    assert [turn.count(events.Hurt(2, 1)) for turn in turns] == [1, 1, 0]
    assert turns[1][-1] == events.Freed(2, "burn")


def test_a_status_gained_on_one_s_own_turn_lasts_through_the_next():
    battle = fight([hero(0)], "weed")
    assert events.Hurt(1, 0) in use(battle, "guard", 1)
    assert battle.stat(battle.actor, "guard") == 40
    assert events.Hurt(1, 7) in use(battle, "jab", 2)


def test_sleep_takes_one_turn():
    battle = fight([hero(1, level=3)], "weed")
    assert [type(event) for event in use(battle, "lull", 2)][2:] == [events.Suffered, events.Freed]


def test_stats_stop_at_their_ends():
    battle = fight([hero(0, guard=30)], "weed")
    battle.actor.statuses = {"braced": 1, "sleep": 1}
    assert [battle.stat(battle.actor, stat) for stat in ("guard", "evade")] == [50, 0]


def test_a_cure_leaves_what_helps_and_a_fall_takes_everything():
    battle = fight([hero(0)], "weed")
    io = battle.actor
    io.statuses = {"burn": 1, "braced": 1, "sleep": 1}
    battle.cure(io)
    assert list(io.statuses) == ["braced"]
    battle.hurt(io, 999)
    assert (io.hp, io.statuses) == (0, {})


def test_a_supply_costs_no_mp_and_runs_out():
    battle = fight([hero(0)], "weed", stock=[0, 0, 0, 0, 1, 1])
    assert [choice for choice in battle.choices() if choice[0] < 0] == [(-5, 1)]  # nobody needs the feather
    assert battle.act((-5, 1), Ones())[0] == events.Used(1, "tonic")
    assert all(place > 0 for place, _ in battle.choices())


def test_a_plan_is_shown_a_turn_ahead_and_changes_phase_once():
    battle = fight([hero(0, max_hp=300)], "crab")
    crab, intents = battle.fighters[1], []
    for _ in range(3):
        intents.append(crab.intent)
        use(battle, "guard", 1)
    assert intents == ["jab", "jab", "chain"]
    crab.hp = 59
    assert events.Said() in use(battle, "guard", 1)
    assert (crab.phase, crab.intent) == (1, "lull")
    assert events.Said() not in use(battle, "guard", 1)


def test_tactics_heal_the_hurt_and_raise_the_fallen():
    battle = fight([hero(1, level=3, speed=30), hero(0)], "crab")
    assert suggestion(battle)[0] != "salve"
    battle.fighters[1].hp = 10
    assert suggestion(battle) == ("salve", 2)
    battle.fighters[1].hp = 0
    assert suggestion(battle) == ("rouse", 2)


def test_tactics_know_a_weakness_and_never_feed_what_absorbs():
    assert suggestion(fight([hero(1, speed=30)], "imp", "weed", "crab")) == ("flame", 3)
    battle = fight([hero(1, speed=30)], "imp")
    battle.fighters[1].hp = 15
    assert suggestion(battle) == ("jab", 2)


def test_tactics_do_not_burn_the_burning():
    battle = fight([hero(1)], "weed", "weed")
    assert suggestion(battle) == ("flame", 2)
    battle.fighters[1].statuses["burn"] = 1
    assert suggestion(battle) == ("flame", 3)


def test_a_fight_that_goes_nowhere_is_a_draw():
    battle = fight([hero(0, guard=50)], "weed")
    while not battle.outcome:
        use(battle, "guard", 1)
    assert (battle.outcome, battle.round) == ("draw", 99)


def test_a_party_grows_along_the_road():
    rules = system("percent").rules
    camp = rules.camp_before("crab", rules.ready_made())
    io, uma = rules.setup(rules.ready_made(), "crab").party
    # 16 and 48 XP, on top of Uma's 12. Level 4 needs 62, and level 5 needs 96.
    assert ([each.xp for each in camp.party], io.level, uma.level) == ([64, 76], 4, 4)
    assert uma.abilities == ("jab", "flame", "salve", "rouse", "lull")
    assert camp.stock["money"] == 5 + 3 * 3


def test_a_stat_that_is_set_keeps_apart_what_a_status_adds():
    battle = fight([hero(1, level=7, speed=30)], "crab")
    uma, crab = battle.fighters
    uma.mp, crab.statuses = uma.sheet.stats["max_mp"] - 1, {"braced": 1}
    assert suggestion(battle)[0] != "sap"
    assert crab.changes == {}
    assert events.Changed(2, "guard", 47) in use(battle, "sap", 2)  # 12 + 40 stops at 50; 7 + 40 is 47
    assert (battle.stat(crab, "guard"), uma.mp) == (7, uma.sheet.stats["max_mp"])
