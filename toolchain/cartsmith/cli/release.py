from pathlib import Path

import click

from cartsmith.author.saves import release
from cartsmith.cli import options
from cartsmith.compiler import Draft
from cartsmith.project import load_game
from cartsmith.project.lock import LOCK_FILE


@click.command()
@options.game
def command(folder: Path) -> None:
    """Write saves.lock, so that players' saves outlive your updates.

    Run it whenever you publish, and commit the file. An edit that would lose saves then fails the build.

    \b
    Examples:
      cartsmith release mygame
    """
    game = load_game(folder)
    changed = release(Draft(game, shelved=True)) != game.lock
    path = game.folder / LOCK_FILE
    click.echo(f"wrote {path}: commit it with the game" if changed else f"{path} is up to date")
