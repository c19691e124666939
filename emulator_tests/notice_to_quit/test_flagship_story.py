"""Notice to Quit's world, its endings, and its carts."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import Image

from cartsmith.author.blanks import blank_warnings
from cartsmith.cart import PALETTE
from cartsmith.cart.music import effects_in, tune
from cartsmith.compiler.area_art import dressed
from cartsmith.engine.world.walk import Walk
from cartsmith.harness import buttons, run_on_core
from cartsmith.proof import prove
from emulator_tests.games import cartsmith
from emulator_tests.harness.helpers import CORE, needs_core
from showcase._errands import play
from showcase._removers import GAME, Removers, readable_carts

OPENING = "door clerk\nvan: windfall\nconkers"


def test_it_can_be_finished_and_everything_can_be_reached(flagship):
    verdict = prove(flagship.scripts)
    assert verdict.finishable and verdict.trap_free
    assert verdict.never_reached == []


@pytest.mark.parametrize(
    "answer, undone, words, ends_on",
    [
        ("Serve it", None, "curtains are still drawn", "street"),
        ("Tear it up", None, "Nobody was in", "home"),
        ("Fetch Dad", None, "He sees the spring", "lawn"),
        ("Fetch Dad", "hens_home", "Not as we are", None),
        ("Fetch Dad", "doctor_home", "Not as we are", None),
        ("Fetch Dad", "straps", "Not as we are", None),
    ],
)
def test_the_choice_and_the_side_quests_decide_the_ending(flagship, answer, undone, words, ends_on):
    player = SimpleNamespace(answer=lambda _, choices: [*map(str.lower, choices)].index(answer.lower()) + 1)
    walk = Walk.new(flagship.scripts, player)
    walk.variables |= {"job": 5, "hens_home": undone != "hens_home", "doctor_home": undone != "doctor_home"}
    walk.camp.add("straps", undone != "straps")
    walk.call("go", "attic.top_stair")
    for way in walk.paths()["attic.winter"]:
        walk.step(way)
    said = " ".join(page for call, *pages in walk.log if call == "say" for page in pages)
    assert words.lower() in " ".join(said.lower().split())
    assert (walk.map if walk.finished else None) == ends_on
    assert not ends_on or flagship.rules.content.maps[ends_on].ending_screen


def test_each_area_has_a_tune_of_its_own_and_all_last_a_minute(flagship):
    starts = [(dressed(flagship, area), 0) for area in flagship.rules.content.areas]
    starts += [(flagship.art.rom, start) for start in (0, 32, 48)]
    basses = set()
    for rom, start in starts:
        # The bass plays in every pattern. An effect's last bytes are its speed, and its length if under 32.
        bass = [rom[0x3200 + 68 * effects_in(rom, pattern)[1] :][:68] for pattern in tune(rom, start)]
        assert sum(effect[65] * (effect[66] or 32) for effect in bass) * 183 / 22050 > 60
        basses.add(b"".join(bass))
    assert len(basses) == len(starts)


def test_a_sprite_counts_as_blank_only_in_the_area_that_lacks_it(flagship):
    assert not list(blank_warnings(flagship))
    bare = {area: art for area, art in flagship.area_art.items() if area != "town"}
    keys = [problem.key for problem in blank_warnings(replace(flagship, area_art=bare))]
    assert "maps.home.things.alf.sprite" in keys
    assert all(key.startswith(("maps.home.", "maps.town.")) for key in keys)


def test_the_map_is_drawn_in_each_areas_art(tmp_path):
    assert cartsmith("map", GAME, "--out", tmp_path / "map.png").exit_code == 0
    with Image.open(tmp_path / "map.png") as picture:
        pixels = {colour: count for count, colour in picture.getcolors(1 << 16)}
    snow, earth, sand, grass = (pixels[PALETTE[colour]] for colour in (7, 4, 15, 3))
    assert min(snow, earth, sand, grass) > 100 * 24 * 24


@needs_core
def test_fake_08_plays_the_opening_across_carts(flagship):
    carts = {
        name: replace(cart, code=cart.code + "\nsrand(1) function time() return 0 end")
        for name, cart in readable_carts(flagship).items()
    }
    crew = Removers(flagship, carts, drawing=True)
    play(crew, OPENING)
    assert [line for line in crew.console.log if line.startswith("won")] == ["won snowmen", "won conkers"]
    script = buttons.write(map(buttons.bits, crew.pressed))
    run = run_on_core(CORE, carts[f"{GAME.name}.p8"], carts=carts, press=script)
    assert run.screens[-1] == crew.console.pixels()
