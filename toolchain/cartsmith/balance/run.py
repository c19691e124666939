"""A whole run: the table of fights, then the targets, then the sweep."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cartsmith.balance.abilities import Ability, judge_abilities
from cartsmith.balance.arena import Arena
from cartsmith.balance.journeys import Journey, journeys
from cartsmith.balance.search import Suggestion, suggest_strength
from cartsmith.balance.simulator import Progress, Simulator
from cartsmith.balance.sweep import Sweep, sweep
from cartsmith.balance.tally import CARELESS, GOOD, Matchup, Tally
from cartsmith.balance.targets import Goal, Verdict, goals
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.project import Game

SWEPT_FIGHTS = 5
WATCHED_BATTLES = 10
TOO_EASY, TELLING = 0.95, (0.5, 0.9)
TOUGHENING_BATTLES = 25


@dataclass(frozen=True, kw_only=True)
class Plan:
    battles: int = 200
    """For each encounter, party and player."""
    seed: int = 0
    encounters: Sequence[str] = ()
    parties: Sequence[str] = ()
    players: Sequence[str] = ()
    targets_only: bool = False
    strength: int | None = None
    """In place of every encounter's own."""
    search: bool = True
    builds: int = 200
    jobs: int = 1


@dataclass
class Report:
    game: Game
    plan: Plan
    table: Mapping[Matchup, Tally]
    """In the order of the road."""
    verdicts: Sequence[Verdict]
    journeys: Sequence[Journey]
    suggestions: list[Suggestion] = field(default_factory=list)
    sweep: Sweep | None = None
    abilities: Sequence[Ability] = ()
    battles: int = 0

    @property
    def missed(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.met]

    @property
    def fights(self) -> list[str]:
        return list(dict.fromkeys(matchup.encounter for matchup in self.table))

    def verdicts_on(self, encounter: str, party: str | int, player: str) -> list[Verdict]:
        matchup = Matchup(encounter, party, player, self.plan.strength)
        return [verdict for verdict in self.verdicts if verdict.goal.matchup == matchup]

    def strength(self, encounter: str) -> int:
        own: int = self.game.rules.content.encounters[encounter].strength
        return self.plan.strength or own


def balance(game: Game, plan: Plan, progress: Progress | None = None) -> Report:
    arena = Arena(game, plan.seed)
    way = game.history.fights if game.history else None
    stops = dict.fromkeys([*(way or ()), *game.rules.content.road()])
    fights = [name for name in stops if arena.is_fight(name)]
    _check_names(arena, fights, plan)
    all_goals = goals(arena, fights, plan.strength)
    matchups = _matchups(arena, fights, plan, {goal.matchup for goal in all_goals})
    with Simulator(arena, plan.jobs, progress) as simulator:
        table = simulator.play("fights", matchups, plan.battles)
        verdicts = [
            Verdict(goal, goal.found(table[goal.matchup])) for goal in all_goals if goal.matchup in table
        ]
        report = Report(game, plan, table, verdicts, journeys(game.rules.content, fights, table, way))
        for name in report.fights if plan.search else ():
            own = [verdict for verdict in verdicts if verdict.goal.matchup.encounter == name]
            if not all(verdict.met for verdict in own):
                report.suggestions.append(
                    suggest_strength(simulator, own, report.strength(name), plan.battles)
                )
        if plan.builds:
            watched: dict[Matchup, Tally] = {}
            if game.rules.has_builds:
                swept = _closest(report)
                toughened = _toughen(simulator, report, swept)
                report.sweep, watched = sweep(simulator, swept, plan.builds, plan.strength, toughened)
            # An antidote may be wanted in just one fight, which the sweep need not include.
            along_the_road = (replace(matchup, watch=True) for matchup in table if matchup.player == GOOD)
            watched |= simulator.play("abilities", along_the_road, WATCHED_BATTLES)
            report.abilities = judge_abilities(simulator, watched)
        report.battles = simulator.battles
    return report


def _check_names(arena: Arena, fights: Sequence[str], plan: Plan) -> None:
    options: list[tuple[str, str, Sequence[str], Collection[str]]] = [
        ("--encounter", "fight", plan.encounters, fights),
        ("--party", "party", plan.parties, arena.parties),
        ("--player", "player", plan.players, arena.players),
    ]
    problems = [
        Problem(f"there is no {kind} '{name}'", key=option, hint=suggest(name, known))
        for option, kind, given, known in options
        for name in given
        if name not in known
    ]
    if problems:
        raise BadInput(*problems)


def _matchups(
    arena: Arena, fights: Sequence[str], plan: Plan, targeted: Collection[Matchup]
) -> list[Matchup]:
    """A rule set's own players take only the ready-made party, unless more is asked for."""
    ready_made = next(iter(arena.parties))

    def wanted(matchup: Matchup) -> bool:
        usual = matchup.player in (GOOD, CARELESS, *plan.players) or matchup.party == ready_made
        return matchup in targeted or (usual and not plan.targets_only)

    candidates = (
        Matchup(fight, party, player, plan.strength)
        for fight in fights
        if fight in (plan.encounters or fights)
        for party in plan.parties or arena.parties
        for player in plan.players or arena.players
    )
    if matchups := list(filter(wanted, candidates)):
        return matchups
    if plan.targets_only:
        raise BadInput.of("no target applies", key="--targets-only", hint="add [[targets]] to game.toml")
    raise BadInput.of("this game has no fights", file=arena.game.folder, key="encounters")


def _closest(report: Report) -> list[str]:
    """The fights nearest to even odds, as one that every build wins, or loses, tells none apart."""
    totals = {fight: Tally() for fight in report.fights}
    good = {matchup: tally for matchup, tally in report.table.items() if matchup.player == GOOD}
    for matchup, tally in (good or report.table).items():
        totals[matchup.encounter].add(tally)
    played = [fight for fight, total in totals.items() if total.battles]
    ranked = sorted(
        played, key=lambda fight: (abs(totals[fight].wins.value - 0.5), totals[fight].hp_left or 0)
    )
    return [fight for fight in played if fight in ranked[:SWEPT_FIGHTS]]


def _toughen(simulator: Simulator, report: Report, fights: Sequence[str]) -> dict[str, int]:
    """If the ready-made party all but always wins even these, the strengths at which it would have to try."""
    party = next(iter(simulator.arena.parties))
    matchups = [Matchup(fight, party) for fight in fights]
    if not all(
        matchup in report.table and report.table[matchup].wins.value > TOO_EASY for matchup in matchups
    ):
        return {}
    strengths = {}
    for matchup in matchups:
        too_easy = Verdict(Goal(matchup, "wins", *TELLING), report.table[matchup].wins)
        own = report.strength(matchup.encounter)
        if (found := suggest_strength(simulator, [too_easy], own, TOUGHENING_BATTLES).strength) > own:
            strengths[matchup.encounter] = found
    return strengths
