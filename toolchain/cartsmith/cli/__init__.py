"""The command line. Each command is the `command` of the module with its name, imported only when run."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from cartsmith.errors import BadInput, Failure, suggest

COMMANDS = (
    "new",
    "build",
    "check",
    "release",
    "play",
    "watch",
    "pull",
    "export",
    "map",
    "lib",
    "run",
    "eval",
    "sheet",
    "odds",
    "balance",
)


@contextmanager
def _naming_slips() -> Iterator[None]:
    """Where another package's rule set is at fault, says so in place of what it led to."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except Exception as error:
        rule_sets = sys.modules.get("cartsmith.project.rule_sets")
        if rule_sets and rule_sets.FROM_PACKAGES and not os.environ.get("CARTSMITH_TRACEBACK"):
            from cartsmith.author.slips import slip_behind

            if slip := slip_behind(error):
                raise BadInput(slip) from None
        raise


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Imports and shrinko make many objects that last. Searching them for cycles, on the way and again
        # at exit, would take a fifth of a build.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(f"no command '{cmd_name}' ({suggest(cmd_name, COMMANDS)})")
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _naming_slips():
                return super().invoke(ctx)
        except BadInput as error:
            for line in error.lines:
                click.echo(f"error: {line}", err=True)
            ctx.exit(2)
        except Failure as error:
            click.echo(str(error), err=True)
            ctx.exit(1)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"error: {error.filename or 'system'}: {error.strerror or error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cartsmith")
def main() -> None:
    """Turn a folder of TOML into a PICO-8 role-playing game.

    \b
    Examples:
      cartsmith new mygame --rules bms
      cartsmith play mygame
      cartsmith check mygame

    Exit codes: 0 fine, 1 a check or budget failed or a cart crashed, 2 bad input.
    """
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe has no PICO-8 glyphs
