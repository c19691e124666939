"""Moonsnatchers!, played by buttons."""

from dataclasses import replace

import pytest

from cartsmith.compiler import Draft
from cartsmith.harness import Console, run_on_core
from emulator_tests.harness.helpers import CORE, needs_core
from emulator_tests.playing import hover, in_menu, pick, sample, wait_for_menu

ROUTE = ["rooftops", "the hubris", "devil falls", "the temple", "blast off", "moon court", "the baron"]


def rows(console):
    """The labels that the menu has in view."""
    return [text.text for text in console.text if text.x == 2 and 80 < text.y < 120]


def in_camp(console):
    return "buy a 4" in rows(console)


def share_dice(console):
    """Deals new dice round the rows that will take them."""
    while console.get("hero.dice_left"):
        console.press("right down" if console.get("hovered.slides") else "down")
    pick(console, "done")


def take_turn(console):
    """Follows the cart's tactics, and takes every 4 that it can in defence."""
    if console.get("hovered.label") == "defend":
        console.press("up o")
        return
    if console.load("return hovered.value.hostile"):
        hover(console, lambda: console.load("return hovered.value==select(2,choose_move())"))
        console.press("o")
    else:
        pick(console, console.load("return choose_move().name"))


def play_on(console):
    """Plays until the next camp or the title. Returns all that was on screen at a decision or a page."""
    seen = []
    for _ in range(5000):
        console.step(6, hold="x" if console.shows("hurry") else "")
        console.step()
        if console.shows("next") and not in_menu(console):
            seen += [text.text.strip() for text in console.text]
            console.press("o")
        elif not in_menu(console):
            continue
        elif in_camp(console) or "new game" in rows(console):
            return seen
        elif "go on" in rows(console):
            pick(console, "go on")
        elif console.shows("to spend"):
            share_dice(console)
        elif console.get("hovered.label") == "roll":
            console.press("o")
        else:
            take_turn(console)
    raise TimeoutError(f"stuck at {[text.text for text in console.text]}")


def win(console, scene):
    for _ in range(15):
        pick(console, scene)
        seen = play_on(console)
        if scene not in rows(console):
            return seen
    raise AssertionError(f"{scene} was never won")


def test_the_minified_cart_plays_to_its_ending_with_a_quit_and_a_reload():
    cart = sample("d8").minified.cart
    console = Console(cart, drawing=False)
    for label in "new game", "warrior", "begin":
        pick(console, label)
    play_on(console)
    assert console.get("hero.level") == 1
    for scene in ROUTE[:4]:
        win(console, scene)

    xp, fours, level = (console.get(f"hero.{key}") for key in ("xp", "fours", "level"))
    pick(console, "buy a 4")
    wait_for_menu(console)
    kept = "return hero.xp,hero.fours,hero.level,hero.physical,hero[1],hero.archetype.name,hero.gear[8].name"
    before = console.load(kept)
    assert (*before[:3], before[-1]) == (xp - 5 * level, fours + 1, level, "sun disc")
    console = Console(cart, drawing=False, cartdata=console.cartdata)
    pick(console, "continue")
    wait_for_menu(console)
    assert console.load(kept) == before

    for scene in ROUTE[4:]:
        win(console, scene)
    assert console.get("hero.level") >= 3
    assert "the end" in win(console, "the buyer")


@pytest.fixture
def creator():
    console = Console(sample("d8").draft.cart, drawing=False)
    for label in "new game", "magic man":
        pick(console, label)
    wait_for_menu(console)
    return console


def slide(console, label, buttons):
    hover(console, label)
    console.press(buttons)


def why_not_begin(console):
    hover(console, "begin")
    return console.get("hovered.locked")


def test_a_hero_is_made_to_order_and_cannot_begin_until_legal(creator):
    slide(creator, "quick", "right")
    assert creator.shows("no dice left")
    slide(creator, "lore", "left")
    assert why_not_begin(creator) == "pick exactly 3 skills"
    slide(creator, "guns", "right")
    slide(creator, "magic", "left")
    assert why_not_begin(creator) == "share out every die"
    slide(creator, "quick", "right")
    assert why_not_begin(creator) == "gold must stay highest"
    slide(creator, "quick", "left")
    slide(creator, "magic", "right")
    for label in "speciality", "healer", "items", "trick cane":
        pick(creator, label)
    creator.press("x")
    assert why_not_begin(creator) == "pick 6 items"
    for label in "items", "revolver":
        pick(creator, label)
    creator.press("x")
    pick(creator, "begin")
    wait_for_menu(creator)
    names = creator.load("local t='' for a in all(hero.abilities) do t..=a.name..',' end return t")
    assert names == "punch,flying kick,hurl,charge,mend,ward,sanctuary,swig,shoot,"


def at(encounter, **options):
    console = Console(Draft(sample("d8").draft.game, encounter=encounter).cart, **options)
    wait_for_menu(console)
    return console


def test_the_chance_is_shown_first_and_a_four_is_the_players_to_take():
    console = at("docks", drawing=False)
    console.load("hero.physical,hero.magic,hero.gear=1,1,{}")
    pick(console, "haul it")
    wait_for_menu(console)
    # Each die of the feat succeeds 39 times in 64, and a 4 makes the first one sure.
    assert console.shows("roll 37% take 4 x1 61%")
    console.press("x")
    pick(console, "haul it")
    pick(console, "take 4 x1")
    console.run_until(lambda: console.get("rolls") == 2)
    assert (console.get("trays.1.faces"), console.get("trays.1.taken")) == ([4], 1)


def test_an_eight_is_seen_to_bring_one_more_die():
    console = at("docks", drawing=False)
    console.load(
        "hero.physical,hero.magic,hero.gear=1,1,{} local f={8,8,5,2} roll=function() return deli(f,1) end"
    )
    pick(console, "haul it")
    pick(console, "roll")
    console.run_until(lambda: console.get("rolls") == 1)
    counts = []
    while console.get("rolls") == 1:
        counts.append(sum(text.x < 100 and 80 < text.y < 100 for text in console.text))
        console.step()
    assert list(dict.fromkeys(counts)) == [1, 2, 3]


def test_the_busiest_frame_of_the_finale_takes_under_half_of_the_cpu():
    console = at("collector", profile=True)
    for _ in range(3):
        console.press("o")
        wait_for_menu(console)
    assert console.profile.busiest.cpu < 0.5


@needs_core
def test_both_carts_reach_the_first_roll_on_the_core():
    built = sample("d8")
    for cart in built.draft.cart, built.minified.cart:
        watched = replace(cart, code=cart.code + "\nlocal e=emit function emit(n,...) printh(n) e(n,...) end")
        assert run_on_core(CORE, watched, press="10 o " * 25).log[:3] == ["began", "used", "rolled"]


def test_the_target_menu_opens_on_the_target_whose_chance_was_shown():
    console = at("rocket", drawing=False)
    pick(console, "kick it")
    pick(console, "roll")
    while wait_for_menu(console) or console.get("hovered.label") == "defend":
        console.press("o")
    hover(console, "shoot")
    shown = console.get("hovered.note")
    assert console.shows("aim -1")  # far, and in the open
    console.press("o")
    wait_for_menu(console)
    assert (console.get("hovered.label"), console.get("hovered.note")) == ("rocketman", shown)


def test_an_attack_that_can_backfire_shows_its_risk():
    console = at("rocket", drawing=False)
    dynamite = sample("d8").draft.row_ids["items"].index("dynamite") + 1
    console.load("hero.hp=1")
    assert "fatal 1" in console.load(f"return describe(items[{dynamite}].abilities[1],hero)")


def test_the_last_new_die_takes_the_cursor_to_done():
    console = at("club", drawing=False)
    console.load("hero.level=1 game=cocreate(share_dice)")
    hover(console, "guns")
    console.press("o o")
    assert console.get("hovered.label") == "guns"
    console.press("o")
    assert (console.get("hovered.label"), console.get("hero.dice_left")) == ("done", 0)


@pytest.mark.parametrize("first_row", [False, True], ids=["the row that a menu opens on", "the first row"])
def test_one_button_keeps_losing_to_the_baron(first_row):
    """Every route goes through him, and the hero here has spent their dice well."""
    console = at("baron", drawing=False)
    console.load("tries=0 local play=play_encounter function play_encounter(e) tries+=1 return play(e) end")
    console.load("pause=function() end")
    if first_row:
        console.load("local usual=choose function choose() return usual{} end")
    for _ in range(4000):
        console.press("o")
        if console.get("tries") == 8:
            break
    assert (console.get("tries"), console.get("cleared.name")) == (8, "moon mines")
