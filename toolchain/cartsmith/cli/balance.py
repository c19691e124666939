import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from cartsmith.balance import Plan, Report, balance, wording
from cartsmith.balance.data import as_data
from cartsmith.balance.search import STRONGEST, WEAKEST
from cartsmith.balance.simulator import MOST_JOBS, Progress, cores
from cartsmith.balance.sweep import Sweep
from cartsmith.balance.tally import Matchup
from cartsmith.cart import write_atomically
from cartsmith.cli.output import echo_json, echo_table
from cartsmith.errors import BadInput, Failure
from cartsmith.project import load_rules


@click.command()
@click.argument("folder", metavar="GAME")
@click.option(
    "--battles",
    type=click.IntRange(1, 10_000_000),
    default=Plan.battles,
    show_default=True,
    help="For each encounter, party and player.",
)
@click.option("--seed", type=int, default=Plan.seed, show_default=True, help="Picks battles and builds.")
@click.option("--encounter", "encounters", metavar="ID", multiple=True, help="Only this one. Repeatable.")
@click.option("--party", "parties", metavar="ID", multiple=True, help="Only this one. Repeatable.")
@click.option("--player", "players", metavar="NAME", multiple=True, help="Only this one. Repeatable.")
@click.option("--targets-only", is_flag=True, help="Only what the targets in game.toml need.")
@click.option("--strength", type=click.IntRange(WEAKEST, STRONGEST), help="Try this in place of the TOML's.")
@click.option("--no-search", is_flag=True, help="Do not look for a strength that meets a missed target.")
@click.option(
    "--builds",
    type=click.IntRange(0, 20_000),
    help=f"Random builds to sweep.  [default: {Plan.builds}, or 0 in a narrowed run]",
)
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), help="Processes.  [default: one for each core]")
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a page with charts.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    folder: str,
    battles: int,
    seed: int,
    encounters: tuple[str, ...],
    parties: tuple[str, ...],
    players: tuple[str, ...],
    targets_only: bool,
    strength: int | None,
    no_search: bool,
    builds: int | None,
    jobs: int | None,
    html: Path | None,
    as_json: bool,
) -> None:
    """Play seeded battles on the cart's Lua, and report how fair they are.

    Exits with 1 if a target in game.toml is missed, and prints the strength that would meet it.

    \b
    Examples:
      cartsmith balance mygame --html report.html
      cartsmith balance mygame --targets-only
      cartsmith balance mygame --encounter dragon --strength 120
    """
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise BadInput.of("the page's name must end in .html", file=html, key="--html")
    game = load_rules(folder)
    narrowed = encounters or parties or players or targets_only
    plan = Plan(
        battles=battles,
        seed=seed,
        encounters=encounters,
        parties=parties,
        players=players,
        targets_only=targets_only,
        strength=strength,
        search=not no_search,
        builds=(0 if narrowed else Plan.builds) if builds is None else builds,
        jobs=jobs or cores(),
    )
    with _progress_bar() as progress:
        report = balance(game, plan, progress)
    if as_json:
        echo_json(as_data(report))
    else:
        _print_summary(report)
    if html:
        _write_page(report, html)
    if report.missed:
        raise Failure(f"{len(report.missed)} of {len(report.verdicts)} targets missed")


def _write_page(report: Report, path: Path) -> None:
    from cartsmith.balance.page import render
    from cartsmith.odds import odds

    rules = report.game.rules
    hit_chances = {
        curve.name: {
            lead: float(odds(partial(question.play, rules)).chance("hit"))
            for lead, question in curve.questions.items()
        }
        for curve in rules.hit_curves()
    }
    write_atomically(path, render(report, hit_chances).encode())
    click.echo(f"wrote {path}", err=True)


@contextmanager
def _progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, markup, progress

    columns = *progress.Progress.get_default_columns(), progress.MofNCompleteColumn()
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=markup.escape(stage), completed=done, total=total
        )


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def _print_summary(report: Report) -> None:
    plan = report.plan
    click.echo(f"{report.game.manifest.title}: {plan.battles:,} battles of each fight, seed {plan.seed}")
    for party in dict.fromkeys(matchup.party for matchup in report.table):
        _print_party(report, party)
    click.echo("\n* a boss   ! misses a target   (95% interval)   HP: what is left after a victory")
    if report.sweep:
        _print_sweep(report.sweep)
    if report.abilities:
        _print_abilities(report)
    _print_targets(report)


def _print_party(report: Report, party: str | int) -> None:
    table = {matchup: tally for matchup, tally in report.table.items() if matchup.party == party}
    players = list(dict.fromkeys(matchup.player for matchup in table))
    missed = {(verdict.goal.matchup, verdict.goal.measure) for verdict in report.missed}

    def cells(matchup: Matchup) -> list[str]:
        if not (tally := table.get(matchup)):
            return [""] * 4
        wins, rounds = ("!" * ((matchup, measure) in missed) for measure in ("wins", "rounds"))
        return [
            f"{wins}{wording.percent(tally.wins.value)}",
            f"({wording.span(tally.wins)})",
            f"{rounds}{tally.rounds.value:.1f}",
            wording.percent(tally.hp_left),
        ]

    rows = [["", *(cell for player in players for cell in (f"  {player}", "wins", "rounds", "HP"))]]
    for fight in dict.fromkeys(matchup.encounter for matchup in table):
        matchups = (Matchup(fight, party, player, report.plan.strength) for player in players)
        boss = "*" * report.game.rules.content.encounters[fight].boss
        rows.append([fight + boss, *(cell for matchup in matchups for cell in cells(matchup))])
    journeys = (f": {wording.journey(journey)}" for journey in report.journeys if journey.party == party)
    _heading(f"party {party}{''.join(journeys)}")
    echo_table(rows, right=[column for column in range(1, len(rows[0])) if column % 4 != 2], indent=2)


def _print_sweep(sweep: Sweep) -> None:
    _heading(
        f"{sweep.builds} random builds win {wording.percent(sweep.wins.value)} of {', '.join(sweep.by_fight)}"
    )
    if sweep.toughened:
        click.echo(click.wrap_text(wording.toughened(sweep), 100, "  ", "  "))
    rows = [
        (trait.standing, f"{trait.name} {trait.value}: {wording.trait(trait)}")
        for trait in sweep.traits
        if trait.standing
    ]
    echo_table(sorted(rows, key=lambda row: str(row[0])), indent=2)
    if not rows:
        click.echo(f"  {wording.nothing_stands_out(sweep)}")
    extremes = [
        (end, wording.percent(build.wins.value), f"({wording.span(build.wins)})", wording.build(build))
        for end, builds in (("best", sweep.best), ("worst", sweep.worst))
        for build in builds
    ]
    echo_table(extremes, right=(1,), indent=2)


def _print_abilities(report: Report) -> None:
    rare = [ability for ability in report.abilities if ability.worth]
    _heading(f"{len(rare)} of the {len(report.abilities)} abilities on offer are all but never chosen")
    echo_table(((ability.worth, ability.name, wording.ability(ability)) for ability in rare), indent=2)


def _print_targets(report: Report) -> None:
    if not report.verdicts:
        click.echo("\nno targets apply; [[targets]] in game.toml make this a test")
        return
    _heading(f"{len(report.verdicts) - len(report.missed)} of {len(report.verdicts)} targets met")
    echo_table(((miss.goal.matchup.encounter, wording.verdict(miss)) for miss in report.missed), indent=2)
    for suggestion in report.suggestions:
        click.echo(f"\n{wording.toml(suggestion, report.strength(suggestion.encounter))}")
