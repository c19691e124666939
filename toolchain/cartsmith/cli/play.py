from pathlib import Path

import click

from cartsmith.author.builder import Builder
from cartsmith.cli import options
from cartsmith.errors import BadInput
from cartsmith.extras import needs
from cartsmith.play.launchers import LAUNCHERS, find_launcher
from cartsmith.project import load_game

PREVIEW = "preview"


@click.command()
@options.game
@options.encounter
@options.at
@click.option("--with", "player", type=click.Choice([*LAUNCHERS, PREVIEW]), help="Play in this one.")
@click.option("--frames", type=click.IntRange(min=0), metavar="N", help="Close the preview after N frames.")
@click.option(
    "--record",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Play in the preview, and save the presses as a script.",
)
@options.out
@options.force
def command(
    folder: Path,
    encounter: str | None,
    at: str | None,
    player: str | None,
    frames: int | None,
    record: Path | None,
    out: Path | None,
    force: bool,
) -> None:
    """Build the game and play it.

    Starts PICO-8 if it is installed, else fake-08 (alone or in RetroArch), else a preview window.
    The variables PICO8, FAKE08, RETROARCH and FAKE08_CORE name files in unusual places.

    \b
    Examples:
      cartsmith play mygame
      cartsmith play mygame --encounter boss --with preview
      cartsmith play myworld --at village.elder
    """
    encounter = options.head_start(encounter, at)
    if record and player not in (None, PREVIEW):
        raise BadInput.of("only the preview can record", key="--record")
    launcher = None if record or player == PREVIEW else find_launcher(player)
    builder = Builder(load_game(folder), out, force, encounter)
    if encounter is None:
        builder.hold_to(shipment := builder.ship())
        builder.write(shipment)
    else:
        next(builder.readable_attempts())
    click.echo(f"playing {builder.readable} in {launcher.name if launcher else 'the preview'}")
    if launcher:
        launcher.play(builder.readable)
    else:
        with needs("play", "the preview"):
            from cartsmith.play.preview import show

        show(
            builder.readable,
            frames=frames,
            record=record,
            keep_saves=encounter is None,
            own_lua=lambda: builder.game.own_lua,
        )
