"""Content that breaks a rule, or could overflow, is refused with its key."""

import pytest

from cartsmith.errors import BadInput

CUDGEL = 'kind = "melee", dice = "2d6"'
TOP = ". . . . . . . . . .\n. 3"


@pytest.mark.parametrize(
    ("old", "new", "key", "words"),
    [
        (CUDGEL, f"{CUDGEL}, range = 4", "items.cudgel.range", "1 to 3"),
        (CUDGEL, f'{CUDGEL}, damage = "mixed"', "items.cudgel.damage", "melee damage only"),
        (CUDGEL, f"{CUDGEL}, cost = 1", "items.cudgel.cost", "cannot have"),
        (CUDGEL, 'kind = "melee"', "items.cudgel.dice", "needs"),
        (CUDGEL, 'kind = "melee", dice = "99d20"', "items.cudgel.dice", "can reach 2,029"),
        ('"3d4", range = 4', '"30d30", range = 4', "items.ember.dice", "can reach 2,749"),
        ("range = 5, shots = 2", "range = 1, shots = 2", "items.sling.range", "2 to 9"),
        (", shots = 2", "", "items.sling.shots", "needs"),
        ("cost = 3, colour", "colour", "items.ember.cost", "needs"),
        (", hp_cost = 6", "", "tricks.haymaker", "paid in HP or SP"),
        ("hp_cost = 6", "hp_cost = 6, heal = 1", "tricks.haymaker.heal", "either"),
        ("hp_cost = 6", "hp_cost = 6, range = 0", "tricks.haymaker.range", "1 or more"),
        ("heal = 16, ", "", "tricks.poultice", "does nothing"),
        ("heal = 16", "heal = 16, pins = 1", "tricks.poultice.pins", "with dice"),
        (
            "[items]",
            '[items]\nbun = { name = "Bun", kind = "key", dice = "1d6" }',
            "items.bun.dice",
            "cannot have",
        ),
        (CUDGEL, f'{CUDGEL}, ability = "poultice"', "items.cudgel.ability", "only a supply"),
        ('["chill"]', '["chill", "lid", "sling", "ember"]', "encounters.gate.loot", "one kind less"),
        ("will = 24", "will = 25", "callings.smith.stats", "cost 81 points"),
        ('weapon = "mallet"', 'weapon = "lid"', "callings.smith.weapon", "shield"),
        ('tricks = ["haymaker"]', 'spells = ["sling"]', "callings.smith.spells", "not a spell"),
        ('["haymaker"]', '["haymaker", "haymaker"]', "callings.smith.tricks", "twice"),
        ('"scout", "sage"]', '"scout", "scout"]', "parties.friends.members", "twice"),
        ('"sage"]', '"sage"]\npair.members = ["sage", "scout"]', "parties.pair.members", "must have 3"),
        (
            "[terrain]",
            '[terrain]\nwall = { name = "x", symbol = "*", sprite = 1 }',
            "terrain.rock.symbol",
            "too",
        ),
        (TOP, ". . .\n. 3", "encounters.gate.map", "same length"),
        (TOP, "? . . . . . . . . .\n. 3", "encounters.gate.map", "'?' is no terrain"),
        (TOP, "3 . . . . . . . . .\n. 3", "encounters.gate.map", "one '3'"),
        (TOP, "r r r r r . . . . .\n. 3", "encounters.gate.map", "1 to 6 enemies"),
        (TOP, "r = . . . . . . . .\n* 3", "encounters.gate.map", "no open way"),
        ('s = "slinger" }', 's = "slinger", z = "rat" }', "encounters.gate.map", "has no 'z'"),
        ("[[targets]]", '[formulas]\nmax_hp = "20*will"\n[[targets]]', "formulas.max_hp", "1 to 999"),
        ("[[targets]]", '[formulas]\nmove = "speed//3"\n[[targets]]', "formulas.move", "1 to 99"),
    ],
)
def test_refused(starter, old, new, key, words):
    with pytest.raises(BadInput) as refusal:
        starter((old, new))
    [problem] = refusal.value.problems
    assert problem.key == key
    assert words in str(problem)


def test_a_map_may_be_indented_or_written_without_blanks(starter):
    game = starter((TOP, "\n\t  ..........  \n. 3"))
    party = next(iter(game.rules.parties().values()))
    assert game.rules.setup(party, "gate").starts == [25, 46, 13, 30, 43]
