from pathlib import Path

import click

from cartsmith.cli import options


@click.command()
@options.game
@options.encounter
@options.at
@click.option("--no-preview", is_flag=True, help="Open no window. In PICO-8, Ctrl-R loads the new cart.")
@options.out
@options.force
def command(
    folder: Path, encounter: str | None, at: str | None, no_preview: bool, out: Path | None, force: bool
) -> None:
    """Rebuild on every save, and reload the preview.

    Prints the change in tokens. After an error it waits for the next save. Ctrl-C stops it.

    \b
    Examples:
      cartsmith watch mygame
      cartsmith watch mygame --encounter boss
      cartsmith watch mygame --no-preview
    """
    from cartsmith.author.watch import Watcher

    encounter = options.head_start(encounter, at)
    Watcher(folder, out=out, force=force, encounter=encounter, preview=not no_preview).run()
