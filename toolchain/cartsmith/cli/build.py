from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from cartsmith.author.saves import note_layout
from cartsmith.author.workshop import Workshop
from cartsmith.cli import options
from cartsmith.cli.output import echo_json, echo_table
from cartsmith.compiler import Built, build
from cartsmith.compiler.budget import Spend
from cartsmith.project import load_game
from cartsmith.project.lock import LOCK_FILE

BAR = 20


@click.command()
@options.game
@options.out
@options.force
@click.option("--json", "as_json", is_flag=True, help="Print the budget as JSON.")
def command(folder: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Build a readable NAME.p8 and a minified NAME.p8.png.

    Prints what they spend. Over one of PICO-8's limits or the game's budgets, it writes nothing and exits 1.

    \b
    Examples:
      cartsmith build mygame
      cartsmith build mygame --out ~/carts --json
    """
    workshop = Workshop(load_game(folder), out, force=force)
    workshop.warn()
    built = build(workshop.game)
    workshop.review(built.draft)
    complaints = [spend.complaint for spend in built.spending if spend.complaint]
    written = [] if complaints else list(map(str, workshop.write(built.draft.cart, built.minified)))
    if written and note_layout(built.draft):
        click.echo(f"noted this build's save layout in {LOCK_FILE}", err=True)
    if as_json:
        echo_json(_as_json(built) | {"ok": not complaints, "over": complaints, "written": written})
    else:
        _print(built, written)
    workshop.hold_to(built.spending, built.draft)


def _as_json(built: Built) -> dict[str, object]:
    parts = built.draft.parts
    totals = built.spending[len(parts) :]
    return {
        "parts": dict(parts),
        **{
            spend.name.replace(" ", "_"): {"used": spend.used, "limit": spend.limit, "budget": spend.budget}
            for spend in totals
        },
        "content_bytes": len(built.draft.packed.data),
        "formulas": [asdict(note) for note in built.draft.formulas.notes],
    }


def _row(spend: Spend) -> list[str]:
    most = spend.limit if spend.budget is None else spend.budget
    filled = min(round(BAR * spend.used / most), BAR) if most else 0
    bar = f"[{'#' * filled:.<{BAR}}] {spend.used / most:4.0%}" if most else ""
    numbers = ("" if number is None else f"{number:,}" for number in (spend.used, spend.budget, spend.limit))
    return [spend.name, *numbers, bar + ("  OVER" if spend.complaint else "")]


def _print(built: Built, written: Sequence[str]) -> None:
    draft = built.draft
    rows = list(map(_row, built.spending))
    for row in rows[: len(draft.parts)]:
        row[0] = f"  {row[0]}"
    echo_table([[draft.game.manifest.title, "used", "budget", "limit", ""], *rows], right=(1, 2, 3))
    click.echo(f"content: {len(draft.packed.data):,} bytes packed; formulas: {draft.formulas.tokens} tokens")
    for note in draft.formulas.notes:
        click.echo(f"  {note}")
    for path in written:
        click.echo(f"wrote {path}")
