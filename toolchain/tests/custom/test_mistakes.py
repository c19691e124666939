"""A mistake in a game's own rules names its file and key."""

import pytest

from cartsmith.errors import BadInput
from toolchain.tests.custom.systems import edited


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "user.aim -",
            "user.aims -",
            "abilities.jab.script: line 1: there is no stat 'aims' (did you mean 'aim'?)",
        ),
        ('"burn")\nelse', '"brun")\nelse', "abilities.flame.script: line 8: there is no status 'brun'"),
        ('use("lull")', "hurt(user, 1)", "enemies.crab.plan: line 4: unknown function 'hurt'"),
        ("hurt(bearer,", "hurt(target,", "statuses.burn.each_turn: line 1: unknown name 'target'"),
        ("speed + roll(4)", "sped", "battle.order: unknown name 'sped' (did you mean 'speed'?)"),
        ("Its shell cracks.", "Crack. " * 30, "enemies.crab.plan: line 3: takes 8 lines"),
        # The declared ranges are what is proved, whatever anyone has at the start.
        ("power = { most = 90 }", "power = { most = 300 }", "reaches 33,000 when"),
        ("max_hp = { most = 300 }", "", "line 1: `if phase == 0 and 100 * user.hp"),
        ("most = 3, hidden", "most = 4, hidden", "looks at place 4 of its list when"),
        ("12 // len(foes)", "12 // (len(foes) - 1)", "divides by zero"),
        ('"14 + level"', '"14 + 4*level"', "members[1].stats.power: is 94 at level 20, and the most is 90"),
        ('"14 + level"', '"level / 2"', "members[1].stats.power: `level / 2` may not be a whole number"),
        ("max_hp = 120", "max_hp = 400", "enemies.crab.stats.max_hp: is 400, and the most is 300"),
        ("max_hp = 120", "hp = 120", "did you mean 'max_hp'?"),
        ("max_hp = 120,", "", "enemies.crab.stats: needs a max_hp"),
        ("max_mp = 9,", "", "enemies.imp.stats: max_mp is never more than 0, and salve costs 3"),
        ('["jab", "flame", "salve"]', '["flame"]', "members[2].abilities: one must cost nothing"),
        ("chain = 6", "chain = 21", "learns.chain: the highest level is 20"),
        ("chain = 6", "jab = 6", "learns.jab: is known from the start"),
        ('weapon = "spear"', 'weapon = "coat"', "members[1].weapon: 'coat' has kind = \"armour\""),
        ('name = "Uma"', 'name = "IO"', "two members have this name"),
        ("floor(12 * (level - 1)**1.5)", "10", "levels.xp: is 10 at level 2, and 10 at level 1"),
        ("floor(12 * (level - 1)**1.5)", "lvl", "levels.xp: unknown name 'lvl'"),
        ("[stats]", "[stats]\nhp = { most = 9 }", "stats.hp: this is built in"),
        ("[stats]", "[stats]\ndef = { most = 9 }", "stats.def: a script could not name this"),
        ("evade = -60", "max_hp = 5", "statuses.sleep.adds.max_hp: a status cannot change this"),
        ('money = { name = "shells", start = 5 }', "", "enemies.weed.money: the game has no money"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(BadInput) as error:
        edited(tmp_path, (old, new))
    assert message in str(error.value)
    assert all(problem.file.endswith("game.toml") for problem in error.value.problems)
