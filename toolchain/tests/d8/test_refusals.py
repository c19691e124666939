"""Content that breaks a rule, leads nowhere or could overflow."""

import pytest

from cartsmith.errors import BadInput
from cartsmith.project import load_game
from emulator_tests.games import copy_starter

JUMP = "encounters.roof.beats[1].approaches[1]"
END = "[[targets]]"
HEALER = """
[specialities.healer]
name = "Healer"
abilities = ["fire_bolt"]
"""
GIANT = """
[enemies.giant]
name = "Giant"
sprite = 0
quick = 40
abilities = ["shoot"]

[encounters.giant]
name = "Giant"
area = "train"
strength = 300
beats = [{ text = "", fight = true, enemies = [{ enemy = "giant" }] }]
"""


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("{ brawl = 2 }", "{ brawl = 4 }", "items.knuckles.bonus.brawl"),
        ("{ brawl = 2 }", "{ brawn = 2 }", "items.knuckles.bonus.brawn"),
        ('["swig"]', '["fire_bolt"]', "items.flask.abilities"),
        ('["swig"]', '["swig", "shoot", "charge"]', "items.flask.abilities"),
        ('["swig"]', '["shoot"]', "abilities.shoot"),
        (END, HEALER + END, "specialities.healer"),
        ('speciality = "fire"', "", "archetypes.magic_man"),
        ('["guns", "stunts", "lore"]', '["guns", "guns", "lore"]', "archetypes.adventurer"),
        ("[skills]", '[skills]\nmagic = { name = "Magic" }', "skills.magic"),
        ('["punch", "hurl", "charge"]', '["punch", "charge"]', "basics"),
        ('["punch", "charge"]', '["punch"]', "encounters.roof.beats[2].enemies"),
        ('enemies = [{ enemy = "goon" }]', "", "encounters.roof.beats[2].enemies"),
        ('enemies = [{ enemy = "bandit" }]', "", "encounters.engine.beats[1].enemies"),
        ('please.\\""\nfight = true', 'please."', "encounters.roof.beats[2]"),
        ('"Jump", attribute = "quick",', '"Jump",', f"{JUMP}.hazard"),
        ('"Jump",', '"Jump", attack = true,', f"{JUMP}.attack"),
        ('"Jump",', '"Fly",', "encounters.roof.beats[1].approaches"),
        ("heals = true", "heals = true, xp = 1", "abilities.swig.xp"),
        ("heals = true", 'heals = true, damage = "stab"', "abilities.swig.damage"),
        ("xp = 20", 'xp = 20\nprize = "rope"', "encounters.roof.prize"),
        ("xp = 20", "xp = 200", "encounters"),
        ('name = "Rope",', 'name = "Rope", kind = "key",', "items.rope.bonus"),
        ('name = "Rope",', 'name = "Rope", restores = 2,', "items.rope.restores"),
        ('"Rope", bonus = { stunts = 2 }', '"Rope", kind = "key"', "archetypes.adventurer"),
        ("cover_sprite = 8", 'cover_sprite = 8\ncompanion = 4\naway = ["hero"]', "away"),
        (END, f'[formulas]\ndice_gained = "78"\n{END}', "formulas.dice_gained"),
        (END, GIANT + END, "encounters.giant.strength"),
        (END, f'[formulas]\nxp_needed = "0"\n{END}', "encounters"),
        (END, f'[formulas]\nmax_hp = "200*physical"\n{END}', "formulas.max_hp"),
        (END, f'[formulas]\nmax_hp = "physical - 1"\n{END}', "formulas.max_hp"),
        (END, f'[formulas]\ntake_four_cost = "0"\n{END}', "formulas.take_four_cost"),
        (END, f'[formulas]\ndice_gained = "-level"\n{END}', "formulas.dice_gained"),
        (END, f'[formulas]\nattack_modifier = "6000*distance"\n{END}', "formulas.attack_modifier"),
    ],
    ids=lambda text: text[-30:],
)
def test_it_is_refused_at_its_key(tmp_path, old, new, key):
    with pytest.raises(BadInput) as refusal:
        load_game(copy_starter("d8", tmp_path, (old, new)))
    assert key in [problem.key for problem in refusal.value.problems]
