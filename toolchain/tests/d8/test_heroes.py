"""Making and growing a character, and playing whole scenes with one."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from cartsmith.cli import main
from cartsmith.engine.dice import SeededDice
from cartsmith.project import load_rules
from cartsmith.rules.d8.content import COVERS, DISTANCES, ORDERS, Encounter
from cartsmith.rules.d8.hero import Hero, advance, buy_four, flaws, share_out

ARMED_HEALER = Hero(
    archetype="trickster",
    speciality="healer",
    dice={"physical": 2, "quick": 2, "skill": 2, "magic": 3, "guns": 2, "occult": 1, "lore": 1},
    items=["ray_gun", "idol", "scarf", "almanac", "dynamite", "flask"],
)


@pytest.fixture(scope="module")
def rules():
    return load_rules("d8").rules


@pytest.fixture
def warrior(rules):
    return rules.parties()["warrior"]


@pytest.mark.parametrize(
    ("changes", "dice", "flaw"),
    [
        ({}, {"physical": 4}, "dice"),
        ({}, {"magic": 0}, "attribute"),
        ({}, {"physical": 2, "quick": 3}, "archetype"),
        ({}, {"piloting": 0}, "skills"),
        ({"speciality": "healer"}, {}, "speciality"),
        ({"items": ["rope"] * 6}, {}, "items"),
        ({"items": ["rope", "scarf", "idol", "whip", "flask", "mink"]}, {}, "starting"),
    ],
)
def test_illegal_characters(rules, warrior, changes, dice, flaw):
    hero = replace(warrior, dice={**warrior.dice, **dice}, **changes)
    assert list(flaws(hero, rules.content, rules.formulas)) == [flaw]


def test_suggested_and_random_heroes_are_legal_with_every_die_spent(rules):
    heroes = [*rules.parties().values(), *(rules.random_build(Random(seed)).party for seed in range(40))]
    for hero in heroes:
        for level, dice in enumerate([13, 16, 22, 31]):
            grown = share_out(replace(hero, level=level), rules.content, rules.formulas)
            assert (sum(grown.dice.values()), flaws(grown, rules.content, rules.formulas)) == (dice, {})


@pytest.mark.parametrize(("xp", "level"), [(0, 1), (24, 1), (25, 2), (49, 2), (50, 3)])
def test_levels(rules, warrior, xp, level):
    assert advance(warrior, Encounter.model_construct(xp=xp), rules.formulas).level == level


def test_buying_a_point_never_lowers_a_level(rules, warrior):
    bought = buy_four(replace(warrior, level=2, xp=25), rules.formulas)
    assert (bought.xp, bought.fours) == (15, 1)
    assert advance(bought, Encounter.model_construct(xp=0), rules.formulas).level == 2
    assert buy_four(replace(warrior, level=2, xp=9), rules.formulas) is None
    assert buy_four(replace(warrior, xp=9), rules.formulas) is None


def tries_to_finish(rules, hero, dice):
    """Plays the first route from the start, and keeps only the XP and points that were really won."""
    name, tries = next(iter(rules.content.encounters)), []
    while name:
        encounter = rules.content.encounters[name]
        tries.append(0)
        while True:
            tries[-1] += 1
            assert tries[-1] < 20, f"stuck at {name}"
            scene = rules.battle(replace(rules.setup(hero, name), hero=hero))
            scene.begin(dice)
            while not scene.outcome:
                scene.act(scene.suggest(), dice)
            if scene.outcome == "won":
                break
        hero = share_out(advance(scene.hero_now(), encounter, rules.formulas), rules.content, rules.formulas)
        name = next(iter(encounter.next), None)
    return tries


@pytest.mark.parametrize("archetype", [*ORDERS, "healer"])
def test_everyone_can_finish(rules, archetype):
    hero = rules.parties().get(archetype, ARMED_HEALER)
    tries = tries_to_finish(rules, hero, SeededDice(1936))
    assert len(tries) == 9
    assert sum(tries) <= 18


def test_the_sample_game_has_every_distance_cover_and_kind_of_damage(rules):
    content = rules.content
    foes = [foe for _, beat in content.keyed_beats() if beat.fight for foe in beat.enemies]
    actions = content.actions.values()
    assert {foe.distance for foe in foes} | {action.distance for action in actions} >= set(DISTANCES)
    assert {foe.cover for foe in foes} == set(COVERS)
    assert {action.hazard for action in actions} >= set(content.rulings.damage)


def sheet(*arguments):
    return CliRunner().invoke(main, ["sheet", "d8", *arguments])


def test_a_sheet_shows_where_the_dice_went():
    shown = sheet(
        "archetype=warrior", "physical=5", "skills.brawl=2", "skills.guns=1", "skills.lore=1"
    ).stdout
    for line in "max_hp +10", "unspent +1", "punch +9d8":  # 5 physical, 2 brawl and 2 for the knuckles
        assert re.search(line, shown)


def test_a_sheet_gives_every_reason_why_it_is_illegal():
    result = sheet("archetype=warrior", "quick=9", "items.rope=false")
    assert result.exit_code == 2
    for reason in "2 more dice", "physical must be", "6 different items":
        assert reason in result.stderr


def test_the_manuals_example_plays_a_scene(capsys):
    page = (Path(__file__).parents[3] / "docs" / "rules" / "d8.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("won Hero(")


@pytest.mark.parametrize("archetype", ["magic_man", "gadgeteer", "trickster"])
def test_a_healer_with_the_suggested_kit_can_beat_the_baron(rules, archetype):
    healer = replace(rules.parties()[archetype], speciality="healer")
    outcomes = []
    for seed in range(1, 9):
        scene, dice = rules.battle(rules.setup(healer, "baron")), SeededDice(seed * 2654435761)
        scene.begin(dice)
        while not scene.outcome:
            scene.act(scene.suggest(), dice)
        outcomes.append(scene.outcome)
    assert outcomes.count("won") >= 4
