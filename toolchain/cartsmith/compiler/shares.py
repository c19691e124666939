"""Where a cart's bytes went: each table's share of cart memory and of the compressed code."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from cartsmith.compiler.area_art import ART_TABLE
from cartsmith.compiler.pack import Owner, Piece

BUILT_IN = "(built in)"
KINDS = {"maps": "maps", "tiles": "maps", "scripts": "scripts", "enemies": "enemies", ART_TABLE: "art"}


@dataclass(frozen=True)
class Share:
    table: str
    kind: str
    packed: int
    memory: int
    """Of the packed bytes, those in cart memory. The rest are in the code."""
    compressed: int
    """What those others cost."""


def shares(
    pieces: Sequence[Piece], keys: Collection[str], *, in_memory: int = 0, code: str = "", compressed: int = 0
) -> list[Share]:
    """The largest first. `keys` are the game's TOML tables, and `code` is minified, with the content in it.

    Compression mixes all the bytes, so the total is shared out by how well each table compresses alone.
    """
    packed: Counter[tuple[str, str]] = Counter()
    spilled: defaultdict[tuple[str, str], bytearray] = defaultdict(bytearray)
    for owner, data in pieces:
        name = _name(owner, keys)
        packed[name] += len(data)
        spilled[name] += data[max(in_memory, 0) :]
        in_memory -= len(data)
    weights = {name: _deflated(data) for name, data in spilled.items()}
    content = compressed * _deflated(b"".join(spilled.values())) / max(_deflated(code.encode("latin-1")), 1)
    scale = content / max(sum(weights.values()), 1)
    return [
        Share(*name, size, size - len(spilled[name]), round(weights[name] * scale))
        for name, size in packed.most_common()
        if size
    ]


def totals(found: Iterable[Share], by: str) -> dict[str, dict[str, int]]:
    """Summed by "table" or by "kind", the largest first."""
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for share in found:
        sums[getattr(share, by)].update(packed=share.packed, memory=share.memory, compressed=share.compressed)
    return {name: dict(sums[name]) for name in sorted(sums, key=lambda name: -sums[name]["packed"])}


def largest(found: Sequence[Share]) -> str:
    sizes: Counter[str] = Counter()
    for share in found:
        if share.table != BUILT_IN:
            sizes[f"{share.table} (text)" if share.kind == "text" else share.table] += share.packed
    return "the most bytes go to " + ", ".join(f"{name} {size:,}" for name, size in sizes.most_common(3))


def _name(owner: Owner, keys: Collection[str]) -> tuple[str, str]:
    table = "areas" if owner.table == ART_TABLE else owner.table if owner.table in keys else BUILT_IN
    return table, "text" if owner.is_text else KINDS.get(owner.table, "other")


def _deflated(data: bytes | bytearray) -> int:
    return len(zlib.compress(data, 9, wbits=-15)) if data else 0
