"""Draws every map of a world on one sheet, with its things numbered and listed beside it."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps
from PIL.PngImagePlugin import PngInfo

from cartsmith.cart import PALETTE, Cart
from cartsmith.cart.pictures import to_sheet
from cartsmith.cart.png import encode
from cartsmith.engine.maps.layout import Layout
from cartsmith.engine.maps.model import Thing, Tile
from cartsmith.engine.world.scripts import Scripts

TILE, LINE, MARGIN = 24, 18, 24
SHEET_WIDTH = 2000  # maps go side by side up to here
PAPER, INK, FAINT = (16, 18, 28), PALETTE[7], PALETTE[13]
START, EXIT, FIGHT, TRADE, OTHER = (PALETTE[colour] for colour in (11, 12, 14, 10, 6))
COLOURS = {"start": START, "go": EXIT, "finish": EXIT, "fight": FIGHT} | dict.fromkeys(
    ("shop", "give", "rest"), TRADE
)
"""A thing has that of the first of these that it does."""
KEYS = {"go": "to", "finish": "ends", "fight": "fight"}

MARK = "cartsmith map"

Colour = tuple[int, int, int]


def is_atlas_picture(path: Path) -> bool:
    """Only such a file is overwritten, so that a slip in `--out` cannot cost anyone their art."""
    with path.open("rb") as file:
        return f"Software\0{MARK}".encode() in file.read(256)


def _enlarged(art: Cart) -> Image.Image:
    sheet = Image.open(io.BytesIO(to_sheet(art)))
    sheet.info["transparency"] = 0
    return sheet.convert("RGBA").resize((16 * TILE, 16 * TILE), Image.Resampling.NEAREST)


class AtlasPicture:
    def __init__(self, scripts: Scripts, art_by_area: Mapping[str, Cart]) -> None:
        self._atlas, self._start, self._uses = scripts.atlas, scripts.atlas.start, scripts.uses
        self._sprites = {area: _enlarged(art) for area, art in art_by_area.items()}
        self._font, self._small, self._large = map(ImageFont.load_default, (14, 11, 18))

    def png(self) -> bytes:
        placed, x, y, bottom = [], 0, 0, 0
        for panel in map(self._panel, self._atlas.layouts.values()):
            if x and x + panel.width > SHEET_WIDTH:
                x, y = 0, bottom
            placed.append((panel, x, y))
            x, bottom = x + panel.width, max(bottom, y + panel.height)
        width = max(x + panel.width for panel, x, _ in placed)
        sheet = Image.new("RGB", (width + MARGIN, bottom + MARGIN), PAPER)
        for panel, x, y in placed:
            sheet.paste(panel, (x, y))
        mark = PngInfo()
        mark.add_text("Software", MARK)
        return encode(sheet, mark)

    def _panel(self, layout: Layout) -> Image.Image:
        """One map, with its heading above and its list below."""
        map_ = layout.map
        heading = f"{map_.name} ({layout.name})"
        listed = [(id_, *self._caption(f"{layout.name}.{id_}", thing)) for id_, thing in map_.things.items()]
        lines = [(f"{number}  {id_}{does}", colour) for number, (id_, does, colour) in enumerate(listed, 1)]
        if map_.wander:
            met = ", ".join(dict.fromkeys(map_.wander.encounters))
            lines.append((f"about every {map_.wander.every} steps: {met}", FIGHT))
        widths = [self._large.getlength(heading), *(self._font.getlength(line) for line, _ in lines)]
        left, top = MARGIN + TILE, MARGIN + 2 * TILE
        below = top + layout.height * TILE + LINE // 2
        size = left + int(max(layout.width * TILE, *widths)) + 1, below + len(lines) * LINE
        panel = Image.new("RGB", size, PAPER)
        pen = ImageDraw.Draw(panel)
        pen.text((left, MARGIN), heading, INK, self._large)
        for y, row in enumerate(layout.grid()):
            pen.text((left - 4, top + y * TILE + TILE // 2), str(y), FAINT, self._small, "rm")
            for x, tile in enumerate(row):
                corner = left + x * TILE, top + y * TILE
                panel.paste(PALETTE[tile.colour or 0], (*corner, corner[0] + TILE, corner[1] + TILE))
                self._stamp(panel, map_.area, tile.under, *corner)
                self._stamp(panel, map_.area, tile.sprite, *corner, tile)
        for x in range(layout.width):
            pen.text((left + x * TILE + TILE // 2, top - 3), str(x), FAINT, self._small, "md")
        for number, (id_, _, colour) in reversed(list(enumerate(listed, 1))):
            x, y = left + layout.cells[id_].x * TILE, top + layout.cells[id_].y * TILE
            self._stamp(panel, map_.area, map_.things[id_].sprite, x, y)
            pen.rectangle((x, y, x + TILE - 1, y + TILE - 1), outline=colour)
            pen.rectangle((x, y - 5, x + self._small.getlength(str(number)) + 2, y + 5), colour)
            pen.text((x + 1, y), str(number), PAPER, self._small, "lm")
        for place, (line, colour) in enumerate(lines):
            pen.text((left, below + place * LINE), line, colour, self._font)
        return panel

    def _stamp(
        self, panel: Image.Image, area: str, sprite: int | None, x: int, y: int, tile: Tile | None = None
    ) -> None:
        if sprite is not None:
            left, top = sprite % 16 * TILE, sprite // 16 * TILE
            picture = self._sprites[area].crop((left, top, left + TILE, top + TILE))
            picture = ImageOps.mirror(picture) if tile and tile.flip_x else picture
            picture = ImageOps.flip(picture) if tile and tile.flip_y else picture
            panel.paste(picture, (x, y), picture)

    def _caption(self, place: str, thing: Thing) -> tuple[str, Colour]:
        """With the exits and fights of its script too."""
        calls = self._uses[place].calls if thing.is_used else ()
        start = ["start"] if place == self._start else []
        does = [*start, *_does(thing)]
        does += [" ".join(map(str, [KEYS[one.name], *one.arguments])) for one in calls if one.name in KEYS]
        called = {*start, *(call.name for call in calls)}
        colour = next((colour for name, colour in COLOURS.items() if name in called), OTHER)
        return f": {'; '.join(dict.fromkeys(does))}" if does else "", colour


def _does(thing: Thing) -> Iterator[str]:
    for key, value in thing:
        if key in ("at", "sprite", "refusal", "was"):
            continue
        if value is True or (value and key in ("say", "script")):
            yield key
        elif value and isinstance(value, dict):
            yield f"{key} " + ", ".join(f"{count} {item}" for item, count in value.items())
        elif value and isinstance(value, list):
            yield f"{key} " + ", ".join(value)
        elif value or (key == "inn" and value == 0):
            yield f"{key} " + " ".join(str(value).split())
