import re
import shlex
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from textwrap import indent

import click

from cartsmith.author.clashes import host_warnings
from cartsmith.cart import Cart, read_cart
from cartsmith.cart.source import MINIFIED, READABLE
from cartsmith.check import Mismatch, Plan, Playthrough, Report, check, check_shipment
from cartsmith.cli.output import echo_json, echo_table
from cartsmith.compiler import ship
from cartsmith.compiler.advice import ways_out
from cartsmith.compiler.library import draft_for_host
from cartsmith.compiler.volumes import cart_name, is_one_of_several
from cartsmith.errors import Failure
from cartsmith.project import Game, load_rules
from cartsmith.proof import Verdict


@click.command()
@click.argument("folder", metavar="GAME")
@click.option("--cart", type=click.Path(path_type=Path), help="Check this cart, and not a new build.")
@click.option(
    "--battles",
    type=click.IntRange(1, 10_000_000),
    default=Plan.battles,
    show_default=True,
    help="Battles, and characters.",
)
@click.option("--seed", type=int, default=Plan.seed, show_default=True, help="Picks them.")
@click.option("--exhaustive", is_flag=True, help="Try formulas on whole domains of up to 2,000,000 values.")
@click.option(
    "--only", metavar="CASE", help="One case: formula:NAME, character:N, battle:N, save:N, play or world."
)
@click.option(
    "--core", type=click.Path(path_type=Path), help="Play the battles on this fake-08 libretro core."
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    folder: str,
    cart: Path | None,
    battles: int,
    seed: int,
    exhaustive: bool,
    only: str | None,
    core: Path | None,
    as_json: bool,
) -> None:
    """Check that the carts play by the rules in Python.

    Compares formulas, generated characters, and seeded battles after every action. Then it plays each cart
    from the title to the ending with buttons. It writes nothing.

    \b
    Examples:
      cartsmith check mygame
      cartsmith check mygame --battles 2000 --seed 7
      cartsmith check mygame --cart host.p8
    """
    plan = Plan(battles=battles, seed=seed, exhaustive=exhaustive, only=only, core=core)
    report = _check(load_rules(folder), cart, plan)
    repeat = _command_to_repeat(folder, cart, plan, report.mismatch) if report.mismatch else None
    if as_json:
        echo_json(_as_json(report) | {"ok": not (report.mismatch or report.is_stuck), "repeat": repeat})
    elif report.mismatch:
        _print_mismatch(report.mismatch)
    elif not report.is_stuck and only != "world":
        _print_agreement(report, whole_run=not only)
    if report.world and not (as_json or report.mismatch):
        _print_verdict(report.world)
    if report.world and report.is_stuck:
        raise Failure("the player can get stuck" if report.world.trap else "the game cannot be finished")
    if report.mismatch:
        fault = "crashes" if report.mismatch.crash else "does not play by the rules"
        raise Failure(f"the cart {fault}. To repeat this:\n  {repeat}")


def _command_to_repeat(folder: str, cart: Path | None, plan: Plan, mismatch: Mismatch) -> str:
    words = ["cartsmith", "check", folder]
    options = {"--cart": cart, "--core": plan.core, "--seed": plan.seed, "--only": mismatch.case}
    for option, value in options.items():
        if value is not None:
            words += option, str(value)
    if plan.exhaustive:
        words.append("--exhaustive")
    return shlex.join(words)


def _check(game: Game, path: Path | None, plan: Plan) -> Report:
    if path and not is_one_of_several(host := read_cart(path)):
        draft = draft_for_host(game, host)
        for warning in host_warnings(draft, host):
            click.echo(f"warning: {warning}", err=True)
        return check(draft, {path.name: host}, plan)
    if not (shipment := ship(game)).minified:
        raise Failure("\n".join([*shipment.complaints, *ways_out(shipment)]))
    return check_shipment(shipment, plan, _beside(path, len(shipment.volumes)) if path else None)


def _beside(path: Path, count: int) -> dict[str, Cart]:
    """That cart and the others of its game."""
    suffix = MINIFIED if path.name.endswith(MINIFIED) else READABLE
    stem = path.name.removesuffix(suffix)
    if not path.with_name(f"{stem}_2{suffix}").exists():
        stem = re.sub(r"_\d+$", "", stem)
    names = (cart_name(stem, number) + suffix for number in range(1, count + 1))
    return {name: read_cart(path.with_name(name)) for name in names}


def _as_json(report: Report) -> dict[str, object]:
    fields = asdict(replace(report, world=None))
    if verdict := report.world:
        fields["world"] = vars(verdict) | {"way": [step.thing for step in verdict.way if step.thing]}
    if report.mismatch:
        fields["mismatch"]["differences"] = [
            difference._asdict() for difference in report.mismatch.differences
        ]
    return fields


def _print_mismatch(mismatch: Mismatch) -> None:
    if mismatch.crash:
        click.echo(f"{mismatch.cart} stops with an error in {mismatch.case}, at {mismatch.action}\n")
        click.echo(indent(mismatch.crash, "  "))
    else:
        click.echo(f"{mismatch.cart} differs in {mismatch.case}, at {mismatch.action}\n")
        echo_table([("", "reference", "cart"), *mismatch.differences], indent=2)
    if mismatch.before:
        click.echo("\nbefore it, both had:")
        by_owner = groupby(mismatch.before.items(), lambda item: item[0].rpartition(" ")[0])
        for owner, values in by_owner:
            named = ", ".join(f"{name.rpartition(' ')[2]} {value}" for name, value in values)
            click.echo(f"  {owner}: {named}" if owner else f"  {named}")


def _print_verdict(verdict: Verdict) -> None:
    for warning in verdict.never_reached:
        click.echo(f"warning: {warning}", err=True)
    if verdict.trap:
        length = "the shortest way there" if verdict.shortest else "a way there"
        can = "can" if verdict.trap_free is False else "may"
        click.echo(f"the ending {can} be put out of reach. This is {length}:")
        echo_table(
            ([f"{number}.", step] for number, step in enumerate(verdict.trap, 1)), right=(0,), indent=2
        )
    elif verdict.finishable is False:
        click.echo("no sequence of steps reaches the ending")
    elif verdict.trap_free:
        click.echo("the world can be finished, and no sequence of steps makes that impossible")
    if verdict.trap_free is None:
        click.echo(
            "the world can be finished" if verdict.finishable else "not shown: that the world can be finished"
        )
        click.echo("not shown: that the player cannot get stuck")
    elif verdict.doubts:
        click.echo("that holds as far as the proof can see:")
    echo_table(([doubt] for doubt in verdict.doubts), indent=2)


def _print_playthrough(played: Playthrough) -> None:
    how_far = "from the title to the ending" if played.ended else "but not to the ending"
    fights = f"{played.won} won, {played.lost} lost, {played.frames:,} frames"
    click.echo(f"played {played.cart} {how_far} ({fights})")
    for note in *played.gave_up, *(f"could not win '{name}', and skipped it" for name in played.skipped):
        click.echo(f"  {note}")


def _print_agreement(report: Report, *, whole_run: bool) -> None:
    carts = [played.cart for played in report.playthroughs] or report.carts  # several are played as one
    click.echo(f"ok: the reference agrees with {(' and ' if len(carts) < 3 else ', ').join(carts)}")
    whole, sampled = len(report.whole_domains), len(report.sampled_domains)
    domains = f"{whole} over their whole domain, {sampled} on edges and samples"
    rows = [
        (report.formula_values, f"formula values ({domains})"),
        (report.characters, "characters"),
        (report.actions, f"actions in {report.battles:,} battles"),
        (report.saves if report.playthroughs else 0, "saves, loaded again"),
    ]
    echo_table([(f"{count:,}", what) for count, what in rows if count], right=(0,), indent=2)
    for played in report.playthroughs:
        _print_playthrough(played)
    if whole_run and report.unreached:
        click.echo("no battle reached:")
        echo_table(([rule] for rule in report.unreached), indent=2)
    elif whole_run:
        click.echo("the battles reached every rule")
