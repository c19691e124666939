import inspect
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

import click
from pydantic.fields import FieldInfo

from cartsmith.cli.output import echo_json, echo_table
from cartsmith.engine.protocol import Question
from cartsmith.errors import BadInput, suggest
from cartsmith.odds import DEPTH, Odds, histogram, odds
from cartsmith.odds.chances import TINY
from cartsmith.project import load_rules

BAR = 30
LONGEST_FRACTION = 10**12


@click.command()
@click.argument("folder", metavar="GAME")
@click.argument("name", metavar="[QUESTION]", required=False)
@click.argument("arguments", nargs=-1, metavar="[NAME=VALUE]...")
@click.option(
    "--depth",
    type=click.IntRange(1, 2000),
    default=DEPTH,
    show_default=True,
    help="The most rolls in a row to follow.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the fractions as JSON.")
def command(folder: str, name: str | None, arguments: tuple[str, ...], depth: int, as_json: bool) -> None:
    """Work out exact chances from the rules.

    GAME is a game folder or a rule set's id. Without a QUESTION, lists those that its rule set answers.

    \b
    Examples:
      cartsmith odds mygame
      cartsmith odds bms contest accuracy=54 defence=50
      cartsmith odds bms duration status=aura momentum=64 --json
    """
    game = load_rules(folder)
    questions = game.rules.questions
    if name is None:
        (echo_json if as_json else _print_questions)({key: _help(model) for key, model in questions.items()})
        return
    if name not in questions:
        raise BadInput.of(f"there is no question '{name}'", hint=suggest(name, questions))
    found = odds(partial(game.ask(questions[name], arguments).play, game.rules), depth)
    if as_json:
        sys.set_int_max_str_digits(0)  # a deep walk's fractions are that long
        echo_json(
            {result: _as_json(found, result) for result in found.results}
            | {"left_over": str(found.left_over)}
            | ({"explosions": found.explosions} if found.explosions else {})
        )
    else:
        _print_odds(found, depth)


def _help(model: type[Question]) -> dict[str, Any]:
    def argument(name: str, field: FieldInfo) -> dict[str, object]:
        plain = isinstance(field.default, str | int | float)
        return {
            "about": model.key_help().get(name, ""),
            "required": field.is_required(),
            "default": field.default if plain else None,
        }

    return {
        "about": " ".join((inspect.getdoc(model) or "").split()),
        "arguments": {name: argument(name, field) for name, field in model.model_fields.items()},
    }


def _print_questions(questions: Mapping[str, Any]) -> None:
    def usage(name: str, argument: Mapping[str, Any]) -> str:
        value = "..." if argument["default"] is None else histogram.word(argument["default"])
        return f"{name}={value}" if argument["required"] else f"[{name}={value}]"

    for name, question in questions.items():
        click.echo(f"{click.style(name, bold=True)}: {question['about']}")
        arguments = question["arguments"].items()
        echo_table(((usage(key, argument), argument["about"]) for key, argument in arguments), indent=2)
        click.echo()


def _as_json(found: Odds, result: str) -> object:
    if found.is_yes_or_no(result):
        return str(found.chance(result))
    mean = found.mean(result)
    return {
        "mean": None if mean is None else str(mean),
        "chances": {histogram.word(value): str(chance) for value, chance in found.results[result].items()},
    }


def _percent(chance: Fraction) -> str:
    text = f"{float(chance):.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text) if 0 < chance < 1 else text


def _short(fraction: Fraction) -> str:
    """Longer ones are only in the JSON."""
    return str(fraction) if 1 < fraction.denominator < LONGEST_FRACTION else ""


def _print_odds(found: Odds, depth: int) -> None:
    unsure = found.left_over >= TINY
    chances = {result: found.chance(result) for result in found.results if found.is_yes_or_no(result)}
    echo_table(
        (
            (result, "at least " * unsure + _percent(chance), _short(chance))
            for result, chance in chances.items()
        ),
        right=(1,),
    )
    for place, result in enumerate(result for result in found.results if result not in chances):
        if chances or place:
            click.echo()
        _print_histogram(found, result)
    if unsure:
        click.echo(
            "\n" * bool(found.results)
            + f"{_percent(found.left_over)} is left over: still undecided after {depth} rolls (see --depth)"
        )
    elif found.explosions:
        click.echo(
            f"\nstopped after at most {found.explosions} explosions in a pool: "
            f"a chance of {float(found.left_over):.1e} is left over"
        )
    elif found.left_over:
        click.echo(f"\nunder {float(TINY):.0e} is left over, as the dice could roll on for ever")


def _print_histogram(found: Odds, result: str) -> None:
    mean = found.mean(result)
    if mean is None:
        click.echo(result)
    else:
        exact = f" ({_short(mean)})" if _short(mean) else ""
        click.echo(
            f"{result}: {float(mean):.2f} on average{exact}{' where decided' * (found.left_over >= TINY)}"
        )
    rows = histogram.rows(found.results[result])
    tallest = max(row.chance for row in rows)
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    echo_table(
        (
            (row.label, _percent(row.chance), block * round(BAR * row.chance / tallest), _short(row.chance))
            for row in rows
        ),
        right=(0, 1),
        indent=2,
    )
