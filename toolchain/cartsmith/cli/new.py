import shlex
from pathlib import Path

import click

from cartsmith.author.new import new_game
from cartsmith.errors import BadInput, suggest
from cartsmith.project import rule_set_ids


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rules", metavar="ID", help=f"The rule set: {', '.join(rule_set_ids())}.  [required]")
@click.option("--world", is_flag=True, help="With a village and a dungeon to walk in, and no road.")
def command(folder: Path, rules: str | None, world: bool) -> None:
    """Start a small, commented game. It never overwrites a file.

    \b
    Examples:
      cartsmith new mygame --rules bms
      cartsmith new myworld --rules jrpg --world
      cartsmith play mygame
    """
    if rules is None:
        raise BadInput.of("name a rule set", key="--rules", hint=suggest("", rule_set_ids()))
    for path in new_game(folder, rules, world=world):
        click.echo(f"wrote {path}")
    click.echo(f"next: cartsmith play {shlex.quote(folder.as_posix())}")
