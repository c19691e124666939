"""Mothlight, played by buttons."""

from dataclasses import replace
from functools import cache

import pytest

from cartsmith.compiler import Draft
from cartsmith.engine.dice import SeededDice
from cartsmith.harness import Console, run_on_core
from emulator_tests.harness.helpers import CORE, needs_core
from emulator_tests.playing import hover, pick, sample, wait_for_menu

MOST_TRIES = 6
ATTRIBUTES = ("pow", "con", "skl", "mnd", "dex", "agi")

# Lets the player read the screen's state, and ask the tactics for advice. It changes nothing.
EYES = """
function advice()
 local move,target=choose_move()
 advised=targets_for(move)
 for place,who in ipairs(advised) do
  if(who==target) return move.name,place
 end
end
function target_place()
 for place,who in ipairs(advised) do
  if(who==hovered.value) return place
 end
end
function in_battle() return scene==draw_battle end
function heroes()
 local found={}
 for hero in all(party) do
  local facts={name=hero.character.name,manual=not hero.growth.automatic}
  for key,value in pairs(hero) do
   facts[tostr(key)]=type(value)=="table" and value.name or value
  end
  add(found,facts)
 end
 return found
end
local told=tell
function tell(pages)
 foreach(pages,printh)
 told(pages)
end
"""


def start(cart, **options):
    console = Console(cart, drawing=False, **options)
    console.load(EYES, "eyes")
    return console


@cache
def cart_at(encounter):
    return Draft(sample("jrpg").draft.game, encounter=encounter).cart


def heard(console, words):
    return any(words in page.replace("\n", " ") for page in console.log)


def fight(console):
    """Follows the tactics' advice until the battle is over."""
    wait_for_menu(console)
    while console.call("in_battle"):
        name, place = console.call("advice")
        pick(console, name)
        hover(console, lambda place=place: console.call("target_place") == place)
        console.press("o")
        console.step(20, hold="o")
        wait_for_menu(console)


def rows(console):
    """The open menu's rows, as label: (note, locked)."""
    found = {}
    while (label := console.get("hovered.label")) not in found:
        found[label] = console.get("hovered.note"), console.get("hovered.locked")
        console.press("down")
    return found


def keep_camp(console, gear):
    """Places every point, buys the cheapest ranks, and puts on the first of each hero's wishes to be had."""
    for hero in console.call("heroes"):
        pick(console, hero["name"])
        for label, (note, _) in rows(console).items():
            if label == "attributes" and note:
                for step in label, "place all", "done":
                    pick(console, step)
            elif note:
                pick(console, label)
                while prices := {name: int(sp) for name, (sp, locked) in rows(console).items() if not locked}:
                    pick(console, min(prices, key=prices.get))
                console.press("x")
            elif wishes := gear.get(hero["name"], {}).get(label):
                pick(console, label)
                on_offer = rows(console)
                if wish := next((item for item in wishes if item in on_offer), None):
                    pick(console, wish)
                else:
                    console.press("x")
        console.press("x")


ARMOUR = ["star mantle", "cocoon silk", "oilskin"]
GEAR = {
    "wren": {"weapon": ["sunblade", "cutlass", "crab pincer"], "armour": ARMOUR},
    "isla": {"weapon": ["great lens", "lantern"], "armour": ARMOUR, "charm": ["comet shard", "plumb line"]},
    "odo": {"armour": ARMOUR, "charm": ["compass"]},
}


def test_the_minified_cart_is_played_to_its_ending_with_a_quit_on_the_way():
    cart = sample("jrpg").minified.cart
    console = start(cart)
    pick(console, "new game")
    pick(console, "ready-made")
    fight(console)
    road = ["tide pools", "the chapel", "salt marsh", "the wreck", "lamp gate", "the beam", "the tail"]
    for stop in [*road, "the throne"]:
        keep_camp(console, GEAR)
        if stop == "the beam":
            before = console.call("heroes")
            console = start(cart, cartdata=console.cartdata)
            pick(console, "continue")
            assert console.call("heroes") == before
            assert all(hero["xp"] * 65536 > 9_000_000 for hero in before)
        if stop == "the throne":
            assert [hero["level"] for hero in console.call("heroes")[:3]] == [100] * 3
        for _ in range(MOST_TRIES):
            pick(console, stop)
            fight(console)
            if stop not in rows(console):
                break
        else:
            pytest.fail(f"{stop} was lost {MOST_TRIES} times")
    assert heard(console, "it was always for ships")
    assert console.shows("mothlight")


def test_always_taking_the_first_option_loses_and_keeps_losing():
    console = start(sample("jrpg").draft.cart, seed=1)
    for _ in range(400):
        console.press("o 1 " * 200)
        if sum("the party has fallen" in page for page in console.log) >= 12:
            break
    else:
        pytest.fail("it did not lose 12 times")
    assert not heard(console, "only silk is left"), "it got past the second night"


def test_warding_when_the_knight_breathes_in_is_what_wins():
    """Beside a player who never wards, and is otherwise the same."""
    rules = sample("jrpg").draft.game.rules
    setup = rules.setup(rules.ready_made(), "gate")
    odo = setup.party[2]
    (ward,) = (move for move in odo.moves if move.id.startswith("ward"))
    party = [*setup.party[:2], replace(odo, moves=[move for move in odo.moves if move is not ward])]

    def wins(seed, *, heeding):
        battle, dice = rules.battle(replace(setup, party=party)), SeededDice(seed * 7919)
        healer, knight = battle.fighters[2:4]
        battle.begin(dice)
        while not battle.outcome:
            warned = knight.hp and knight.phase == 2
            healer.sheet = odo if heeding and warned and battle.actor is healer else party[2]
            wards = [choice for choice in battle.choices() if battle.moves[choice[0] - 1] is ward]
            battle.act(wards[0] if wards else battle.suggest(), dice)
        return battle.outcome == "won"

    heedless, heedful = (sum(wins(seed, heeding=it) for seed in range(1, 41)) for it in (False, True))
    assert heedless <= 26 and heedful >= 35


def test_a_party_is_picked_with_manual_growth_and_a_reserve():
    console = start(sample("jrpg").minified.cart)
    for label in "new game", "pick party", "fen", "manual":
        pick(console, label)
    assert console.shows("51 to place")
    assert rows(console)["done"][1] == "place every point"
    hover(console, "agi")
    console.press("right*25")
    assert console.shows("31 to place"), "no attribute passes 30"
    hover(console, "pow")
    console.press("left right*3 left")
    for label in "place all", "done", "wren", "automatic":
        pick(console, label)
    console.press("x")
    assert not rows(console)["wren"][1], "cancel puts the last pick back"
    assert rows(console)["fen"][1]
    for label in "moss", "automatic", "bram", "automatic", "odo", "automatic":
        pick(console, label)
    fight(console)
    fen, moss, _, odo = console.call("heroes")
    assert (fen["manual"], fen["level"], fen["agi"]) == (True, 2, 31)
    assert sum(fen[name] for name in ATTRIBUTES) == 111 + 6
    assert (moss["xp"] * 65536, odo["xp"] * 65536) == (16, 8), (
        "two moths of level 2, and half for the reserve"
    )
    pick(console, "moss")
    pick(console, "sit out")
    assert [hero["name"] for hero in console.call("heroes")] == ["fen", "odo", "bram", "moss"]


def assert_legible(console):
    """No text leaves the screen or runs into other text."""
    texts = [text for text in console.text if text.text.strip() and text.y != 122]
    for text in texts:
        assert 0 <= text.x <= 129 - 4 * len(text.text), text
        for other in texts:
            if other is not text and abs(other.y - text.y) < 5 and other.x >= text.x:
                assert text.x + 4 * len(text.text) <= other.x, (text, other)


def test_the_rules_and_screens_hold_at_level_100():
    console = start(cart_at("throne"))
    wait_for_menu(console)
    console.step(30)
    assert console.shows("32000")
    assert_legible(console)
    # A lost battle leads to camp, where Bram is given the highest attributes that there are.
    for place in 1, 2, 3:
        console.set(f"fighters.{place}.hp", 1)
    for _ in range(2000):
        if not console.call("in_battle"):
            break
        console.press("o")
    wait_for_menu(console)
    assert heard(console, "the party has fallen")
    console.load(
        "copy({level=100,xp=0x98.967f,pow=172,con=255,skl=255,mnd=172,dex=173,agi=173},party[4])", "x"
    )
    pick(console, "bram")
    assert {"bram  level 100", "9999", "999", "xp 9999999"} <= {text.text for text in console.text}
    assert_legible(console)
    for tree in "anvil", "night watch", "weapon":
        pick(console, tree)
        for _ in rows(console):
            console.press("down")
            assert_legible(console)
        console.press("x")
    console.press("x")
    pick(console, "wren")
    pick(console, "sit out")
    pick(console, "the throne")
    wait_for_menu(console)
    assert console.get("fighters.1.max_hp") == 9999
    for _ in range(MOST_TRIES):
        fight(console)
        if heard(console, "victory"):
            break
        pick(console, "the throne")
    assert console.call("heroes")[0]["xp"] * 65536 == 9_999_999
    assert heard(console, "it was always for ships")


def test_the_fallen_are_revived_and_paid_for_the_rounds_that_they_were_up():
    console = start(cart_at("chapel"))
    wait_for_menu(console)
    console.load("for who in all(fighters) do who.hp,who.max_hp,who.tp=900,900,99 end", "sturdy")
    fallen = 2 if console.get("actor.name") == "wren" else 1
    console.set(f"fighters.{fallen}.hp", 0)
    while console.get("round") < 2:
        pick(console, "attack")
        console.press("o")
        wait_for_menu(console)
    pick(console, "rouse")
    console.press("o")
    wait_for_menu(console)
    assert console.get(f"fighters.{fallen}.hp") > 0
    console.load(f"fighters[{fallen}].hp,fighters[4].hp,fighters[5].hp=900,1,1", "nearly over")
    console.run_until("victory", press="o")
    rounds = console.get("round")
    assert console.shows(f"up {rounds - 1}/{rounds} rounds")
    assert_legible(console)


@pytest.mark.parametrize(("evasion", "words"), [(40, "bleed 30"), (999, "it would resist")])
def test_an_ailment_is_forecast_for_its_target(evasion, words):
    """Gash has a base of 12, and 12 * 100/40 is 30."""
    console = start(sample("jrpg").minified.cart)
    pick(console, "new game")
    pick(console, "ready-made")
    wait_for_menu(console)
    while console.get("actor.name") != "wren":
        console.press("o o")
        wait_for_menu(console)
    console.set("actor.special", 100 if evasion == 40 else 80)
    console.load(f"for who in all(fighters) do who.evasion={evasion} end", "evasion")
    pick(console, "gash")
    assert console.shows(words)


def test_a_floating_word_is_gone_before_the_next_number_rises():
    """With 🅾️ held, events come three times as fast as their texts fade."""
    console = start(cart_at("tail"), seed=1)
    seen = set()
    for frame in range(1500):
        console.step(hold="o" if frame % 8 else "")
        texts = [
            text for text, *_ in console.get("floaters") or () if text not in ("", "critical", "glancing")
        ]
        assert len(texts) <= 1, texts
        seen.update(texts)
    assert "missed" in seen and any(isinstance(text, int) for text in seen)


def test_the_busiest_frame_leaves_half_of_the_cpu():
    console = Console(cart_at("tail"), profile=True)
    console.step(1)
    loading = len(console.profile.frames)
    console.run_until("a plain blow", press="o")
    console.press("down*2 o o 40")
    assert console.shows("sweep"), "seven fighters, and an attack on four of them"
    assert max(frame.cpu for frame in console.profile.frames[loading:]) < 0.5


@needs_core
@pytest.mark.parametrize("which", ["readable", "minified"])
def test_the_first_battle_is_won_on_the_real_core(which):
    built = sample("jrpg")
    cart = built.draft.cart if which == "readable" else built.minified.cart
    cart = replace(cart, code=cart.code + "\nlocal told=tell function tell(p) foreach(p,printh) told(p) end")
    assert any("victory" in line for line in run_on_core(CORE, cart, press="o 4 " * 250).log)
