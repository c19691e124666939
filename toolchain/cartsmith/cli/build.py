from pathlib import Path

import click

from cartsmith.author.builder import Builder
from cartsmith.author.saves import note_layout
from cartsmith.cli import budget, options
from cartsmith.cli.output import echo_json
from cartsmith.project import load_game
from cartsmith.project.lock import LOCK_FILE


@click.command()
@options.game
@options.out
@options.force
@click.option("--json", "as_json", is_flag=True, help="Print the budget as JSON.")
def command(folder: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Build a readable NAME.p8 and a minified NAME.p8.png, and NAME_2 and so on if need be.

    Prints what they spend. Over one of PICO-8's limits or the game's budgets, it writes nothing and exits 1.

    \b
    Examples:
      cartsmith build mygame
      cartsmith build mygame --out ~/carts --json
    """
    builder = Builder(load_game(folder), out, force=force)
    shipment = builder.ship()
    complaints = shipment.complaints
    written = [] if complaints else list(map(str, builder.write(shipment)))
    if written and note_layout(shipment.draft):
        click.echo(f"noted this build's save layout in {LOCK_FILE}", err=True)
    if as_json:
        echo_json(budget.as_json(shipment) | {"ok": not complaints, "over": complaints, "written": written})
    else:
        budget.echo(shipment)
        for path in written:
            click.echo(f"wrote {path}")
    builder.hold_to(shipment)
