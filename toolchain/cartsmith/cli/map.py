from pathlib import Path

import click

from cartsmith.author.atlas_picture import AtlasPicture, is_atlas_picture
from cartsmith.author.output import BUILD_FOLDER
from cartsmith.cart import Cart, write_atomically
from cartsmith.cli import options
from cartsmith.compiler.area_art import dressed
from cartsmith.errors import BadInput
from cartsmith.project import load_game


@click.command()
@options.game
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="The PNG to write [GAME/build/map.png]."
)
def command(folder: Path, out: Path | None) -> None:
    """Draw every map of a world, with its things and exits.

    \b
    Examples:
      cartsmith map mygame --out world.png
    """
    game = load_game(folder)
    if not (game.world and game.scripts):
        raise BadInput.of("this game has no maps", file=folder, hint="see 'cartsmith new --world'")
    out = out or game.folder / BUILD_FOLDER / "map.png"
    if out.suffix.lower() != ".png":
        raise BadInput.of("the picture is a PNG", key="--out", hint="end its name in .png")
    if out.exists() and not is_atlas_picture(out):
        raise BadInput.of("is already there, and is no map", file=out, hint="choose another name")
    art = {area: Cart(rom=dressed(game, area)) for area in game.rules.content.areas}
    write_atomically(out, AtlasPicture(game.scripts, art).png())
    click.echo(f"wrote {out}")
