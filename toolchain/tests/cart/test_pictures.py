"""Pictures in forms that pixel editors can save, but seldom do."""

import pytest
from PIL import Image

from cartsmith.cart import read_art
from cartsmith.errors import BadInput


@pytest.mark.parametrize(("level", "colour"), [(0x0200, 0), (0xC3C3, 6)])
def test_grey_of_16_bits_is_scaled(tmp_path, level, colour):
    Image.new("I;16", (8, 8), level).save(tmp_path / "grey.png")
    assert read_art(tmp_path / "grey.png").pixels[:8] == bytes([colour] * 8)


@pytest.mark.parametrize("name", ["sheet.gif", "sheet.bmp", "sheet.jpg"])
def test_another_format_is_told_to_be_a_png(tmp_path, name):
    Image.new("RGB", (8, 8)).save(tmp_path / name)
    with pytest.raises(BadInput, match="export a picture as a PNG"):
        read_art(tmp_path / name)
