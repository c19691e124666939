"""Every sample game looks the same on fake-08 as on our console, pixel for pixel."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from cartsmith.compiler import Draft
from cartsmith.harness import Console, run_on_core
from cartsmith.harness.buttons import frames
from cartsmith.project import load_game, rule_set_ids
from emulator_tests.harness.helpers import CORE, needs_core

# Those of one cart. A game of several has a test of its own.
GAMES = [Path(__file__).parents[2] / "carts" / name for name in rule_set_ids()]
EVERY = 11

# The two runtimes start rnd() and time() differently, so the cart is given both. It also owns up to battles.
# They keep different pixels of a shrunken sprite, so that is cropped instead.
PINNED = """
srand(1)
local stretch=sspr
function sspr(sx,sy,sw,sh,x,y,w,h,...)
 w,h=w or sw,h or sh
 stretch(sx,sy,min(sw,abs(w)),min(sh,abs(h)),x,y,w,h,...)
end
local frames,update,play=0,_update,play_encounter
function time() return frames/30 end
t=time
function _update() frames+=1 update() end
function play_encounter(...) printh("battle from "..frames) return play(...) end
"""


def taps(count):
    """Buttons are never held, since fake-08 repeats them differently."""
    choices = ["o"] * 5 + ["down", "down", "up", "right", "left", "x", "20"]
    return " ".join(f"{tap} 3" for tap in random.Random(1).choices(choices, k=count))


def differences(ours, theirs, text):
    """Where two screens differ, apart from each "&", which has an older shape in fake-08's font."""
    signs = [(line.x + 4 * at, line.y) for line in text for at, sign in enumerate(line.text) if sign == "&"]
    wrong = ((at % 128, at // 128) for at in range(len(ours)) if ours[at] != theirs[at])
    return [
        (x, y) for x, y in wrong if not any(0 <= x - left < 3 and 0 <= y - top < 5 for left, top in signs)
    ]


def assert_same_screens(cart, script):
    """Returns the console, and the screens that were compared."""
    cart = replace(cart, code=cart.code + PINNED)
    run = run_on_core(CORE, cart, press=script, every=EVERY)
    console, seen = Console(cart), []
    for held in frames(script):
        console.step(hold=held)
        if console.frame % EVERY == 0 or console.frame == run.frames:
            ours, theirs = console.pixels(), run.screens[len(seen)]
            seen.append(ours)
            if ours != theirs and (wrong := differences(ours, theirs, console.text)):
                text = [line.text for line in console.text]
                pytest.fail(
                    f"frame {console.frame}: {len(wrong)} pixels differ, from {wrong[0]}; text: {text}"
                )
    assert console.log == run.log
    return console, seen


@needs_core
@pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)
class TestScreens:
    def test_the_title_and_a_new_game(self, folder):
        _, screens = assert_same_screens(Draft(load_game(folder)).cart, f"30 {taps(40)}")
        assert len(set(screens[0])) > 3, "the title is all but blank"

    @pytest.mark.parametrize("which", [0, -1], ids=["first", "last"])
    def test_a_battle(self, folder, which):
        game = load_game(folder)
        encounter = list(game.rules.content.encounters)[which]
        console, screens = assert_same_screens(Draft(game, encounter=encounter).cart, taps(80))
        began = int(console.log[0].removeprefix("battle from "))
        assert len(set(screens[began // EVERY :])) > 10, "little of the battle was seen"
