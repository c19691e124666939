"""Sheets, odds and refused content, as a user meets them."""

import json
import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from cartsmith.errors import BadInput
from cartsmith.odds.walk import walk
from cartsmith.project import load_game, load_rules
from emulator_tests.games import cartsmith, copy_starter


def chances(question, result, *arguments):
    game = load_rules("jrpg")
    asked, found = game.ask(game.rules.questions[question], arguments), {}
    for answer, chance, _ in walk(lambda dice: asked.play(game.rules, dice)):
        found[answer[result]] = found.get(answer[result], 0) + chance
    return found


def test_the_odds_of_a_glancing_blow():
    critical = Fraction(int(100 * (1 + 50**0.4)), 10_000)
    assert chances("attack", "glancing", "dex=50", "agi=50")[True] == critical / 10


def test_the_odds_of_the_highest_and_lowest_of_five_rolls():
    """sqrt(96 * 4 * 100) is 196, and a skill hits 95 times in 100."""
    stats = "special=96", "evasion=96", "power=4", "rolls=5"
    one = Fraction(95, 100) / 41**5
    assert chances("skill", "damage", *stats, "keep=highest")[round(196 * 0.8)] == one
    assert chances("skill", "damage", *stats, "keep=lowest")[round(196 * 1.2)] == one


def test_the_odds_of_acting_first():
    wins = sum(20 * ours >= 22 * theirs for ours, theirs in product(range(75, 126), repeat=2))
    assert chances("initiative", "first", "agi=20", "rival=22")[True] == Fraction(wins, 51 * 51)


def test_a_weapon_skill_hits_by_special_evasion_and_only_the_plain_attack_by_agility():
    """Wren's special is 14, as is the moth's evasion; her dex is 22 and its agi 26."""
    pair = "attacker=wren", "target=moth"
    assert chances("move", "ailment", *pair, "skill=gash")[True] == Fraction(95, 100)
    no_critical = 1 - Fraction(int(100 * (1 + 22**0.4)), 10_000)
    assert chances("move", "miss", *pair)[True] == (1 - Fraction(8818, 10_000)) * no_critical


def test_a_sheet_at_level_100():
    found = json.loads(cartsmith("sheet", "jrpg", "level=100", "con=255", "skl=255", "--json").output)
    assert (found["stats"]["max_hp"], found["stats"]["max_tp"]) == (9999, 999)
    assert found["character"]["xp"] == 9_999_999
    assert found["points"]["unspent"] == 1200 - 2 * 255 - 4 * 109


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sheet jrpg pow=31", "over 30 at level 1"),
        ("sheet jrpg level=2 pow=35 con=35", "over 30 at level 1"),
        ("sheet jrpg pow=9", "pow is at least 10"),
        ("sheet jrpg pow=30 con=30 skl=22", "1 points more"),
        ("sheet jrpg ranks.beacon=1", "needs rank 1 of sweep"),
        ("sheet jrpg ranks.gash=4", "no rank 4"),
        ("sheet jrpg ranks.spark=1", "none of wren's trees"),
        ("sheet jrpg charm=gaff", "gaff is no charm"),
        ("odds jrpg move attacker=wrne target=moth", "did you mean 'wren'"),
        ("odds jrpg move attacker=wren target=moth skill=salve", "not aimed at a foe"),
        ("odds jrpg move attacker=wren target=moth rank=2", "no rank 2"),
    ],
)
def test_a_bad_question_is_refused(arguments, message):
    result = cartsmith(*arguments.split())
    assert (result.exit_code, message in result.output) == (2, True), result.output


ASH = 'trees = ["blade", "care"]'
POISON = '{ tp = 4, status = "poison", amount = 10 }'
TOP = 'attack = "attack"'


@pytest.mark.parametrize(
    ("old", "new", "key", "message"),
    [
        ("pow = 22,", "pow = 23,", "characters.ash", "add up to 101"),
        ("pow = 2.2,", "pow = 2.21,", "characters.ash", "11.01"),
        ("pow = 2.2,", "pow = 2.205,", "characters.ash.rates.pow", "two decimals"),
        ("pow = 2.2, con = 2.0", "pow = 2.4, con = 1.8", "characters.ash.rates.pow", "reaches 262"),
        (ASH, f"{ASH}\nxp_factor = 11.0", "characters.ash.xp_factor", "109,999,999 XP"),
        (ASH, f"{ASH}\nxp_factor = 9999.0", "characters.ash.xp_factor", "far more"),
        (ASH, f"{ASH}\nxp_factor = 0.01", "characters.ash.xp_factor", "level 2 must take"),
        ('gear = ["sword"]', 'gear = ["sword", "sword"]', "characters.ash.gear", "same slot"),
        (TOP, 'attack = "barb"', "attack", "always be possible"),
        (POISON, '{ status = "poison" }', "skills.barb.ranks[1].amount", "needs an amount"),
        (POISON, "{ power = 3 }", "skills.barb.ranks[1].power", "no power"),
        (POISON, "{ cures = true }", "skills.barb.ranks[1].cures", "only an ally"),
        (POISON, "{ adds = { dex = 1 } }", "skills.barb.ranks[1].adds", "only a passive"),
        ("power = 2 }", "power = 257 }", "skills.spark.ranks[1].power", "256"),
        ("tp = 4, power = 2", "tp = 4", "skills.spark.ranks[1].power", "does nothing"),
        ("tp = 7, power = 4", "tp = 7", "skills.rouse.ranks[1].power", "must heal"),
        ('aim = "ally"', 'aim = "passive"', "skills.salve.ranks[1].tp", "passive skill has no"),
        (
            'affects = "hp"',
            'affects = "hp", kind = "boon"',
            "skills.barb.ranks[1].status",
            "boons for allies",
        ),
        ('affects = "hp"', 'affects = "turn", scales = "amount"', "statuses.poison.scales", "no amount"),
        ('["salve", "rouse"]', '["rouse", "salve"]', "trees.care.skills", "must come before"),
        ('needs = "salve"', 'needs = "salve"\nneeds_rank = 2', "skills.rouse.needs_rank", "no rank 2"),
        ("barb = 1", "barb = 3", "enemies.toadstool.skills.barb", "no rank 3"),
        ("max_hp = 300", "max_hp = 32001", "enemies.toadstool.max_hp", "32"),
        ("attack = 6", "attack = 1000", "items.sword.adds.attack", "999"),
        ('character = "bea"', 'character = "ash"', "parties.friends.members", "twice"),
        (TOP, f"{TOP}\nrulings.manual_growth = false", "parties.friends.members[2].growth", "is off"),
        (TOP, f'{TOP}\nformulas.critical_multiplier = "pow"', "formulas.critical_multiplier", "1 to 255"),
        (TOP, f'{TOP}\nformulas.max_tp = "skl*level"', "formulas.max_tp", "9999"),
        (TOP, f'{TOP}\nformulas.total_xp = "level**4"', "formulas.total_xp", "100,000,000 XP"),
    ],
)
def test_content_that_breaks_a_rule_or_could_overflow_is_refused(tmp_path, old, new, key, message):
    folder = copy_starter("jrpg", tmp_path, (old, new))
    with pytest.raises(BadInput) as refusal:
        load_game(folder)
    assert any(p.key == key and message in p.message + p.hint for p in refusal.value.problems), refusal.value


def test_the_rule_pages_toml_can_be_added_to_the_starter(tmp_path):
    page = (Path(__file__).parents[3] / "docs/rules/jrpg.md").read_text(encoding="utf-8")
    folder = copy_starter("jrpg", tmp_path, top='include = ["more.toml"]')
    (folder / "more.toml").write_text(
        "".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)), encoding="utf-8"
    )
    assert {"plans", "skill_scripts", "supplies"} <= set(load_game(folder).rules.mechanics())


def test_the_rule_pages_examples_run():
    page = (Path(__file__).parents[3] / "docs/rules/jrpg.md").read_text(encoding="utf-8")
    commands = re.findall(r"^cartsmith (.*)", page, re.MULTILINE)
    assert [cartsmith(*command.split()).exit_code for command in commands] == [0] * 4
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["battle"].outcome == "won"
    for name, formula in names["book"].formulas.items():
        assert f"| `{name}` | {', '.join(formula.inputs)} | `{formula.source}` |" in page
