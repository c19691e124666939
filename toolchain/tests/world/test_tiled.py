"""Maps drawn in Tiled."""

import base64
import json
import struct
import zlib

import pytest

from cartsmith.errors import BadInput
from cartsmith.project import load_game
from emulator_tests.worlds import Playing, make_world

# Tiled counts from 1. Sprite 32 is solid in [tiles], and sprite 34 in the tileset.
GROUND = [33, 33, 33, 0, 34, 35]
ZIPPED = base64.b64encode(zlib.compress(struct.pack("<6I", *GROUND))).decode()
TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down"
 width="3" height="2" tilewidth="8" tileheight="8" infinite="0" nextlayerid="4" nextobjectid="3">
 <tileset firstgid="1" name="sprites" tilewidth="8" tileheight="8" tilecount="256" columns="16">
  <image source="sprites.png" width="128" height="128"/>
  <tile id="34"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 </tileset>
 <layer id="1" name="ground" width="3" height="2">
  <data encoding="base64" compression="zlib">{ZIPPED}</data></layer>
 <layer id="2" name="sketch" width="3" height="2" visible="0"><data encoding="csv">1,1,1,1,1,1</data></layer>
 <objectgroup id="3" name="things">
  <object id="1" name="gate" x="3.5" y="12"><point/></object>
  <object id="2" name="cat" gid="16" x="8" y="16" width="8" height="8"/>
 </objectgroup>
</map>"""
LAYER = {"opacity": 1, "visible": True, "x": 0, "y": 0, "name": "layer"}
OBJECT = {"rotation": 0, "visible": True, "type": "", "width": 8, "height": 8}
TMJ = json.dumps(
    {
        **{"version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "nextobjectid": 3},
        **{"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "infinite": False},
        "tilesets": [
            {
                "firstgid": 1,
                "name": "sprites",
                "tilewidth": 8,
                "tileheight": 8,
                "tilecount": 256,
                "columns": 16,
            }
            | {"margin": 0, "spacing": 0}
            | {"tiles": [{"id": 34, "properties": [{"name": "solid", "type": "bool", "value": True}]}]}
        ],
        "layers": [
            LAYER | {"id": 1, "type": "tilelayer", "width": 3, "height": 2, "data": GROUND},
            LAYER
            | {"id": 2, "type": "objectgroup", "draworder": "topdown"}
            | {
                "objects": [
                    OBJECT | {"id": 1, "name": "gate", "x": 0, "y": 8},
                    OBJECT | {"id": 2, "name": "cat", "x": 8, "y": 16, "gid": 16},
                ]
            },
        ],
    }
)


def load(tmp_path, name, text, things='cat = { say = ["Mew."] }'):
    return load_game(make_world(tmp_path, things, rows="", yard=f'tiled = "{name}"', files=[(name, text)]))


@pytest.mark.parametrize(("name", "text"), [("a.tmx", TMX), ("a.tmj", TMJ)], ids=["tmx", "tmj"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "bom"])
def test_tiles_are_sprites_and_objects_place_things(tmp_path, name, text, mark):
    game = load(tmp_path, name, mark + text)
    layout = game.world.layouts["yard"]
    assert [[(tile.sprite, tile.colour, tile.solid) for tile in row] for row in layout.grid()] == [
        [(32, None, True)] * 3,
        [(None, 3, False), (33, None, False), (34, None, True)],
    ]
    assert layout.cells == {"gate": (0, 1), "cat": (1, 1)}
    assert (layout.map.things["cat"].sprite, layout.map.things["cat"].say) == (15, ["Mew."])
    assert game.tiled_files == [game.folder / name]


def test_an_infinite_map_ends_where_its_tiles_do(tmp_path):
    drawn = json.loads(TMJ) | {"infinite": True, "width": 30, "height": 20}
    ground, objects = drawn["layers"]
    chunk = {"y": -2, "width": 2, "height": 3}
    del ground["data"]
    ground["chunks"] = [
        chunk | {"x": -2, "data": [0, 0, 0, 33, 0, 0]},
        chunk | {"x": 0, "data": [0, 0, 33, 33, 34, 35]},
    ]
    for item in objects["objects"]:
        item |= {"x": item["x"] - 8, "y": item["y"] - 8}
    infinite, fixed = (
        load(tmp_path, "a.tmj", text).world.layouts["yard"] for text in (json.dumps(drawn), TMJ)
    )
    assert (infinite.grid(), infinite.cells) == (fixed.grid(), fixed.cells)


@pytest.mark.parametrize(("marks", "across", "down"), [(0, 0, 0), (1 << 31, 7, 0), (1 << 30, 0, 7)])
def test_the_ground_shows_through_a_higher_tile_which_may_be_flipped(tmp_path, marks, across, down):
    text = TMX.replace(' visible="0"', "").replace("1,1,1,1,1,1", f"0,0,0,0,0,{marks + 2}")
    load(tmp_path, "a.tmx", text)
    console = Playing(tmp_path / "game").console
    corner = 128 * 64 + 68  # of the last cell
    shown = [console.pixels()[corner + 128 * y + x] for y in range(8) for x in range(8)]
    face, barrel = (
        [console.call("sget", sprite % 16 * 8 + x, sprite // 16 * 8 + y) for y in range(8) for x in range(8)]
        for sprite in (1, 34)
    )
    flipped = [face[(y ^ down) * 8 + (x ^ across)] for y in range(8) for x in range(8)]
    assert (flipped == face) == (not marks)
    assert shown == [top or bottom for top, bottom in zip(flipped, barrel, strict=True)] != flipped


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'name="cat"',
            'name="cot"',
            "things.cat: a.tmx shows no object with this name (did you mean 'cot'?)",
        ),
        ('name="gate"', 'name="cat"', "row 2, column 2: the object at row 2, column 1 is called 'cat' too"),
        ('x="8" y="16"', 'x="8" y="8"', "things.cat.at: row 1, column 2: this is inside a wall"),
        ('gid="16"', 'gid="2147483664"', "row 2, column 2: only a cell's top tile can be flipped"),
        ('gid="16"', 'gid="536870928"', "row 2, column 2: a tile cannot be turned"),
        ('columns="16"', 'columns="8"', "this tile is not from a sheet of 16 by 16 sprites"),
        ("orthogonal", "isometric", "must be orthogonal"),
        ('firstgid="1"', 'firstgid="1" source="gone.tsx"', "gone.tsx: No such file"),
        ("</map>", "", "this cannot be read as a Tiled map: no element found"),
    ],
)
def test_a_mistake_in_a_drawing_is_named(tmp_path, old, new, message):
    with pytest.raises(BadInput) as caught:
        load(tmp_path, "a.tmx", TMX.replace(old, new))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"width": 3', '"width": null'),
        ('"width": 3', '"width": NaN'),
        ('"tilewidth": 8', '"tilewidth": "wide"'),
        ('"x": 8', '"x": Infinity'),
        ('"name": "cat"', '"name": 7'),
    ],
)
def test_a_value_of_the_wrong_kind_in_a_tmj_is_refused(tmp_path, old, new):
    with pytest.raises(BadInput, match=r"a\.tmj.*from Tiled"):
        load(tmp_path, "a.tmj", TMJ.replace(old, new, 1))
