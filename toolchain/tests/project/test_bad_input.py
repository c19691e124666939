"""Bad input exits 2 with the file, the key and a suggestion."""

import pytest

from cartsmith.project import load_game
from emulator_tests.games import cartsmith, make_game


def errors(folder):
    result = cartsmith("build", folder)
    assert result.exit_code == 2, result.output
    assert not (folder / "build").exists()
    return (
        result.stderr.replace(f"{folder}/", "").replace(f"{folder}\\", "").replace("error: ", "").splitlines()
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "cost = 2, damage",
            "cost = 2, damge",
            "abilities.attack.damge: unknown key (did you mean 'damage'?)",
        ),
        ("tagline", "tagine", "tagine: unknown key (did you mean 'tagline'?)"),
        ("tagline", "autor", "autor: unknown key (did you mean 'author'?)"),
        (
            "tactics = 30",
            "tactics = 30, momentun = 3",
            "enemies.rat.stats.momentun: unknown key (did you mean 'momentum'?)",
        ),
        ('"Ada",', '"Ada", mod = 1,', "parties.friends.members[1].mod: unknown key (did you mean 'mood'?)"),
        (
            '["rat", "rat"]',
            '["rat", "ratt"]',
            "encounters.rats.enemies[2]: there is no 'ratt' in [enemies] (did you mean 'rat'?)",
        ),
        ('rules = "bms"', 'rules = "bsm"', "rules: there is no rule set 'bsm' ("),
        ("format = 1", "format = 2", "format: this cartsmith reads format 1"),
        ("format = 1", "", "format: is missing (add format = ...)"),
        ("cost = 2,", "cost = 100,", "abilities.attack.cost: should be at most 99, not 100"),
        (
            "cost = 2,",
            'cost = "2",',
            "abilities.attack.cost: should be a whole number, without quotes, not '2'",
        ),
        ('"Rat"', "7", "enemies.rat.name: should be text, in quotes, not 7"),
        ('aim = "ally"', 'aim = "aly"', "abilities.mend.aim: cannot be 'aly' (did you mean 'ally'?)"),
        (
            "{ defence = 35 }",
            "{ defense = 35 }",
            "items.coat.adds.defense: cannot be 'defense' (did you mean 'defence'?)",
        ),
        (
            '"Rat"',
            '"Rat of unusual size"',
            "enemies.rat.name: 'rat of unusual size' is 19 letters wide, and its box is 11",
        ),
        (
            "A plain blow.",
            "a plain blow " * 7,
            "abilities.attack.about: takes 7 lines of 15 letters, and its box has",
        ),
        ('"Rat"', '"Rat €"', "enemies.rat.name: PICO-8 has no character '€' (U+20AC)"),
        ("cost = 2,", "cost = 0,", "abilities.attack.cost: every action but the wait costs stamina"),
        ("{ fight = 2 }", "{ medic = 2 }", "parties.friends.members[1]: medic needs mind highest"),
        (
            "strength = 150",
            'next = ["rats"]',
            "encounters.rats.next: the road runs in a circle: rats > more > rats",
        ),
        (
            '"rectfill"',
            '"rectfil"',
            "areas.cellar.backdrop[1]: 'rectfil' is not a drawing call (did you mean 'rectfill'?)",
        ),
        ("{ damage = 10 }", "{ max_hp = 30000 }", "items.stick.adds.max_hp: max_hp can reach"),
        ("{ damage = 10 }", "{ max_hp = -500 }", "items.stick.adds.max_hp: max_hp can fall to"),
        ("{ defence = 35 }", "{ defence = 16300 }", "items.coat.adds.defence: defence can reach"),
        ("damage = 35", "damage = 16380", "abilities.attack.damage: damage can reach"),
        ("max_hp = 120", "max_hp = 30000", "enemies.rat.stats.max_hp: max_hp can reach 45,000"),
        (
            '["zap"], expertise',
            str(["zap"] * 7) + ", expertise",
            "items.coil.abilities: can list at most 6, and lists 7",
        ),
        (
            "tagline",
            'art = "art\\new.p8"\ntagline',
            r"art: 'art\new.p8' is no file name (put / between folders)",
        ),
        ("tagline", 'lua = ["lua\\tools.lua"]\ntagline', "lua[1]: 'lua"),
        ("tagline", 'include = ["game.toml"]\ntagline', "include: game.toml would be read twice"),
        (
            "burn = {",
            '"" = { name = "", about = "", icon = 0 }\nburn = {',
            "ailments.: an id cannot be empty",
        ),
        ("[basics]", "[basics", "not valid TOML: Expected ']' at the end of a table declaration (at line"),
    ],
)
def test_one_mistake(tmp_path, old, new, message):
    [line] = errors(make_game(tmp_path, (old, new)))
    assert line.startswith(f"game.toml: {message}")


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('max_hp = "99 + bdy"', ["formulas.max_hp", "bdy", "did you mean 'body'?"]),
        ('maxhp = "99"', ["formulas.maxhp", "did you mean 'max_hp'?"]),
        ('max_hp = "body**3 * level"', ["formulas.max_hp", "body=9", "level=99"]),
        ('max_hp = "body/2"', ["formulas.max_hp", "whole"]),
        ('base_dice = "group_level - 1"', ["formulas.base_dice", "gives 0 to 19"]),
        ('points = "93"', ["formulas.points", "gives 93 at level 7", "more than 92"]),
    ],
)
def test_a_bad_formula(tmp_path, formula, words):
    [line] = errors(make_game(tmp_path, end=f"[formulas]\n{formula}"))
    assert all(word in line for word in ["game.toml", *words]), line


def test_points_are_judged_only_at_the_levels_that_characters_have(tmp_path):
    game = load_game(make_game(tmp_path, end='[formulas]\npoints = "2*level"'))
    assert game.rules.formulas["points"](10) == 20


def test_a_recipe_line_that_can_outgrow_its_box(tmp_path):
    folder = make_game(tmp_path, ('"Scrap"', '"Scrap metal"'), ("loot = { scrap = 2", "loot = { scrap = 12"))
    [line] = errors(folder)
    assert line.startswith("game.toml: recipes.coil.needs.scrap: the recipe could show 'Scrap metal 12/2'")


def test_an_include_that_is_a_folder(tmp_path):
    folder = make_game(tmp_path, top='include = ["foes"]', files=[("foes/rats.toml", "")])
    assert errors(folder) == ["foes: this is a folder (list each of its files)"]


def test_all_problems_come_at_once_each_with_its_own_file(tmp_path):
    folder = make_game(
        tmp_path,
        ("cost = 2,", "cost = -1,"),
        top='include = ["more.toml"]\nart = "art.p8"',
        files=[
            (
                "more.toml",
                '[formulas]\npoints = "levl"\n[enemies.bat]\nname = "Bat"\nsprite = 0\nabilities = ["bite"]',
            )
        ],
    )
    assert sorted(line.split(": ")[:2] for line in errors(folder) if "art.p8" not in line) == [
        ["game.toml", "abilities.attack.cost"],
        ["more.toml", "enemies.bat.abilities[1]"],
        ["more.toml", "formulas.points"],
    ]
    assert len(errors(folder)) == 4


def test_a_missing_file(tmp_path):
    folder = make_game(tmp_path, top='include = ["enemys.toml"]', files=[("enemies.toml", "")])
    assert errors(folder) == ["enemys.toml: no such file (did you mean 'enemies.toml'?)"]
    assert "has no game.toml" in errors(tmp_path)[0]


def test_a_row_in_two_files(tmp_path):
    folder = make_game(tmp_path, top='include = ["more.toml"]', files=[("more.toml", "[enemies.rat]")])
    assert errors(folder) == ["more.toml: enemies.rat: also set in game.toml (keep one)"]


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("#" * 1_000_001, "at most 1,000,000 bytes"),
        ("deep = " + "[" * 17 + "]" * 17, "nested at most 16 deep"),
        ("deep = " + "[" * 5000 + "]" * 5000, "nested at most 16 deep"),
    ],
    ids=["large", "deep", "very deep"],
)
def test_input_past_a_limit(tmp_path, top, message):
    [line] = errors(make_game(tmp_path, top=top))
    assert message in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("eval bms maxhp", "did you mean 'max_hp'?"),
        ("eval bms max_hp body=3 ranks=0", "level: is missing"),
        ("eval bms points levl=3", "did you mean 'level'?"),
        ("eval bms points level=0..5", "level"),
        ("eval bms points level=5..1", "is no number or range"),
        ("eval bms points level=1 level=2", "is given twice"),
        ("eval bms accuracy body=1..9 mind=1..9 ranks=0..200 level=1..99", "the most is 1,000,000"),
        ("sheet bms bdy=3", "did you mean 'body'?"),
        ("sheet bms body", "is not name=value"),
        ("sheet bms body=1 mind=1 spirit=1 groups.brawl=1", "brawl needs body 2 or more"),
        ("check bms --only fight:3", "formula:NAME, character:N"),
    ],
)
def test_bad_arguments(tmp_path, arguments, message):
    command, _, *rest = arguments.split()
    result = cartsmith(command, make_game(tmp_path), *rest)
    assert result.exit_code == 2
    assert message in result.stderr


def test_an_effect_that_no_lua_defines(tmp_path):
    edit = "damage = 35", 'damage = 35, effect = "drain"'
    folder = make_game(
        tmp_path, edit, top='lua = ["own.lua"]', files=[("own.lua", "function effects.drian() end")]
    )
    message = "abilities.attack.effect: the game's own Lua has no effects.drain (did you mean 'drian'?)"
    assert errors(folder) == [f"game.toml: {message}"]
