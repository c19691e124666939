"""The creator, the camp and the battle, as a player meets them."""

import shutil
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import icepool
import pytest

from cartsmith.cart import p8scii
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game
from cartsmith.rules.bms.hero import flaws, points_left
from emulator_tests.bms.player import read_party, read_stock
from emulator_tests.games import make_game
from emulator_tests.playing import hover, in_menu, pick, sample, wait_for_menu


@pytest.fixture(scope="module")
def game():
    return sample("bms").draft.game


@pytest.fixture
def creator():
    """Remaking Mags, who has 21 points."""
    console = Console(sample("bms").minified.cart, drawing=False)
    pick(console, "new game")
    pick(console, "mags")
    return console


def battle(game, encounter, **options):
    console = Console(Draft(game, encounter=encounter).cart, **options)
    wait_for_menu(console)
    return console


def leader(console, game):
    return read_party(console, game.rules.content)[0]


def slide(console, label, presses):
    hover(console, label)
    console.press(presses)


def lose(console):
    console.load("for seat=1,4 do lineup[seat].hp,lineup[seat].hp_regen=1,0 end")
    while not console.shows("try easier"):
        pick(console, "wait")
        wait_for_menu(console)


@cache
def pool(dice, sides):
    return dice @ icepool.d(sides)


def exact_percent(dice, sides, their_dice, their_sides):
    return 100 * (pool(dice, sides) > pool(their_dice, their_sides)).probability(True)


class TestCreator:
    def test_a_build_costs_what_the_rules_say(self, creator, game):
        pick(creator, "clear")
        assert creator.shows("points 21")
        slide(creator, "all three", "right right")
        assert creator.shows("points 13")
        assert creator.shows("costs 7")
        hover(creator, "body")
        assert creator.shows("hp 276 +127")  # 99 + 15*16 + (6 + 10)*4 = 403
        pick(creator, "no group")
        pick(creator, "thief")
        pick(creator, "add a group")
        pick(creator, "dodge")
        slide(creator, " level", "right right")
        slide(creator, "leadership", "right")
        assert creator.shows("points 5")
        hero = leader(creator, game)
        assert (hero.groups, hero.bought, hero.weapon) == (
            {"thief": 1, "dodge": 3},
            {"leadership": 1},
            "shiv",
        )

    def test_any_member_can_start_from_any_group(self, creator, game):
        rules = game.rules
        creator.press("x")
        for place, name in (0, "mags"), (3, "pip"):
            pick(creator, name)
            for group in rules.content.groups:
                pick(creator, "by group")
                pick(creator, group)
                hero = read_party(creator, rules.content)[place]
                assert (hero.groups, flaws(hero, rules.content, rules.formulas)) == ({group: 3}, [])
                assert points_left(hero, rules.content.rulings, rules.formulas) == 3 - place
            creator.press("x")

    def test_whatever_is_locked_says_why(self, creator):
        slide(creator, "mind", "right")
        assert creator.shows("too few points")
        assert creator.shows("body 4  mind 2  spirit 2")
        hover(creator, "all three")
        assert creator.shows("must be equal")
        pick(creator, "fight")
        hover(creator, "medic")
        assert creator.shows("needs mind highest")

    def test_a_group_that_no_longer_fits_is_refunded_and_must_be_replaced(self, creator):
        slide(creator, "body", "left left")
        assert creator.shows("points 8")  # 3 and 2 for body, 1 and 2 for fight 3
        creator.press("x")
        hover(creator, "set off")
        assert creator.shows("mags needs a group")
        pick(creator, "mags")
        pick(creator, "no group")
        pick(creator, "brawl")
        creator.press("x")
        pick(creator, "set off")
        creator.run_until("turn zero", press="o")

    def test_undo_retraces_every_step(self, creator, game):
        steps = []
        for label in "impulsive", "stamina", "random", "random":
            steps.append(leader(creator, game))
            slide(creator, label, "o" if label == "random" else "left")
            wait_for_menu(creator)
            assert leader(creator, game) != steps[-1]
        for hero in reversed(steps):
            pick(creator, "undo")
            assert leader(creator, game) == hero
        assert creator.shows("nothing to undo")

    def test_random_builds_are_legal_spend_everything_and_reach_every_group(self, creator, game):
        rules, groups = game.rules, set()
        for _ in range(60):
            pick(creator, "random")
            wait_for_menu(creator)
            hero = leader(creator, game)
            assert flaws(hero, rules.content, rules.formulas) == []
            assert points_left(hero, rules.content.rulings, rules.formulas) == 0
            groups |= set(hero.groups)
        assert groups == set(rules.content.groups)

    def test_no_buttons_make_an_illegal_character(self, creator, game):
        rules, random, seen = game.rules, Random(1), set()
        for _ in range(600):
            creator.press(random.choice(["left", "right", "right", "down", "down", "up", "o"]))
            wait_for_menu(creator)
            if creator.get("party.1.first_group.id"):
                hero = leader(creator, game)
                assert flaws(hero, rules.content, rules.formulas) == []
                seen.add(repr(hero))
        assert len(seen) > 15


class TestCamp:
    @pytest.fixture
    def camp(self, game):
        console = battle(game, "toll")
        pick(console, "retreat")
        pick(console, "retreat")
        wait_for_menu(console)
        return console

    def test_retreat_gives_nothing(self, camp, game):
        start = game.rules.camp_before("toll", game.rules.ready_made())
        assert camp.get("hovered.label") == "toll booth"
        assert camp.get("stock") == start.counts()
        assert read_party(camp, game.rules.content) == start.party

    @pytest.mark.parametrize("levels", [0, 2])
    def test_defeat_returns_to_the_last_camp_with_the_levels_of_the_ruling(self, tmp_path, levels):
        edits = ("accuracy = 36", "accuracy = 360"), ("max_hp = 120", "max_hp = 9000")
        game = load_game(make_game(tmp_path, *edits, end=f"[rulings]\nlevels_for_defeat = {levels}"))
        console = battle(game, "more")
        console.load("for place=1,4 do lineup[place].hp=1 end")
        console.run_until("defeat.", press="o 3", frames=6000)
        assert console.shows("everyone gains 2 levels") == bool(levels)
        wait_for_menu(console)
        assert console.get("hovered.label") == "more rats"
        assert read_party(console, game.rules.content) == [
            replace(hero, level=hero.level + levels, levels_gained=hero.levels_gained + levels)
            for hero in game.rules.camp_before("more", game.rules.ready_made()).party
        ]

    def test_the_cursor_is_where_it_was_after_a_step_back(self, camp):
        pick(camp, "tobin")
        pick(camp, "craft")
        hover(camp, "foil suit")
        camp.press("x")
        assert camp.get("hovered.label") == "craft"
        camp.press("o")
        assert camp.get("hovered.label") == "foil suit"

    def test_no_text_runs_off_the_screen(self, camp):
        random, seen = Random(1), set()
        for _ in range(1500):
            camp.press(random.choice(["down", "down", "down", "up", "o", "x"]))
            seen.update(camp.text)
        assert any("train and equip" in line.text for line in seen)
        assert [line for line in seen if line.x + p8scii.width(p8scii.from_text(line.text)) > 129] == []

    def test_gear_is_compared_and_says_what_it_needs(self, camp, game):
        camp.set("stock", [1] * len(game.rules.content.items))
        pick(camp, "tobin")
        pick(camp, "arc welder")
        hover(camp, "eel whip")
        assert camp.shows("needs adaptation 4")
        assert camp.shows("+5")  # accuracy 21 for 16
        assert camp.shows("-beam")
        camp.press("o")
        assert read_stock(camp, game.rules.content)["eel_whip"] == 1

    def test_ranks_from_before_cannot_be_taken_back(self, camp, game):
        before = leader(camp, game)
        pick(camp, "mags")
        pick(camp, "train")
        slide(camp, "regen", "left")
        assert camp.shows("at its lowest")
        assert leader(camp, game) == before


class TestBattle:
    @pytest.mark.parametrize("small", [False, True], ids=["dead air", "a game with small dice"])
    def test_the_chance_to_hit_is_within_two_points_for_any_pools(self, small, tmp_path):
        cart, counts, sides = sample("bms").minified.cart, [*range(2, 11), 14, 25], [6, 8, 12]
        if small:
            cart = Draft(load_game(make_game(tmp_path, end="[rulings]\nplain_dice = 1"))).cart
            counts, sides = [1, 2, 3, 5, 8, 16, 25], [2, 3, 6, 12]
        console = Console(cart, drawing=False)
        errors = {
            pools: abs(console.call("contest_chance", *pools) - exact_percent(*pools))
            for pools in product(counts, sides, counts, sides)
        }
        assert {pools: float(error) for pools, error in errors.items() if error > 2} == {}

    def test_the_chance_is_shown_before_the_player_commits(self, tmp_path):
        """Cy has accuracy 32 and 2d6, and these rats have defence 28 and 2d6: 3d6 against 2d6."""
        console = battle(load_game(make_game(tmp_path, ("defence = 34", "defence = 28"), NO_EDGE)), "rats")
        hover(console, "attack")
        assert console.shows("defence 28")
        [percent] = [int(text.text.split("%")[0]) for text in console.text if "%" in text.text]
        assert abs(percent - 100 * 1009 / 1296) <= 2

    def test_both_pools_and_the_d256_are_seen_rolling(self, game):
        console = battle(game, "gate")
        console.load("for who in all(lineup) do who.defence,who.accuracy=50,50 end")
        pick(console, "attack")
        for words in "accuracy 5", "d256 under momentum":
            console.run_until(words, press="o 2")
            pictures = set()
            for _ in range(4):
                console.step()
                pictures.add(console.pixels()[96 * 128 : 120 * 128])
            assert len(pictures) == 4

    @pytest.mark.parametrize(("defence", "is_shown"), [(50, True), (35, False)])
    def test_dice_are_skipped_when_the_result_is_all_but_certain(self, game, defence, is_shown):
        """A lead of 15 is at least 5d6 against 2d6, which wins over 98 times in 100."""
        console = battle(game, "gate")
        console.load(f"actor.accuracy,actor.aura,lineup[5].defence=50,no_aura,{defence}")
        pick(console, "attack")
        seen = set()
        for _ in range(25):
            console.step()
            seen.update(text.text for text in console.text)
        assert ("accuracy 50" in seen) == is_shown

    def test_left_and_right_aim_and_only_that_foes_chance_shows(self, game):
        console = battle(game, "bone_road")
        for presses, name in (
            ("1", "jackal"),
            ("right", "buzzard"),
            ("down up", "buzzard"),
            ("left", "jackal"),
        ):
            console.press(presses)
            assert console.get("hovered.target.name") == name
            assert console.shows(name)
            assert sum("%" in text.text for text in console.text) == 1

    def test_moves_that_cannot_be_made_are_listed_after_those_that_can(self, game):
        console = battle(game, "bone_road")
        console.load("actor.stamina=4")
        pick(console, "look")
        console.press("x")
        hover(console, "attack")
        rows = []
        while console.get("hovered.label") != "look":
            rows.append((console.get("hovered.note") > 4, bool(console.get("hovered.locked"))))
            console.press("down")
        assert rows == sorted(rows) and set(rows) == {(False, False), (True, True)}

    def test_a_turn_opens_on_the_last_move_made_unless_it_is_locked(self, game):
        console = battle(game, "toll")
        console.load("for who in all(lineup) do who.hp,who.max_hp,who.force=9999,9999,0 end")
        for stamina, opens_on in (99, "beam"), (2, "attack"):
            pick(console, "beam")
            console.load(f"lineup[2].stamina,lineup[2].stamina_regen={stamina},0")
            wait_for_menu(console)
            while console.get("actor.name") != "tobin":
                pick(console, "wait")
                wait_for_menu(console)
            assert console.get("hovered.label") == opens_on

    def test_the_tripped_start_on_getting_up_and_can_still_aim_help(self, game):
        console = battle(game, "gate")
        tripped = list(game.rules.content.ailments).index("tripped") + 1
        console.load(f"for who in all(lineup) do who.ailment,who.momentum=ailments[{tripped}],0 end")
        while console.get("actor.name") != "pip":
            pick(console, "wait")
            wait_for_menu(console)
        assert console.get("hovered.label") == "get up"
        hover(console, "pep talk")
        console.press("right")
        assert console.get("hovered.label") == "pep talk"

    def test_the_caption_keeps_off_a_giants_face(self, game):
        """Its 32 pixels start at x 64."""
        console = battle(game, "studio")
        caption = [text for text in console.text if 14 < text.y < 27 and text.x == 2]
        assert [text.text for text in caption] == ["night host 1100", ">go live"]
        assert max(text.x + 4 * len(text.text) for text in caption) <= 64

    def test_the_last_foes_longest_intent_stays_on_the_screen(self, game):
        console = battle(game, "pylons")
        console.load("lineup[8].intent,lineup[8].aura={damage=130,everyone=true},no_aura")
        console.step()
        assert max(text.x for text in console.text if text.text == "130*") + 15 <= 128

    def test_no_floating_text_outlives_its_event(self, game):
        console = battle(game, "gate")
        for _ in range(6):
            pick(console, "attack")
            while not in_menu(console):
                console.press("o:2")
            assert console.load("return #floaters") == 0

    def test_a_level_shows_what_each_member_gains(self, game):
        console = battle(game, "dry_dock")
        console.load("for seat=5,7 do lineup[seat].hp,lineup[seat].defence=1,0 end")
        console.run_until("mags reaches level 11", press="o 3", frames=6000)
        assert console.shows("+4")  # a level adds body to max HP
        console.run_until("pip reaches level 8", press="o 3")

    def test_a_defeat_gives_nothing(self, game):
        console = battle(game, "toll")
        lose(console)
        pick(console, "give up")
        wait_for_menu(console)
        assert console.get("hovered.label") == "toll booth"
        start = game.rules.camp_before("toll", game.rules.ready_made())
        assert read_party(console, game.rules.content) == start.party

    def test_a_beaten_party_can_ask_for_ever_clumsier_foes(self, game):
        console = battle(game, "toll")
        for guard in 64, 60:
            lose(console)
            pick(console, "try easier")
            wait_for_menu(console)
            assert console.get("lineup.5.defence") == guard

    def test_anyone_can_be_looked_at(self, game):
        console = battle(game, "toll")
        pick(console, "look")
        hover(console, "tollkeeper")
        assert console.shows(f"defence {game.rules.content.enemies['tollkeeper'].stats.defence}")
        console.press("o")
        hover(console, "barrier")
        console.press("x x")
        assert console.get("hovered.label") == "look"

    def test_the_busiest_frames_take_under_half_the_estimated_cpu(self, game):
        fight = Console(Draft(game, encounter="studio").cart, profile=True)
        fight.press("o:3 " * 50)
        making = Console(sample("bms").draft.cart, profile=True)
        making.press("2 o down o down*8 o x up*8 o 10")
        assert max(fight.profile.busiest.cpu, making.profile.busiest.cpu) < 0.5


NO_EDGE = ("extra_damage = true, adds = { accuracy = 4 }", "extra_damage = true")


def test_a_save_from_another_version_is_kept_until_the_player_starts_over(game, tmp_path):
    old = Console(sample("bms").minified.cart, drawing=False)
    old.press("2 o o")
    folder = shutil.copytree(game.folder, tmp_path / "sequel")
    with (folder / "gear.toml").open("a", encoding="utf-8") as gear:
        gear.write('[items.tea]\nname = "Tea"\nkind = "material"\n')
    console = Console(Draft(load_game(folder)).cart, drawing=False, cartdata=old.cartdata)
    console.press("2 o")
    assert console.shows("from another version")
    for label in "new game", "start over", "mags", "random":
        pick(console, label)
    wait_for_menu(console)
    console.press("x x")
    assert console.cartdata == old.cartdata, "backing out of the creator loses nothing"
    for label in "new game", "start over", "set off":
        pick(console, label)
    assert console.cartdata[0] == console.get("fingerprint") != old.cartdata[0]
