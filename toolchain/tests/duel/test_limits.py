"""Content that is refused, and mechanics that are left out. Each case edits the starter."""

import pytest

from cartsmith.compiler import Draft
from cartsmith.errors import BadInput
from cartsmith.project import load_game
from emulator_tests.games import copy_starter

HEALS = "technique = { will = 2, heals = 4 }"
STRIKE = 'technique = { strike = { mix = { power = 10 }, blow = "blunt", %s } }'


@pytest.fixture
def edited(tmp_path):
    def load(old="", new="", end=""):
        return load_game(copy_starter("duel", tmp_path, (old, new), end=end))

    return load


@pytest.mark.parametrize(
    ("old", "new", "key", "words"),
    [
        ("{ power = 10 }", "{ power = 9 }", "weapons.maul.mix", "add up to 9"),
        ("nearest = 2, reach = 7", "nearest = 2", "weapons.pistol.nearest", "beyond the reach"),
        ('blow = "missile"', 'blow = "blunt"', "weapons.pistol.blow", "a gun"),
        (HEALS, "technique = { will = 0, free = true }", "skills.breathe.technique.will", "never end"),
        (HEALS, "technique = { reaction = true, edge = 1 }", "skills.breathe.technique.reaction", "minor"),
        (HEALS, "technique = { dodge = 3 }", "skills.breathe.technique.dodge", "at rank 2 it is 6"),
        (
            HEALS,
            STRIKE % 'force = 1, closes = "power", nearest = 2, reach = 2',
            "skills.breathe.technique.strike.nearest",
            "charge",
        ),
        (
            f"ranks = 2\nprice = 2\nneeds = {{ vitality = 6 }}\n{HEALS}",
            "ranks = 4\n" + STRIKE % "force = 60",
            "skills.breathe.technique.strike.force",
            "the most is 200",
        ),
        (
            "tasks = { stealth = 3 }",
            "adds = { attack = 1 }",
            "aspects.poacher.adds",
            "never counts in combat",
        ),
        ("tasks = { stealth = 3 }", "tasks = { stelth = 3 }", "aspects.poacher.tasks.stelth", "no encounter"),
        ('when = "dark"', 'when = "dusk"', "aspects.night_blind.when", "no encounter"),
        ("adds = { vitality = 1 }", "adds = { vitality = 20 }", "skills", "by 60 in all"),
        ("adds = { gap = 4 }", "adds = { weight = -6 }", "rulings.body_weight", "from -1"),
        ('armour = "leather"', 'armour = "chainmail"', "classes.fencer.armour", "cannot wear"),
        ("{ medium = 2 }", "{ medium = 11 }", "classes.breaker", "the most is 10"),
        ("dexterity = 3, vitality = 3", "dexterity = 7", "heroes.swift.attributes.dexterity", "too few"),
        ('["breathe", "grit"]', '["grid"]', "heroes.swift.learns", "no skill"),
        ('["breathe", "grit"]', '["breathe", "breathe", "breathe"]', "heroes.swift.learns", "is 2"),
        ('tricks = ["feint", "trip"]', "skills = { grit = 4 }", "fighters.thug.skills.grit", "is 3"),
        ('enemies = ["thug"]', "", "encounters.bridge", "nothing happens"),
        ('enemies = ["bandit"]', 'ally = "thug"', "encounters.hideout.ally", "no fight"),
        (
            'kind = "stealth"',
            'kind = "travel"\nattribute = "mind"',
            "encounters.hideout.task.attribute",
            "dexterity",
        ),
    ],
)
def test_refused(edited, old, new, key, words):
    with pytest.raises(BadInput) as caught:
        edited(old, new)
    (problem,) = caught.value.problems
    assert (problem.key, words in problem.message) == (key, True)


def test_a_formula_whose_results_the_rules_cannot_use_is_refused(edited):
    with pytest.raises(BadInput, match="keep it within 0 to 100"):
        edited(end='[formulas]\nchance = "50 + lead"')


@pytest.mark.parametrize(
    ("old", "new", "end", "gone"),
    [
        ("", "", "[rulings]\nfumbles = false", '"fumbled"'),
        (", gun = true", "", "", "fires_gun"),
        (HEALS, "technique = { edge = 1 }", "", "act.heals"),
        ('kind = "chainmail"', 'kind = "gambeson"', "", "armour.eases"),
        ('when = "dark", ', "", "", "trait.when"),
    ],
)
def test_an_unused_mechanic_is_left_out(edited, old, new, end, gone):
    assert gone in Draft(edited()).cart.code
    assert gone not in Draft(edited(old, new, end)).cart.code


def test_the_lessons_quote_the_games_own_numbers(edited):
    formulas = """
    [formulas]
    reaction_actions = "3 if dexterity >= attacker_dexterity + 10 else 0"
    fatigued = "max(attribute - turns*fatigue//12, 1)"
    fumble_penalty = "10*tokens"
    fate_earned = "event_points//15"
    """
    tables = edited(end=formulas).rules.screen_tables()
    words = " ".join(" ".join([*tables["lessons"].values(), tables["fate_note"]]).split())
    for phrase in "lead of 10", "every 12 turns; at 2, every 6", "two cost 20 dex, three cost 30", "every 15":
        assert phrase in words.lower()
