"""The parts of a cart's art, each of which has its own editor in PICO-8."""

import json
from collections.abc import Collection
from dataclasses import replace

from cartsmith.cart.model import SECTIONS, Cart

ROM_PARTS = {
    "sprites": SECTIONS["gfx"],
    "flags": SECTIONS["gff"],
    "map": SECTIONS["map"],
    "sounds": SECTIONS["sfx"],
    "music": SECTIONS["music"],
}
ART_PARTS = (*ROM_PARTS, "label", "meta")


def part_of(cart: Cart, part: str) -> bytes:
    if part == "label":
        return (cart.label or b"").rstrip(b"\0")
    return (
        json.dumps(dict(cart.meta), sort_keys=True).encode() if part == "meta" else cart.rom[ROM_PARTS[part]]
    )


def with_parts(cart: Cart, source: Cart, parts: Collection[str]) -> Cart:
    """`cart`, with those parts of the art taken from `source`."""
    rom = bytearray(cart.rom)
    for name in ROM_PARTS.keys() & parts:
        rom[ROM_PARTS[name]] = source.rom[ROM_PARTS[name]]
    label = (source if "label" in parts else cart).label
    return replace(cart, rom=bytes(rom), label=label, meta=(source if "meta" in parts else cart).meta)
