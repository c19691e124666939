from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from cartsmith.engine.camp import Camp
from cartsmith.project import load_game
from cartsmith.rules.bms.generate import legal_hero
from cartsmith.rules.bms.hero import Hero, attribute_costs, flaws, gear_flaw, level_up, points_left, qualifies
from cartsmith.rules.bms.party import craft_flaw, craft_item
from cartsmith.rules.bms.sheet import enemy_sheet, group_points, hero_sheet
from emulator_tests.games import EVERY_MECHANIC, make_game

RULES = load_game(EVERY_MECHANIC).rules
CONTENT, FORMULAS, RULINGS = RULES.content, RULES.formulas, RULES.content.rulings
EVEN = Hero(level=10, body=3, mind=3, spirit=3, groups={"brawl": 1}, weapon="stick", armour="coat")


def bare_sheet(hero):
    """Before awards and gear."""
    bare = CONTENT.model_copy(
        update={
            "items": {name: item.model_copy(update={"adds": {}}) for name, item in CONTENT.items.items()},
            "groups": {
                name: group.model_copy(update={"awards": []}) for name, group in CONTENT.groups.items()
            },
        }
    )
    return hero_sheet(hero, bare, FORMULAS)


@pytest.mark.parametrize(
    ("spread", "cost"), [((3, 3, 3), 8), ((4, 4, 4), 15), ((4, 2, 2), 8), ((7, 1, 1), 21)]
)
def test_attribute_costs(spread, cost):
    assert sum(attribute_costs(*spread)) == cost


def test_a_level_10_character_can_afford_154_spreads():
    spreads = product(range(1, 10), repeat=3)
    assert sum(sum(attribute_costs(*spread)) <= FORMULAS["points"](10) for spread in spreads) == 154


def test_the_even_sheet():
    sheet = bare_sheet(EVEN)
    assert (sheet.max_hp, sheet.max_stamina, sheet.craft) == (276, 11, 40)
    assert {sheet.accuracy, sheet.force, sheet.tactics, sheet.momentum, sheet.resistance} == {41}


def test_31_group_points_give_three_awards():
    assert group_points(EVEN, "brawl", FORMULAS) == 31
    sheet = hero_sheet(EVEN, CONTENT, FORMULAS)
    # The stick's 10 and the second award's 3, but not the fourth award's 6 nor the fifth's charge.
    assert (sheet.damage, sheet.force) == (13, 44)
    assert list(sheet.abilities) == ["attack", "steady", "wait", "trip", "hide"]


def test_sliders_shift_the_sheet_and_no_stat_goes_under_zero():
    sheet = bare_sheet(replace(EVEN, mood=1, temper=-1))
    assert (sheet.max_hp, sheet.max_stamina, sheet.momentum, sheet.resistance, sheet.craft) == (
        281,
        10,
        43,
        39,
        38,
    )
    assert (sheet.accuracy, sheet.force, sheet.tactics, sheet.defence, sheet.damage) == (44, 39, 43, 2, 0)


def test_sliders_decide_which_abilities_are_learned():
    def known(**sliders):
        return {"mend", "raise"} & set(hero_sheet(replace(EVEN, **sliders), CONTENT, FORMULAS).abilities)

    assert (known(), known(mood=1), known(temper=-1), known(mood=-1, temper=1)) == (
        set(),
        {"mend"},
        {"raise"},
        set(),
    )


@pytest.mark.parametrize(
    ("spread", "groups"),
    [
        ((1, 1, 1), ""),
        ((2, 1, 1), "brawl fight chaos"),
        ((1, 5, 1), "hitek medic chaos"),
        ((2, 2, 1), "brawl hitek"),
        ((1, 3, 3), "hitek dodge"),
        ((3, 3, 3), "brawl hitek dodge thief"),
        ((3, 3, 4), "brawl hitek dodge thief rouse"),
        ((2, 3, 4), "brawl hitek dodge rouse"),
    ],
)
def test_which_groups_are_open(spread, groups):
    assert {group for group in CONTENT.groups if qualifies(group, *spread, RULINGS)} == set(groups.split())


def test_fight_and_dodge_change_the_dice():
    sheet = hero_sheet(replace(EVEN, body=4, groups={"fight": 3, "dodge": 6}), CONTENT, FORMULAS)
    assert (sheet.attack_die, sheet.defence_die, sheet.defence_dice) == (8, 8, 4)
    assert (sheet.abilities["attack"], sheet.abilities["trip"]) == (2, 3)


def test_points_go_on_groups_and_ranks_and_a_level_is_one_more_rank():
    hero = replace(EVEN, groups={"brawl": 3, "thief": 2}, bought={"regen": 2})
    assert points_left(hero, RULINGS, FORMULAS) == 21 - 8 - 4 - (1 + 2) - 1 - 2
    assert points_left(level_up(hero, RULINGS), RULINGS, FORMULAS) == 4
    assert level_up(replace(hero, level=99), RULINGS).level == 99


def test_gear_needs_ranks_and_groups():
    coil, skin = CONTENT.items["coil"], CONTENT.items["skin"]
    dull = replace(EVEN, mind=2, spirit=2)
    assert (gear_flaw(dull, coil), gear_flaw(dull, skin), gear_flaw(EVEN, coil)) == (
        "expertise",
        "adaptation",
        "group",
    )
    assert gear_flaw(replace(dull, groups={"hitek": 1}, bought={"expertise": 1}), coil) is None


def test_an_illegal_character_has_every_flaw_named():
    hero = replace(EVEN, body=7, groups={"medic": 1}, armour="stick")
    assert flaws(hero, CONTENT, FORMULAS) == [
        "it costs 5 more than the points of a level 10 character",
        "medic needs mind highest",
        "stick is no armour",
    ]


def test_random_characters_are_legal_and_spend_everything():
    random = Random(1)
    for level in [7, 8, 9, 10] * 25:
        hero = legal_hero(level, CONTENT, FORMULAS, random)
        assert (flaws(hero, CONTENT, FORMULAS), points_left(hero, RULINGS, FORMULAS)) == ([], 0)


def test_crafting_needs_a_score_and_uses_up_materials():
    recipe = CONTENT.recipes["coil"]
    assert [craft_flaw(recipe, craft, {"scrap": scrap}) for craft, scrap in [(29, 2), (30, 1), (30, 2)]] == [
        "craft",
        "materials",
        None,
    ]
    craft_item(camp := Camp(CONTENT, [], Counter(scrap=3)), recipe)
    assert camp.stock == {"scrap": 1, "coil": 1}


def test_a_sensible_player_crafts_equips_and_spends():
    camp = RULES.camp_after(["rats"], [replace(EVEN, groups={"hitek": 1}, bought={"regen": 13})])
    [hero] = camp.party
    assert (hero.level, hero.weapon, +camp.stock, points_left(hero, RULINGS, FORMULAS)) == (
        11,
        "coil",
        {"stick": 1},
        0,
    )


def test_an_enemy_can_be_built_as_a_character_and_scaled(tmp_path):
    rival = '[enemies.rival]\nname = "Rival"\nsprite = 0\nabilities = ["zap"]\n'
    rival += "character = { level = 10, body = 3, mind = 3, spirit = 3, groups = { brawl = 1 } }"
    rules = load_game(make_game(tmp_path, end=rival)).rules
    sheet = enemy_sheet("rival", rules.content, rules.formulas, strength=50)
    assert (sheet.max_hp, sheet.accuracy, sheet.abilities["zap"]) == (138, 41, 2)
