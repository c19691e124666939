"""What a build spent, as tables and as JSON."""

from dataclasses import asdict

import click

from cartsmith.cart.source import READABLE
from cartsmith.cli.output import echo_table
from cartsmith.compiler import Shipment
from cartsmith.compiler.advice import room_in_words, room_left
from cartsmith.compiler.budget import Spend
from cartsmith.compiler.shares import totals
from cartsmith.compiler.shipment import COMPRESSED, TOKENS
from cartsmith.compiler.volumes import Volume

BAR = 20
MOST_TABLES = 8


def as_json(shipment: Shipment) -> dict[str, object]:
    spare = shipment.layout.found_spare
    return {
        "parts": shipment.layout.parts,
        **{
            spend.name.replace(" ", "_"): {"used": spend.used, "limit": spend.limit, "budget": spend.budget}
            for spend in _totals(shipment)
        },
        "carts": [
            {"file": volume.name + READABLE, "holds": _holds(volume), "compressed_bytes": None}
            | {name.replace(" ", "_"): spend.used for name, spend in spends.items()}
            for volume, spends in zip(shipment.volumes, shipment.cart_spending, strict=True)
        ],
        "content_bytes": sum(share.packed for share in shipment.shares),
        "content": {"tables": totals(shipment.shares, "table"), "kinds": totals(shipment.shares, "kind")},
        "found_spare_memory": [spare.start, spare.stop] if spare else None,
        "room": 0 if shipment.complaints else room_left(shipment),
        "formulas": [asdict(note) for note in shipment.draft.formulas.notes],
    }


def echo(shipment: Shipment) -> None:
    draft = shipment.draft
    rows = [*(_row(spend, "  ") for spend in shipment.part_spending), *map(_row, _totals(shipment))]
    echo_table([[draft.game.manifest.title, "used", "budget", "limit", ""], *rows], right=(1, 2, 3))
    click.echo(f"formulas: {draft.formulas.tokens} tokens")
    for note in draft.formulas.notes:
        click.echo(f"  {note}")
    if len(shipment.volumes) > 1:
        _echo_carts(shipment)
    _echo_content(shipment)
    if spare := shipment.layout.found_spare:
        click.echo(f"took spare memory from {spare.start:#06x} to {spare.stop:#06x}, which nothing uses")
    if not shipment.complaints:
        click.echo(room_in_words(shipment))


def _totals(shipment: Shipment) -> list[Spend]:
    """Of several carts, the fullest in each way."""
    each = shipment.cart_spending
    fullest = [max((spends[name] for spends in each), key=lambda spend: spend.used) for name in each[0]]
    return [*fullest, *shipment.game_spending]


def _row(spend: Spend, indent: str = "") -> list[str]:
    most = spend.limit if spend.budget is None else spend.budget
    filled = min(round(BAR * spend.used / most), BAR) if most else 0
    bar = f"[{'#' * filled:.<{BAR}}] {spend.used / most:4.0%}" if most else ""
    numbers = ("" if number is None else f"{number:,}" for number in (spend.used, spend.budget, spend.limit))
    return [indent + spend.name, *numbers, bar + ("  OVER" if spend.complaint else "")]


def _holds(volume: Volume) -> str:
    if volume.chapter:
        first, last = volume.chapter.scenes[0].name, volume.chapter.scenes[-1].name
        return f"content: {first}" if first == last else f"content: {first} to {last}"
    return f"code: {', '.join(volume.stages)}" if volume.stages else "everything"


def _echo_carts(shipment: Shipment) -> None:
    rows = [
        [
            f"  {volume.name}{READABLE}",
            *(f"{spends[name].used:,}" if name in spends else "" for name in (TOKENS, COMPRESSED)),
            _holds(volume),
        ]
        for volume, spends in zip(shipment.volumes, shipment.cart_spending, strict=True)
    ]
    echo_table([["carts", "tokens", "compressed", "holds"], *rows], right=(1, 2))


def _echo_content(shipment: Shipment) -> None:
    def rows(by: str) -> list[list[str]]:
        sums = list(totals(shipment.shares, by).items())
        if rest := sums[MOST_TABLES:]:
            together = {column: sum(sizes[column] for _, sizes in rest) for column in rest[0][1]}
            sums[MOST_TABLES:] = [(f"{len(rest)} more", together)]
        return [[f"  {name}", *(f"{size:,}" for size in sizes.values())] for name, sizes in sums]

    heading = ["content by table", "packed", "in memory", "compressed"]
    echo_table([heading, *rows("table"), ["content by kind", "", "", ""], *rows("kind")], right=(1, 2, 3))
