"""Maps as people type them, and each mistake in one."""

import pytest
from PIL import Image

from cartsmith.cart import PALETTE
from cartsmith.errors import BadInput
from cartsmith.project import load_game
from emulator_tests.games import cartsmith
from emulator_tests.worlds import make_world


def problems(folder):
    with pytest.raises(BadInput) as caught:
        load_game(folder)
    assert {problem.file for problem in caught.value.problems} == {str(folder / "world.toml")}
    return [f"{problem.key}: {problem.message}" for problem in caught.value.problems]


@pytest.mark.parametrize(
    "rows",
    [
        "\n####\n#@é#\n####\n",
        "\n    ####\n    #@é#\n    ####\n    ",
        "\r\n####  \r\n\t#@é#\r\n####\r\n\r\n",
        "####\n#@e\u0301#\n####",
    ],
)
def test_rows_may_be_indented_and_end_in_anything(tmp_path, rows):
    world = load_game(make_world(tmp_path, 'cat = { at = "é", sprite = 1 }', rows=rows)).world
    assert world.layouts["yard"].rows == ["####", "#@é#", "####"]
    assert world.layouts["yard"].cells == {"gate": (1, 1), "cat": (2, 1)}


@pytest.mark.parametrize(
    ("rows", "things", "message"),
    [
        ("###\n#@..\n####", "", "rows: row 1, column 4: this row has 3 letters, and row 2 has 4"),
        ("###\n#@#\n\n###", "", "rows: row 3, column 1: this row has 0 letters, and row 1 has 3"),
        ("###\n#@?", "", "rows: row 2, column 3: '?' is no tile and no thing"),
        ("###\n@ .", "", "rows: row 2, column 2: ' ' is no tile and no thing"),
        ("@" + "." * 255, "", "rows: is 256 by 1 tiles, and the most is 255 each way"),
        ("###\n#@.", "a = { at = [2, 0] }", "things.a.at: row 1, column 3: this is inside a wall"),
        ("###\n#@.", "a = { at = [3, 1] }", "things.a.at: row 2, column 4: this is off the map"),
        ("###\n#@.", "a = { at = [-1, 1] }", "things.a.at: row 2, column 0: this is off the map"),
        ("###\n#@.", 'a = { at = "@" }', "things.a.at: row 2, column 2: 'gate' has the letter '@' too"),
        ("###\n#@.", 'a = { at = "a" }', "things.a.at: there is no 'a' in the rows"),
        ("a##\n#@a", 'a = { at = "a" }', "things.a.at: row 2, column 3: 'a' is also at row 1, column 1"),
        ("###\n#@.", "a = { sprite = 1 }", "things.a.at: is missing"),
        ("###\n#@.", "a = { at = [1] }", "things.a.at: should be a letter of the rows, or [x, y]"),
        (
            "###\n#@.",
            "a = { at = [2, 1], sprite = 1 }\nb = { at = [2, 1], sprite = 2 }",
            "things.b.at: row 2, column 3: 'a' is always there, and hides it",
        ),
        (
            "###\n#@d",
            'door = { at = "d", to = "yard.gat" }',
            "things.door.to: row 2, column 3: leads nowhere, as there is no thing 'yard.gat'",
        ),
        ("###\n#@d", 'door = { at = "d", refusal = ["No."] }', "things.door.refusal: would never be shown"),
    ],
)
def test_a_mistake_names_its_map_row_and_column(tmp_path, rows, things, message):
    assert problems(make_world(tmp_path, things, rows=rows)) == [f"maps.yard.{message}"]


def test_a_backslash_in_the_rows_gets_its_cure(tmp_path):
    with pytest.raises(BadInput, match="double the backslash"):
        load_game(make_world(tmp_path, rows="@.\\."))


@pytest.mark.parametrize("way_out", ['to = "yard.gate"', """script = 'go("yard.gate")'"""])
def test_map_draws_tiles_and_things_and_overwrites_only_its_own_picture(tmp_path, way_out):
    folder, out = make_world(tmp_path, f"door = {{ at = [4, 2], {way_out} }}"), tmp_path / "map.png"
    for _ in range(2):
        assert cartsmith("map", folder, "--out", out).exit_code == 0
    with Image.open(out) as picture:
        pixels = {colour: count for count, colour in picture.getcolors(1 << 16)}
    assert 7 * 24 * 24 < pixels[PALETTE[3]] < 8 * 24 * 24  # eight tiles of grass, less the marks on two
    assert PALETTE[11] in pixels and PALETTE[12] in pixels  # the start, and an exit

    Image.new("RGB", (8, 8)).save(out)
    art = out.read_bytes()
    assert cartsmith("map", folder, "--out", out).exit_code == 2
    assert out.read_bytes() == art
