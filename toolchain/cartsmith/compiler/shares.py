"""Where a cart's bytes went: each table's share of cart memory and of the compressed code."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cartsmith.cart.costs import running_cost
from cartsmith.compiler.area_art import ART_TABLE
from cartsmith.compiler.errands import written_in
from cartsmith.compiler.pack import Owner, Piece
from cartsmith.project import Game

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


def shares(pieces: Sequence[Piece], game: Game, in_memory: int) -> list[Share]:
    """The largest first. What is past `in_memory` bytes is in the code."""
    data = b"".join(piece for _, piece in pieces)
    in_memory = min(in_memory, len(data))
    cost = [0.0] * in_memory + running_cost(data[in_memory:])
    sums: defaultdict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0, 0])
    end = 0
    for owner, piece in pieces:
        table, _, kind = _named(owner, game)
        start, end, sizes = end, end + len(piece), sums[table, kind]
        sizes[0] += len(piece)
        sizes[1] += max(min(end, in_memory) - start, 0)
        sizes[2] += cost[end] - cost[start]
    found = (Share(table, kind, *map(round, sizes)) for (table, kind), sizes in sums.items() if sizes[0])
    return sorted(found, key=lambda share: -share.packed)


def totals(found: Iterable[Share], by: str) -> dict[str, dict[str, int]]:
    """Summed by "table" or by "kind", the largest first."""
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for share in found:
        sums[getattr(share, by)].update(packed=share.packed, memory=share.memory, compressed=share.compressed)
    return {name: dict(sums[name]) for name in sorted(sums, key=lambda name: -sums[name]["packed"])}


def largest(pieces: Iterable[Piece], game: Game) -> str:
    """The largest tables, and on a second line the largest rows."""
    tables, rows = Counter[str](), Counter[str]()
    for owner, piece in pieces:
        table, row, kind = _named(owner, game)
        if table != BUILT_IN:
            tables[f"{table} (text)" if kind == "text" else table] += len(piece)
            rows.update({f"{table}.{row}": len(piece)} if row else {})
    return "\n".join(
        f"{opening} " + ", ".join(f"{name} {size:,}" for name, size in sizes.most_common(3))
        for opening, sizes in (("the most bytes go to", tables), ("the largest rows are", rows))
        if sizes
    )


def _named(owner: Owner, game: Game) -> tuple[str, str, str]:
    """The table and row as the author knows them, and the kind."""
    table, row = written_in(owner.table, owner.row)
    kind = "text" if owner.is_text else KINDS.get(table, "other")
    if table == ART_TABLE:
        return "areas", row, kind
    return table if table in type(game.rules.content).model_fields else BUILT_IN, row, kind
