from pathlib import Path

import click

from cartsmith.cart import write_atomically
from cartsmith.cart.pictures import to_sheet
from cartsmith.cli import options
from cartsmith.errors import BadInput
from cartsmith.project import load_game


@click.command()
@options.game
@click.argument("sheet", type=click.Path(dir_okay=False, path_type=Path))
def command(folder: Path, sheet: Path) -> None:
    """Write the game's sprites as a PNG, for any pixel editor.

    'cartsmith pull --cart' takes them back, and leaves the map, sounds and music as they are.

    \b
    Examples:
      cartsmith export mygame sprites.png
      cartsmith pull mygame --cart sprites.png
    """
    if sheet.exists():
        raise BadInput.of("is already there", file=sheet, hint="export never overwrites; choose another name")
    write_atomically(sheet, to_sheet(load_game(folder).art))
    click.echo(f"wrote {sheet}")
