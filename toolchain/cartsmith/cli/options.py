"""Arguments that several of the author's commands share."""

from pathlib import Path

import click

game = click.argument("folder", metavar="GAME", type=click.Path(path_type=Path))
out = click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Where the carts go [GAME/build]."
)
force = click.option("--force", is_flag=True, help="Overwrite what was edited, and keep a copy of it.")
encounter = click.option(
    "--encounter", metavar="ID", help="Boot straight into this fight. Saves are left alone."
)
at = click.option(
    "--at", metavar="MAP.THING", help="Start beside this thing of a world. Saves are left alone."
)


def head_start(encounter: str | None, at: str | None) -> str | None:
    """What `--encounter` or `--at` asks for."""
    from cartsmith.compiler.head_start import At

    if at is not None and encounter is not None:
        raise click.UsageError("give --at or --encounter, not both")
    return encounter if at is None else At(at)
